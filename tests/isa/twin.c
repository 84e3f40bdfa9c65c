#include "isa/twin.h"

#include "base/maths.h"
#include "isa/toolchain.h"
#include "machines/r600/isa/scalar.h"
#include "machines/r600/model/policy.h"
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

/* A row of four words for each item, and a row of four floats. */
enum { INPUT_WORDS = 2 * 4 * TWIN_ITEMS };
enum { MOST_CLAUSES = 200000 };

static uint32_t input_word(int item, int channel, uint64_t random) {
    static const uint32_t edges[] = {0, 1, UINT32_MAX, 0x80000000, 0x7FFFFFFF, 32, 0x1000000};
    if (item < COUNT_OF(edges) * COUNT_OF(edges) && channel < 2)
        return edges[channel ? item / COUNT_OF(edges) : item % COUNT_OF(edges)];
    return (uint32_t)random >> (item % 2 ? random >> 59 : 0);
}

static float input_real(int item, int channel, uint64_t random) {
    static const float edges[] = {0,      -0.0F, 1,          -0.5F,    2.5F,      -1.5F,
                                  1e-40F, 3e38F, 8388607.5F, INFINITY, -INFINITY, NAN};
    if (item < COUNT_OF(edges) * COUNT_OF(edges) && channel < 2)
        return edges[channel ? item / COUNT_OF(edges) : item % COUNT_OF(edges)];
    return (float)(int32_t)(uint32_t)random * 0x1p-27F;
}

Twin twin_create(const char *source) {
    Twin twin = {.source = source, .inputs = test_allocate(sizeof(uint32_t[INPUT_WORDS]))};
    for (int i = 0; i < INPUT_WORDS / 2; i++) {
        twin.inputs[i] = input_word(i / 4, i % 4, random_at(1, (uint64_t)i));
        twin.inputs[INPUT_WORDS / 2 + i] =
            scalar_bits(input_real(i / 4, i % 4, random_at(2, (uint64_t)i)));
    }
    toolchain_write("inputs", twin.inputs, sizeof(uint32_t[INPUT_WORDS]));
    toolchain_run((const char *[]){"clang", "-O0", "-ffp-contract=off", "-I", toolchain_program(""),
                                   test_format("-DSOURCE=\"%s\"", source),
                                   toolchain_program("host.c"), "-lm", "-o", "host", NULL});
    toolchain_run((const char *[]){scratch_path("host"), NULL});
    const FileData results = toolchain_read("results");
    assert_int_equal(results.size, sizeof(uint32_t[TWIN_WORDS]));
    twin.wanted = (const void *)results.bytes;
    for (int i = 0; i < TWIN_WORDS; i++)
        if (twin.wanted[i])
            twin.rows = i / TWIN_ITEMS + 1;
    assert_true(twin.rows > 0);
    return twin;
}

Trial twin_kernel_trial(const Twin *twin) {
    uint32_t *results = test_allocate(sizeof(uint32_t[TWIN_WORDS]));
    return (Trial){.items = TWIN_ITEMS,
                   .group = TWIN_GROUP,
                   .most_clauses = MOST_CLAUSES,
                   .arguments = {{ARGUMENT_BUFFER, "out", ITEM_U32, TWIN_WORDS, results, 0},
                                 {ARGUMENT_BUFFER, "in", ITEM_U32, INPUT_WORDS, twin->inputs, 0},
                                 {ARGUMENT_SCALAR, .type = ITEM_I8, .value = (uint32_t)-7},
                                 {ARGUMENT_SCALAR, .type = ITEM_U16, .value = 54321},
                                 {ARGUMENT_SCALAR, .type = ITEM_F32, .value = scalar_bits(0.3F)},
                                 {ARGUMENT_LOCAL, .type = ITEM_U32, .count = TWIN_GROUP}}};
}

static bool agree(const Twin *twin, uint32_t found, uint32_t wanted) {
    const float a = scalar_real(found), b = scalar_real(wanted);
    return found == wanted ||
           (twin->tolerance > 0 && fabsf(a - b) <= twin->tolerance * fmaxf(1, fabsf(b)));
}

static void check(const Twin *twin, FileData object, const Trial *trial, const char *build) {
    Error error;
    if (!run_kernel(object, trial, &error))
        test_fail("%s, %s: %s", twin->source, build, error.text);
    const int count = trial->output ? trial->items : TWIN_WORDS;
    const uint32_t *results = trial->output ? trial->output : trial->arguments[0].words;
    assert_non_null(results);
    for (int i = 0; i < count; i++) {
        const uint32_t found = results[trial->output ? 4 * i : i];
        if (!agree(twin, found, twin->wanted[i]))
            test_fail("%s, %s: result %d of item %d is 0x%X (%.9g), and on the host 0x%X (%.9g)",
                      twin->source, build, i / TWIN_ITEMS, i % TWIN_ITEMS, found,
                      (double)scalar_real(found), twin->wanted[i],
                      (double)scalar_real(twin->wanted[i]));
    }
}

static void write_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(scratch_path(name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

/* The same launch with timing, in which the order of the waves depends on the policy. */
static void check_on_dispatcher(const Twin *twin, FileData object, const char *policy) {
    write_bytes("timed.o", object.bytes, object.size);
    write_bytes("in.bin", twin->inputs, sizeof(uint32_t[INPUT_WORDS]));
    Stage *stage = stage_run(test_format(
        "dispatch: {simds: 1, policy: %s, compute: {code: timed.o, global: %d, local: %d, args: ["
        "{name: out, type: u32, count: %d}, {type: u32, file: in.bin}, {type: i8, value: -7}, "
        "{type: u16, value: 54321}, {type: f32, value: 0.3}, {type: u32, local: %d}]}}",
        policy, TWIN_ITEMS, TWIN_GROUP, TWIN_WORDS, TWIN_GROUP));
    const Buffer *out =
        dispatcher_design_in(stage->scene)->work[THREAD_COMPUTE].program.launch->buffers;
    for (size_t i = 0; i < TWIN_WORDS; i++)
        if (!agree(twin, buffer_word(out, &system_find(&stage->system, &dispatcher_ops)->bulk, i),
                   twin->wanted[i]))
            test_fail("%s, under %s: word %zu differs from the host's", twin->source, policy, i);
    stage_close(stage);
}

void twin_check_kernel(const Twin *twin, const char *chip, const char *level) {
    const Trial trial = twin_kernel_trial(twin);
    const FileData object = toolchain_kernel(twin->source, chip, level);
    check(twin, object, &trial, test_format("as a kernel for %s at %s", chip, level));
    for (const char *const *policy = policy_names; *policy && strcmp(level, "-O2") == 0; policy++)
        check_on_dispatcher(twin, object, *policy);
}

void twin_check_shader(const Twin *twin, const char *chip, const char *level) {
    const size_t bytes = sizeof(uint32_t[INPUT_WORDS]);
    float *texels = memcpy(test_allocate(bytes), twin->inputs, bytes);
    const Trial trial = {.items = TWIN_ITEMS * twin->rows,
                         .group = TWIN_ITEMS,
                         .most_clauses = MOST_CLAUSES,
                         .texture = texture_from_rgba(TWIN_ITEMS, 2, texels),
                         .output = test_allocate(4 * sizeof(uint32_t[TWIN_WORDS]))};
    check(twin, toolchain_shader(twin->source, "ps", chip, level), &trial,
          test_format("as a shader for %s at %s", chip, level));
}
