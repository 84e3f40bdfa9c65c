/* Playing: the ladder of speeds, and the pace against a clock that the test winds. */
#include "unit/sitting.h"

static Viewer *playing(const char *scene, const char *line) {
    Viewer *viewer = sitting_open(scene);
    sitting_command(viewer, line);
    sitting_wait(viewer, 0);
    assert_true(viewer->player.playing);
    return viewer;
}

/* A power of two, so that the frames add up exactly. */
static void watch(Viewer *viewer, int seconds, int frames_a_second) {
    for (int frame = 0; frame < seconds * frames_a_second; frame++)
        sitting_wait(viewer, 1.0 / frames_a_second);
}

TEST(the_ladder_is_fine_and_each_rung_leads_back) {
    int rungs = 0;
    for (double speed = SPEED_SLOWEST; speed < SPEED_FLAT_OUT; rungs++) {
        const double next = player_next_speed(speed, true);
        assert_true(next > speed && (next <= speed * 1.501 || next == SPEED_FLAT_OUT));
        assert_true(player_next_speed(next, false) == speed);
        speed = next;
    }
    assert_in_range(rungs, 40, 100);
    assert_true(player_next_speed(SPEED_SLOWEST, false) == SPEED_SLOWEST);
    assert_true(player_next_speed(SPEED_FLAT_OUT, true) == SPEED_FLAT_OUT);
}

TEST(plus_and_minus_join_the_ladder_from_any_speed) {
    Viewer *viewer = sitting_open("ripple");
    sitting_command(viewer, "speed 7");
    sitting_press(viewer, "+");
    assert_true(viewer->player.speed == 8);
    assert_contains(viewer->message.text, "8 cycles a second");
    sitting_command(viewer, "speed 7");
    sitting_press(viewer, "-");
    assert_true(viewer->player.speed == 6);
}

TEST(play_moves_at_once_and_then_keeps_its_pace_at_any_frame_rate) {
    static const double speeds[] = {0.25, 1.5, 8, 50};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        for (int rate = 1; rate <= 64; rate *= 8) {
            Viewer *viewer = playing("latency", test_format("speed %g; play", speeds[i]));
            assert_int_equal(sitting_cycle(viewer), 1);
            watch(viewer, 4, rate);
            assert_int_equal(sitting_cycle(viewer), 1 + (int)(4 * speeds[i]));
        }
    }
}

TEST(space_pauses_on_a_whole_cycle_and_time_then_moves_nothing) {
    Viewer *viewer = playing("ripple", "speed 1; play");
    sitting_wait(viewer, 1.25);
    assert_true(viewer->settings.phase < PHASE_WHOLE);
    sitting_press(viewer, "space");
    watch(viewer, 5, 8);
    assert_int_equal(sitting_cycle(viewer), 2);
    assert_true(viewer->settings.phase == PHASE_WHOLE);
}

TEST(play_to_stops_there_and_holds_back_the_next_command) {
    Viewer *viewer = playing("ripple", "speed 4; play to 9; print cycle");
    assert_string_equal(viewer->message.text, "");
    watch(viewer, 5, 1);
    assert_false(viewer->player.playing);
    assert_string_equal(viewer->message.text, "cycle = 9");
}

TEST(play_stops_at_the_end_and_starts_again_from_the_beginning) {
    Viewer *viewer = playing("ripple", "speed 8; play");
    watch(viewer, 3, 8);
    assert_int_equal(sitting_cycle(viewer), 16);
    assert_false(viewer->player.playing);
    sitting_press(viewer, "space");
    assert_int_equal(sitting_cycle(viewer), 0);
    assert_true(viewer->player.playing);
}

TEST(a_step_ends_play) {
    Viewer *viewer = playing("both", "speed 8; play");
    sitting_press(viewer, "right");
    watch(viewer, 2, 8);
    assert_int_equal(sitting_cycle(viewer), 2);
}

TEST(time_that_passes_while_the_model_is_behind_is_not_owed) {
    Viewer *viewer = playing("both", "speed 10; play");
    viewer_pass_time(viewer, 1);
    sitting_wait(viewer, 20);
    sitting_wait(viewer, 0);
    assert_int_equal(sitting_cycle(viewer), 11);
}
