/* systole in a real pseudo-terminal, with libvterm as the user's terminal emulator.
 *
 * Keys and clicks go through libvterm, so they are encoded as the program asked for them, or not
 * sent at all if it did not ask. Nothing here waits for a condition; see expect.h for that. */
#ifndef TESTS_TERMINAL_TTY_H
#define TESTS_TERMINAL_TTY_H

#include <stdbool.h>
#include <termios.h>
#include <vterm.h>

#include "terminal/job.h"

enum { TTY_MAX_COLS = 200, TTY_MAX_ROWS = 60 };

typedef enum { TTY_LEFT = 1, TTY_MIDDLE, TTY_RIGHT, TTY_WHEEL_UP, TTY_WHEEL_DOWN } TtyButton;

typedef struct {
    const char *scene;
    const char *commands;   /* for -x, or NULL */
    const char *term;       /* xterm-256color if NULL */
    int cols, rows;         /* 80×24 if 0 */
    const char *subcommand; /* instead of the live view, or NULL */
} TtyOptions;

typedef struct {
    Job job;
    int master;
    int slave; /* shares its flags with the program's standard streams, as a shell's would */
    int cols, rows;
    struct termios original;
    VTerm *emulator;
    bool alternate_screen, cursor_hidden, reports_mouse;
    size_t bytes, escapes, non_ascii_bytes; /* counts of all that the program has written */
    char text[TTY_MAX_ROWS * (TTY_MAX_COLS * VTERM_MAX_CHARS_PER_CELL * 4 + 1) + 1];
} Tty;

Tty *tty_open(TtyOptions options);

/* Shows the emulator what the program has written. Returns false if nothing came in time. */
bool tty_pump(Tty *tty, int milliseconds);

/* The screen, a line a row, without trailing spaces. Valid until the next call. */
const char *tty_text(Tty *tty);
VTermScreenCell tty_cell(const Tty *tty, int row, int col);

/* Finds the first place where some ASCII text is shown. Fails the test if there is none. */
VTermPos tty_find(Tty *tty, const char *text);

void tty_type(Tty *tty, const char *bytes);
void tty_press(Tty *tty, VTermKey key);

/* Sends a key many times in a single write. */
void tty_burst(Tty *tty, VTermKey key, int count);

/* Rows and columns count from 0. */
void tty_click(Tty *tty, TtyButton button, int row, int col);

void tty_resize(Tty *tty, int cols, int rows);
/* Only the program is told, as when a resize has overtaken what it was drawing. */
void tty_resize_unseen(const Tty *tty, int cols, int rows);
void tty_hang_up(Tty *tty);

#endif
