/* The dispatcher's clock. It visits only the cycles in which something can change. */
#include "machines/r600/model/state.h"

/* An idle clock is put down to what most of the waves that could have filled it are doing. */
static ClockCause cause_of(const Simd *simd, int64_t now) {
    if (now < simd->turn_ends)
        return simd->turn_cause;
    const int asleep = simd->in_state[WAVE_ASLEEP], switching = simd->in_state[WAVE_SWITCHING];
    const int exporting = simd->in_state[WAVE_EXPORTING];
    if (simd->in_state[WAVE_READY] || asleep + switching + exporting == 0)
        return simd->resident ? CLOCK_TURN : CLOCK_EMPTY;
    if (asleep >= switching && asleep >= exporting)
        return CLOCK_ASLEEP;
    return switching >= exporting ? CLOCK_SWITCHING : CLOCK_EXPORT;
}

/* Clocks are counted when their cause changes, and when the machine stops. */
static void count_clocks(Simd *simd, int64_t cycle) {
    simd->clocks[simd->cause] += cycle - simd->counted_to;
    simd->counted_to = cycle;
}

static inline int64_t next_change(const Dispatcher *dispatcher) {
    const DispatchState *state = state_of(dispatcher);
    const int64_t now = state->clock.cycle;
    if (!state->admission_blocked)
        return now + 1;
    const int64_t timer = min_i64(timers_first_due(dispatcher),
                                  dispatcher->memory ? dispatcher->memory->next_change : NEVER);
    return state->working ? min_i64(timer, now + TURN_CLOCKS - dispatcher_quarter(now)) : timer;
}

static void check_for_end(Dispatcher *dispatcher) {
    DispatchState *state = state_of(dispatcher);
    const DispatchDesign *design = dispatcher->design;
    const int64_t left = state->unretired;
    if (left > 0 && !state->faulted && (double)state->clock.cycle >= design->max_cycles)
        dispatcher_give_up(
            dispatcher, endless_suspect(dispatcher, ALL_TYPES),
            text_word("%s had still not retired", text_plural(left, "wave").text).text,
            "shorten the work or raise dispatch.max_cycles");
    if (state->unretired_work >= max_i64(FIRST_LOOK_AHEAD, 2 * state->looked_ahead_at) &&
        !state->faulted)
        endless_look_ahead(dispatcher);
    state->clock.finished = left == 0 || state->faulted;
}

/* A clock's cause changes only with a turn, or with the state of a wave. */
static void step_simds(Dispatcher *dispatcher, int64_t cycle) {
    DispatchState *state = state_of(dispatcher);
    const uint64_t turning = dispatcher_quarter(cycle) == 0 ? state->working : 0;
    for (uint64_t left = turning | state->stirred; left; left &= left - 1) {
        const int index = __builtin_ctzll(left);
        Simd *simd = &state->simds[index];
        if (turning >> index & 1)
            arbiter_take_turn(dispatcher, index, dispatcher_turn(cycle));
        const ClockCause cause = cause_of(simd, cycle);
        if (cause != simd->cause) {
            count_clocks(simd, cycle - 1);
            simd->cause = cause;
        }
    }
    state->stirred = 0;
}

/* To the next change. The cycles before that share the cause of the one before them. */
static void step(Dispatcher *dispatcher, int64_t limit) {
    DispatchState *state = state_of(dispatcher);
    const int64_t cycle = min_i64(limit, next_change(dispatcher));
    state->clock.cycle = cycle;
    if (dispatcher->memory && dispatcher->memory->next_change <= cycle)
        ports_step(dispatcher);
    while (timers_first_due(dispatcher) <= cycle)
        wave_timer_due(dispatcher, timers_take(dispatcher));
    if (!state->admission_blocked)
        admission_try(dispatcher);
    step_simds(dispatcher, cycle);
    if (cycle == limit || !state->unretired || state->faulted ||
        state->unretired_work >= FIRST_LOOK_AHEAD)
        check_for_end(dispatcher);
}

static void advance(Machine *machine, int64_t cycle, const EventSink *sink) {
    Dispatcher *dispatcher = (Dispatcher *)machine;
    const MachineClock *clock = machine_clock(machine);
    const int64_t limit = min_i64(cycle, (int64_t)dispatcher->design->max_cycles);
    dispatcher->sink = sink;
    while (clock->cycle < limit && !clock->finished)
        step(dispatcher, limit);
    count_wave_clocks(state_of(dispatcher), clock->cycle);
    values_compute_all(dispatcher);
    for (int index = 0; index < dispatcher->design->simds; index++)
        count_clocks(&state_of(dispatcher)->simds[index], clock->cycle);
    dispatcher->sink = NULL;
}

