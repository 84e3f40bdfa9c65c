/* Stepping the model and the dump together, and comparing every useful multiply. */
#include "joins/check/check.h"

#include "base/maths.h"
#include "base/memory.h"
#include "joins/check/run_opening.h"

#include <math.h>

enum {
    RECORDING_BYTES = 48 << 20,
    LEAST_RECORDED = 6,
    MOST_RECORDED = 4096,
    DEPTH = LEAD_MOST - LEAD_LEAST + 1 /* samples that one cycle's registers may be spread over */
};

typedef struct {
    Check *check;
    const Array *array;
    int pes;
    Sampler sampler;
    int64_t earliest, sampled; /* the samples read so far of the stretch that holds the run */
    VcdValue *samples;         /* the last DEPTH, by register and PE */
    uint64_t times[DEPTH];
    struct {
        int pe;
        int64_t value;
    } agreed[CHECK_ENOUGH_BITS];
    int agreed_count;
    Observation *frame; /* this cycle */
} Comparison;

static VcdValue *sample_of(const Comparison *comparison, int64_t index, int reg) {
    return &comparison->samples[(index % DEPTH * REG_COUNT + reg) * comparison->pes];
}

static void read_up_to(Comparison *comparison, int64_t wanted, Error *error) {
    const VcdVariable *variables = vcd_header(comparison->check->reader)->variables;
    Sampler *sampler = &comparison->sampler;
    while (comparison->sampled <= wanted &&
           !(sampler->finished && sampler->index >= comparison->earliest) &&
           sampler_next(sampler, error)) {
        if (sampler->index < comparison->earliest)
            continue;
        comparison->sampled++;
        if (sampler->index <= wanted - DEPTH)
            continue;
        comparison->times[sampler->index % DEPTH] = sampler->time;
        for (int reg = 0; reg < REG_COUNT; reg++) {
            const int *bound = comparison->check->binding.variables[reg];
            VcdValue *values = sample_of(comparison, sampler->index, reg);
            for (int pe = 0; pe < comparison->pes; pe++)
                if (bound[pe] != NO_VARIABLE)
                    values[pe] = sampler->values[variables[bound[pe]].signal];
        }
    }
}

static bool is_same(NumberType type, int64_t found, uint32_t expected) {
    if (!number_formats[type].real)
        return found == number_value(type, expected).integer;
    const float x = number_as_float((uint32_t)found), y = number_as_float(expected);
    return x == y || (isnan(x) && isnan(y));
}

static Observation observe(const Comparison *comparison, int64_t cycle, int row, int col) {
    const Check *check = comparison->check;
    const VcdHeader *header = vcd_header(check->reader);
    const int pe = row * check->design->cols + col;
    const PeTask task = array_task(comparison->array, row, col);
    Observation seen = {.useful = task.useful, .k = task.index.k, .n = task.index.n};
    if (task.useful) {
        seen.layer = (uint8_t)task.fold->layer;
        seen.fresh = opening_is_fresh(check->design, task, row);
    }
    opening_read_words(comparison->array, row, col, seen.expected);
    for (int reg = 0; reg < REG_COUNT; reg++) {
        const int variable = check->binding.variables[reg][pe];
        const int64_t index = check->binding.origin + cycle - check->binding.leads[reg];
        const uint8_t bit = (uint8_t)(1U << reg);
        if (variable == NO_VARIABLE || index < comparison->earliest || index >= comparison->sampled)
            continue;
        const VcdValue value = sample_of(comparison, index, reg)[pe];
        if (!value.dumped)
            continue;
        seen.present |= bit;
        seen.known |= value.known ? bit : 0;
        seen.found[reg] = binding_number(&header->signals[header->variables[variable].signal],
                                         value.bits, check->design->type);
        if (task.useful &&
            !(value.known && is_same(check->design->type, seen.found[reg], seen.expected[reg])))
            seen.wrong |= bit;
    }
    return seen;
}

/* Returns whether anything is wrong. */
static bool observe_all(Comparison *comparison, int64_t cycle) {
    const ArrayDesign *design = comparison->check->design;
    Observation *seen = comparison->frame;
    bool wrong = false;
    for (int row = 0; row < design->rows; row++)
        for (int col = 0; col < design->cols; col++, seen++) {
            *seen = observe(comparison, cycle, row, col);
            wrong = wrong || seen->wrong;
        }
    return wrong;
}

/* A value counts for its bits below the highest, once, and not if a counter would come to it next.
 */
static void count_agreement(Comparison *comparison, int pe, int64_t value) {
    Check *check = comparison->check;
    const int bits = 63 - __builtin_clzll((unsigned long long)llabs(value) | 1);
    if (!bits || check->agreed_bits >= CHECK_ENOUGH_BITS)
        return;
    for (int i = 0; i < comparison->agreed_count; i++) {
        if (comparison->agreed[i].pe == pe && comparison->agreed[i].value == value - 1)
            comparison->agreed[i].value = value;
        if (comparison->agreed[i].value == value)
            return;
    }
    comparison->agreed[comparison->agreed_count].pe = pe;
    comparison->agreed[comparison->agreed_count++].value = value;
    check->agreed_bits += bits;
}

