/* The mouse: selecting and scrubbing. */
#include "support/test.h"
#include "terminal/expect.h"

TEST(a_click_selects_a_pe) {
    /* Two weights that appear nowhere else tell where their PEs are drawn. */
    const char *scene = scratch_write("marked.yaml", "array:\n"
                                                     "  rows: 3\n"
                                                     "  cols: 3\n"
                                                     "  preloaded: true\n"
                                                     "  a: [[1, 1, 1]]\n"
                                                     "  b: [[1, 1, 1], [1, 1, 77], [1, 99, 1]]\n");
    Tty *tty = expect_live_view((TtyOptions){.scene = scene});
    VTermPos first = tty_find(tty, "77");
    VTermPos second = tty_find(tty, "99");
    tty_click(tty, TTY_LEFT, first.row, first.col);
    expect_text(tty, "PE(1,2)");
    tty_click(tty, TTY_LEFT, second.row, second.col);
    expect_text(tty, "PE(2,1)");
    expect_clean_quit(tty);
}

TEST(a_click_on_the_timeline_moves_in_proportion) {
    const char *scene = scratch_write("hundred.yaml", "array:\n"
                                                      "  rows: 2\n"
                                                      "  cols: 2\n"
                                                      "  a: {random: [96, 2]}\n"
                                                      "  b: {random: [2, 2]}\n");
    Tty *tty = expect_live_view((TtyOptions){.scene = scene});
    tty_click(tty, TTY_LEFT, tty->rows - 2, tty->cols * 3 / 4);
    expect_that(tty, labs(expect_shown_cycle(tty) - 75) <= 5);
    tty_click(tty, TTY_LEFT, tty->rows - 2, tty->cols / 4);
    expect_that(tty, labs(expect_shown_cycle(tty) - 25) <= 5);
    expect_clean_quit(tty);
}

TEST(the_wheel_moves_in_time) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "ripple", .commands = "goto 5"});
    tty_click(tty, TTY_WHEEL_DOWN, 10, 10);
    expect_that(tty, expect_shown_cycle(tty) > 5);
    tty_click(tty, TTY_WHEEL_UP, 10, 10);
    expect_paused_at(tty, 5);
    expect_clean_quit(tty);
}

/* ncurses blocks in getch after a mouse event that its mask leaves out. A key would unblock it,
 * so the proof of life is a resize, which only the event loop sees. */
TEST(an_unused_button_does_not_block_the_loop) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "ripple"});
    assert_true(tty->reports_mouse);
    tty_click(tty, TTY_MIDDLE, 0, 0);
    tty_click(tty, TTY_RIGHT, 0, 0);
    for (int cols = 90; cols <= 110; cols += 10) {
        tty_resize(tty, cols, 30);
        expect_frame(tty, "ripple", 0);
    }
    expect_clean_quit(tty);
}
