#include "canvas/plot.h"

#include "base/maths.h"

#include <math.h>

enum { LABEL_WIDTH = 6 };

static double fraction_along(const PlotAxis *axis, double value) {
    if (axis->base == 0)
        return fmax(0, fmin(value, 1));
    const double fraction = log(fmax(value, axis->low) / axis->low) / log(axis->high / axis->low);
    return fmax(0, fmin(fraction, 1));
}

int plot_column(const Plot *plot, double x) {
    return (int)lround(fraction_along(&plot->x, x) * (plot->area.width - 1));
}

static double exact_row(const Plot *plot, double y) {
    return (1 - fraction_along(&plot->y, y)) * (plot->area.height - 1);
}

int plot_row(const Plot *plot, double y) {
    return (int)lround(exact_row(plot, y));
}

static int tick_count(const PlotAxis *axis) {
    return axis->base == 0 ? 5 : (int)lround(log(axis->high / axis->low) / log(axis->base)) + 1;
}

static double tick_value(const PlotAxis *axis, int tick) {
    return axis->base == 0 ? tick / 4.0 : axis->low * pow(axis->base, tick);
}

static Word tick_label(const PlotAxis *axis, double value) {
    if (axis->base == 0)
        return text_percent(value);
    return value < 1 ? text_word("%g", value) : text_count(value);
}

Plot plot_begin(Pane pane, PlotAxis x, PlotAxis y) {
    const Style faint = style_of(ROLE_FAINT), dim = style_of(ROLE_DIM);
    pane_text(pane_take_top(&pane, 1), 0, 0, style_bold(ROLE_PLAIN), y.title);
    const Pane foot = pane_take_bottom(&pane, 3), margin = pane_take_left(&pane, LABEL_WIDTH + 1);
    const Plot plot = {pane_part(pane, 1, 0, pane.width - 3, pane.height), x, y};
    pane_fill(pane_part(margin, LABEL_WIDTH, 0, 1, margin.height), faint, "│");
    pane_repeat(foot, LABEL_WIDTH, 0, foot.width, faint, "─");
    pane_text(foot, LABEL_WIDTH, 0, faint, "└");
    for (int tick = 0; tick < tick_count(&y); tick++) {
        const double value = tick_value(&y, tick);
        pane_text_right(margin, LABEL_WIDTH, plot_row(&plot, value), dim,
                        tick_label(&y, value).text);
        pane_text(margin, LABEL_WIDTH, plot_row(&plot, value), faint, "┤");
    }
    for (int tick = 0, free_from = 0; tick < tick_count(&x); tick++) {
        const Word label = tick_label(&x, tick_value(&x, tick));
        const int column = LABEL_WIDTH + 2 + plot_column(&plot, tick_value(&x, tick));
        const int start =
            min_int(column - text_width(label.text) / 2, foot.width - text_width(label.text));
        pane_text(foot, column, 0, faint, "┬");
        if (start >= free_from)
            free_from = pane_text(foot, start, 1, dim, label.text) + 1;
    }
    pane_text_right(foot, foot.width, 2, style_bold(ROLE_PLAIN), x.title);
    return plot;
}

void plot_curve(const Plot *plot, Role role, double (*function)(const void *context, double x),
                const void *context) {
    for (int column = 0; column < plot->area.width; column++) {
        const double along = (double)column / max_int(1, plot->area.width - 1);
        const double y = function(context, plot->x.low * pow(plot->x.high / plot->x.low, along));
        const double row = exact_row(plot, y), within = row - round(row);
        if (plot->y.base == 0 || y >= plot->y.low)
            pane_text(plot->area, column, (int)lround(row), style_bold(role),
                      within < -0.17  ? "▔"
                      : within > 0.17 ? "▁"
                                      : "━");
    }
}

void plot_point(const Plot *plot, double x, double y, Style style, const char *glyph,
                const char *label) {
    const int column = plot_column(plot, x), row = plot_row(plot, y);
    pane_text(plot->area, column, row, style, glyph);
    if (column + 2 + text_width(label) <= plot->area.width)
        pane_text(plot->area, column + 2, row, style, label);
    else
        pane_text_right(plot->area, column - 1, row, style, label);
}
