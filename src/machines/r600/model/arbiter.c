/* One arbiter's turn: end its wave's clause, choose another wave, issue a bundle. */
#include "machines/r600/model/policy.h"
#include "machines/r600/model/state.h"

#include <string.h>

typedef struct {
    int priority, slot;
} Candidate;

/* The best two of the ready waves. */
static inline void rank_ready(const Dispatcher *dispatcher, int index, const Grant *grant,
                              Candidate best[2]) {
    const Simd *simd = &state_of(dispatcher)->simds[index];
    Claim first = {INT32_MIN, 0}, second = first;
    int winner = NO_SLOT, rival = NO_SLOT;
    for (int word = 0; word * 64 < dispatcher->slots; word++) {
        for (uint64_t ready = simd->ready[word]; ready; ready &= ready - 1) {
            const int slot = word * 64 + __builtin_ctzll(ready);
            const Claim claim = policy_claim(dispatcher->design, grant,
                                             wave_at(dispatcher, (WavePlace){index, slot}), slot);
            if (policy_beats(claim, first)) {
                second = first;
                rival = winner;
                first = claim;
                winner = slot;
            } else if (policy_beats(claim, second)) {
                second = claim;
                rival = slot;
            }
        }
    }
    best[0] = (Candidate){first.priority, winner};
    best[1] = (Candidate){second.priority, rival};
}

/* A chosen wave that misses goes to sleep and drops in priority, and the next best is tried. */
static bool choose(Dispatcher *dispatcher, int index, Grant *grant, Candidate best[2]) {
    for (;;) {
        rank_ready(dispatcher, index, grant, best);
        if (best[0].slot == NO_SLOT)
            return false;
        Wave *wave = wave_at(dispatcher, (WavePlace){index, best[0].slot});
        Wait missing = WAIT_INSTRUCTION;
        if (ports_clause_at_hand(dispatcher, wave, &missing))
            return true;
        state_of(dispatcher)->counts.demotions +=
            dispatcher->design->demotion && !policy_demoted(wave, grant->cycle);
        wave->demoted = dispatcher->design->demotion;
        grant->missed = wave->id;
        wave_sleep(dispatcher, wave, missing);
    }
}

/* Returns the winner, or NULL. It is out of line so that the usual turn, which only issues, has no
 * registers to save. */
__attribute__((noinline)) static Wave *try_to_grant(Dispatcher *dispatcher, int index, int which) {
    Simd *simd = &state_of(dispatcher)->simds[index];
    Arbiter *arbiter = &simd->arbiters[which];
    Grant grant; /* the rest is set if a wave wins */
    grant.cycle = now_of(dispatcher);
    grant.rival = grant.missed = NO_WAVE;
    grant.verdict = VERDICT_NONE;
    grant.candidates = simd->in_state[WAVE_READY];
    grant.last_slot = simd->last_slot;
    grant.last_winner = arbiter->grant.winner;
    memcpy(grant.ballot, simd->ready, sizeof grant.ballot);
    Candidate best[2];
    if (!choose(dispatcher, index, &grant, best))
        return NULL;
    Wave *wave = wave_at(dispatcher, (WavePlace){index, best[0].slot});
    grant.winner = wave->id;
    grant.waited = grant.cycle - wave->since;
    grant.slot = arbiter->slot = simd->last_slot = wave->slot;
    grant.priority = best[0].priority;
    if (best[1].slot != NO_SLOT) {
        const Wave *rival = wave_at(dispatcher, (WavePlace){index, best[1].slot});
        grant.rival = rival->id;
        grant.verdict = policy_verdict(dispatcher->design, &grant, rival);
    } else if (grant.missed != NO_WAVE) {
        grant.rival = grant.missed;
        grant.verdict = VERDICT_MISSED;
    }
    arbiter->grant = grant;
    wave->arbiter = which;
    wave->demoted = false;
    wave_set_state(dispatcher, wave, WAVE_RUNNING);
    state_of(dispatcher)->counts.grants++;
    if (dispatcher->sink)
        wave_report(dispatcher, wave, EVENT_TRACED | EVENT_NOTABLE | EVENT_CHOICE, "grant",
                    value_text(policy_why_won(dispatcher->design->policy, &grant, grant.verdict)));
    return wave;
}

static void spend_turn(const Dispatcher *dispatcher, Simd *simd, ClockCause cause) {
    simd->turn_cause = cause;
    simd->turn_ends = now_of(dispatcher) + TURN_CLOCKS;
}

/* Waves take turns, and each would push the other's registers out of the processor's cache. So
 * bundles that nothing can notice are computed together, at the latest as the advance ends.
 * Returns the lanes in which the bundle takes effect. */
static uint64_t issue_code(Dispatcher *dispatcher, const Code *code, Wave *wave, Arbiter *arbiter) {
    const CodeLine *line = &code->lines[wave->clause.pc + ++wave->issued];
    wave->slots = line->slots;
    arbiter->uncomputed++;
    return line->can_wait && wave->issued < wave->clause.count
               ? wave->clause.mask
               : values_compute_issued(dispatcher, wave, arbiter);
}

static void issue(Dispatcher *dispatcher, Simd *simd, Wave *wave, Arbiter *arbiter) {
    /* A table, since __builtin_popcount is a call on some processors. */
    static const uint8_t slot_counts[1 << CODE_SLOTS] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2,
                                                         3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3,
                                                         3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    DispatchState *state = state_of(dispatcher);
    const int64_t now = now_of(dispatcher);
    const Code *code = program_of(dispatcher, wave)->code;
    uint64_t lanes = wave->clause.mask;
    if (code && !state->faulted) {
        lanes = issue_code(dispatcher, code, wave, arbiter);
    } else {
        if (arbiter->uncomputed)
            values_compute_issued(dispatcher, wave, arbiter);
        wave->slots = (1 << wave->clause.slots) - 1;
        wave->issued++;
    }
    wave->bundles++;
    arbiter->issued_at = now;
    simd->recent[(uint64_t)now / TURN_CLOCKS % RECENT_TURNS] = (Issue){now, wave->id, lanes};
    state->counts.bundles++;
    state->counts.slots += slot_counts[wave->slots];
    state->counts.lanes += lanes == UINT64_MAX ? CODE_LANES : __builtin_popcountll(lanes);
    spend_turn(dispatcher, simd, CLOCK_BUSY);
    if (dispatcher->sink)
        wave_report(dispatcher, wave, EVENT_TRACED, "issue", value_int(wave->issued));
}

void arbiter_take_turn(Dispatcher *dispatcher, int index, int which) {
    Simd *simd = &state_of(dispatcher)->simds[index];
    Arbiter *arbiter = &simd->arbiters[which];
    Wave *wave =
        arbiter->slot == NO_SLOT ? NULL : wave_at(dispatcher, (WavePlace){index, arbiter->slot});
    if (wave && wave->issued == wave->clause.count) {
        arbiter->slot = NO_SLOT;
        wave_report(dispatcher, wave, EVENT_NOTABLE, "release", value_none());
        wave_end_clause(dispatcher, wave);
        wave = NULL;
        /* Unwarned, the arbiter learns of the clause's end only now, too late to use this turn. */
        if (!dispatcher->design->early_warning) {
            if (simd->in_state[WAVE_READY])
                spend_turn(dispatcher, simd, CLOCK_HANDOVER);
            return;
        }
    }
    if (!wave && simd->in_state[WAVE_READY])
        wave = try_to_grant(dispatcher, index, which);
    if (wave)
        issue(dispatcher, simd, wave, arbiter);
}
