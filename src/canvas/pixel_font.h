/* A small proportional font: ASCII, and the signs that captions and PEs use. */
#ifndef SYSTOLE_CANVAS_PIXEL_FONT_H
#define SYSTOLE_CANVAS_PIXEL_FONT_H

#include <stdbool.h>
#include <stdint.h>

/* Capitals and digits take six rows. The seventh is for tails. */
enum { PIXEL_FONT_ROWS = 7 };

typedef struct {
    const char *rows; /* NULL if the font lacks the character */
    int width;
} PixelGlyph;

PixelGlyph pixel_font_glyph(uint32_t character);
bool pixel_font_is_inked(PixelGlyph glyph, int x, int y);

#endif
