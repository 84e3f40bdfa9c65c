/* Reading the dispatcher's state. */
#include "dispatch/state.h"

const DispatchDesign *dispatcher_design(const Dispatcher *dispatcher) {
    return dispatcher->design;
}

const DispatchCounts *dispatcher_counts(const Dispatcher *dispatcher) {
    return &state_of(dispatcher)->counts;
}

int64_t dispatcher_cycle(const Dispatcher *dispatcher) {
    return now_of(dispatcher);
}

int dispatcher_slots(const Dispatcher *dispatcher) {
    return dispatcher->slots;
}

const Simd *dispatcher_simd(const Dispatcher *dispatcher, int simd) {
    return &state_of(dispatcher)->simds[simd];
}

const Wave *dispatcher_wave(const Dispatcher *dispatcher, int simd, int slot) {
    return wave_at(dispatcher, (Seat){simd, slot});
}

bool dispatcher_find(const Dispatcher *dispatcher, int64_t id, int *simd, int *slot) {
    for (int seat = 0; seat < dispatcher->design->simds * dispatcher->slots; seat++) {
        if (dispatcher->waves[seat].state != WAVE_ABSENT && dispatcher->waves[seat].id == id) {
            *simd = seat / dispatcher->slots;
            *slot = seat % dispatcher->slots;
            return true;
        }
    }
    return false;
}

int dispatcher_outstanding(const Dispatcher *dispatcher, const Wave *wave) {
    if (wave->state != WAVE_ASLEEP)
        return 0;
    const int64_t to_come =
        ceil_div_i64(wave->until - now_of(dispatcher), wave_sampler_clocks(dispatcher->design));
    return (int)min_i64(wave->clause.count, to_come);
}
