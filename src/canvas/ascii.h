/* The ASCII fallback. It swaps cell for cell, so a frame has one layout in both glyph sets. */
#ifndef SYSTOLE_CANVAS_ASCII_H
#define SYSTOLE_CANVAS_ASCII_H

#include "canvas/canvas.h"

/* The nearest ASCII character; "?" as a last resort. */
char ascii_for(uint32_t character);
void ascii_convert(Canvas *canvas);

#endif