static void count_registers(Comparison *comparison, int pe) {
    const Observation *seen = &comparison->frame[pe];
    for (int reg = 0; reg < REG_COUNT; reg++) {
        comparison->check->wrong_in[reg] += seen->wrong >> reg & 1;
        if (!seen->expected[reg] || !((seen->present & ~seen->wrong) >> reg & 1))
            continue;
        comparison->check->agreeing |= 1U << reg;
        count_agreement(comparison, pe, seen->found[reg]);
    }
}

static void tally(Comparison *comparison, int64_t cycle) {
    Check *check = comparison->check;
    const int64_t index = check->binding.origin + cycle;
    for (int pe = 0; pe < comparison->pes; pe++) {
        const Observation *seen = &comparison->frame[pe];
        check->late = check->late || (seen->useful && index < comparison->earliest);
        if (!seen->useful || !(seen->wrong || seen->present >> REG_SUM & 1))
            continue;
        count_registers(comparison, pe);
        check->with_zeros += !seen->expected[REG_A] || !seen->expected[REG_B];
        if (check->compared++ == 0) {
            check->first_cycle = cycle;
            check->first_time = comparison->times[max_i64(index, 0) % DEPTH];
        }
        check->last_cycle = cycle;
        if (!seen->wrong || check->wrong++)
            continue;
        const Register reg = (Register)__builtin_ctz(seen->wrong);
        check->first = (Difference){cycle,
                                    pe / check->design->cols,
                                    pe % check->design->cols,
                                    reg,
                                    comparison->times[(index - check->binding.leads[reg]) % DEPTH],
                                    *seen};
    }
}

/* Stops once most of the ring is what followed the first difference. */
static void record(const Comparison *comparison, int64_t cycle) {
    const Check *check = comparison->check;
    Recording *recording = &comparison->check->recording;
    if (check->wrong && recording->end - recording->first == recording->capacity &&
        recording->first >= check->first.cycle - recording->capacity / 3)
        return;
    memcpy(&recording->ring[cycle % recording->capacity * comparison->pes], comparison->frame,
           (size_t)comparison->pes * sizeof(Observation));
    recording->end = cycle + 1;
    recording->first = max_i64(0, recording->end - recording->capacity);
}

/* False where the dump gives out. */
static bool compare_cycle(Comparison *comparison, int64_t cycle, Error *error) {
    const DumpBinding *binding = &comparison->check->binding;
    const int least_lead = min_int(0, min_int(binding->leads[REG_A], binding->leads[REG_B]));
    const int64_t wanted = binding->origin + cycle - least_lead;
    read_up_to(comparison, wanted, error);
    if (comparison->sampler.failed || wanted >= comparison->sampled)
        return false;
    if (observe_all(comparison, cycle) && comparison->sampler.doubtful &&
        comparison->sampler.index >= comparison->earliest)
        return false;
    tally(comparison, cycle);
    record(comparison, cycle);
    return true;
}

static void run(Comparison *comparison, Timeline *timeline, Error *error) {
    Check *check = comparison->check;
    const Machine *machine = system_find(&timeline->system, &array_ops);
    int64_t covered = 0;
    timeline_seek(timeline, 0);
    while (compare_cycle(comparison, timeline_cycle(timeline), error)) {
        covered = array_counts(comparison->array)->macs;
        if (machine_clock(machine)->finished || system_finished(&timeline->system))
            break;
        timeline_seek(timeline, timeline_cycle(timeline) + 1);
    }
    /* An array that serves waves has no schedule to give the total. */
    if (check->design->served_rows)
        timeline_seek(timeline, TIMELINE_END);
    check->multiplies = check->design->served_rows ? array_counts(comparison->array)->macs
                                                   : array_schedule(comparison->array)->macs;
    check->truncated = covered < check->multiplies;
    check->off = check->truncated && comparison->sampler.off;
}

bool check_compare(Check *check, Timeline *timeline, Error *error) {
    const VcdHeader *header = vcd_header(check->reader);
    const size_t pes = (size_t)check->design->rows * (size_t)check->design->cols;
    Recording *recording = &check->recording;
    recording->capacity = clamp_i64((int64_t)(RECORDING_BYTES / (pes * sizeof(Observation))),
                                    LEAST_RECORDED, MOST_RECORDED);
    recording->ring = memory_zeroed((size_t)recording->capacity * pes, sizeof(Observation));
    Comparison comparison = {.check = check,
                             .array = array_in(&timeline->system),
                             .pes = (int)pes,
                             .earliest = sampler_stretch(check->binding.origin),
                             .sampled = sampler_stretch(check->binding.origin),
                             .samples = memory_zeroed(pes * DEPTH * REG_COUNT, sizeof(VcdValue)),
                             .frame = memory_zeroed(pes, sizeof(Observation))};
    sampler_begin(&comparison.sampler, check->reader,
                  header->variables[check->binding.clock].signal);
    run(&comparison, timeline, error);
    free(comparison.samples);
    free(comparison.frame);
    return sampler_end(&comparison.sampler) &&
           (check->compared > 0 ||
            FAIL(
                error, (Place){header->path, 0},
                "the dump ends before any sum can be compared; let the simulation run for longer"));
}
