/* Slow scenes are told from quick ones without being made, and a lesson leaves them to its front
 * end. */
#include "app/input.h"
#include "output/text.h"
#include "scene/trial.h"
#include "support/sitting.h"

static bool is_slow(const Scene *scene, const char *change) {
    SceneTrial trial;
    Error error;
    Scene *varied = scene_vary(scene_trial_begin(&trial, scene), change, &error);
    if (!varied && !scene_trial_gave_up(&trial))
        test_fail("%s: %s", change, error.text);
    assert_true(!varied == scene_trial_gave_up(&trial));
    scene_free(varied);
    return scene_trial_gave_up(&trial);
}

static const char *write_long_column(void) {
    enum { BYTES = 1 << 20 };
    char *text = test_allocate(BYTES + 1);
    for (int i = 0; i < BYTES; i++)
        text[i] = i % 2 ? '\n' : '7';
    text[BYTES] = '\0';
    scratch_write("long.csv", text);
    return scratch_path("long.csv");
}

TEST(a_trial_gives_up_on_each_kind_of_large_work_and_not_on_its_small_twin) {
    static const char *const cases[][4] = {
        {"toy", "only.array={a: {random: [%s, 1000]}, b: {random: [1000, 1]}}", "2", "9000"},
        {"toy",
         "only.array={rows: 1, cols: 1, keep_results: false, a: {random: [1, 1000]}, "
         "b: {random: [1000, %s]}}",
         "2", "9000"},
        {"coalescing", "simt.data.A={random: %s}", "4096", "9000000"},
        {"tiled-product", "simt.args.1.random=[32, %s]", "32", "200000"},
        {"loops", "cells.loops.for={i: 99, j: 99, k: %s}", "2", "400"},
        {"toy",
         "only.cells={size: [%s, 1000], cycles: 1, registers: {c: {init: 0}}, step: c = c + 1}",
         "2", "1000"},
        {"toy",
         "only.cells={size: 1, registers: {c: {moves: right, feed: {random: %s}}}, step: c = c + "
         "1}",
         "2", "9000000"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Scene *scene = session_scene(&sitting_open(cases[i][0])->session);
        const char *gap = strstr(cases[i][1], "%s");
        for (int large = 0; large <= 1; large++)
            assert_int_equal(is_slow(scene, test_format("%.*s%s%s", (int)(gap - cases[i][1]),
                                                        cases[i][1], cases[i][2 + large], gap + 2)),
                             large);
    }
}

TEST(a_large_file_is_slow_until_it_is_cached) {
    const char *change = test_format("only.array={a: %s, b: [[1]]}", write_long_column());
    const Scene *scene = session_scene(&sitting_open("toy")->session);
    assert_true(is_slow(scene, change));
    Error error;
    Scene *loaded = scene_vary(scene, change, &error);
    assert_non_null(loaded);
    assert_false(is_slow(loaded, "array.rows=2"));
    scene_free(loaded);
}

#define LARGE "{random: 2000000}"

/* This machine's data are not cached, so every load of a scene with LARGE is slow. */
static App *open_lesson(const char *data, const char *lines, bool defers) {
    scratch_write("l.yaml",
                  test_format("simt: {threads: 32, data: {A: %s}, program: 'load a = A[id]'}\n"
                              "script: [say One, %s, say Three]\n",
                              data, lines));
    App *app = sitting_open(scratch_path("l.yaml"));
    app->session.never_waits = defers;
    return app;
}

static void assert_same_screen(App *one, App *other) {
    char *texts[2];
    size_t size = 0;
    for (int i = 0; i < 2; i++) {
        Session *session = &(i ? other : one)->session;
        FILE *out = open_memstream(&texts[i], &size);
        session_draw_settled(session);
        export_text(&session->screen.canvas, out);
        fclose(out);
    }
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

/* The commands that were held, one after another. */
static const char *run_all_held(App *app) {
    const char *held = "";
    Error error;
    while (*app_held_command(app).text) {
        held = test_format("%s%s;", held, app_held_command(app).text);
        assert_true(app_run_held(app, &error));
        sitting_wait(app, 0);
    }
    return held;
}

TEST(a_lesson_that_defers_its_slow_steps_ends_as_one_that_does_not) {
    static const char lines[] = "set simt.threads=64, say Two, goto 3, compare simt.threads=96";
    static const char *const steps[][2] = {
        {"beat 3", "set simt.threads=64;compare simt.threads=96;"},
        {"beat previous", "beat 2;set simt.threads=64;"},
        {"beat 1", "beat 1;"},
        {"beat previous", ""},
        {"beat 2", "set simt.threads=64;"},
        {"beat 1; goto 1", "beat 1;"},
        {"beat 3; step", "set simt.threads=64;compare simt.threads=96;"},
        {"restart", "restart;"},
    };
    App *deferring = open_lesson(LARGE, lines, true), *plain = open_lesson(LARGE, lines, false);
    for (int i = 0; i < COUNT_OF(steps); i++) {
        sitting_command(deferring, steps[i][0]);
        sitting_command(plain, steps[i][0]);
        assert_string_equal(run_all_held(deferring), steps[i][1]);
        assert_same_screen(deferring, plain);
    }
}

TEST(a_quick_lesson_defers_nothing_and_a_figure_is_worked_out_before_it_is_judged) {
    App *app = open_lesson("{random: 99}",
                           "set simt.threads=64, restart, say Two, "
                           "'set simt.data.A.random={=2000 * 1000}'",
                           true);
    sitting_command(app, "beat 2");
    assert_string_equal(app_held_command(app).text, "");
    sitting_command(app, "beat 3");
    assert_contains(app_held_command(app).text, "set simt.data.A.random=");
}

TEST(dropping_a_slow_rewind_leaves_the_lesson_where_it_was) {
    App *app = open_lesson(LARGE, "set simt.threads=64, say Two", true);
    sitting_command(app, "beat 2");
    run_all_held(app);
    sitting_press(app, "pageup");
    assert_string_equal(app_held_command(app).text, "beat 1");
    app_drop_held(app);
    assert_string_equal(app->lesson.caption, "Two");
    sitting_press(app, "pagedown");
    assert_string_equal(app_held_command(app).text, "");
    assert_string_equal(app->lesson.caption, "Three");
}

static void submit(App *app, const char *line) {
    sitting_type(app, test_format(":%s", line));
    input_key(app, "enter");
}

TEST(a_command_that_needs_every_mapping_waits_for_them_in_slices) {
    App *app = sitting_open("loops");
    submit(app, "select mapping 2");
    assert_non_null(app->pending);
    sitting_wait(app, 0);
    assert_null(app->pending);
    assert_string_equal(session_view(&app->session)->name, "explore");
}

TEST(no_value_is_shown_or_printed_while_a_seek_skips) {
    App *app = sitting_open_with("toy", "only.array={rows: 2, cols: 2, keep_results: false, "
                                        "a: {random: [3, 2000]}, b: {random: [2000, 2000]}}");
    Error error;
    submit(app, "goto 3000003");
    assert_true(app_work(app, &error));
    session_draw(&app->session);
    assert_in_range(sitting_cycle(app), 1, 3000002);
    assert_contains(app->session.screen.layout.said, "Skipping");
    session_say(&app->session, true, "A message");
    session_draw(&app->session);
    assert_string_equal(app->session.screen.layout.said, "A message");
    input_key(app, ":");
    for (const char *key = "print cycle"; *key; key++)
        input_key(app, *key == ' ' ? "space" : text_word("%c", *key).text);
    input_key(app, "enter");
    sitting_wait(app, 0);
    assert_string_equal(app->session.screen.message.text, "cycle = 3000003");
}

TEST(a_held_command_outlasts_keys_and_later_commands) {
    App *app = open_lesson("{random: 99}", "say Two", true);
    sitting_command(app, "set simt.threads=64");
    sitting_press(app, "right");
    sitting_command(app, "set simt.sms=2");
    assert_string_equal(run_all_held(app), "set simt.threads=64;set simt.sms=2;");
    assert_int_equal(sitting_cycle(app), 1);
}

TEST(keys_during_a_slow_rewind_count_from_where_it_is_going) {
    App *app = open_lesson(LARGE, "say Two, set simt.threads=64, say Changed", true);
    sitting_command(app, "beat 4");
    run_all_held(app);
    sitting_press(app, "pageup pageup pageup pagedown");
    assert_string_equal(run_all_held(app), "beat 2;");
    assert_string_equal(app->lesson.caption, "Two");
}
