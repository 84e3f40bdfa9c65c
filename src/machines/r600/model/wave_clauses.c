/* A wave's life: from clause to clause through the arbiters, the sampler and the array. */
#include "machines/r600/model/state.h"

/* With one fixed latency, the sampler's whole answer is known as the clause joins its queue. */
static void fetch_without_caches(Dispatcher *dispatcher, Wave *wave) {
    DispatchState *state = state_of(dispatcher);
    const int clocks = fetch_clocks(dispatcher->design);
    wave->sampled = max_i64(now_of(dispatcher), state->sampler_free);
    state->sampler_free = wave->sampled + wave->clause.count * clocks;
    wave_wake_at(dispatcher, wave,
                 state->sampler_free - clocks + dispatcher->design->fetch_latency);
}

void wave_sleep(Dispatcher *dispatcher, Wave *wave, Wait wait) {
    DispatchState *state = state_of(dispatcher);
    wave_set_state(dispatcher, wave, WAVE_ASLEEP);
    wave->wait = wait;
    wave->fetches_out = wait == WAIT_FETCH ? wave->clause.count : 0;
    state->counts.sleeps++;
    state->counts.fetches += wave->fetches_out;
    state->counts.matmuls += wait == WAIT_ARRAY;
    if (wait == WAIT_ARRAY)
        wave_join(dispatcher, &state->for_array, wave);
    else if (wait < WAIT_ARRAY && dispatcher->memory)
        ports_request(dispatcher, wave, wait);
    else if (wait == WAIT_FETCH)
        fetch_without_caches(dispatcher, wave);
    wave_report(dispatcher, wave, EVENT_TRACED | EVENT_NOTABLE, "sleep",
                value_text(dispatcher_wait_names[wait]));
}

static void begin_clause(Dispatcher *dispatcher, Wave *wave) {
    switch (wave->clause.kind) {
    case CLAUSE_ALU: wave_set_state(dispatcher, wave, WAVE_READY); break;
    case CLAUSE_FETCH: wave_sleep(dispatcher, wave, WAIT_FETCH); break;
    case CLAUSE_MATMUL: wave_sleep(dispatcher, wave, WAIT_ARRAY); break;
    default:
        wave_set_state(dispatcher, wave, WAVE_EXPORTING);
        wave_wake_at(dispatcher, wave, now_of(dispatcher) + EXPORT_CLOCKS);
    }
}

__attribute__((noinline)) static void retire(Dispatcher *dispatcher, Wave *wave) {
    DispatchState *state = state_of(dispatcher);
    Simd *simd = &state->simds[wave->simd];
    const int gprs = dispatcher->design->work[wave->type].gprs;
    wave_set_state(dispatcher, wave, WAVE_ABSENT);
    count_wave_clocks(state, now_of(dispatcher) - 1);
    state->resident--;
    state->unretired--;
    simd->resident--;
    simd->registers -= gprs;
    simd->registers_of[wave->type] -= gprs;
    simd->retired_at = now_of(dispatcher);
    simd->retired_wave = wave->id;
    state->counts.retired[wave->type]++;
    state->admission_blocked = false;
    state->unretired_work = state->looked_ahead_at = 0;

    if (wave->type == THREAD_COMPUTE)
        groups_leave(dispatcher, wave);
    wave_report(dispatcher, wave, EVENT_TRACED | EVENT_NOTABLE, "retire",
                value_text(workload_names[wave->type]));
}

/* The bulk data is a bit for each tile of the screen. */
static void note_divergence(Dispatcher *dispatcher, const Wave *wave) {
    state_of(dispatcher)->counts.divergent_waves++;
    if (wave->type != THREAD_PIXEL)
        return;
    const int64_t tile = workload_tile_of(dispatcher->design, &wave->lanes);
    size_t one = 1;
    *pages_write(&dispatcher->machine.bulk, (size_t)tile / 32, &one) |= 1U << tile % 32;
}

static void go_to_next_clause(Dispatcher *dispatcher, Wave *wave, int delay) {
    DispatchState *state = state_of(dispatcher);
    const Runner runner = runner_of(dispatcher, wave);
    const RunnerOps *ops = runner_ops(runner.program);
    const bool was_divergent = wave->cursor.diverged;
    wave->issued = 0;
    wave->has_code = wave->has_constants = false;
    state->faulted = state->faulted ||
                     (ops->finish && !ops->finish(&runner, &wave->clause, &state->fault)) ||
                     !ops->next_clause(&runner, &wave->clause, &state->fault);
    if (runner.program->code && !state->faulted && wave->clause.kind != CLAUSE_NONE &&
        (double)wave->bundles >= dispatcher->design->max_bundles)
        endless_at_limit(dispatcher, wave);
    state->unretired_work += wave->clause.count;
    if (wave->cursor.diverged && !was_divergent)
        note_divergence(dispatcher, wave);
    if (!state->faulted && wave->clause.kind == CLAUSE_NONE) {
        retire(dispatcher, wave);
    } else if (!state->faulted && delay == 0) {
        begin_clause(dispatcher, wave);
    } else {
        wave_set_state(dispatcher, wave, WAVE_SWITCHING);
        wave_wake_at(dispatcher, wave, now_of(dispatcher) + max_int(1, delay));
    }
}

void wave_begin(Dispatcher *dispatcher, Wave *wave) {
    go_to_next_clause(dispatcher, wave, 0);
}

void wave_end_clause(Dispatcher *dispatcher, Wave *wave) {
    const bool at_barrier = wave->clause.barrier && wave->type == THREAD_COMPUTE;
    wave->clause.barrier = false;
    if (at_barrier && groups_arrive(dispatcher, wave))
        wave_sleep(dispatcher, wave, WAIT_BARRIER);
    else
        go_to_next_clause(dispatcher, wave, dispatcher->design->clause_switch);
}

void wave_timer_due(Dispatcher *dispatcher, Wave *wave) {
    const bool asleep = wave->state == WAVE_ASLEEP;
    if (asleep) {
        wave->woke = now_of(dispatcher);
        wave->demoted_until = wave->woke + dispatcher->design->demotion_clocks;
        state_of(dispatcher)->counts.wakes++;
        /* What a miss brought stays with the wave, so it cannot be lost again while it waits. */
        wave->has_code |= wave->wait == WAIT_INSTRUCTION;
        wave->has_constants |= wave->wait == WAIT_CONSTANT;
        wave_report(dispatcher, wave, EVENT_TRACED | EVENT_NOTABLE, "wake",
                    value_text(dispatcher_wait_names[wave->wait]));
    }
    if (wave->state == WAVE_SWITCHING ||
        (asleep && (wave->wait == WAIT_INSTRUCTION || wave->wait == WAIT_CONSTANT)))
        begin_clause(dispatcher, wave);
    else
        wave_end_clause(dispatcher, wave);
}
