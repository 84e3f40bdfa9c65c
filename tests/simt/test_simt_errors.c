/* Mistakes in a scene or a program, and what is said of each. */
#include <string.h>

#include "simt/gpu.h"
#include "support/refusal.h"

#define ARRAYS "threads: 64, data: {A: {count: 64}, I: {count: 2, type: int32}}, shared: {S: 64}"

typedef struct {
    const char *text, *cause, *cure;
} Mistake;

static const char *times(int count, const char *numbered) {
    const char *text = "";
    for (int i = 0; i < count; i++) {
        const char *gap = strchr(numbered, '@');
        text = gap ? test_format("%s%.*s%d%s", text, (int)(gap - numbered), numbered, i, gap + 1)
                   : test_format("%s%s", text, numbered);
    }
    return text;
}

static void check_line(const char *keys, Mistake mistake, int line) {
    refusal_check_message(refusal_of_scene(gpu_yaml(keys, mistake.text)),
                          test_format("s.yaml:%d: in line %d of the program, ", line + 2, line),
                          mistake.cause, mistake.cure);
}

/* Each comes after a comment and a good line. */
static void check_third_lines(const Mistake *mistakes, int count) {
    for (const Mistake *each = mistakes; each < mistakes + count; each++)
        check_line(ARRAYS,
                   (Mistake){test_format("# first;z = 1;%s", each->text), each->cause, each->cure},
                   3);
}

TEST(a_line_that_cannot_be_read_is_refused) {
    static const Mistake mistakes[] = {
        {"x =", "stops short", "add a number or a name"},
        {"x = (1", "stops short", "add `)`"},
        {"x = 1 +* 2", "cannot read `* 2`", "a number or a name"},
        {"x == 1", "`x == 1` is not an instruction", "write `x = …`"},
        {"if x = 1;end", "cannot read `= 1`", "`==`"},
        {"sync x", "`sync` stands alone", "the next line"},
        {"x = exp(1)", "there is no function `exp`", "sqrt"},
        {"x = sqrtf(1)", "there is no function `sqrtf`", "did you mean `sqrt`?"},
        {"x = Q[0]", "there is no array `Q`", "A, I, S"},
        {"x = A", "`A` is an array", "A[id]"},
        {"x = A[1][2]", "`A` has one index", "row * 32 + col"},
        {"id = 1", "`id` cannot be changed", "copy it"},
        {"3 = x", "only a variable or an element", "`x = 1`"},
        {"x = end", "`end` has a meaning already", "another name"},
        {"a_name_of_over_24_letters = 1", "cannot be a name", "up to 24"},
        {"store x = 1", "`store` writes to an array", "store A[id] = x"},
        {"store A[0] += 1", "cannot read as well", "load the element"},
        {"load A[0] = 1", "one element in a variable", "load x = A[id]"},
        {"load x = A[0] + 1", "one element in a variable", "the next line"},
    };
    check_third_lines(mistakes, COUNT_OF(mistakes));
}

TEST(a_habit_from_cuda_is_told_its_form_here) {
    static const Mistake mistakes[] = {
        {"for i", "is not of this language", "`repeat N` or `while TEST`"},
        {"int x = 1", "is not of this language", "leave the type out"},
        {"if (z) {", "is not of this language", "leave out the braces"},
        {"__syncthreads()", "is not of this language", "write `sync`"},
        {"return", "is not of this language", "under an `if`"},
        {"x = threadIdx.x", "there is no `threadIdx.x`", "write `thread`"},
    };
    check_third_lines(mistakes, COUNT_OF(mistakes));
}

TEST(a_value_of_the_wrong_type_is_refused) {
    static const Mistake mistakes[] = {
        {"x = A[z];z = 0.5", "ever given a real is real", "floor()"},
        {"x = 1.5 % 2", "need integers", "floor()"},
        {"I[0] = 0.5", "`I`, which is int32", "type: fp32"},
        {"x = 99999999999", "does not fit 32 bits", "a real"},
        {"x = 1e99", "does not fit fp32", "smaller"},
        {"x = \"a\"", "a word in quotes", "use numbers"},
    };
    check_third_lines(mistakes, COUNT_OF(mistakes));
}

TEST(lines_that_do_not_nest_are_refused) {
    static const Mistake mistakes[] = {
        {"if z;while z;z--;end", "`if z` has no `end`", "add one"},
        {"else", "has no `if`", "check the `end`s"},
        {"end", "closes nothing", "remove it"},
        {"repeat z;x = 1;end", "`repeat` needs a whole number", "use `while`"},
        {"repeat -1;x = 1;end", "`repeat` needs a whole number", "use `while`"},
    };
    check_third_lines(mistakes, COUNT_OF(mistakes));
    check_line(ARRAYS, (Mistake){"if 1;else;else;end", "has no `if`", "check"}, 3);
    check_line(ARRAYS, (Mistake){"if 1;else if 2;end", "stands alone", "put `if 2` on the next"},
               2);
    check_line(ARRAYS, (Mistake){"repeat 9;sync;repeat 0;x++;end;end", "no instruction", "add"}, 6);
    refusal_check_message(refusal_of_scene(gpu_yaml(ARRAYS, "sync")),
                          "s.yaml:3: ", "no instruction", "write one");
}

