/* What `systole check` says of single designs, and what its flags do. */
#include <jansson.h>
#include <string.h>

#include "dump/generator.h"
#include "support/test.h"

static const ProgramRun *check(const char *description, int status) {
    const ProgramRun *run = run_systole("check", generator_build(description)->dump, NULL);
    if (run->status != status)
        test_fail("%s exited with %d:\n%s%s", description, run->status, run->out, run->err);
    return run;
}

TEST(the_report_says_what_was_understood) {
    const char *out = check("ws stall pipelined unsigned rows=3 cols=4 beats=6", 0)->out;
    assert_contains(out, "3×4 weight-stationary");
    assert_contains(out, "sum = the sum from above + a × b\n");
    assert_contains(out, "unsigned 8-bit operands");
    assert_contains(out, "If some were meant to be negative");
    assert_contains(out, "the whole array stalls at times");
    assert_contains(out, "1, of 6×3 by 3×4");
    assert_contains(out, "Checked 72 non-zero multiplies: all are right, and C = A × B.");
    assert_contains(check("round bits16 beats=8", 0)->out, " / 2^8, rounded half up");
    assert_contains(check("real beats=8", 0)->out, "of each product");
    assert_contains(check("handshake rows=4 cols=4 beats=10", 0)->out,
                    "only the order was followed");
    assert_contains(check("packed beats=8", 0)->out, "[7:0]");
}

TEST(each_fault_is_named_in_its_own_pe) {
    static const char *const faults[][2] = {
        {"subtracted", "wrong-operator"},
        {"unsigned-product", "unsigned-multiply"},
        {"short-product", "overflow"},
        {"stuck-sum", "stuck-bit"},
        {"stuck-a", "stuck-bit"},
        {"late-a", "late-link"},
        {"late-b", "late-link"},
        {"ws late-sum", "late-link"},
        {"short-result result-register", "truncated-result"},
        {"not-cleared in-turn", "accumulator-not-cleared"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *out =
            check(test_format("%s rows=4 cols=4 beats=10 row=1 col=2", faults[i][0]), 1)->out;
        assert_contains(out, "First fault: PE(1,2), tb.dut.");
        assert_contains(out, test_format("Diagnosis: %s\n", faults[i][1]));
    }
}

TEST(a_fault_that_all_pes_share_is_not_put_down_to_one) {
    static const char *const faults[][2] = {{"narrow-sums", "overflow"},
                                            {"no-skew", "missing-skew"},
                                            {"zero-extended", "unsigned-multiply"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *out = check(test_format("%s rows=4 cols=4 beats=10", faults[i][0]), 1)->out;
        assert_contains(out, "the cause is not this PE's alone");
        assert_contains(out, test_format("Diagnosis: %s\n", faults[i][1]));
    }
}

TEST(weak_evidence_is_refused_with_what_would_help) {
    assert_contains(check("hidden shift-drain", 2)->err, "$dumpvars(0, tb.dut.sum[i][j]);");
    const char *err = check("identity-b beats=4", 2)->err;
    assert_contains(err, "I cannot follow this design");
    assert_contains(err, "varied numbers");
}

/* Each of these can be made to look faulty by a timing or a signal that nearly fits. */
TEST(correct_designs_that_look_faulty_are_not_blamed) {
    static const int seeds[] = {200122,  200230,   200368,   200540,   200642,   200956,
                                300216,  300314,   400096,   400144,   7101402,  7101630,
                                7101632, 15100242, 15101010, 15101048, 31000674, 50000780};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        const Generated *design = generator_draw(seeds[i], "correct");
        if (run_systole("check", design->dump, NULL)->status == 1)
            test_fail("blamed %s", design->description);
    }
    static const int with_scenes[] = {2200016,  10100110, 10100166, 10100178, 10100274,
                                      10100330, 11300196, 11300330, 11300366, 11300530,
                                      11300546, 11100072, 11100144, 11100428, 11100536,
                                      14100132, 14300578, 17100202, 17100840, 72000412};
    for (size_t i = 0; i < sizeof with_scenes / sizeof *with_scenes; i++) {
        const Generated *design =
            generator_draw(with_scenes[i], "correct signed bits8 whole plain-adder single");
        const int status = run_systole("check", design->scene, design->dump, NULL)->status;
        if (status == 1 || (i == 0 && status != 0))
            test_fail("status %d for %s", status, design->description);
    }
}

TEST(zeros_and_small_numbers_do_not_get_a_correct_design_blamed) {
    static const int seeds[] = {20000081, 20000102, 20000275, 20000371, 20000718,
                                40000057, 40000363, 40000400, 40000412, 60000112};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        const ProgramRun *run =
            run_systole("check", generator_draw(seeds[i], "correct sparse")->dump, NULL);
        assert_int_not_equal(run->status, 1);
        assert_contains(run->status ? run->err : run->out, run->status ? "no zeros" : "are right");
    }
    static const int small[] = {40300255, 40300275, 60300055, 60300151};
    for (size_t i = 0; i < sizeof small / sizeof *small; i++)
        assert_int_not_equal(
            run_systole("check", generator_draw(small[i], "correct small")->dump, NULL)->status, 1);
    /* A product's pipeline register looks like a sum that never adds. */
    const Generated *design =
        generator_draw(21000168, "correct sparse signed bits8 whole plain-adder single");
    assert_int_equal(run_systole("check", design->scene, design->dump, NULL)->status, 0);
}

