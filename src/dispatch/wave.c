/* A wave's life: admitted, then from clause to clause through the arbiters and the sampler. */
#include "dispatch/state.h"

#include <string.h>

void wave_report(const Dispatcher *dispatcher, Seat seat, const char *event, Value detail) {
    const EventSink *sink = dispatcher->sink;
    if (!sink)
        return;
    const Wave *wave = wave_at(dispatcher, seat);
    const bool routine = event && strcmp(event, "issue") == 0;
    const unsigned classes = (event ? EVENT_TRACED : 0U) | (routine ? 0U : EVENT_NOTABLE);
    if (!event_wanted(sink, classes))
        return;
    const char *arbiter = wave->arbiter ? "B" : "A";
    sink->receive(sink->context, &(Event){now_of(dispatcher),
                                          classes,
                                          seat.simd,
                                          {value_int(seat.simd),
                                           value_text(wave->state == WAVE_RUNNING ? arbiter : ""),
                                           value_int(wave->id), value_text(event), detail}});
}

void wave_set_state(Dispatcher *dispatcher, Seat seat, WaveState state) {
    Simd *simd = &state_of(dispatcher)->simds[seat.simd];
    Wave *wave = wave_at(dispatcher, seat);
    simd->in_state[wave->state]--;
    simd->in_state[state]++;
    if ((wave->state == WAVE_READY) != (state == WAVE_READY))
        simd->ready[seat.slot / 64] ^= (uint64_t)1 << seat.slot % 64;
    wave->state = state;
    wave->since = now_of(dispatcher);
}

static void wait_until(Dispatcher *dispatcher, Seat seat, WaveState state, int64_t cycle) {
    wave_set_state(dispatcher, seat, state);
    wave_at(dispatcher, seat)->until = cycle;
    timers_add(dispatcher, (Timer){cycle, seat.simd, seat.slot});
}

int wave_sampler_clocks(const DispatchDesign *design) {
    return ceil_div(design->wave_size, design->samples_per_clock);
}

/* The sampler's arbiter serves whole clauses, first come first served. */
static void fetch(Dispatcher *dispatcher, Seat seat) {
    DispatchState *state = state_of(dispatcher);
    Wave *wave = wave_at(dispatcher, seat);
    const int clocks = wave_sampler_clocks(dispatcher->design);
    wave->sampled = max_i64(now_of(dispatcher), state->sampler_free);
    state->sampler_free = wave->sampled + wave->clause.count * clocks;
    state->counts.fetches += wave->clause.count;
    state->counts.sleeps++;
    wait_until(dispatcher, seat, WAVE_ASLEEP,
               state->sampler_free - clocks + dispatcher->design->fetch_latency);
    wave_report(dispatcher, seat, "sleep", value_text("fetch"));
}

static void begin_clause(Dispatcher *dispatcher, Seat seat) {
    const ClauseKind kind = wave_at(dispatcher, seat)->clause.kind;
    if (kind == CLAUSE_ALU)
        wave_set_state(dispatcher, seat, WAVE_READY);
    else if (kind == CLAUSE_FETCH)
        fetch(dispatcher, seat);
    else
        wait_until(dispatcher, seat, WAVE_EXPORTING, now_of(dispatcher) + EXPORT_CLOCKS);
}

static void retire(Dispatcher *dispatcher, Seat seat) {
    DispatchState *state = state_of(dispatcher);
    Simd *simd = &state->simds[seat.simd];
    const Wave *wave = wave_at(dispatcher, seat);
    wave_set_state(dispatcher, seat, WAVE_ABSENT);
    simd->resident--;
    simd->registers -= dispatcher->design->work[wave->type].gprs;
    simd->retired_at = now_of(dispatcher);
    simd->retired_wave = wave->id;
    state->counts.retired[wave->type]++;
    state->admission_blocked = false;
    wave_report(dispatcher, seat, "retire", value_text(workload_names[wave->type]));
}

