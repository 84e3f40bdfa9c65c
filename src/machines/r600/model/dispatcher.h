/* The R600's wavefront dispatcher, clock by clock.
 *
 *     vertex ───┐              ┌─ SIMD ────────────────────────┐
 *     geometry ─┼─ admission ─►│ waves ─► arbiter A ─┐         │
 *     pixel ────┘ by registers │   ▲  └─► arbiter B ─┴─► ALUs  │
 *                              └───│───────────│───────────────┘
 *                                  └─ wake ─ sampler ◄─ sleep
 *
 * Within a clock: memory moves, timers fall due, at most one wave is admitted, and then, every
 * fourth clock, one arbiter of each SIMD takes its turn.
 *
 * Known inaccuracies: AMD never published this timing in full, so the model is exact to its rules
 * and not to silicon. Only ALU clauses use the instruction cache, exports never queue and take
 * no bandwidth, and registers do not fragment.
 */
#ifndef SYSTOLE_R600_MODEL_DISPATCHER_H
#define SYSTOLE_R600_MODEL_DISPATCHER_H

#include "machines/r600/model/memory.h"
#include "sim/system.h"

enum {
    ARBITERS = 2,
    NO_SLOT = -1,
    NO_WAVE = -1,
    SLOT_WORDS = DISPATCH_MAX_SLOTS / 64,
    RECENT_TURNS = 4
};

typedef enum {
    WAVE_ABSENT,
    WAVE_READY,
    WAVE_RUNNING,
    WAVE_SWITCHING,
    WAVE_ASLEEP,
    WAVE_EXPORTING,
    WAVE_STATES
} WaveState;

/* What a sleeper waits for. The first three are also the ports to the caches. */
typedef enum {
    WAIT_FETCH,
    WAIT_INSTRUCTION,
    WAIT_CONSTANT,
    WAIT_ARRAY,
    WAIT_BARRIER,
    WAIT_KINDS
} Wait;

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
extern const char *const dispatcher_wait_names[WAIT_KINDS];

typedef struct {
    WaveState state;
    ThreadType type;
    int simd, slot, seat; /* a seat counts the slots of all SIMDs */
    int arbiter;          /* the last to run it */
    int issued;           /* bundles of this clause */
    int slots;            /* of the last of them, a bit each */
    int group;            /* compute: its place among the chip's */
    Clause clause;        /* the one it is in, or is switching to */
    int64_t id;           /* in order of admission, across the chip */
    int64_t admitted;     /* cycles, like the next four */
    int64_t since;
    int64_t until;   /* when switching, asleep or exporting ends; 0 while that is not known */
    int64_t sampled; /* without caches, when the sampler takes up its fetches */
    int64_t woke;
    int64_t bundles;
    Wait wait;
    bool demoted;                 /* by a miss since its last grant: see policy_demoted */
    bool has_code, has_constants; /* of this clause, fetched for it after a miss */
    int64_t demoted_until;
    int fetches_out;
    int next_in_queue; /* a seat */
    int64_t ticket;    /* its number in the queue that it joined last */
    Lanes lanes;
    ProgramCursor cursor;
} Wave;

/* A work-group on a SIMD. It is gone when its last wave has retired. */
typedef struct {
    int waves, waiting; /* the latter at a barrier */
} Group;

/* Why one ready wave lost to another. */
typedef enum {
    VERDICT_NONE,
    VERDICT_PRIORITY,
    VERDICT_DEMOTED,
    VERDICT_POLICY,
    VERDICT_MISSED
} Verdict;

typedef struct {
    int64_t cycle;
    int64_t winner, rival; /* the rival came second; NO_WAVE if there was none */
    int slot, candidates;
    int64_t waited;  /* how long the winner had been ready */
    Verdict verdict; /* on the rival */
    int priority;    /* the winner's */
    int last_slot;   /* these two as they stood before the grant, for the policies */
    int64_t last_winner;
    int64_t missed; /* a wave that was chosen first but missed in a cache, or NO_WAVE */
    uint64_t ballot[SLOT_WORDS]; /* the slots that were ready */
} Grant;

typedef struct {
    int64_t cycle, wave;
    uint64_t mask;
} Issue;

typedef struct {
    int slot;       /* NO_SLOT while idle */
    int uncomputed; /* of the bundles that it last issued; 0 except during an advance */
    int64_t issued_at;
    Grant grant; /* the latest; cycle 0 before the first */
} Arbiter;

typedef struct {
    Arbiter arbiters[ARBITERS];
    int in_state[WAVE_STATES];
    int resident, registers, groups;
    int registers_of[THREAD_TYPES];
    Issue recent[RECENT_TURNS]; /* by turn, round and round */
    int last_slot;              /* granted */
    ClockCause cause, turn_cause;
    int64_t turn_ends; /* `turn_cause` holds until then */
    int64_t clocks[CLOCK_CAUSES];
    int64_t counted_to; /* the last cycle in `clocks`; behind only during an advance */
    int64_t retired_at, retired_wave;
    uint64_t ready[SLOT_WORDS]; /* the scoreboard: a bit for each slot */
} Simd;