TEST(a_thread_that_goes_wrong_is_named) {
    static const Mistake mistakes[] = {
        {"load x = A[id + 1]", "thread 63 reads A[64], and the array runs from 0 to 63", "`if`"},
        {"store A[id - 1] = 1", "thread 0 writes A[-1]", "correct the index"},
        {"S[2 * id] = 1", "thread 32 writes S[64]", "make it longer"},
        {"x = 1 / (id - 35)", "thread 35 divides by zero", "`if`"},
        {"x = id < 3 || 1 % (id & 3)", "thread 4 divides by zero", "`if`"},
        {"while id > 40 && z;x++;end", "thread 41 enters a loop that never ends", "change one"},
    };
    check_third_lines(mistakes, COUNT_OF(mistakes));
}

TEST(a_lane_that_is_off_cannot_go_wrong) {
    static const char *const programs[] = {"if id;x = 1 / id + A[id - 1];end",
                                           "x = id && A[id - 1]",
                                           "x = id ? 1 / id : 0",
                                           "x = 1.0 / id",
                                           "while id > 64;x++;end",
                                           "while A[id] < 3;A[id]++;end"};
    for (int i = 0; i < COUNT_OF(programs); i++)
        assert_string_equal(refusal_of_scene(gpu_yaml(ARRAYS, programs[i])), "");
}

TEST(an_endless_program_meets_a_limit_that_is_named) {
    check_line(
        "threads: 1, max_instructions: 1000",
        (Mistake){"while x >= 0;x &= 1;end", "after 1000 instructions", "raise `max_instructions`"},
        1);
    refusal_check_message(
        refusal_of_scene(gpu_yaml(ARRAYS ", max_cycles: 1M", "while x == 0;load x = A[0];end")),
        "s.yaml:3: ", "after 1000000 cycles", "raise `max_cycles`");
    refusal_check_message(
        refusal_of_scene(gpu_yaml(ARRAYS, "repeat 1000000;repeat 1000000;x++;end;end")),
        "s.yaml:3: ", "at least 2e+12 instructions", "raise it");
    assert_string_equal(refusal_of_scene(gpu_yaml("threads: 1, max_instructions: 5, max_cycles: 5",
                                                  "repeat 5;x++;end")),
                        "");
}

TEST(a_program_may_reach_each_limit_and_not_pass_it) {
    const char *const largest[] = {
        times(1000, "x++;"), times(64, "v@ = 1;"),
        test_format("%s%s", times(16, "if lane > @;"), times(16, "end;"))};
    for (int i = 0; i < COUNT_OF(largest); i++)
        assert_string_equal(refusal_of_scene(gpu_yaml(ARRAYS, largest[i])), "");
    check_line(ARRAYS, (Mistake){times(1001, "x++;"), "over 1000", "use `repeat`"}, 1001);
    check_line(ARRAYS, (Mistake){times(65, "v@ = 1;"), "over 64 variables", "use some again"}, 65);
    check_line(ARRAYS, (Mistake){times(17, "if 1;"), "over 16 deep", "&&"}, 17);
    check_line(ARRAYS,
               (Mistake){test_format("x = %sid%s", times(33, "id+("), times(33, ")")), "too deep",
                         "split"},
               1);
}

static void check_keys(const Mistake *mistakes, int count) {
    for (const Mistake *each = mistakes; each < mistakes + count; each++)
        refusal_check_message(
            refusal_of_scene(gpu_yaml(test_format("threads: 4096, %s", each->text), "x = 1")),
            "s.yaml:4: ", each->cause, each->cure);
}