static void go_to_next_clause(Dispatcher *dispatcher, Seat seat, int delay) {
    const DispatchDesign *design = dispatcher->design;
    DispatchState *state = state_of(dispatcher);
    Wave *wave = wave_at(dispatcher, seat);
    const bool was_divergent = wave->cursor.diverged;
    wave->issued = 0;
    if (state->faulted ||
        !program_next_clause(&design->work[wave->type].program, &wave->lanes, design->fetch_clause,
                             &wave->cursor, &wave->clause, &state->fault)) {
        state->faulted = true;
        wave_set_state(dispatcher, seat, WAVE_SWITCHING);
        return;
    }
    state->counts.divergent_waves += wave->cursor.diverged && !was_divergent;
    if (wave->clause.kind == CLAUSE_NONE)
        retire(dispatcher, seat);
    else if (delay > 0)
        wait_until(dispatcher, seat, WAVE_SWITCHING, now_of(dispatcher) + delay);
    else
        begin_clause(dispatcher, seat);
}

void wave_end_clause(Dispatcher *dispatcher, Seat seat) {
    go_to_next_clause(dispatcher, seat, dispatcher->design->clause_switch);
}

void wave_timer_due(Dispatcher *dispatcher, Seat seat) {
    Wave *wave = wave_at(dispatcher, seat);
    if (wave->state == WAVE_SWITCHING) {
        begin_clause(dispatcher, seat);
        return;
    }
    if (wave->state == WAVE_ASLEEP) {
        wave->woke = now_of(dispatcher);
        wave_report(dispatcher, seat, "wake", value_text("fetch"));
    }
    wave_end_clause(dispatcher, seat);
}

/* The SIMD with the fewest waves among those with a slot and registers to spare, or −1. */
static int emptiest_with_room(const Dispatcher *dispatcher, int gprs) {
    const Simd *simds = state_of(dispatcher)->simds;
    int best = -1;
    for (int i = 0; i < dispatcher->design->simds; i++) {
        const bool room = simds[i].resident < dispatcher->slots &&
                          simds[i].registers + gprs <= dispatcher->design->gpr_pool;
        if (room && (best < 0 || simds[i].resident < simds[best].resident))
            best = i;
    }
    return best;
}

static void admit(Dispatcher *dispatcher, ThreadType type, int index) {
    DispatchCounts *counts = &state_of(dispatcher)->counts;
    Simd *simd = &state_of(dispatcher)->simds[index];
    Seat seat = {index, 0};
    while (wave_at(dispatcher, seat)->state != WAVE_ABSENT)
        seat.slot++;
    Wave *wave = wave_at(dispatcher, seat);
    *wave = (Wave){.type = type, .id = counts->waves++, .admitted = now_of(dispatcher)};
    wave->lanes = workload_lanes(dispatcher->design, type, counts->admitted[type]++, wave->id);
    wave->cursor = program_start(&wave->lanes);
    simd->registers += dispatcher->design->work[type].gprs;
    counts->peak_resident = max_i64(counts->peak_resident, ++simd->resident);
    wave_report(dispatcher, seat, "admit", value_text(workload_names[type]));
    go_to_next_clause(dispatcher, seat, 0);
}

/* The queues take turns, pixels first. One whose head does not fit is passed over. */
void wave_admit_one(Dispatcher *dispatcher) {
    DispatchState *state = state_of(dispatcher);
    for (int i = 0; i < THREAD_TYPES; i++) {
        const ThreadType type = (ThreadType)((THREAD_PIXEL + state->next_queue + i) % THREAD_TYPES);
        if (state->counts.admitted[type] == dispatcher->queued[type])
            continue;
        const int simd = emptiest_with_room(dispatcher, dispatcher->design->work[type].gprs);
        if (simd >= 0) {
            state->next_queue = (state->next_queue + i + 1) % THREAD_TYPES;
            admit(dispatcher, type, simd);
            return;
        }
    }
    state->admission_blocked = true;
}
