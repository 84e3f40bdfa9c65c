/* Captions in other scripts, as a terminal emulator shows them. */
#include "support/test.h"
#include "terminal/expect.h"

/* The chapter shares a line with the clock, which would move if its width were wrong. */
static void check_shown(const char *commands, const char *first, const char *second) {
    Tty *tty = expect_live_view((TtyOptions){.scene = "toy", .commands = commands});
    expect_text(tty, first);
    expect_text(tty, second);
    assert_int_equal(tty_cell(tty, 0, 78).chars[0], 'd'); /* of "paused" */
    expect_clean_quit(tty);
}

TEST(a_chinese_caption_wraps_before_the_character_that_carries_its_full_stop) {
    check_shown("chapter 脉动阵列脉动阵列脉动阵列脉动阵列脉动阵列脉动阵列脉动阵列; say "
                "一二三四五六七八九十一二三四五六七八九十一二三四五六七八九十一二三四五六七八。完",
                "五六七\n", "█ 八。完\n");
}

TEST(hindi_choices_and_stacked_marks_reach_the_terminal_whole) {
    check_shown("chapter स्त्री; ask Vie\u0323\u0302\u0301t? [भार अपनी जगह पर स्थिर रहते हैं | योग]",
                "Vie\u0323\u0302\u0301t?", "भार अपनी जगह पर स्थिर रहते हैं   2  योग\n");
}
