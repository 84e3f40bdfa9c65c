/* Subcommands that take long say how far they have got. Each of these runs would take hours. */
#include "base/text.h"
#include "support/test.h"
#include "terminal/expect.h"

#include <signal.h>

static void expect_progress(const char *subcommand, const char *commands) {
    scratch_write("long.yaml", "dispatch: {max_cycles: 1e12, pixel: {size: [8192, 8192], program: "
                               "\"alu 100000\\nexport\"}}\n"
                               "script: [say Go, ask How long?, play in 2, answer cycle]\n");
    Tty *tty = tty_open((TtyOptions){"long.yaml", commands, .subcommand = subcommand});
    expect_that(tty, text_starts_with(tty_text(tty), "cycle "));
    tty_type(tty, "\3");
    assert_int_equal(WTERMSIG(expect_status(tty)), SIGINT);
}

TEST(a_long_run_shows_its_cycle) {
    expect_progress("run", NULL);
}

TEST(so_does_looking_ahead_to_the_end) {
    expect_progress("debug", "print end.cycle");
}

TEST(so_does_a_single_worksheet) {
    expect_progress("worksheet", NULL);
}
