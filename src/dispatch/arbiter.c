/* One arbiter's turn: end its wave's clause, choose another wave, issue a bundle. */
#include "dispatch/policy.h"
#include "dispatch/state.h"

typedef struct {
    int64_t rank, wave;
    int slot;
} Candidate;

static void grant(Dispatcher *dispatcher, int index, int which) {
    Simd *simd = &state_of(dispatcher)->simds[index];
    Arbiter *arbiter = &simd->arbiters[which];
    const Policy policy = dispatcher->design->policy;
    const Ballot ballot = {dispatcher->design, simd, which, dispatcher->slots, now_of(dispatcher)};
    Candidate best = {INT64_MAX, NO_WAVE, NO_SLOT}, second = best;
    for (int word = 0; word * 64 < dispatcher->slots; word++) {
        for (uint64_t ready = simd->ready[word]; ready; ready &= ready - 1) {
            const int slot = word * 64 + __builtin_ctzll(ready);
            const Wave *wave = wave_at(dispatcher, (Seat){index, slot});
            const Candidate next = {policy_rules[policy].rank(&ballot, wave, slot), wave->id, slot};
            if (next.rank < best.rank) {
                second = best;
                best = next;
            } else if (next.rank < second.rank) {
                second = next;
            }
        }
    }
    arbiter->grant = (Grant){now_of(dispatcher), best.wave, second.wave, simd->in_state[WAVE_READY],
                             best.wave == arbiter->grant.winner};
    arbiter->slot = simd->last_slot = best.slot;
    const Seat seat = {index, best.slot};
    wave_at(dispatcher, seat)->arbiter = which;
    wave_set_state(dispatcher, seat, WAVE_RUNNING);
    state_of(dispatcher)->counts.grants++;
    wave_report(dispatcher, seat, "grant", value_text(policy_reason(policy, &arbiter->grant)));
}

static void spend_turn(const Dispatcher *dispatcher, Simd *simd, ClockCause cause) {
    simd->turn_cause = cause;
    simd->turn_ends = now_of(dispatcher) + TURN_CLOCKS;
}

static void issue(Dispatcher *dispatcher, Seat seat, Arbiter *arbiter) {
    DispatchState *state = state_of(dispatcher);
    Wave *wave = wave_at(dispatcher, seat);
    wave->issued++;
    wave->bundles++;
    arbiter->issued_at = now_of(dispatcher);
    state->counts.bundles++;
    state->counts.slots += wave->clause.slots;
    state->counts.lanes += __builtin_popcountll(wave->clause.mask);
    spend_turn(dispatcher, &state->simds[seat.simd], CLOCK_BUSY);
    if (dispatcher->sink)
        wave_report(dispatcher, seat, "issue", value_int(wave->issued));
}

void arbiter_take_turn(Dispatcher *dispatcher, int index, int which) {
    Simd *simd = &state_of(dispatcher)->simds[index];
    Arbiter *arbiter = &simd->arbiters[which];
    const Seat seat = {index, arbiter->slot};
    const Wave *wave = seat.slot == NO_SLOT ? NULL : wave_at(dispatcher, seat);
    if (wave && wave->issued == wave->clause.count) {
        arbiter->slot = NO_SLOT;
        wave_report(dispatcher, seat, NULL, value_none());
        wave_end_clause(dispatcher, seat);
        /* Unwarned, the arbiter learns of the clause's end only now, too late to use this turn. */
        if (!dispatcher->design->early_warning) {
            if (simd->in_state[WAVE_READY])
                spend_turn(dispatcher, simd, CLOCK_HANDOVER);
            return;
        }
    }
    if (arbiter->slot == NO_SLOT && simd->in_state[WAVE_READY])
        grant(dispatcher, index, which);
    if (arbiter->slot != NO_SLOT)
        issue(dispatcher, (Seat){index, arbiter->slot}, arbiter);
}
