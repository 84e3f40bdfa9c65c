/* `systole share`, and its page in headless Chromium. cases.js has what is done in the browser. */
#include "support/places.h"
#include "support/test.h"

static void browse(const char *name) {
    const ProgramRun *run = run_program(
        "", (const char *const[]){"env", test_format("SYSTOLE=%s", places_systole()), "node",
                                  test_repo_path("tests/web/cases.js"), name, NULL});
    if (run->status != 0)
        test_fail("the case `%s` ended with %d:\n%s%s", name, run->status, run->out, run->err);
}

TEST(every_lesson_draws_in_the_page_as_in_the_terminal) {
    browse("lessons");
}

TEST(a_links_commands_run_the_model_and_write_nothing) {
    browse("commands");
}

TEST(keys_clicks_and_buttons_work_and_shortcuts_stay_the_browsers) {
    browse("input");
}

TEST(a_phone_answers_a_question_and_the_page_follows_its_size_and_theme) {
    browse("phone");
}

TEST(an_edit_is_checked_run_kept_and_downloaded_and_a_link_comes_back) {
    browse("editing");
}

TEST(a_link_leads_to_a_beat_a_selection_or_a_sweep) {
    browse("beatLink");
}

TEST(the_page_has_a_scenes_files_and_code_and_none_of_its_paths) {
    browse("files");
}

TEST(dropped_files_open) {
    browse("dropping");
}

TEST(a_dropped_file_changes_one_scene_until_it_is_undone) {
    browse("replacing");
}

TEST(a_key_is_answered_during_a_sweep_and_a_search) {
    browse("patience");
}

TEST(a_sweep_runs_in_a_worker_and_a_newer_one_replaces_it) {
    browse("sweeping");
}

TEST(a_set_a_sweep_and_a_drop_work_where_workers_are_forbidden) {
    browse("noWorkers");
}

TEST(a_point_that_runs_out_of_memory_fails_and_the_others_are_measured) {
    browse("lostPoint");
}

TEST(keys_work_while_a_file_loads_and_escape_stops_it) {
    browse("loading");
}

TEST(keys_work_while_a_large_first_scene_or_a_set_loads) {
    browse("slowSet");
}

TEST(a_lessons_slow_set_is_loaded_in_the_background_and_a_quick_one_at_once) {
    browse("slowLesson");
}

TEST(the_page_works_in_a_sandboxed_frame) {
    browse("framed");
}

TEST(share_refuses_bad_input_and_writes_nothing) {
    static const char *const cases[][3] = {
        {"bad.yaml", "p.html", "bad.yaml:1:"},
        {"ripple.yaml", "p.html", "called `ripple` already"},
        {"latency", "p.png", "writes a web page"},
    };
    scratch_write("bad.yaml", "array: {rosw: 1}");
    scratch_write("ripple.yaml", "array: {a: [[1]], b: [[1]]}");
    scratch_write("p.html", "before");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ProgramRun *run =
            run_systole("share", "ripple", cases[i][0], "-o", cases[i][1], NULL);
        assert_int_equal(run->status, 2);
        assert_contains(run->err, cases[i][2]);
    }
    assert_string_equal(scratch_read("p.html"), "before");
}
