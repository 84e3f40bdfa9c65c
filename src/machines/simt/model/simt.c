#include "machines/simt/model/simt.h"

#include "base/memory.h"
#include "machines/simt/model/blocks.h"
#include "machines/simt/model/choice.h"
#include "machines/simt/model/counters.h"
#include "machines/simt/model/probes.h"
#include "machines/simt/model/scheduler.h"
#include "machines/simt/model/storage.h"

#include <stdlib.h>

enum { ISSUE_COST = 1100, SLOT_COST = 5, CACHED_WORDS = 1 << 20 };

static size_t aligned(size_t bytes) {
    return (bytes + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
}

static void *take(char **cursor, int count, size_t size) {
    *cursor += (size_t)count * size;
    return *cursor - (size_t)count * size;
}

static size_t state_size(const Simt *simt) {
    const size_t schedulers = (size_t)simt->design->schedulers;
    return sizeof(SimtState) + (size_t)simt->program->count * sizeof(SimtLine) +
           (size_t)simt->sm_count *
               (sizeof(SimtSm) +
                (size_t)simt->slots *
                    (simt->warp_bytes + (size_t)simt->most_paths * sizeof(SimtPath)) +
                (size_t)simt->seats * sizeof(SimtBlock) +
                schedulers *
                    (sizeof(SimtScheduler) + (size_t)simt->scheduler_slots * sizeof(SimtCandidate) +
                     (size_t)simt->scheduler_bids * sizeof(SimtBids)));
}

static void divide_state(Simt *simt) {
    const int schedulers = simt->sm_count * simt->design->schedulers;
    char *cursor = simt->machine.state;
    simt->state = take(&cursor, 1, sizeof(SimtState));
    simt->lines = take(&cursor, simt->program->count, sizeof(SimtLine));
    simt->sms = take(&cursor, simt->sm_count, sizeof(SimtSm));
    simt->schedulers = take(&cursor, schedulers, sizeof(SimtScheduler));
    simt->candidates = take(&cursor, schedulers * simt->scheduler_slots, sizeof(SimtCandidate));
    simt->bids = take(&cursor, schedulers * simt->scheduler_bids, sizeof(SimtBids));
    simt->warps = take(&cursor, simt->sm_count * simt->slots, simt->warp_bytes);
    simt->paths = take(&cursor, simt->sm_count * simt->slots * simt->most_paths, sizeof(SimtPath));
    simt->blocks = take(&cursor, simt->sm_count * simt->seats, sizeof(SimtBlock));
    for (int i = 0; i < schedulers; i++)
        simt->schedulers[i] = (SimtScheduler){.cause = SIMT_CAUSE_EMPTY, .since = 1};
    for (int i = 0; i < schedulers * simt->scheduler_slots; i++)
        simt->candidates[i] = (SimtCandidate){SIMT_NEVER, .cause = SIMT_CAUSE_EMPTY};
    simt_clear_bids(simt);
    simt->state->due = 1;
    simt->state->blocks_due = true;
}

static void measure(Simt *simt, const SimtDesign *design) {
    const SimtProgram *program = &design->program;
    simt->design = design;
    simt->program = program;
    simt->sm_count = simt_used_sms(design);
    simt->seats = simt_seats(design);
    simt->block_warps = simt_block_warps(design);
    simt->slots = simt->seats * simt->block_warps;
    simt->scheduler_slots = ceil_div(simt->slots, design->schedulers);
    simt->scheduler_bids = ceil_div(simt->scheduler_slots, SIMT_BIDS);
    simt->warp_count = simt_warps(design);
    simt->block_count = simt_blocks(design);
    simt->layout = simt_layout(design);
    simt->prefetches =
        (int64_t)simt->sm_count * simt->slots * program->variable_words * simt->layout.stride >
        CACHED_WORDS;
    simt->most_paths =
        1 + 2 * (program->ptx ? design->warp_size : program->nesting) + simt->layout.most_calls;
    simt->warp_bytes = aligned(
        sizeof(SimtWarp) + (size_t)(program->variable_count + program->nesting) * sizeof(uint32_t));
}

Machine *simt_create(const void *design) {
    Simt *sizes = memory_zeroed(1, sizeof *sizes);
    measure(sizes, design);
    const size_t names =
        (size_t)sizes->program->variable_count + (size_t)sizes->program->array_count + 1;
    Simt *simt = machine_create(&simt_ops, sizeof *simt + names * (sizeof(Probe) + sizeof(Word)),
                                state_size(sizes), sizes->layout.words);
    simt->probes = (Probe *)(simt + 1);
    simt->patterns = (Word *)(simt->probes + names);
    free(sizes);
    measure(simt, design);
    divide_state(simt);
    simt_name_probes(simt);
    simt->machine.cost =
        simt->sm_count *
        (min_int(simt->design->schedulers, simt->slots) * ISSUE_COST + simt->slots * SLOT_COST);
    return &simt->machine;
}

static Machine *clone(const Machine *machine) {
    return simt_create(simt_of(machine)->design);
}

static int by_warp(const void *one, const void *other) {
    return ((const SimtIssue *)one)->warp - ((const SimtIssue *)other)->warp;
}

static void tell_of_issues(Simt *simt) {
    qsort(simt->issues, (size_t)simt->issue_count, sizeof *simt->issues, by_warp);
    for (const SimtIssue *issue = simt->issues; simt->issue_count; simt->issue_count--, issue++)
        simt->sink->receive(simt->sink->context,
                            &(Event){simt_cycle(simt),
                                     EVENT_TRACED | EVENT_NOTABLE,
                                     issue->sm,
                                     {value_int(issue->sm), value_int(issue->warp),
                                      value_int(issue->line), value_int(issue->lanes)}});
}

static void step(Simt *simt) {
    SimtState *state = simt->state;
    const int64_t now = simt_cycle(simt), limit = (int64_t)simt->design->max_cycles;
    if (state->blocks_due)
        simt_update_blocks(simt);
    int64_t due = limit;
    for (int sm = 0; sm < simt->sm_count; sm++) {
        if (simt->sms[sm].due <= now)
            simt_schedule(simt, sm);
        due = min_i64(due, simt->sms[sm].due);
    }
    if (simt->issue_count)
        tell_of_issues(simt);
    const bool all_issued = state->warps_done == simt->warp_count;
    state->due = state->blocks_due ? now + 1 : all_issued ? min_i64(due, state->held_until) : due;
    state->clock.finished = all_issued && now >= state->held_until;
    if (now >= limit && !state->clock.finished && !state->faulted)
        state->faulted = !FAIL(&state->fault, simt->program->place,
                               "the program is still running after %.0f cycles; end its loop, or "
                               "raise `max_cycles`",
                               simt->design->max_cycles);
    state->clock.finished |= state->faulted;
}

static void advance(Machine *machine, int64_t cycle, const EventSink *sink) {
    Simt *simt = (Simt *)machine;
    SimtState *state = simt->state;
    simt->sink = sink;
    while (!state->clock.finished && state->clock.cycle < cycle) {
        state->clock.cycle = min_i64(cycle, state->due);
        if (state->clock.cycle == state->due)
            step(simt);
    }
    simt->sink = NULL;
}

static const Error *fault(const Machine *machine) {
    return simt_of(machine)->state->faulted ? &simt_of(machine)->state->fault : NULL;
}

static const Error *warning(const Machine *machine, int index) {
    const Error *warnings = simt_of(machine)->state->warnings;
    for (int i = 0; i < SIMT_WARNINGS; i++)
        if (warnings[i].text[0] && index-- == 0)
            return &warnings[i];
    return NULL;
}

static int64_t dormant_until(const Machine *machine) {
    const Simt *simt = simt_of(machine);
    return simt->state->due > simt_cycle(simt) + 1 ? simt->state->due : 0;
}

static uint64_t digest_warp(const Simt *simt, const SimtWarp *warp) {
    uint64_t hash =
        random_at(warp->path.mask, (uint64_t)warp->path.pc << 32 | (uint32_t)warp->number);
    hash = random_at(hash, (uint64_t)warp->issued_at);
    for (int word = 0; word < simt->program->variable_words; word++) {
        const uint32_t *words =
            pages_view(&simt->machine.bulk, simt_plane_at(simt, warp->home, (size_t)word));
        for (int lane = 0; lane < simt_count_lanes(warp->all_lanes); lane++)
            hash = hash * 1000003 + words[lane];
    }
    return hash;
}

static uint64_t digest(const Machine *machine, bool thorough) {
    const Simt *simt = simt_of(machine);
    uint64_t hash = (uint64_t)simt->state->instructions;
    for (int i = 0; i < simt->sm_count * simt->slots; i++)
        if (simt_warp(simt, 0, i)->phase != SIMT_UNUSED)
            hash += digest_warp(simt, simt_warp(simt, 0, i));
    for (int array = 0; thorough && array < simt->program->array_count; array++) {
        const SimtArray *named = &simt->program->arrays[array];
        for (int i = 0; !named->shared && i < named->count; i++)
            hash = hash * 1000003 + simt_element(simt, array, 0, (uint32_t)i);
    }
    return hash;
}

const MachineOps simt_ops = {
    .name = "simt",
    .examples = "warp[0].state, thread[0].x",
    .trace_columns = "sm,warp,line,lanes",
    .span_group = "SM",
    .counters = simt_counters,
    .probes = simt_probes,
    .advance = advance,
    .clone = clone,
    .tally = simt_tally,
    .fault = fault,
    .warning = warning,
    .dormant_until = dormant_until,
    .edit = simt_edit,
    .digest = digest,
};
