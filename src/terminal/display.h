/* The terminal itself, through ncurses: taking it over, painting a canvas, and giving it back. */
#ifndef SYSTOLE_TERMINAL_DISPLAY_H
#define SYSTOLE_TERMINAL_DISPLAY_H

#include "canvas/canvas.h"

/* There is one terminal, so these keep their own state. It is given back on exit() and on a
 * crash as well as by display_close. `input` is the descriptor to read keys from. */
bool display_open(int input, Error *error);
void display_close(void);

/* Round a stop by Ctrl-Z. */
void display_leave(void);
void display_return(void);

/* Asks the terminal for its size, and leaves these alone if it does not say. Needs no opening. */
void display_size(int *width, int *height);
/* The same, and has ncurses adopt it. */
void display_measure(int *width, int *height);
/* The cursor goes on the last line, or is hidden by −1. */
void display_paint(const Canvas *canvas, Theme theme, int cursor_x);
void display_repaint_all(void);

#endif
