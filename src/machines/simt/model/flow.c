#include "machines/simt/model/flow.h"

#include "machines/simt/model/choice.h"
#include "machines/simt/model/gathering.h"
#include "machines/simt/model/mishaps.h"
#include "machines/simt/model/ptx_memory.h"
#include "machines/simt/model/storage.h"

#include <string.h>

void simt_branch(Simt *simt, SimtWarp *warp, uint64_t taken) {
    SimtPath *path = &warp->path;
    const SimtInstruction *test = &simt->program->instructions[path->pc];
    const uint64_t others = path->mask & ~taken;
    if (!taken || !others) {
        path->pc = taken ? path->pc + 1 : test->target;
        return;
    }
    simt->state->divergent_warps += !warp->diverged;
    warp->diverged = true;
    /* A loop that loses lanes in each turn needs only the first place to come back to. */
    if (path->rejoin != test->rejoin)
        simt_paths(warp)[warp->paths++] =
            (SimtPath){test->rejoin, path->rejoin, path->mask, path->calls};
    if (test->target != test->rejoin)
        simt_paths(warp)[warp->paths++] =
            (SimtPath){test->target, test->rejoin, others, path->calls};
    *path = (SimtPath){path->pc + 1, test->rejoin, taken, path->calls};
}

void simt_call(const Simt *simt, SimtWarp *warp) {
    const SimtPath path = warp->path;
    const SimtInstruction *call = &simt->program->instructions[path.pc];
    simt_paths(warp)[warp->paths++] = (SimtPath){path.pc + 1, path.rejoin, path.mask, path.calls};
    warp->path = (SimtPath){call->target, call->rejoin, path.mask, path.calls + 1};
}

/* Where a warp is. It is apart from the warp so that a copy can look ahead. */
typedef struct {
    SimtPath *path;
    int paths;
    const SimtPath *waiting;
    uint32_t *turns;
} Position;

static const SimtInstruction *walk(const SimtProgram *program, Position *at) {
    for (;;) {
        const SimtInstruction *here = &program->instructions[at->path->pc];
        if (at->path->pc == at->path->rejoin) {
            *at->path = at->waiting[--at->paths];
        } else if (here->kind == SIMT_JUMP) {
            at->path->pc = here->target;
        } else if (here->kind == SIMT_REPEAT) {
            at->turns[here->loop] = (uint32_t)here->count;
            at->path->pc = here->count ? at->path->pc + 1 : here->target;
        } else if (here->kind == SIMT_AGAIN) {
            at->path->pc = --at->turns[here->loop] ? here->target : at->path->pc + 1;
        } else {
            return here;
        }
    }
}

/* A run ends with its last instruction, so a `sync` with none after it holds nobody up. */
static bool has_more_to_issue(const SimtProgram *program, Position at) {
    uint32_t turns[SIMT_MOST_NESTING];
    SimtPath path = *at.path;
    at.path = &path;
    at.turns = memcpy(turns, at.turns, (size_t)program->nesting * sizeof *turns);
    while (walk(program, &at)->kind == SIMT_SYNC)
        path.pc++;
    return program->instructions[path.pc].kind != SIMT_EXIT;
}

static void await_operands(Simt *simt, SimtWarp *warp, const SimtInstruction *next,
                           int64_t earliest) {
    const uint32_t *arrivals = simt_arrivals(warp);
    int64_t ready_at = warp->decided_at;
    warp->awaited = SIMT_NONE;
    for (int i = 0; i < next->awaits.count; i++) {
        const int variable = simt->program->lists[next->awaits.first + i];
        if ((arrivals[variable] & ~SIMT_BY_LOAD) > ready_at) {
            warp->awaited = variable;
            ready_at = arrivals[variable] & ~SIMT_BY_LOAD;
        }
    }
    const bool loaded = warp->awaited != SIMT_NONE && arrivals[warp->awaited] & SIMT_BY_LOAD;
    const SimtUnit unit =
        next->unit == SIMT_GLOBAL && simt->program->ptx ? ptx_memory_unit(simt, warp) : next->unit;
    if (simt->prefetches)
        simt_expect_variables(simt, warp, next->awaits);
    warp->phase = SIMT_LIVE;
    simt_offer(simt, warp,
               (SimtCandidate){max_i64(ready_at, earliest), (uint8_t)unit,
                               loaded ? SIMT_CAUSE_LOAD : SIMT_CAUSE_RESULT});
}

