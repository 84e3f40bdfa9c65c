#include "canvas/widgets.h"

#include "base/maths.h"

#include <math.h>
#include <stdarg.h>

static const char *const levels[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

Pane widget_box(Pane pane, Border border, Style style) {
    static const char *const sets[][6] = {{"─", "│", "┌", "┐", "└", "┘"},
                                          {"━", "┃", "┏", "┓", "┗", "┛"},
                                          {"═", "║", "╔", "╗", "╚", "╝"}};
    const char *const *set = sets[border];
    const int right = pane.width - 1, bottom = pane.height - 1;
    pane_repeat(pane, 0, 0, pane.width, style, set[0]);
    pane_repeat(pane, 0, bottom, pane.width, style, set[0]);
    for (int y = 1; y < bottom; y++) {
        pane_text(pane, 0, y, style, set[1]);
        pane_text(pane, right, y, style, set[1]);
    }
    for (int corner = 0; corner < 4; corner++)
        pane_text(pane, corner % 2 * right, corner / 2 * bottom, style, set[2 + corner]);
    return pane_part(pane, 1, 1, pane.width - 2, pane.height - 2);
}

void widget_heading(Pane *pane, const char *title) {
    const Pane line = pane_take_top(pane, 1);
    const int end = pane_text_cut(line, 0, 0, style_bold(ROLE_PLAIN), title) + 1;
    pane_repeat(line, end, 0, line.width - end, style_of(ROLE_FAINT), "─");
}

void widget_field(Pane *pane, const char *label, Style style, const char *value) {
    Pane line = pane_take_top(pane, 1);
    line.width = max_int(0, pane_text_right(line, line.width, 0, style, value) - 1);
    pane_text_cut(line, 0, 0, style_of(ROLE_PLAIN), label);
}

void widget_line(Pane *pane, Style style, const char *format, ...) {
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    pane_text_cut(pane_take_top(pane, 1), 0, 0, style, text);
}

void widget_divider(Pane *pane) {
    pane_fill(pane_take_left(pane, 1), style_of(ROLE_FAINT), "│");
    pane_take_left(pane, 1);
}

void widget_bar(Pane pane, double share, Role role) {
    const int full =
        clamp_int((int)lround(share * pane.width), share > 0, pane.width - (share < 1));
    for (int y = 0; y < pane.height; y++) {
        pane_repeat(pane, 0, y, full, style_of(role), "█");
        pane_repeat(pane, full, y, pane.width - full, style_of(ROLE_FAINT), "░");
    }
}

void widget_column(Pane pane, int x, double share, Role role) {
    const int eighths = max_int(1, (int)lround(share * 8 * pane.height));
    for (int up = 0; up < pane.height && eighths > 8 * up; up++)
        pane_text(pane, x, pane.height - 1 - up, style_of(share > 0 ? role : ROLE_FAINT),
                  levels[min_int(8, eighths - 8 * up)]);
}

const char *widget_level(double share) {
    return levels[clamp_int((int)lround(share * 8), 1, 8)];
}

void widget_stacked_bar(Pane pane, const Series *series, const int64_t *amounts, int count) {
    int64_t total = 0, so_far = 0;
    for (int i = 0; i < count; i++)
        total += amounts[i];
    pane_fill(pane, style_of(ROLE_FAINT), "·");
    for (int i = 0, x = 0; i < count; i++) {
        so_far += amounts[i];
        const int end = (int)lround(share_of(so_far, total) * pane.width);
        pane_fill(pane_part(pane, x, 0, end - x, pane.height), style_of(series[i].role),
                  series[i].glyph);
        x = end;
    }
}

void widget_pixels(Pane pane, int x, int y, Role upper, Role lower) {
    Style style = {(uint8_t)(upper ? upper : lower), ROLE_PLAIN, STYLE_AREA};
    if (upper == ROLE_PLAIN || lower == ROLE_PLAIN) {
        if (upper != lower)
            pane_text(pane, x, y, style, upper ? "▀" : "▄");
    } else if (upper == lower || pane.canvas->colourless) {
        pane_text(pane, x, y, style, "█");
    } else {
        style.back = (uint8_t)lower;
        pane_text(pane, x, y, style, "▀");
    }
}

static double brightness(const float rgb[3]) {
    return fmin(1, fmax(0, 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]));
}

void widget_colours(Pane pane, int x, int y, const float upper[3], const float lower[3]) {
    static const char *const shades[] = {" ", ".", ":", "-", "=", "+", "*", "#", "%", "@"};
    if (pane.canvas->colourless)
        pane_text(
            pane, x, y, style_of(ROLE_PLAIN),
            shades[lround((brightness(upper) + brightness(lower)) / 2 * (COUNT_OF(shades) - 1))]);
    else
        pane_text(pane, x, y,
                  (Style){theme_nearest_colour(upper), theme_nearest_colour(lower), STYLE_PICTURE},
                  "▀");
}

int widget_scroll(int focus, int shown, int count) {
    return clamp_int(focus - shown / 2, 0, count - shown);
}
