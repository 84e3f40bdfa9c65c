/* The R600's wavefront dispatcher, clock by clock.
 *
 *     vertex ───┐              ┌─ SIMD ────────────────────────┐
 *     geometry ─┼─ admission ─►│ waves ─► arbiter A ─┐         │
 *     pixel ────┘ by registers │   ▲  └─► arbiter B ─┴─► ALUs  │
 *                              └───│───────────│───────────────┘
 *                                  └─ wake ─ sampler ◄─ sleep
 *
 * Within a clock: timers fall due, at most one wave is admitted, and then, every fourth clock,
 * one arbiter of each SIMD takes its turn.
 *
 * Known inaccuracies: AMD never published this timing in full, so the model is exact to its rules
 * and not to silicon. A fetch has one fixed latency, code and constants are always at hand,
 * exports never queue, and registers do not fragment.
 */
#ifndef SYSTOLE_DISPATCH_DISPATCHER_H
#define SYSTOLE_DISPATCH_DISPATCHER_H

#include "dispatch/design.h"
#include "machine/machine.h"

enum { ARBITERS = 2, NO_SLOT = -1, NO_WAVE = -1 };

typedef enum {
    WAVE_ABSENT,
    WAVE_READY,
    WAVE_RUNNING,
    WAVE_SWITCHING,
    WAVE_ASLEEP,
    WAVE_EXPORTING,
    WAVE_STATES
} WaveState;

/* What a SIMD did with a clock. */
typedef enum {
    CLOCK_BUSY,
    CLOCK_ASLEEP,
    CLOCK_SWITCHING,
    CLOCK_TURN,
    CLOCK_HANDOVER,
    CLOCK_EXPORT,
    CLOCK_EMPTY,
    CLOCK_CAUSES
} ClockCause;

extern const char *const dispatcher_state_names[WAVE_STATES];
extern const char *const dispatcher_cause_names[CLOCK_CAUSES];

typedef struct {
    WaveState state;
    ThreadType type;
    int arbiter;      /* the last to run it */
    int issued;       /* bundles of this clause */
    int64_t id;       /* in order of admission, across the chip */
    int64_t admitted; /* cycles, like the next four */
    int64_t since;
    int64_t until;   /* when switching, asleep or exporting ends */
    int64_t sampled; /* when the sampler takes up its fetches */
    int64_t woke;
    int64_t bundles;
    Clause clause; /* the one it is in, or is switching to */
    Lanes lanes;
    ProgramCursor cursor;
} Wave;

typedef struct {
    int64_t cycle;
    int64_t winner, rival; /* the rival came second; NO_WAVE if there was none */
    int candidates;
    bool kept; /* greedy: the winner is the wave that this arbiter ran last */
} Grant;

typedef struct {
    int slot; /* NO_SLOT while idle */
    int64_t issued_at;
    Grant grant; /* the latest; cycle 0 before the first */
} Arbiter;

typedef struct {
    Arbiter arbiters[ARBITERS];
    int in_state[WAVE_STATES];
    int resident, registers;
    int last_slot; /* granted */
    ClockCause cause, turn_cause;
    int64_t turn_ends; /* `turn_cause` holds until then */
    int64_t clocks[CLOCK_CAUSES];
    int64_t retired_at, retired_wave;
    uint64_t ready[DISPATCH_MAX_SLOTS / 64]; /* the scoreboard: a bit for each slot */
} Simd;

typedef struct {
    int64_t admitted[THREAD_TYPES], retired[THREAD_TYPES];
    int64_t waves, bundles, lanes, slots, grants, fetches, sleeps, divergent_waves, peak_resident;
    int64_t refetches; /* stays 0: with one fixed latency there is no cache to lose a line */
} DispatchCounts;

typedef struct Dispatcher Dispatcher;

/* The design must outlive the machine. */
Machine *dispatcher_create(const DispatchDesign *design);

static inline const Dispatcher *dispatcher_of(const Machine *machine) {
    return (const Dispatcher *)machine;
}

const DispatchDesign *dispatcher_design(const Dispatcher *dispatcher);
const DispatchCounts *dispatcher_counts(const Dispatcher *dispatcher);
int64_t dispatcher_cycle(const Dispatcher *dispatcher);
int dispatcher_slots(const Dispatcher *dispatcher); /* on each SIMD */
const Simd *dispatcher_simd(const Dispatcher *dispatcher, int simd);
const Wave *dispatcher_wave(const Dispatcher *dispatcher, int simd, int slot);
/* False unless that wave is resident now. */
bool dispatcher_find(const Dispatcher *dispatcher, int64_t id, int *simd, int *slot);
/* The scoreboard's count of a sleeper's fetches that have not come back. */
int dispatcher_outstanding(const Dispatcher *dispatcher, const Wave *wave);

/* Whose turn a cycle (from 1) falls in, and which of the turn's clocks it is. */
static inline int dispatcher_turn(int64_t cycle) {
    return (int)((cycle + PIPELINE_CLOCKS - 1) / TURN_CLOCKS % ARBITERS);
}

static inline int dispatcher_quarter(int64_t cycle) {
    return (int)((cycle + TURN_CLOCKS - 1) % TURN_CLOCKS);
}

#endif
