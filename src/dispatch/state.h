/* The inside of a Dispatcher, shared by the files of this folder and no others. */
#ifndef SYSTOLE_DISPATCH_STATE_H
#define SYSTOLE_DISPATCH_STATE_H

#include "base/maths.h"
#include "dispatch/dispatcher.h"

typedef struct {
    int64_t due;
    int simd, slot;
} Timer;

/* After the SIMDs come their waves, and then a heap with at most one timer for each wave. */
typedef struct {
    MachineClock clock;
    DispatchCounts counts;
    int64_t sampler_free;
    int timer_count;
    int next_queue;
    bool admission_blocked; /* until a wave retires */
    bool faulted;
    Error fault;
    Simd simds[];
} DispatchState;

struct Dispatcher {
    Machine machine;
    const DispatchDesign *design;
    int slots;
    int64_t queued[THREAD_TYPES], all_waves; /* at cycle 0 */
    Wave *waves;
    Timer *timers;
    const EventSink *sink; /* during an advance */
};

/* Where a wave lives. */
typedef struct {
    int simd, slot;
} Seat;

static inline DispatchState *state_of(const Dispatcher *dispatcher) {
    return dispatcher->machine.state;
}

static inline int64_t now_of(const Dispatcher *dispatcher) {
    return state_of(dispatcher)->clock.cycle;
}

static inline Wave *wave_at(const Dispatcher *dispatcher, Seat seat) {
    return &dispatcher->waves[seat.simd * dispatcher->slots + seat.slot];
}

/* wave.c: a wave's life. */
void wave_admit_one(Dispatcher *dispatcher);
void wave_set_state(Dispatcher *dispatcher, Seat seat, WaveState state);
void wave_end_clause(Dispatcher *dispatcher, Seat seat);
void wave_timer_due(Dispatcher *dispatcher, Seat seat);
int wave_sampler_clocks(const DispatchDesign *design); /* that one fetch occupies it */
/* An event without a name is left out of the trace. */
void wave_report(const Dispatcher *dispatcher, Seat seat, const char *event, Value detail);

/* arbiter.c */
void arbiter_take_turn(Dispatcher *dispatcher, int simd, int which);

/* timers.c */
void timers_add(Dispatcher *dispatcher, Timer timer);
Timer timers_take(Dispatcher *dispatcher);

/* counters.c */
extern const Counter dispatcher_counters[];
extern const Probe dispatcher_probes[];

#endif
