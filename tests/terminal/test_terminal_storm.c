/* A short seeded storm in the real terminal, for ncurses, the key decoder and the event loop. */
#include <sys/wait.h>

#include "base/maths.h"
#include "support/test.h"
#include "terminal/expect.h"

enum { EVENTS = 150 };

static int below(uint64_t *draws, int bound) {
    return (int)random_below(random_at(1, (*draws)++), (uint64_t)bound);
}

/* Nothing here quits or writes a file, even when it lands on the `:` line. */
static void send_event(Tty *tty, uint64_t *draws) {
    static const char *const typed[] = {
        " ", "n", "N", "v", "V", "z", "Z",  "j",    "l",    "w",        "b",     "m",       "t",
        "+", ".", "?", ":", "G", "g", "漢", "\xff", "\014", "\033[99~", "\033[", "\033[<0;"};
    static const int sizes[][2] = {{1, 1}, {2, 50}, {120, 1}, {60, 16}, {80, 24}, {140, 45}};
    const int kind = below(draws, 10);
    if (kind < 5) {
        tty_type(tty, typed[below(draws, COUNT_OF(typed))]);
    } else if (kind < 7) {
        tty_press(tty, (VTermKey)(VTERM_KEY_ENTER + below(draws, VTERM_KEY_PAGEDOWN)));
    } else if (kind < 9) {
        const int row = below(draws, tty->rows), col = below(draws, tty->cols);
        tty_click(tty, (TtyButton)(TTY_LEFT + below(draws, TTY_WHEEL_DOWN)), row, col);
    } else {
        const int *size = sizes[below(draws, COUNT_OF(sizes))];
        tty_resize_unseen(tty, size[0], size[1]);
    }
}

TEST(the_live_view_still_answers_after_a_storm) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "both"});
    uint64_t draws = 0;
    for (int i = 0; i < EVENTS; i++) {
        send_event(tty, &draws);
        tty_pump(tty, 10);
    }
    tty_resize_unseen(tty, tty->cols, tty->rows);
    /* The first of these may end a half-sent sequence, a search, a question or the `:` line. */
    tty_type(tty, "~~\r~\r:print 6 * 7 + 1000\r");
    expect_text(tty, "= 1042");
    tty_type(tty, "\003");
    assert_true(WIFSIGNALED(expect_status(tty)));
    expect_that(tty, !tty->alternate_screen && !tty->cursor_hidden && !tty->reports_mouse);
}
