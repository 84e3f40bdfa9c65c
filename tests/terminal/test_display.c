/* What reaches the screen, at different sizes and on different kinds of terminal. */
#include "support/test.h"
#include "terminal/expect.h"

/* Every step is checked, because ncurses sends only what changed since the frame before. */
static void assert_steps_match_frames(TtyOptions options, long from) {
    options.commands = test_format("goto %ld", from);
    Tty *tty = expect_live_view(options);
    expect_frame(tty, options.scene, from);
    for (long cycle = from + 1; cycle <= from + 6; cycle++) {
        tty_press(tty, VTERM_KEY_RIGHT);
        expect_frame(tty, options.scene, cycle);
    }
    expect_clean_quit(tty);
}

TEST(the_paused_array_is_what_frame_prints) {
    assert_steps_match_frames((TtyOptions){.scene = "ripple"}, 2);
    assert_steps_match_frames((TtyOptions){.scene = "ripple", .cols = 160, .rows = 48}, 2);
}

TEST(the_paused_dispatcher_is_what_frame_prints) {
    assert_steps_match_frames((TtyOptions){.scene = "latency"}, 600);
}

TEST(both_parts_paused_are_what_frame_prints) {
    assert_steps_match_frames((TtyOptions){.scene = "both", .cols = 200, .rows = 60}, 100);
}

TEST(wide_characters_keep_the_columns_aligned) {
    const char *scene = scratch_write("wide.yaml", "title: 脈動陣列\n"
                                                   "array:\n"
                                                   "  rows: 2\n"
                                                   "  cols: 2\n"
                                                   "  a: {random: [8, 2]}\n"
                                                   "  b: {random: [2, 2]}\n");
    assert_steps_match_frames((TtyOptions){.scene = scene}, 0);
}

TEST(the_view_survives_shrinking_to_one_cell) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "ripple", .commands = "goto 7"});
    tty_resize(tty, 30, 6);
    expect_text(tty, "too small");

    while (tty_pump(tty, 10))
        continue;
    size_t written = tty->bytes;
    tty_resize(tty, 1, 1);
    expect_that(tty, tty->bytes > written);

    tty_resize(tty, 120, 40);
    expect_frame(tty, "ripple", 7);
    tty_resize(tty, 80, 24);
    expect_frame(tty, "ripple", 7);
    expect_clean_quit(tty);
}

static int palette_index(const VTermColor *colour) {
    if (VTERM_COLOR_IS_DEFAULT_FG(colour) || VTERM_COLOR_IS_DEFAULT_BG(colour))
        return -1;
    return VTERM_COLOR_IS_INDEXED(colour) ? colour->indexed.idx : 256;
}

/* Checks that the view works on `term`, and returns the highest colour number it uses there, or
 * -1 if it uses none. */
static int highest_colour_on(const char *term) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "ripple", .term = term});
    tty_burst(tty, VTERM_KEY_RIGHT, 7);
    expect_frame(tty, "ripple", 7);
    int highest = -1;
    for (int i = 0; i < tty->rows * tty->cols; i++) {
        VTermScreenCell cell = tty_cell(tty, i / tty->cols, i % tty->cols);
        if (palette_index(&cell.fg) > highest)
            highest = palette_index(&cell.fg);
        if (palette_index(&cell.bg) > highest)
            highest = palette_index(&cell.bg);
    }
    expect_clean_quit(tty);
    return highest;
}

TEST(a_256_colour_terminal_gets_the_full_palette) {
    assert_in_range(highest_colour_on("xterm-256color"), 16, 255);
}

TEST(an_8_colour_terminal_gets_the_basic_colours) {
    assert_in_range(highest_colour_on("xterm"), 1, 7);
}

TEST(a_vt100_works_without_colour) {
    assert_int_equal(highest_colour_on("vt100"), -1);
}

TEST(an_unknown_terminal_is_taken_for_a_256_colour_xterm) {
    assert_in_range(highest_colour_on("xterm-not-yet-invented"), 16, 255);
}

TEST(no_color_turns_colour_off) {
    setenv("NO_COLOR", "1", 1);
    assert_int_equal(highest_colour_on("xterm-256color"), -1);
}

static size_t non_ascii_bytes_drawing(const char *scene) {
    Tty *tty = expect_live_view((TtyOptions){.scene = scene});
    tty_burst(tty, VTERM_KEY_RIGHT, 7);
    expect_frame(tty, scene, 7);
    /* This is how ncurses spells a byte that the locale cannot show. */
    assert_not_contains(tty_text(tty), "M-b");
    expect_clean_quit(tty);
    return tty->non_ascii_bytes;
}

TEST(the_c_locale_gets_ascii) {
    assert_true(non_ascii_bytes_drawing("ripple") > 0);
    setenv("LC_ALL", "C", 1);
    assert_int_equal(non_ascii_bytes_drawing("ripple"), 0);
    assert_int_equal(non_ascii_bytes_drawing("latency"), 0);
}
