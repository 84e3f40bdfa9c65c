#include "machines/simt/model/execute.h"

#include "machines/simt/model/access.h"
#include "machines/simt/model/lane_arithmetic.h"
#include "machines/simt/model/mishaps.h"
#include "machines/simt/model/races.h"
#include "machines/simt/model/storage.h"

#include <string.h>

typedef struct {
    Simt *simt;
    SimtWarp *warp;
    const SimtInstruction *instruction;
    uint64_t mask;
    bool races;
} Execution;

static inline const uint32_t *words_of(const Execution *run, SimtOperand operand) {
    const Simt *simt = run->simt;
    if (operand.kind == SIMT_TEMPORARY)
        return simt->temporaries[operand.index].words;
    if (operand.kind == SIMT_CONSTANT)
        return simt->program->constants[operand.index].words;
    return pages_view(&simt->machine.bulk,
                      simt_plane_at(simt, run->warp->home, (size_t)operand.index));
}

static void identify(const Execution *run, SimtIdentity identity, uint32_t *result) {
    const SimtWarp *warp = run->warp;
    const int firsts[] = {warp->first_thread,
                          warp->first_thread - warp->block * run->simt->design->block, warp->block,
                          warp->number, 0};
    const uint32_t rise = identity != SIMT_BLOCK && identity != SIMT_WARP;
    for (uint32_t lane = 0; lane < SIMT_MOST_LANES; lane++)
        result[lane] = (uint32_t)firsts[identity] + (lane & -rise);
}

static bool check_divisors(const Execution *run, const uint32_t *divisors) {
    const uint64_t zeros = run->mask & ~simt_true_lanes(divisors, run->simt->layout.stride);
    return !zeros || simt_fault(run->simt, run->warp, zeros,
                                "thread %d divides by zero; keep it out with an `if`",
                                run->warp->first_thread + __builtin_ctzll(zeros));
}

static bool check_indices(const Execution *run, int array, const uint32_t *indices, bool writes) {
    const SimtArray *named = &run->simt->program->arrays[array];
    const uint64_t outside =
        run->mask & simt_lanes_from(indices, run->simt->layout.stride, (uint32_t)named->count);
    return !outside ||
           simt_fault(run->simt, run->warp, outside,
                      "thread %d %s %s[%d], and the array runs from 0 to %d; %s, or keep "
                      "the thread out with an `if`",
                      run->warp->first_thread + __builtin_ctzll(outside),
                      writes ? "writes" : "reads", named->name.text,
                      (int32_t)indices[__builtin_ctzll(outside)], named->count - 1,
                      (int32_t)indices[__builtin_ctzll(outside)] < 0 ? "correct the index"
                                                                     : "make it longer");
}

/* All but moving the values. `is_own` if it is what the instruction is issued to memory for. */
static bool reach(Execution *run, SimtReach *place, bool is_own) {
    if (!check_indices(run, place->array, place->indices, place->writes))
        return false;
    simt_reach_survey(place);
    if (run->simt->program->arrays[place->array].written)
        run->races |= simt_races_note(run->simt, run->warp, place, run->races);
    if (is_own)
        simt_note_access(run->simt, run->warp, place);
    return true;
}

static bool read_element(Execution *run, int array, const uint32_t *indices, uint32_t *result) {
    /* Those that a load's index reads go to later temporaries. */
    const bool is_own =
        run->instruction->kind == SIMT_LOAD && result == run->simt->temporaries[0].words;
    SimtReach place = {array, SIMT_WORD_BYTES, indices, run->mask, .writes = false};
    if (!reach(run, &place, is_own))
        return false;
    simt_gather(run->simt, run->warp->block_home, &place, result);
    return true;
}

static bool run_steps(Execution *run) {
    Simt *simt = run->simt;
    uint64_t outer[SIMT_MOST_TEMPORARIES];
    for (int i = 0, count = run->instruction->step_count; i < count; i++) {
        const SimtStep *step = &simt->program->steps[run->instruction->first_step + i];
        uint32_t *result = simt->temporaries[step->temporary].words;
        const uint32_t *a = words_of(run, step->a), *b = words_of(run, step->b);
        switch (step->operation) {
        case SIMT_IDENTITY: identify(run, (SimtIdentity)step->which, result); break;
        case SIMT_WIDEN: run->mask = outer[step->temporary]; break;
        case SIMT_NARROW:
            outer[step->temporary] = run->mask;
            run->mask &= simt_true_lanes(a, simt->layout.stride) ^ (step->which ? 0 : UINT64_MAX);
            break;
        case SIMT_ELEMENT:
            if (!read_element(run, step->which, a, result))
                return false;
            break;
        default:
            if ((step->operation == SIMT_DIVIDE || step->operation == SIMT_REMAINDER) &&
                !check_divisors(run, b))
                return false;
            simt_calculate(step->operation, simt->layout.stride, result, a, b,
                           words_of(run, step->c));
        }
    }
    return true;
}

static void write_variable(const Execution *run, const uint32_t *values) {
    Simt *simt = run->simt;
    size_t count = (size_t)simt->layout.stride;
    uint32_t *words = pages_write(
        &simt->machine.bulk,
        simt_plane_at(simt, run->warp->home, (size_t)run->instruction->variable), &count);
    if (run->mask == run->warp->all_lanes) {
        memmove(words, values, count * sizeof *words);
        return;
    }
    for (uint64_t left = run->mask; left; left &= left - 1)
        words[__builtin_ctzll(left)] = values[__builtin_ctzll(left)];
}

static void tell_of_writes(const Execution *run, const uint32_t *indices) {
    for (uint64_t left = run->mask; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left);
        if (indices)
            simt_tell_of_element(run->simt, run->warp, lane, run->instruction->array,
                                 indices[lane]);
        else
            simt_tell_of_variable(run->simt, run->warp, lane, run->instruction->variable);
    }
}

bool simt_execute(Simt *simt, SimtWarp *warp, uint64_t *taken) {
    const SimtInstruction *instruction = &simt->program->instructions[warp->issued_pc];
    Execution run = {simt, warp, instruction, warp->path.mask, false};
    if (!run_steps(&run))
        return false;
    const uint32_t *values = words_of(&run, instruction->value), *indices = NULL;
    if (instruction->kind == SIMT_TEST) {
        *taken = run.mask & simt_true_lanes(values, simt->layout.stride);
        return true;
    }
    if (instruction->variable != SIMT_NONE) {
        write_variable(&run, values);
    } else {
        indices = words_of(&run, instruction->index);
        SimtReach place = {instruction->array, SIMT_WORD_BYTES, indices, run.mask, .writes = true};
        if (!reach(&run, &place, instruction->kind == SIMT_STORE))
            return false;
        simt_scatter(simt, warp->block_home, &place, values);
    }
    if (event_wanted(simt->sink, SIMT_EVENT_WRITE))
        tell_of_writes(&run, indices);
    return true;
}