static Machine *create_clone(const Machine *machine) {
    return dispatcher_create(dispatcher_of(machine)->design);
}

static Tally tally(const Machine *machine) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    Tally totals = {.capacity = now_of(dispatcher) * dispatcher->design->simds};
    for (int simd = 0; simd < dispatcher->design->simds; simd++)
        for (int cause = 0; cause < CLOCK_CAUSES; cause++)
            totals.causes[cause] += state_of(dispatcher)->simds[simd].clocks[cause];
    totals.work = totals.causes[CLOCK_BUSY];
    return totals;
}

static const Error *fault(const Machine *machine) {
    const DispatchState *state = machine->state;
    return state->faulted ? &state->fault : NULL;
}

static int64_t dormant_until(const Machine *machine) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    const DispatchState *state = state_of(dispatcher);
    for (const Simd *simd = state->simds; simd < state->simds + dispatcher->design->simds; simd++)
        if (simd->in_state[WAVE_ASLEEP] < simd->resident)
            return 0;
    return state->admission_blocked ? next_change(dispatcher) : 0;
}

static bool peek_request(const Machine *machine, Request *request) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    const WaveQueue *queue = &state_of(dispatcher)->for_array;
    const int rows = dispatcher->design->matmul_rows;
    *request = (Request){queue->first, (int)dispatcher->waves[queue->first].id * rows, rows};
    return queue->joined > queue->left;
}

static void request_taken(Machine *machine) {
    wave_leave((Dispatcher *)machine, &state_of(dispatcher_of(machine))->for_array);
}

static void complete_request(Machine *machine, int tag) {
    Dispatcher *dispatcher = (Dispatcher *)machine;
    wave_wake_at(dispatcher, &dispatcher->waves[tag], now_of(dispatcher) + 1);
}

static const RequesterOps requester = {peek_request, request_taken, complete_request};

const MachineOps dispatcher_ops = {
    .span_group = "SIMD",
    .name = "dispatch",
    .examples = "wave[3].state",
    .trace_columns = "simd,arbiter,wave,event,detail",
    .counters = dispatcher_counters,
    .probes = dispatcher_probes,
    .advance = advance,
    .clone = create_clone,
    .tally = tally,
    .fault = fault,
    .edit = dispatcher_edit,
    .digest = dispatcher_digest,
    .dormant_until = dormant_until,
    .requester = &requester,
};

Machine *dispatcher_create(const DispatchDesign *design) {
    const int slots = workload_slots(design);
    const size_t simds = (size_t)design->simds, seats = simds * (size_t)slots;
    const size_t size =
        sizeof(DispatchState) + simds * sizeof(Simd) + seats * (sizeof(Wave) + sizeof(Timer));
    const size_t timing = whole_lines(size + (design->caches ? memory_size(&design->memory) : 0));
    const size_t values = values_lay_out(&(Dispatcher){.design = design, .slots = slots}, NULL);
    Dispatcher *dispatcher = machine_create(&dispatcher_ops, sizeof *dispatcher, timing + values,
                                            workload_tile_words(design) + design->change_words);
    DispatchState *state = state_of(dispatcher);
    dispatcher->design = design;
    dispatcher->slots = slots;
    values_lay_out(dispatcher, (char *)state + timing);
    value_names_list(dispatcher);
    dispatcher->machine.cost =
        design->simds * (200 + 2 * slots + (dispatcher->seat_bytes ? 1000 : 0)) +
        (design->caches ? 2000 : 0);
    dispatcher->waves = (Wave *)(state->simds + simds);
    dispatcher->timers = (Timer *)(dispatcher->waves + seats);
    if (design->caches) {
        dispatcher->memory = (Memory *)(dispatcher->timers + seats);
        memory_init(dispatcher->memory, &design->memory);
    }
    state->unretired = dispatcher->all_waves = workload_all_waves(design);
    for (int type = 0; type < THREAD_TYPES; type++)
        dispatcher->queued[type] = workload_waves(design, (ThreadType)type);

    const Arbiter idle = {.slot = NO_SLOT, .grant = {.winner = NO_WAVE, .rival = NO_WAVE}};
    for (size_t i = 0; i < simds; i++)
        state->simds[i] = (Simd){.arbiters = {idle, idle},
                                 .in_state[WAVE_ABSENT] = slots,
                                 .last_slot = NO_SLOT,
                                 .cause = CLOCK_EMPTY};
    return &dispatcher->machine;
}
