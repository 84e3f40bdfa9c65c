/* Sweeps: their values, their points against separate runs, their files, and their page. */
#include "machines/r600/model/latency_formula.h"
#include "screen/picture.h"
#include "ui/sweep_chart.h"

#include <jansson.h>
#include <math.h>

static const char *values_of(const char *text) {
    Variation variation;
    Error error;
    const bool good = variation_parse(&variation, text, &error);
    const char *all = good ? "" : test_format("%s", error.text);
    for (int i = 0; good && i < variation.count; i++)
        all = test_format("%s%s%s", all, i ? "|" : "", variation.values[i].text);
    variation_free(&variation);
    return all;
}

TEST(lists_and_ranges_mix) {
    assert_string_equal(values_of("k=1..3, 8,16..64:x2,70..81:5"), "1|2|3|8|16|32|64|70|75|80");
    assert_string_equal(values_of("k=-1..1,0.1..0.3:0.1"), "-1|0|1|0.1|0.2|0.3");
    assert_string_equal(values_of("k=500MHz..2GHz:x2,1..2GHz"), "500MHz|1000MHz|2000MHz|1GHz|2GHz");
    assert_string_equal(values_of("k=512KiB..1MiB:256KiB"), "512KiB|768KiB|1024KiB");
    assert_string_equal(values_of("k=[8,8],{a: [1,2], b: 3},'x,y',it's,../a.csv"),
                        "[8,8]|{a: [1,2], b: 3}|'x,y'|it's|../a.csv");
}

