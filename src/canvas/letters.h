/* Large letters made of block characters, for the back of the room. */
#ifndef SYSTOLE_CANVAS_LETTERS_H
#define SYSTOLE_CANVAS_LETTERS_H

#include "canvas/canvas.h"

typedef enum {
    LETTERS_PLAIN,  /* the terminal's own, so that one layout serves for every size */
    LETTERS_NARROW, /* a pixel is a quadrant */
    LETTERS_LARGE,  /* half a cell */
    LETTERS_HUGE,   /* two cells */
} LetterSize;

/* Whether the font has every character. */
bool letters_can_draw(const char *text);

/* In cells. The width includes the gap after the last letter. */
int letters_height(LetterSize size);
int letters_width(LetterSize size, const char *text);

/* From the top left corner. Returns the column after the text. */
int letters_draw(Pane pane, int x, int y, LetterSize size, Style style, const char *text);
/* As pane_paragraph; and the rows that it would like to have. */
void letters_paragraph(Pane pane, LetterSize size, Style style, const char *text);
int letters_paragraph_height(LetterSize size, const char *text, int width);

#endif
