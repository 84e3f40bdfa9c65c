/* Random bundles as they are planned, against the same bundles with no short cut. There are so few
 * registers that slots often read and write the same ones. */
#include "base/maths.h"
#include "machines/r600/isa/decode.h"
#include "machines/r600/isa/wave_storage.h"
#include "support/test.h"

enum { REGISTERS = 2, REGISTER_ROWS = REGISTERS * CODE_CHANNELS, BUNDLES = 4, LINES = 1 + BUNDLES };
enum { WORDS = (REGISTER_ROWS + ROW_SPARE) * CODE_LANES };

typedef struct {
    uint64_t seed, drawn;
    CodeLine lines[LINES];
    Instruction instructions[LINES];
    Decoded decoded;
    Code code;
    Flow flow;
    int64_t executed[LINES];
    _Alignas(64) uint32_t storage[WORDS];
} Sample;

static const Operation operations[] = {
    {.name = "NOT", .sources = 1, .compute = lanes_not},
    {.name = "SUB", .sources = 2, .compute = lanes_sub_int},
    {.name = "BFI", .sources = 3, .compute = lanes_bfi},
};

static int draw(Sample *sample, int bound) {
    return (int)random_below(random_at(sample->seed, sample->drawn++), (uint64_t)bound);
}

static uint64_t draw_lanes(Sample *sample) {
    return draw(sample, 4) ? UINT64_MAX : random_at(sample->seed, sample->drawn++);
}

/* Half of the samples read as PV only what the bundle before has computed, as compiled code does.
 */
static Source draw_source(Sample *sample, const Bundle *before) {
    const int kind = draw(sample, 24);
    Source source = {kind == 0   ? SOURCE_INDEXED
                     : kind == 1 ? SOURCE_NUMBER
                                 : SOURCE_REGISTER,
                     (uint32_t)draw(sample, REGISTER_ROWS), .negate = draw(sample, 12) == 0};
    if (kind >= 18 && before) {
        source.kind = SOURCE_PREVIOUS;
        source.value = (uint32_t)draw(sample, sample->seed % 2 ? CODE_SLOTS : before->count);
    }
    return source;
}

static void draw_bundle(Sample *sample, Bundle *bundle, const Bundle *before) {
    *bundle = (Bundle){.count = 1 + draw(sample, CODE_SLOTS), .bank = before && !before->bank};
    for (int unit = 0; unit < bundle->count; unit++) {
        Slot *slot = &bundle->slots[unit];
        slot->unit = unit;
        slot->operation = &operations[draw(sample, COUNT_OF(operations))];
        slot->target = draw(sample, REGISTER_ROWS);
        slot->when = draw(sample, 8) ? WHEN_ALWAYS : WHEN_SET;
        slot->writes = draw(sample, 8) != 0;
        slot->indexed = slot->writes && draw(sample, 24) == 0;
        slot->clamp = draw(sample, 24) == 0;
        for (int i = 0; i < slot->operation->sources; i++)
            slot->sources[i] = draw_source(sample, before);
    }
}

static void draw_sample(Sample *sample, uint64_t seed) {
    *sample = (Sample){.seed = seed, .lines = {{.kind = LINE_ALU, .count = BUNDLES}}};
    sample->decoded.instructions = sample->instructions;
    sample->code = (Code){.name = "k.o",
                          .registers = REGISTERS,
                          .lines = sample->lines,
                          .line_count = LINES,
                          .decoded = &sample->decoded};
    for (int line = 1; line < LINES; line++) {
        sample->lines[line].kind = LINE_BUNDLE;
        draw_bundle(sample, &sample->instructions[line].bundle,
                    line > 1 ? &sample->instructions[line - 1].bundle : NULL);
    }
    sample->flow.active = draw_lanes(sample);
    sample->flow.predicate = draw_lanes(sample);
    for (int i = 0; i < REGISTER_ROWS * CODE_LANES; i++)
        sample->storage[i] = (uint32_t)random_at(~seed, (uint64_t)i);
    /* An index of 1 is a fault for half of the registers. */
    row_fill(sample->storage + (REGISTER_ROWS + ROW_INDEX) * CODE_LANES, (uint32_t)draw(sample, 2));
}

static void plan_no_short_cut(Sample *sample) {
    for (int line = 1; line < LINES; line++) {
        Bundle *bundle = &sample->instructions[line].bundle;
        for (Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++) {
            slot->rows[0] = slot->rows[1] =
                wave_result_row(&sample->code, bundle->bank, slot->unit);
            for (int i = 0; i < COUNT_OF(slot->sources); i++)
                slot->sources[i].row = NO_ROW;
        }
    }
}

static bool run_bundle(Sample *sample, int index) {
    const Execution run = {.code = &sample->code,
                           .flow = &sample->flow,
                           .storage = sample->storage,
                           .executed = sample->executed};
    uint64_t lanes = 0;
    Error error;
    return execute_bundles(&run, index, index + 1, &lanes, &error);
}

TEST(planning_changes_no_register_even_at_a_fault) {
    static Sample planned, plain;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        draw_sample(&planned, seed);
        draw_sample(&plain, seed);
        decode_plan_bundles(&planned.code);
        plan_no_short_cut(&plain);
        bool ran = true;
        for (int index = 0; ran && index < BUNDLES; index++) {
            ran = run_bundle(&plain, index);
            assert_int_equal(run_bundle(&planned, index), ran);
            if (memcmp(planned.storage, plain.storage, sizeof(Row[REGISTER_ROWS])) != 0)
                test_fail("seed %d differs after bundle %d", (int)seed, index);
        }
    }
}