TEST(bad_values_are_refused_with_a_cure) {
    static const char *const cases[][2] = {{"k", "not KEY=VALUES"},
                                           {"k=1,,2", "is empty"},
                                           {"k=", "is empty"},
                                           {"k=8..1", "backwards"},
                                           {"k=1..8:0", "step above 0"},
                                           {"k=0..8:x2", "start above 0"},
                                           {"k=1..8:x1", "factor above"},
                                           {"k=1..z", "not a range"},
                                           {"k=1...8", "not a range"},
                                           {"k=1..1e9", "over 10000 values"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(values_of(cases[i][0]), cases[i][1]);
}

static json_t *json_of(const ProgramRun *run) {
    json_t *json = json_loads(run->out, 0, NULL);
    if (!json)
        test_fail("not JSON: %s%s", run->out, run->err);
    return json;
}

static void check_against_runs(const char *scene, const char *const keys[2],
                               const char *const values[2][3]) {
    const char *varied[2];
    for (int i = 0; i < 2; i++)
        varied[i] = test_format("%s=%s,%s,%s", keys[i], values[i][0], values[i][1], values[i][2]);
    json_t *sweep = json_of(run_systole("sweep", scene, "--vary", varied[0], "--vary", varied[1],
                                        "--json", "--jobs", "4", NULL));
    const json_t *points = json_object_get(sweep, "points");
    assert_int_equal(json_array_size(points), 9);
    for (size_t i = 0; i < 9; i++) {
        json_t *point = json_array_get(points, i);
        json_t *run = json_of(
            run_systole("run", scene, "--set", test_format("%s=%s", keys[0], values[0][i / 3]),
                        "--set", test_format("%s=%s", keys[1], values[1][i % 3]), "--json", NULL));
        json_object_del(point, "values");
        json_object_del(point, "plotted");
        assert_true(json_equal(point, run));
        json_decref(run);
    }
    json_decref(sweep);
}

/* The slowest point comes first, so the threads finish out of order. */
TEST(each_point_equals_a_separate_run_and_the_last_key_changes_fastest) {
    check_against_runs(
        "tiling", (const char *const[]){"array.dataflow", "array.a"},
        (const char *const[][3]){{"ws", "os", "is"},
                                 {"{random: [9000, 8]}", "{random: [1, 8]}", "{random: [5, 8]}"}});
    check_against_runs("both", (const char *const[]){"dispatch.simds", "array.clock"},
                       (const char *const[][3]){{"1", "2", "4"}, {"1GHz", "2GHz", "5MHz"}});
    check_against_runs("saxpy", (const char *const[]){"dispatch.simds", "dispatch.l2_latency"},
                       (const char *const[][3]){{"1", "2", "4"}, {"900", "9", "90"}});
}

TEST(batch_resizes_an_inline_matrix) {
    const ProgramRun *run =
        run_systole("sweep", "ripple", "--vary", "batch=1,100", "-o", "-", NULL);
    assert_contains(run->out, "batch,cycles,array.cycles,");
    assert_contains(run->out, "\n1,11,11,");
    assert_contains(run->out, "\n100,110,110,");
    run = run_systole("sweep", "ripple", "--vary", "array.a.random.0=1,2", NULL);
    assert_contains(run->err, "vary `batch` instead");
}

static int count_cells(const char **cursor) {
    int cells = 1;
    for (bool quoted = false; quoted || **cursor != '\n'; ++*cursor) {
        quoted ^= **cursor == '"';
        cells += !quoted && **cursor == ',';
    }
    ++*cursor;
    return cells;
}

TEST(a_bad_point_is_told_of_and_loses_no_other) {
    const ProgramRun *run = run_systole("sweep", "latency", "--vary",
                                        "dispatch.pixel.gprs=999,40,[1,2]", "-o", "s.csv", NULL);
    assert_int_equal(run->status, 2);
    assert_contains(run->err, "dispatch.pixel.gprs=999: the pixel shader needs 999");
    assert_contains(run->err, "2 of 3 points failed");
    const char *csv = scratch_read("s.csv");
    assert_contains(csv, ",error\n999,,");
    assert_contains(csv, "\n40,6673,");
    assert_contains(csv, "\n\"[1,2]\",,");
    const int cells = count_cells(&csv);
    for (int row = 0; row < 3; row++)
        assert_int_equal(count_cells(&csv), cells);
    assert_string_equal(csv, "");
}

TEST(a_run_that_faults_is_a_bad_point) {
    const ProgramRun *run =
        run_systole("sweep", "latency", "--vary", "dispatch.max_cycles=6500,1G", NULL);
    assert_int_equal(run->status, 2);
    assert_contains(run->out, "6500  failed: ");
    assert_contains(run->out, "6673");
}

TEST(a_mistake_in_the_whole_sweep_is_told_once_and_writes_nothing) {
    static const char *const cases[][3] = {
        {"--vary", "array.col=1..9", "did you mean `cols`"},
        {"--vary", "array.rows=4", "varied twice"},
        {"--vary", "array.cols=1..9999", "over the limit of 10000"},
        {"--plot", "array.mac", "did you mean `array.macs`"},
        {"--jobs", "0", "--jobs cannot be"},
        {"-o", "s.png", ".csv, .json or .svg"}};
    scratch_write("s.csv", "old");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ProgramRun *run = run_systole("sweep", "ripple", "--vary", "array.rows=2,4", "-o",
                                            "s.csv", cases[i][0], cases[i][1], NULL);
        assert_int_equal(run->status, 2);
        assert_contains(run->err, cases[i][2]);
        assert_string_equal(strchr(run->err, '\n'), "\n");
    }
    assert_int_equal(
        run_systole("sweep", "ripple", "--vary", "array.rows=0,-1", "-o", "s.csv", NULL)->status,
        2);
    assert_string_equal(scratch_read("s.csv"), "old");
}

TEST(text_stays_text_in_every_format) {
    static const char titles[] = "title==1+1,a\"b,<i>&\xff";
    const ProgramRun *run = run_systole("sweep", "ripple", "--vary", "title==1+1,a\"b", "--plot",
                                        "-array.macs", "-o", "-", NULL);
    assert_contains(run->out, ",\"'-array.macs\"\n\"'=1+1\",16,");
    assert_contains(run->out, ",-96\n\"a\"\"b\",16,");
    json_decref(json_of(run_systole("sweep", "ripple", "--vary", titles, "--json", NULL)));
    run_systole("sweep", "ripple", "--vary", titles, "--vary", "array.rows=2,4", "--set",
                "title=A<B", "-o", "s.svg", NULL);
    const char *svg = scratch_read("s.svg");
    assert_contains(svg, ">A&lt;B</text>");
    assert_contains(svg, ">title=&lt;i&gt;&amp;\xef\xbf\xbd</text>");
}

TEST(the_table_and_plot_fit_80_columns_in_ascii) {
    const ProgramRun *run =
        run_systole("sweep", "latency", "--vary", "dispatch.policy=oldest,greedy", "--vary",
                    "dispatch.pixel.gprs=20,40,999", "--ascii", NULL);
    assert_contains(run->out, "O policy=oldest   # policy=greedy");
    int column = 0;
    for (const char *at = run->out; *at; at++) {
        column = *at == '\n' ? 0 : column + 1;
        assert_true(column < 80 && (unsigned char)*at < 0x80);
    }
}

static const char *x_axis_of(const char *first, const char *second) {
    Error error;
    const SweepRequest request = {.varied = {(const char *const[]){first, second}, 2}};
    Sweep *sweep = sweep_create(session_scene(&sitting_open("ripple")->session), &request, &error);
    assert_non_null(sweep);
    Chart chart = sweep_chart(sweep);
    const char *kind = chart.x.categories ? "named" : chart.x.logarithmic ? "log" : "linear";
    const char *axis = test_format("%s %s %d", chart.x.title.text, kind, chart.series_count);
    chart_free(&chart);
    sweep_free(sweep);
    return axis;
}

TEST(x_is_the_last_numeric_key_on_an_axis_that_suits_it) {
    assert_string_equal(x_axis_of("batch=8,1,2,4", "array.dataflow=ws,os"), "batch log 2");
    assert_string_equal(x_axis_of("batch=1,2", "array.rows=1..3"), "array.rows linear 2");
    assert_string_equal(x_axis_of("array.clock=1MHz,1GHz,1THz", "batch=1"), "array.clock log 1");
    assert_string_equal(x_axis_of("batch=4", "array.dataflow=ws,os"), "array.dataflow named 1");
}

TEST(the_formula_is_given_only_where_it_applies) {
    /* Four waves, each of 12 bundles to a fetch of 400 clocks. */
    const double formula = latency_formula_utilisation(
        dispatcher_design_in(session_scene(&sitting_open("registers")->session)));
    assert_true(fabs(formula - 4.0 * 12 * 4 / (8 * 12 + 400)) < 1e-12);
    assert_true(isnan(latency_formula_utilisation(
        dispatcher_design_in(session_scene(&sitting_open("thrashing")->session)))));
    assert_true(isnan(latency_formula_utilisation(
        dispatcher_design_in(session_scene(&sitting_open("divergence")->session)))));
}

TEST(the_page_follows_the_scene_and_outlasts_a_bad_command) {
    App *app = sitting_open("latency");
    picture_draw(app, "sweep waves", 80, 24);
    assert_contains(picture_text(app), "this scene: 6");
    sitting_command(app, "sweep dispatch.simd=1,2");
    assert_contains(app->session.screen.message.text, "did you mean `simds`");
    picture_draw(app, "set dispatch.pixel.gprs 62", 80, 24);
    assert_contains(picture_text(app), "this scene: 4");
    picture_draw(app, "sweep dispatch.simds=0..4 cycle <= 9000", 80, 24);
    assert_contains(picture_text(app), "1 point failed. dispatch.simds=0: ");
}

TEST(a_comparison_with_no_room_for_a_sweep_says_so) {
    assert_contains(
        run_systole("frame", "toy", "-x", "compare array.rows=3; sweep array.cols=2,3", NULL)->out,
        "no room here for both runs' `sweep`");
}

TEST(a_live_sweep_refuses_a_mistyped_key_however_many_values_it_has) {
    assert_contains(run_systole("frame", "ripple", "-x", "sweep array.rowz=1..1000", NULL)->err,
                    "cannot vary");
}

TEST(each_machine_of_a_scene_has_its_own_sweep) {
    App *app = sitting_open("both");
    picture_draw(app, "sweep array.cols=4..8; sweep registers", 160, 48);
    assert_contains(picture_text(app), "array.cols");
    assert_contains(picture_text(app), "registers for each wave");
    app = sitting_open("ripple");
    picture_draw(app, "sweep batch", 80, 24);
    assert_contains(picture_text(app), "batch size M");
}

TEST(the_last_tab_shows_when_it_is_open) {
    App *app = sitting_open("mandelbrot");
    picture_draw(app, "view sweep", 80, 40);
    assert_contains(picture_text(app), "[sweep]");
}

/* Each of these runs would take minutes. */
TEST(a_long_sweep_holds_up_neither_a_frame_nor_the_next_command) {
    App *app = sitting_open("latency");
    sitting_command(app, "set dispatch.max_cycles 1T");
    sitting_command(app, "sweep dispatch.pixel.size=[16384,16384],[16384,16000] "
                         "dispatch.pixel.program='alu 9000'");
    session_draw(&app->session);
    assert_true(app->session.screen.layout.unfinished);
    assert_contains(picture_text(app), " of 3");
    picture_draw(app, "sweep dispatch.simds=1,2", 80, 24);
    assert_contains(picture_text(app), "The highest is");
}