TEST(fst_gives_the_same_report_as_vcd) {
    const char *out = check("stuck-sum beats=8", 1)->out;
    const char *dump = generator_build("stuck-sum beats=8")->dump;
    assert_int_equal(run_program("", (const char *const[]){"vcd2fst", dump, "d.fst", NULL})->status,
                     0);
    assert_string_equal(run_systole("check", "d.fst", NULL)->out, out);
}

TEST(another_timing_passes_with_a_note_unless_strict) {
    const Generated *design = generator_build("stall pipelined beats=8");
    const ProgramRun *run = run_systole("check", design->scene, design->dump, "--json", NULL);
    json_t *report = json_loads(run->out, 0, NULL);
    assert_int_equal(run->status, 0);
    assert_contains(json_string_value(json_object_get(report, "note")), "--strict");
    assert_non_null(json_object_get(json_object_get(report, "matched"), "psum"));
    json_decref(report);
    assert_int_not_equal(
        run_systole("check", design->scene, design->dump, "--strict", NULL)->status, 0);
    run = run_systole("check", design->scene, design->dump, "--set",
                      "array.a={random: [3, 8], seed: 5}", NULL);
    assert_int_equal(run->status, 2);
    assert_contains(run->err, "other matrices");
}

TEST(a_dump_cut_anywhere_blames_nobody_and_is_not_complete) {
    const char *whole = test_read_file(generator_build("ws rows=4 cols=4 beats=10")->dump);
    const size_t size = strlen(whole);
    int truncated = 0;
    for (size_t length = size / 2; length < size; length += size / 61) {
        scratch_write("cut.vcd", test_format("%.*s", (int)length, whole));
        const ProgramRun *run = run_systole("check", "cut.vcd", NULL);
        if (run->status == 1)
            test_fail("cut at %zu:\n%s", length, run->out);
        if (!strstr(run->out, "truncated"))
            continue;
        truncated++;
        assert_int_equal(run_systole("check", "cut.vcd", "--complete", NULL)->status, 1);
    }
    assert_true(truncated > 2);
}

TEST(flags_that_would_do_nothing_are_refused) {
    static const char *const flags[][3] = {
        {"--map", "m", "needs a scene"},     {"--set", "array.rows=2", "needs a scene"},
        {"--strict", NULL, "needs a scene"}, {"-x", "step", "nothing to act on"},
        {"--save", "c=c.csv", "use a or b"}, {"--save", "a=a.doc", ".csv"},
    };
    const Generated *design = generator_build("");
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        const ProgramRun *run = run_systole("check", design->dump, flags[i][0], flags[i][1], NULL);
        assert_int_equal(run->status, 2);
        assert_contains(run->err, flags[i][2]);
    }
    assert_contains(
        run_systole("check", design->scene, design->dump, "--save", "a=a.csv", NULL)->err,
        "leave out the scene");
}
