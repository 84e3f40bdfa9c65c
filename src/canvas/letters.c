#include "canvas/letters.h"

#include "base/maths.h"
#include "canvas/pixel_font.h"
#include "canvas/wrap.h"

#include <string.h>

enum { LINE_PIXELS = PIXEL_FONT_ROWS + 1 }; /* the spare row is above */

/* A pixel's sides, in halves of a cell. */
static const struct {
    int across, down;
} pixels[] = {[LETTERS_NARROW] = {1, 1}, [LETTERS_LARGE] = {2, 1}, [LETTERS_HUGE] = {4, 2}};

/* By a bit for each quarter, in reading order. */
static const uint32_t quadrants[] = {' ',    0x2598, 0x259D, 0x2580, 0x2596, 0x258C,
                                     0x259E, 0x259B, 0x2597, 0x259A, 0x2590, 0x259C,
                                     0x2584, 0x2599, 0x259F, 0x2588};

bool letters_can_draw(const char *text) {
    while (*text)
        if (!pixel_font_glyph(text_next(&text)).rows)
            return false;
    return true;
}

static int advance_of(uint32_t character) {
    return pixel_font_glyph(character).width + 1;
}

int letters_height(LetterSize size) {
    return size == LETTERS_PLAIN ? 1 : LINE_PIXELS * pixels[size].down / 2;
}

int letters_width(LetterSize size, const char *text) {
    if (size == LETTERS_PLAIN)
        return text_width(text);
    int width = 0;
    while (*text)
        width += advance_of(text_next(&text));
    return ceil_div(width * pixels[size].across, 2);
}

/* In halves of a cell. It joins the quarters that are there already. */
static void ink_quarter(Pane pane, int x, int y, Style style) {
    if (x < 0 || y < 0 || x / 2 >= pane.width || y / 2 >= pane.height)
        return;
    const uint32_t there = canvas_cell(pane.canvas, pane.x + x / 2, pane.y + y / 2)->character;
    int bits = COUNT_OF(quadrants) - 1;
    while (bits > 0 && quadrants[bits] != there)
        bits--;
    pane_text(pane, x / 2, y / 2, style,
              text_encode(quadrants[bits | 1 << (y % 2 * 2 + x % 2)]).text);
}

static void draw_span(Pane pane, int x, int y, LetterSize size, Style style, const char *text,
                      const char *end) {
    const int across = pixels[size].across, down = pixels[size].down;
    for (int left = 2 * x; text < end;) {
        const PixelGlyph glyph = pixel_font_glyph(text_next(&text));
        for (int j = 0; j < PIXEL_FONT_ROWS * down; j++)
            for (int i = 0; i < glyph.width * across; i++)
                if (pixel_font_is_inked(glyph, i / across, j / down))
                    ink_quarter(pane, left + i, 2 * y + down + j, style);
        left += (glyph.width + 1) * across;
    }
}

int letters_draw(Pane pane, int x, int y, LetterSize size, Style style, const char *text) {
    if (size == LETTERS_PLAIN)
        return pane_text_cut(pane, x, y, style, text);
    const int width = letters_width(size, text);
    if (style.flags & STYLE_FILLED)
        pane_fill(pane_part(pane, x, y, width, letters_height(size)), style, " ");
    draw_span(pane, x, y, size, style, text, text + strlen(text));
    return x + width;
}

static int pixels_in(LetterSize size, int columns) {
    return 2 * columns / pixels[size].across;
}

void letters_paragraph(Pane pane, LetterSize size, Style style, const char *text) {
    if (size == LETTERS_PLAIN) {
        pane_paragraph(pane, style, text);
        return;
    }
    for (int y = 0; *text && y < pane.height; y += letters_height(size)) {
        const char *end = wrap_line_end(text, pixels_in(size, pane.width), advance_of);
        draw_span(pane, 0, y, size, style, text, end);
        text = wrap_next_line(end);
    }
}

int letters_paragraph_height(LetterSize size, const char *text, int width) {
    if (size == LETTERS_PLAIN)
        return canvas_paragraph_lines(text, width);
    return letters_height(size) * wrap_count_lines(text, pixels_in(size, width), advance_of);
}