/* A warp that has finished stays at any `sync` that follows its last instruction. */
static const SimtWarp *first_at_sync(const Simt *simt, int sm, int first, int warps,
                                     SimtPhase phase) {
    for (int slot = first; slot < first + warps; slot++) {
        const SimtWarp *warp = simt_warp(simt, sm, slot);
        if (warp->phase == phase && simt->program->instructions[warp->path.pc].kind == SIMT_SYNC)
            return warp;
    }
    return NULL;
}

static const char *sync_cure(const Simt *simt) {
    return simt->program->ptx ? "move it out of the branch, and let no thread return before it"
                              : "move it out of the branch";
}

/* For when every warp of the block has stopped. */
static void check_all_came(Simt *simt, int sm, int seat) {
    const SimtBlock *block = simt_block(simt, sm, seat);
    const int first = seat * simt->block_warps, warps = simt_warps_in(simt->design, block->number);
    const SimtWarp *waiting =
        first_at_sync(simt, sm, first, warps, block->live ? SIMT_AT_SYNC : SIMT_DONE);
    for (int slot = first; waiting && slot < first + warps; slot++) {
        const SimtWarp *other = simt_warp(simt, sm, slot);
        if (other->phase == waiting->phase &&
            simt_next_of(simt, other)->row == simt_next_of(simt, waiting)->row &&
            simt_next_of(simt, other)->kind == SIMT_SYNC)
            continue;
        if (simt_warns_first(simt, SIMT_WARN_SYNC, waiting->first_thread))
            simt_program_fail_at(
                simt->program, waiting->path.pc, &simt->state->warnings[SIMT_WARN_SYNC],
                "warp %d reaches this `%s` and warp %d of its block (%s) does not, "
                "which can hang a real GPU; %s",
                waiting->number, simt_sync_name(simt->program), other->number,
                simt_name_threads(other, other->all_lanes).text, sync_cure(simt));
        return;
    }
}

static void stop(Simt *simt, SimtWarp *warp, bool at_sync) {
    SimtBlock *block = simt_block(simt, warp->sm, warp->seat);
    warp->phase = at_sync ? SIMT_AT_SYNC : SIMT_DONE;
    simt_offer(simt, warp,
               (SimtCandidate){SIMT_NEVER, SIMT_ALU, at_sync ? SIMT_CAUSE_SYNC : SIMT_CAUSE_EMPTY});
    block->arrived += at_sync;
    block->live -= !at_sync;
    simt->state->warps_done += !at_sync;
    if (block->arrived < block->live)
        return;
    simt->state->blocks_due = simt->sms[warp->sm].blocks_due = true;
    check_all_came(simt, warp->sm, warp->seat);
}

static Position position_of(const Simt *simt, SimtWarp *warp) {
    return (Position){&warp->path, warp->paths, simt_paths(warp), simt_turns(simt, warp)};
}

void simt_settle(Simt *simt, SimtWarp *warp, int64_t earliest) {
    const SimtInstruction *next = NULL;
    do {
        Position at = position_of(simt, warp);
        next = walk(simt->program, &at);
        warp->paths = at.paths;
    } while (next->gathers && simt_gather_lanes(simt, warp));
    if (simt_is_issued(next)) {
        await_operands(simt, warp, next, earliest);
        return;
    }
    const uint64_t absent = warp->all_lanes & ~warp->path.mask;
    if (next->kind == SIMT_SYNC && absent &&
        simt_warns_first(simt, SIMT_WARN_SYNC,
                         warp->first_thread + __builtin_ctzll(warp->path.mask)))
        simt_program_fail_at(
            simt->program, warp->path.pc, &simt->state->warnings[SIMT_WARN_SYNC],
            "only %d of the %d lanes of warp %d reach this `%s` (not %s), which can hang "
            "a real GPU; %s",
            simt_count_lanes(warp->path.mask), simt_count_lanes(warp->all_lanes), warp->number,
            simt_sync_name(simt->program), simt_name_threads(warp, absent).text, sync_cure(simt));
    stop(simt, warp, has_more_to_issue(simt->program, position_of(simt, warp)));
}