TEST(a_wrong_key_is_refused) {
    static const Mistake mistakes[] = {
        {"warpsize: 3", "no key `warpsize`", "did you mean `warp_size`?"},
        {"warp_size: 65", "`warp_size` cannot be `65`", "from 1 to 64"},
        {"lanes: 5", "does not divide among 5 lanes", "a factor of `warp_size`"},
        {"policy: newest", "cannot be `newest`", "oldest, round-robin, greedy"},
        {"chip: g80", "cannot be `g80`", "textbook, v100, t4, a100, rtx4090, h100"},
        {"sms: 257", "`sms` cannot be", "from 1 to 256"},
        {"schedulers: 9", "`schedulers` cannot be", "from 1 to 8"},
        {"load_latency: 0", "`load_latency` cannot be", "from 1"},
        {"banks: 3", "`banks` cannot be 3", "a power of two"},
        {"sector_bytes: 48", "`sector_bytes` cannot be 48", "a power of two"},
        {"shared_bytes: 4, shared: {S: 2}", "take 8 bytes", "raise `shared_bytes`"},
    };
    check_keys(mistakes, COUNT_OF(mistakes));
    refusal_check_message(refusal_of_scene("simt: {program: x = 1}"), "s.yaml:1: ", "no `threads`",
                          "add it");
    refusal_check_message(refusal_of_scene("simt: {threads: 1}"), "s.yaml:1: ", "no `program`",
                          "add it");
    refusal_check_message(refusal_of_scene("simt:\n  threads: 1\n  program: [x = 1]"),
                          "s.yaml:3: ", "is a list", "program: |");
}

TEST(a_block_that_cannot_launch_names_its_limit) {
    static const Mistake mistakes[] = {
        {"block: 4096", "128 warps, and an SM holds 64", "raise `warps_per_sm`"},
        {"block: 2048, chip: a100", "on the A100 has up to 1024 threads", "smaller"},
        {"registers: 65", "needs 66560 registers", "lower `registers` or `block`"},
        {"registers: 96, block: 672, chip: v100", "in one quarter", "lower `registers`"},
        {"shared_bytes: 164KiB, chip: a100", "needs 168960 bytes", "use less"},
        {"shared: {S: 30000}", "needs 120000 bytes", "use less"},
    };
    check_keys(mistakes, COUNT_OF(mistakes));
}

TEST(a_wrong_array_is_refused) {
    const Mistake mistakes[] = {
        {"data: [1]", "`data` is a list", "by name"},
        {"data: {A: 3}", "`A` is one number", "{count: 3}"},
        {"data: {A: []}", "no numbers", "give some"},
        {"data: {A: {count: 2, random: 2}}", "not clear", "give one of"},
        {"data: {A: {count: 2, seed: 2}}", "belong to `random`", "add it"},
        {"data: {A: {count: 2, fill: j}}", "there is no `j`", "index is `i`"},
        {"data: {A: {count: 2, fill: 1 / i}}", "division by zero", "divisor"},
        {"data: {A: {values: [0.5], type: int32}}", "A[0] is 0.5", "type: fp32"},
        {"data: {A: [1, 3000000000]}", "A[1] is 3000000000", "change it"},
        {"data: {A: no.csv}", "cannot open no.csv", "check the path"},
        {"data: {id: [1]}", "`id` has a meaning", "another name"},
        {"data: {A: [1]}, shared: {A: 1}", "two arrays are called `A`", "rename one"},
        {test_format("data: {%s}", times(33, "A@: [1], ")), "over 32 arrays", "join some"},
    };
    check_keys(mistakes, COUNT_OF(mistakes));
}

/* Any of these would take gigabytes or minutes to try. */
TEST(a_launch_that_is_too_large_is_refused_before_it_is_built) {
    static const Mistake mistakes[] = {
        {"threads: 60000000", "1875000 warps, over the limit of 1048576", "fewer threads"},
        {"threads: 1000000, warp_size: 1, block: 256, warps_per_sm: 256, sms: 256",
         "65536 warps at once", "lower `sms`"},
        {"threads: 1, data: {A: {random: [30000, 30000]}}", "over 33554432 elements", "smaller"},
        {"threads: 1, data: {A: {count: 20000000}, B: {count: 20000000}}", "over 33554432",
         "smaller"},
        {"threads: 1, shared: {S: 200000, T: 200000}", "over 262144 elements", "smaller"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        refusal_check_message(refusal_of_scene(gpu_yaml(mistakes[i].text, "x = 1")),
                              "s.yaml:4: ", mistakes[i].cause, mistakes[i].cure);
}

TEST(messy_typing_changes_no_line_and_no_value) {
    static const char *const scenes[] = {
        "simt:\r\n  threads: 4\r\n  program: |\r\n    x = id\r\n\r\n    if x > 1\r\n      x *= "
        "3\r\n    end\r\n",
        "simt:\n  threads: 4\n  program: |\n    x\t=\tid  \n    # if x; y\n    if(x>1) // odd; {\n "
        "   \tx*=3;\t\n    end # if\n\n",
        "simt: {threads: 4, program: 'x = id;; if x > 1; x = x * 3; end;'}",
        "simt: {threads: 4, program: \"x = id\\r\\n\\r\\nif x > 1\\r\\nx *= 3\\r\\nend\\r\\n\"}",
    };
    for (int i = 0; i < COUNT_OF(scenes); i++)
        assert_prints(stage_run(scenes[i]), "thread[1].x, thread[3].x, line[4].lanes, simt.cycles",
                      "1 9 2 3");
}
