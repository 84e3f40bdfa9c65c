/* Races and partial syncs: when each is told of, and when it must not be. */
#include "simt/gpu.h"
#include "support/refusal.h"

/* Two blocks of two warps. */
#define KEYS "threads: 128, block: 64, data: {A: {count: 128}}, shared: {S: 64}"

typedef struct {
    const char *program;
    int line;
    const char *cause, *cure;
} Warning;

static const char *warning_of(const Stage *stage, int index) {
    const Error *warning = machine_warning(stage->system.machines[0], index);
    return warning ? warning->text : "";
}

static void check_warnings(const Warning *warnings, int count, const char *counters) {
    for (const Warning *each = warnings; each < warnings + count; each++) {
        const Stage *stage = gpu_run(KEYS, each->program);
        refusal_check_message(
            warning_of(stage, 0),
            test_format("%s:%d: in line %d of", scratch_path("s.yaml"), each->line + 2, each->line),
            each->cause, each->cure);
        assert_string_equal(warning_of(stage, 1), "");
        assert_prints(stage, "simt.races > 0, simt.partial_syncs > 0", counters);
    }
}

TEST(a_race_is_found_whichever_warp_comes_first) {
    static const Warning races[] = {
        {"store S[thread] = 1; load x = S[63 - thread]", 1,
         "warp 1 (thread 32) writes S[32], which warp 0 (thread 31) read in line 2",
         "put a `sync`"},
        {"store S[thread] = 1; load x = S[lane]", 2,
         "warp 1 (thread 32) reads S[0], which warp 0 (thread 0) wrote in line 1", "put a `sync`"},
        {"S[0] = 1", 1, "warp 1 (thread 32) writes S[0], which warp 0 (thread 0) wrote",
         "put a `sync`"},
        {"load x = S[0]; if warp == 1; store S[0] = 1; end", 3,
         "which warp 0 (thread 0) read in line 1", "put a `sync`"},
        {"load x = S[0]; load y = A[id]; if warp == 0; store S[0] = y; end", 4,
         "warp 0 (thread 0) writes S[0], which warp 1 (thread 32) read in line 1", "put a `sync`"},
        /* The first reader is of the writer's own block, and has been waited for. */
        {"load x = A[0]; sync; if id == 32; store A[0] = x; end", 4,
         "writes A[0], which warp 2 (thread 64) read in line 1", "blocks cannot wait"},
        {"store A[id] = 1; sync; load x = A[127 - id]", 1,
         "warp 2 (thread 64) writes A[64], which warp 1 (thread 63) read", "blocks cannot wait"},
    };
    check_warnings(races, COUNT_OF(races), "1 0");
}

TEST(a_sync_that_some_threads_miss_is_found_even_at_the_end) {
    static const Warning syncs[] = {
        {"if lane < 5; sync; end; x = 1", 2, "only 5 of the 32 lanes of warp 0",
         "out of the branch"},
        {"if lane < 5; sync; end", 2, "only 5 of the 32 lanes of warp 0", "out of the branch"},
        {"if warp == 1; sync; end; x = 1", 2, "warp 1 reaches this `sync` and warp 0",
         "out of the branch"},
        {"if warp == 1; sync; end", 2, "warp 1 reaches this `sync` and warp 0",
         "out of the branch"},
        {"if warp == 0; sync; else; sync; end; x = 1", 2, "warp 0 reaches this `sync` and warp 1",
         "out of the branch"},
        {"while n < warp; n++; sync; end", 3, "warp 1 reaches this `sync` and warp 0",
         "out of the branch"},
    };
    check_warnings(syncs, COUNT_OF(syncs), "0 1");
}

TEST(a_sound_program_gets_no_warning) {
    static const char *const programs[] = {
        "store S[thread] = 1; sync; load x = S[63 - thread]",
        "load x = S[0]; sync; if thread == 0; store S[0] = 1; end",
        "store A[id] = 1; load x = A[id ^ 31]",
        "store A[id] = 1; sync; load x = A[id ^ 63]",
        "store A[warp] = lane",
        "load x = A[0]; store A[id ? id : 1] = x",
        "if block == 1; sync; x = 1; end",
        "if lane < 5; x = 1; end; sync",
        "repeat 3; x++; sync; end",
    };
    for (int i = 0; i < COUNT_OF(programs); i++) {
        assert_string_equal(warning_of(gpu_run(KEYS, programs[i]), 0), "");
        assert_string_equal(warning_of(gpu_run(KEYS ", blocks_per_sm: 1", programs[i]), 0), "");
    }
    assert_string_equal(warning_of(gpu_run("threads: 70, block: 40", "x = 1; sync; x = 2"), 0), "");
}

TEST(the_first_warning_of_each_kind_goes_to_standard_error_and_the_run_goes_on) {
    scratch_write("s.yaml", gpu_yaml(KEYS, "A[0] = y; if lane; sync; end; A[1] = 1"));
    const ProgramRun *run = run_systole("run", "s.yaml", "--json", NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->err, "s.yaml:3: in line 1 of the program, `y` is always 0");
    assert_contains(run->err, "s.yaml:3: in line 1 of the program, there is a race");
    assert_contains(run->err, "s.yaml:5: in line 3 of the program, only 31 of the 32 lanes");
    assert_not_contains(run->err, "A[1]");
    assert_contains(run->out, "\"races\": 6,");
    assert_contains(run->out, "\"partial_syncs\": 4,");
}
