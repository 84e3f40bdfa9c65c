/* Skipping by the schedule, against stepping every cycle. */
#include "sim/timeline.h"
#include "support/stage.h"

static const char *random_scene(uint64_t seed, const char *more) {
    static const char *const kinds[] = {
        "dataflow: ws",
        "dataflow: is",
        "dataflow: os",
        "dataflow: os, drain: instant",
        "double_buffer: true",
        "dataflow: is, double_buffer: true",
        "preloaded: true, type: bf16",
        "accumulator_rows: 7",
        "double_buffer: true, accumulator_rows: 50, weight_bandwidth: 1GB/s"};
    int sizes[5];
    for (int i = 0; i < 5; i++)
        sizes[i] = 1 + (int)random_below(random_at(seed, (uint64_t)i), i < 2    ? 7
                                                                       : i == 3 ? 20
                                                                                : 150);
    return test_format(
        "array: {%s%s, rows: %d, cols: %d, a: {random: [%d, %d]}, b: {random: [%d, %d]}}", more,
        kinds[seed % COUNT_OF(kinds)], sizes[0], sizes[1], sizes[2], sizes[3], sizes[3], sizes[4]);
}

static int64_t random_cycle(const Stage *stage, uint64_t seed, uint64_t index) {
    return (int64_t)random_below(random_at(seed, index),
                                 (uint64_t)array_schedule_in(stage->scene)->cycles + 1);
}

TEST(the_schedule_gives_the_stepped_counters_in_any_cycle) {
    for (uint64_t seed = 0; seed < 45; seed++) {
        Stage *stage = stage_open(random_scene(seed, ""));
        System skipper = system_clone(&stage->system);
        for (uint64_t i = 10; !system_finished(&skipper); i++) {
            const int64_t cycle = system_cycle(&skipper) + 1 + random_cycle(stage, seed, i) / 4;
            system_advance(&stage->system, cycle, NULL);
            array_skip(system_find(&skipper, &array_ops), cycle);
            assert_memory_equal(array_counts(array_in(&skipper)), array_counts(stage->array),
                                sizeof(ArrayCounts));
        }
        system_free(&skipper);
        stage_close(stage);
    }
}

/* Whatever has not been dropped is as it is in a run that keeps everything. */
static int assert_kept_results_agree(const Array *array, const Array *keeper,
                                     const ArrayDesign *design) {
    int dropped = 0;
    for (int i = 0; i < design->a.rows * design->layers[0].b.cols; i++) {
        const Result found = array_result(array, 0, i % design->a.rows, i / design->a.rows);
        const Result wanted = array_result(keeper, 0, i % design->a.rows, i / design->a.rows);
        dropped += found.sum.kind == VALUE_NONE;
        assert_int_equal(found.stage, wanted.stage);
        assert_true(found.sum.kind == VALUE_NONE ? !wanted.fresh
                                                 : value_same(found.sum, wanted.sum));
    }
    return dropped;
}

TEST(a_seek_that_skips_shows_what_stepping_does) {
    int skips = 0, dropped = 0;
    for (uint64_t seed = 0; seed < 27; seed++) {
        print_message("%s\n", random_scene(seed, ""));
        Stage *dropper = stage_open(random_scene(seed, "keep_results: false, ")),
              *keeper = stage_open(random_scene(seed, ""));
        Timeline leaping, stepping, keeping;
        timeline_init(&leaping, system_clone(&dropper->system), TIMELINE_DEFAULT_BUDGET);
        timeline_init(&stepping, system_clone(&dropper->system), 0);
        timeline_init(&keeping, system_clone(&keeper->system), TIMELINE_DEFAULT_BUDGET);
        leaping.slice = 8;
        leaping.system.machines[0]->skip_span = seed % 2 ? 0 : 20 + 10 * (int64_t)seed;
        for (uint64_t i = 10; i < 14; i++) {
            const int64_t cycle =
                i == 12 ? timeline_cycle(&leaping) - 9 : random_cycle(keeper, seed, i);
            timeline_seek(&leaping, cycle);
            timeline_seek(&stepping, cycle);
            timeline_seek(&keeping, cycle);
            skips += machine_clock(system_find(&leaping.system, &array_ops))->skipped_to > 0;
            stage_assert_same(&leaping.system, &stepping.system);
            assert_false(timeline_is_skipping(&leaping));
            dropped +=
                assert_kept_results_agree(array_in(&leaping.system), array_in(&keeping.system),
                                          array_design_in(keeper->scene));
        }
        timeline_free(&leaping);
        timeline_free(&stepping);
        timeline_free(&keeping);
        stage_close(dropper);
        stage_close(keeper);
    }
    assert_true(skips > 50 && dropped > 0);
}

TEST(planning_a_few_folds_at_a_time_gives_the_same_schedule) {
    for (uint64_t seed = 0; seed < 27; seed++) {
        Stage *stage = stage_open(random_scene(seed, ""));
        const Schedule *whole = array_schedule(array_in(&stage->system));
        Schedule *sliced = test_allocate(sizeof *sliced);
        for (FoldCursor at = schedule_plan_begin(sliced, whole->design); !at.done;)
            at = schedule_plan_more(sliced, at, 2);
        assert_int_equal(sliced->cycles, whole->cycles);
        assert_int_equal(sliced->macs, whole->macs);
        assert_int_equal(sliced->bookmark_count, whole->bookmark_count);
        assert_memory_equal(sliced->causes, whole->causes, sizeof whole->causes);
        stage_close(stage);
    }
}

TEST(dropped_results_take_no_memory) {
    static const char *const flows[] = {"ws", "is", "os"};
    for (int i = 0; i < COUNT_OF(flows); i++) {
        const Stage *stage =
            stage_run(test_format("array: {keep_results: false, dataflow: %s, rows: 16, cols: 16, "
                                  "a: {random: [600, 4]}, b: {random: [4, 600]}}",
                                  flows[i]));
        assert_in_range(system_find(&stage->system, &array_ops)->bulk.written, 1, 5);
    }
}