typedef struct {
    int64_t admitted[THREAD_TYPES], retired[THREAD_TYPES];
    int64_t waves, bundles, lanes, slots, grants, fetches, sleeps, divergent_waves, peak_resident;
    int64_t wave_clocks; /* resident waves, summed over the cycles */
    int64_t wakes, demotions, matmuls;
} DispatchCounts;

typedef struct Dispatcher Dispatcher;

/* The design must outlive the machine. */
Machine *dispatcher_create(const DispatchDesign *design);

extern const MachineOps dispatcher_ops;

static inline const Dispatcher *dispatcher_of(const Machine *machine) {
    return (const Dispatcher *)machine;
}

static inline const Dispatcher *dispatcher_in(const System *system) {
    return dispatcher_of(system_find(system, &dispatcher_ops));
}

const DispatchDesign *dispatcher_design(const Dispatcher *dispatcher);
const DispatchCounts *dispatcher_counts(const Dispatcher *dispatcher);
int64_t dispatcher_cycle(const Dispatcher *dispatcher);
int dispatcher_slots(const Dispatcher *dispatcher); /* on each SIMD */
const Simd *dispatcher_simd(const Dispatcher *dispatcher, int simd);
const Wave *dispatcher_wave(const Dispatcher *dispatcher, int simd, int slot);
/* "running on A", "asleep: fetch". */
Word dispatcher_describe_state(const Wave *wave);
/* False unless that wave is resident now. */
bool dispatcher_find(const Dispatcher *dispatcher, int64_t id, int *simd, int *slot);
/* The scoreboard's count of a sleeper's fetches that have not come back. */
int dispatcher_outstanding(const Dispatcher *dispatcher, const Wave *wave);

const Group *dispatcher_group(const Dispatcher *dispatcher, const Wave *wave);

/* For reading only. */
Runner dispatcher_runner(const Dispatcher *dispatcher, const Wave *wave);
/* The statement that it is at: in machine code, the bundle that it issued last, while it runs. */
int dispatcher_line(const Dispatcher *dispatcher, const Wave *wave);
/* These are for machine code. `place` is 4 × the register's number + its channel. */
uint32_t dispatcher_register(const Dispatcher *dispatcher, const Wave *wave, int place, int lane);
int64_t dispatcher_executed(const Dispatcher *dispatcher, ThreadType type, int line);
Value dispatcher_item(const Dispatcher *dispatcher, const Buffer *buffer, size_t index);
bool dispatcher_item_changed(const Dispatcher *dispatcher, const Buffer *buffer, size_t index);

/* NULL without caches. */
const Memory *dispatcher_memory(const Dispatcher *dispatcher);
/* Of the pixel wave that shades tile number `tile`, counted by rows. */
bool dispatcher_tile_diverged(const Dispatcher *dispatcher, int64_t tile);
/* The bundle that a SIMD's ALUs were taking in during a cycle of the last eight, or NULL. */
const Issue *dispatcher_issue_in(const Simd *simd, int64_t cycle);

/* Where a sleeper's request has got to. */
typedef enum {
    WHERE_QUEUED,     /* for a port or the array; `count` waves are ahead */
    WHERE_LOOKING_UP, /* the port is working through its lines */
    WHERE_CONTROLLER, /* `count` of its lines wait in the memory controller's queue */
    WHERE_RETURNING,  /* `count` of its lines are on their way back */
    WHERE_IN_ORDER,   /* its lines are here, behind `count` that were asked for earlier */
    WHERE_FILTER,     /* it wakes in `count` clocks */
    WHERE_IN_FLIGHT,  /* likewise, without caches */
    WHERE_ARRAY,      /* the array has taken its rows */
    WHERE_BARRIER,    /* `count` waves of its group have yet to come */
} WhereKind;

typedef struct {
    WhereKind kind;
    int64_t count;
    int64_t clocks; /* until the last of the returning lines is here */
} Whereabouts;

Whereabouts dispatcher_whereabouts(const Dispatcher *dispatcher, const Wave *wave);
/* Of a wave asleep on a fetch, with caches: the lanes whose data is not all in the cache yet. */
uint64_t dispatcher_awaited_lanes(const Dispatcher *dispatcher, const Wave *wave);

/* Whose turn a cycle (from 1) falls in, and which of the turn's clocks it is. */
static inline int dispatcher_turn(int64_t cycle) {
    return (int)((uint64_t)(cycle + PIPELINE_CLOCKS - 1) / TURN_CLOCKS % ARBITERS);
}

static inline int dispatcher_quarter(int64_t cycle) {
    return (int)((uint64_t)(cycle + TURN_CLOCKS - 1) % TURN_CLOCKS);
}

#endif
