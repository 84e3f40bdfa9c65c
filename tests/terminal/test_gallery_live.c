/* The gallery in a real terminal: into a scene, back, and out. */
#include <signal.h>
#include <sys/wait.h>

#include "support/test.h"
#include "terminal/expect.h"

static Tty *open_gallery(void) {
    Tty *tty = tty_open((TtyOptions){.scene = NULL});
    expect_text(tty, "start the tour");
    return tty;
}

static void assert_restored(Tty *tty) {
    struct termios modes;
    assert_int_equal(tcgetattr(tty->slave, &modes), 0);
    assert_int_equal(modes.c_lflag, tty->original.c_lflag);
    expect_that(tty, !tty->alternate_screen && !tty->cursor_hidden && !tty->reports_mouse);
}

TEST(enter_starts_the_tour_and_q_goes_back_and_then_out) {
    Tty *tty = open_gallery();
    expect_text(tty, "cycle 7");
    tty_press(tty, VTERM_KEY_ENTER);
    expect_text(tty, "A systolic array multiplies matrices");
    expect_text(tty, "q gallery");
    tty_type(tty, "q");
    expect_text(tty, "start the tour");
    expect_clean_quit(tty);
    assert_restored(tty);
}

TEST(a_click_chooses_and_a_resize_reaches_the_gallery_from_a_scene) {
    Tty *tty = open_gallery();
    const VTermPos place = tty_find(tty, "toy");
    tty_click(tty, TTY_LEFT, place.row, place.col);
    expect_text(tty, "systole toy");
    tty_press(tty, VTERM_KEY_ENTER);
    expect_text(tty, "q gallery");
    tty_resize(tty, 120, 36);
    expect_text(tty, ": command");
    tty_type(tty, "q");
    expect_text(tty, "A two-minute tour");
    expect_clean_quit(tty);
}

TEST(ctrl_c_quits_from_a_scene_of_the_gallery) {
    Tty *tty = open_gallery();
    tty_press(tty, VTERM_KEY_ENTER);
    expect_text(tty, "q gallery");
    tty_type(tty, "\x03");
    const int status = expect_status(tty);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_restored(tty);
}
