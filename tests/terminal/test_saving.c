/* Saving a scene's files while it is open. */
#include <stdio.h>

#include "support/test.h"
#include "terminal/expect.h"

TEST(saving_a_matrix_or_the_scene_reloads_it_at_the_same_cycle) {
    scratch_write("a.csv", "11\n");
    const char *scene = scratch_write("s.yaml", "title: First\narray: {a: a.csv, b: [[3]]}\n");
    Tty *tty = expect_live_view((TtyOptions){.scene = scene, .commands = "goto 2"});
    expect_text(tty, "33");

    scratch_write("a.csv", "12\n");
    expect_text(tty, "36");
    expect_paused_at(tty, 2);

    scratch_write("s.yaml", "title: Broken\narray: {a: a.csv, b: [[3]], rosw: 1}\n");
    expect_text(tty, "rosw");
    expect_text(tty, "36");

    /* As many editors save: a new file takes the old one's name. */
    assert_int_equal(
        rename(scratch_write("new", "title: Second\narray: {a: a.csv, b: [[4]]}\n"), scene), 0);
    expect_text(tty, "Second");
    expect_text(tty, "48");
    expect_paused_at(tty, 2);
    expect_clean_quit(tty);
}
