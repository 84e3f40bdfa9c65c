/* Waiting for the live view. Each wait returns as soon as its condition holds, and fails the test,
 * showing the screen, only after a deadline that a loaded machine can meet. */
#ifndef TESTS_TERMINAL_EXPECT_H
#define TESTS_TERMINAL_EXPECT_H

#include "terminal/tty.h"

/* Pumps the terminal until `condition` holds. */
#define expect_that(tty, condition)                                                                \
    for (double deadline = expect_deadline(); !(condition);)                                       \
    expect_more(tty, deadline, #condition)

double expect_deadline(void);
void expect_more(Tty *tty, double deadline, const char *awaited);

/* Opens the live view and waits until it has drawn its first screen. */
Tty *expect_live_view(TtyOptions options);

/* The cycle in the first line, or -1 if there is none. */
long expect_shown_cycle(Tty *tty);

void expect_text(Tty *tty, const char *text);
void expect_no_text(Tty *tty, const char *text);
void expect_paused_at(Tty *tty, long cycle);

/* Waits until the screen is what `systole frame` prints for the terminal's size. */
void expect_frame(Tty *tty, const char *scene, long cycle);

/* Waits until the program stops or ends, reads its last output, and returns its wait status. */
int expect_status(Tty *tty);
void expect_exit(Tty *tty, int code);

/* Quits with q. A sanitizer's report on the way out fails the test here. */
void expect_clean_quit(Tty *tty);

#endif
