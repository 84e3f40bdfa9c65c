/* Starting, idling and ending: whatever happens, the user gets a working terminal back. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "support/test.h"
#include "terminal/expect.h"

static struct termios current_modes(const Tty *tty) {
    struct termios modes;
    assert_int_equal(tcgetattr(tty->slave, &modes), 0);
    return modes;
}

static void assert_blocking(const Tty *tty) {
    assert_int_equal(fcntl(tty->slave, F_GETFL) & O_NONBLOCK, 0);
}

static void assert_taken_over(const Tty *tty) {
    assert_int_equal(current_modes(tty).c_lflag & (ICANON | ECHO), 0);
    assert_true(tty->alternate_screen);
    assert_true(tty->cursor_hidden);
    assert_true(tty->reports_mouse);
}

static void assert_given_back(Tty *tty) {
    struct termios modes = current_modes(tty);
    assert_int_equal(modes.c_iflag, tty->original.c_iflag);
    assert_int_equal(modes.c_oflag, tty->original.c_oflag);
    assert_int_equal(modes.c_lflag, tty->original.c_lflag);
    assert_memory_equal(modes.c_cc, tty->original.c_cc, sizeof modes.c_cc);
    assert_blocking(tty);
    expect_that(tty, !tty->alternate_screen && !tty->cursor_hidden && !tty->reports_mouse);
}

/* A key is answered first, so the event loop and its signal handlers are known to be in place. */
static Tty *open_running_view(void) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "ripple"});
    tty_press(tty, VTERM_KEY_RIGHT);
    expect_frame(tty, "ripple", 1);
    assert_taken_over(tty);
    return tty;
}

TEST(the_terminal_stays_blocking_while_the_view_runs) {
    Tty *tty = open_running_view();
    assert_blocking(tty);
    expect_clean_quit(tty);
}

TEST(q_gives_the_terminal_back) {
    Tty *tty = open_running_view();
    expect_clean_quit(tty);
    assert_given_back(tty);
}

static void assert_ended_by(Tty *tty, int signal_number) {
    int status = expect_status(tty);
    if (WIFSIGNALED(status))
        assert_int_equal(WTERMSIG(status), signal_number);
    else
        assert_true(WIFEXITED(status));
}

TEST(ctrl_c_gives_the_terminal_back) {
    Tty *tty = open_running_view();
    tty_type(tty, "\003");
    assert_ended_by(tty, SIGINT);
    assert_given_back(tty);
}

TEST(sigterm_gives_the_terminal_back) {
    Tty *tty = open_running_view();
    assert_int_equal(kill(tty->job.pid, SIGTERM), 0);
    assert_ended_by(tty, SIGTERM);
    assert_given_back(tty);
}

TEST(a_crash_gives_the_terminal_back_and_still_looks_like_a_crash) {
    Tty *tty = open_running_view();
    assert_int_equal(kill(tty->job.pid, SIGSEGV), 0);
    int status = expect_status(tty);
    assert_true(WIFSIGNALED(status));
    assert_given_back(tty);
}

TEST(ctrl_z_lends_the_terminal_back_each_time) {
    Tty *tty = open_running_view();
    for (long cycle = 1; cycle <= 2; cycle++) {
        tty_type(tty, "\032");
        int status = expect_status(tty);
        assert_true(WIFSTOPPED(status));
        assert_given_back(tty);

        assert_int_equal(kill(tty->job.pid, SIGCONT), 0);
        expect_frame(tty, "ripple", cycle);
        tty_press(tty, VTERM_KEY_RIGHT);
        expect_frame(tty, "ripple", cycle + 1);
        assert_taken_over(tty);
    }
    expect_clean_quit(tty);
    assert_given_back(tty);
}

TEST(a_hang_up_ends_a_paused_view) {
    Tty *tty = open_running_view();
    tty_hang_up(tty);
    assert_ended_by(tty, SIGHUP);
}

TEST(a_hang_up_ends_a_playing_view) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "latency", .commands = "speed 10"});
    tty_type(tty, " ");
    expect_text(tty, "playing");
    tty_hang_up(tty);
    assert_ended_by(tty, SIGHUP);
}

static void assert_refused(TtyOptions options, const char *reason) {
    Tty *tty = tty_open(options);
    expect_exit(tty, 2);
    expect_text(tty, reason);
    assert_int_equal(tty->escapes, 0);
    assert_given_back(tty);
}

TEST(a_bad_scene_is_refused_before_the_screen_is_touched) {
    scratch_write("bad.yaml", "array:\n  rowz: 4\n");
    assert_refused((TtyOptions){.scene = "bad.yaml"}, "bad.yaml:2:");
}

TEST(a_dumb_terminal_is_refused) {
    assert_refused((TtyOptions){.scene = "ripple", .term = "dumb"}, "dumb");
}

#ifdef __linux__
/* Rises whenever the process wakes, and whenever it is pre-empted or uses a tick of processor. */
static long activity(pid_t pid) {
    long total = 0;
    char line[1024];
    FILE *file = fopen(test_format("/proc/%d/status", pid), "r");
    assert_non_null(file);
    while (fgets(line, sizeof line, file))
        if (strstr(line, "ctxt_switches:"))
            total += strtol(strchr(line, ':') + 1, NULL, 10);
    fclose(file);

    file = fopen(test_format("/proc/%d/stat", pid), "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    /* The name in brackets is field 2; user and system time are fields 14 and 15. */
    char *field = strrchr(line, ')');
    for (int number = 3; field && number <= 15; number++) {
        field = strchr(field + 1, ' ');
        if (field && number >= 14)
            total += strtol(field, NULL, 10);
    }
    return total;
}

/* The window is over a second long, to catch even a once-a-second timer. */
static bool sleeps_through_a_window(Tty *tty) {
    long before = activity(tty->job.pid);
    return !tty_pump(tty, 1200) && activity(tty->job.pid) == before;
}

TEST(a_paused_view_never_wakes) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "latency", .commands = "speed 10"});
    tty_type(tty, " ");
    expect_text(tty, "playing");
    tty_type(tty, " ");
    expect_text(tty, "paused");
    expect_that(tty, sleeps_through_a_window(tty));
    expect_clean_quit(tty);
}
#endif
