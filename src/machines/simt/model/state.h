/* The state of a SIMT machine: its SMs, their schedulers, and the blocks and warps that they hold.
 * Variables and arrays are bulk data; see storage.h. */
#ifndef SYSTOLE_MACHINES_SIMT_MODEL_STATE_H
#define SYSTOLE_MACHINES_SIMT_MODEL_STATE_H

#include "machines/simt/model/design.h"
#include "sim/machine.h"

#define SIMT_NEVER INT64_MAX

/* What a scheduler does with a cycle. All but the first two are reasons for doing nothing. */
typedef enum {
    SIMT_CAUSE_ARITHMETIC,
    SIMT_CAUSE_MEMORY, /* it issued a load or a store, and its lanes are idle */
    SIMT_CAUSE_LOAD,
    SIMT_CAUSE_RESULT, /* of arithmetic, or of a test */
    SIMT_CAUSE_SECTORS,
    SIMT_CAUSE_BANKS,
    SIMT_CAUSE_SYNC,
    SIMT_CAUSE_EMPTY,
    SIMT_CAUSES
} SimtCause;

/* What holds a warp up. */
typedef struct {
    int64_t ready_at;    /* when all that its next instruction needs has arrived; or SIMT_NEVER */
    uint8_t unit, cause; /* that it needs; and what it waits for until then */
} SimtCandidate;

/* The same of several warps side by side, so that a scheduler can weigh them at once. */
enum { SIMT_BIDS = 8 };
typedef struct {
    int32_t ready_at[SIMT_BIDS];
    uint32_t unit_bits[SIMT_BIDS]; /* 0 if it has nothing to issue */
    uint32_t keys[SIMT_BIDS]; /* its number, above its place among the scheduler's candidates */
} SimtBids;

typedef struct {
    int pc, rejoin;
    uint64_t mask;
    int calls; /* that it is inside */
} SimtPath;

typedef enum { SIMT_UNUSED, SIMT_LIVE, SIMT_AT_SYNC, SIMT_DONE } SimtPhase;

/* A slot keeps its last warp until the next comes. After each lie its arrivals and turns. */
typedef struct {
    SimtPath path;
    SimtPhase phase;
    int number, sm, slot;
    int scheduler, place; /* that its slot belongs to; and its place among that one's */
    int block, seat, first_thread;
    int home, block_home; /* of its bulk data */
    int paths;            /* that wait their turn */
    int awaited;          /* the variable that arrives last; SIMT_NONE for its test */
    bool diverged;
    int issued_pc;
    SimtUnit issued_unit;
    int64_t accessed_at;     /* the cycle of its last load or store */
    int64_t admitted, since; /* the first cycle of its wait for this instruction */
    int64_t released;        /* from its last `sync` */
    int64_t issued_at, held_until, decided_at;
    uint64_t all_lanes;
    uint64_t exited;
    ptrdiff_t paths_at; /* in bytes from this; they are seldom used, so they lie apart */
} SimtWarp;

typedef struct {
    bool resident;
    int number, live, arrived;
    uint32_t syncs;   /* that it has passed */
    int votes, tally; /* for __syncthreads_count: those so far, and those at the last `sync` */
} SimtBlock;

typedef struct {
    int64_t free_at, taken_at;
    int scheduler, warp; /* that took it */
} SimtHold;

/* A memory instruction, as it was issued. */
typedef struct {
    int64_t cycle; /* 0 if there has been none */
    int warp, pc;
    SimtUnit unit;
    int pieces; /* its sectors; or, in shared memory, its cycles */
    int array;  /* SIMT_NONE for local memory. The rest is of the lanes that use this one */
    int bytes;  /* that a lane asks for, which is the unit of its index */
    uint64_t mask;
    uint32_t indices[SIMT_MOST_LANES];
} SimtAccess;

enum { SIMT_PORTS = 2 }; /* with dual issue: arithmetic, and then memory */

typedef struct {
    int64_t cycle; /* 0 if there has been none */
    int slot, warp, rivals;
} SimtChoice;

typedef struct {
    int64_t due; /* nothing can change for it before this cycle */
    SimtCause cause;
    int64_t since; /* the first cycle of that cause, from which nothing is in `cycles` yet */
    int64_t cycles[SIMT_CAUSES];
    SimtHold lanes;
    uint64_t lanes_on;
    SimtChoice choices[SIMT_PORTS];
    SimtAccess access; /* the latest */
} SimtScheduler;

typedef struct {
    int64_t due;
    bool blocks_due; /* one of them has finished, or stands at `sync` */
    int blocks;
    SimtHold memory[SIMT_UNITS]; /* but for SIMT_ALU */
} SimtSm;

/* Of one instruction of the program, over all warps. */
typedef enum {
    SIMT_ISSUES,
    SIMT_LANES_USED,
    SIMT_DIVERGENT, /* issues that lacked some of the warp's threads */
    SIMT_SECTORS,
    SIMT_CONFLICTS,
    SIMT_ENTRIES, /* issues by a warp that comes from another line */
    SIMT_GLOBAL_REQUESTS,
    SIMT_SHARED_REQUESTS,
    SIMT_SPARE_SECTORS, /* beyond the fewest that would hold what was asked for */
    SIMT_SPARE_CYCLES,  /* likewise, in the banks */
    SIMT_LINE_COUNTS
} SimtLineCount;

typedef struct {
    int64_t counts[SIMT_LINE_COUNTS];
    int64_t stride; /* of its first wasteful access, in elements; 0 if the lanes kept none */
} SimtLine;

typedef enum { SIMT_WARN_RACE, SIMT_WARN_SYNC, SIMT_WARN_UNSET, SIMT_WARNINGS } SimtWarning;

/* Where to look for what has gone wrong. */
typedef struct {
    int64_t cycle; /* 0 if nothing has */
    int thread;
} SimtMishap;

typedef struct {
    MachineClock clock;
    int64_t due, held_until;
    bool blocks_due, faulted;
    bool changed[SIMT_MOST_ARRAYS];
    int next_block, warps_admitted, warps_done, divergent_warps, peak_blocks;
    int64_t instructions;
    int64_t moved[SIMT_UNITS][2]; /* lanes that have loaded, and that have stored */
    size_t printed;               /* bytes, with those that there was no room for */
    SimtMishap mishap;            /* the fault, or else the first warning */
    int64_t warned[SIMT_WARNINGS];
    Error warnings[SIMT_WARNINGS]; /* the first of each kind */
    Error fault;
} SimtState;

/* Where things lie in the bulk data, in words. */
typedef struct {
    bool keeps_all;    /* else a new block takes the place of one that has finished */
    int stride;        /* of a variable: the warp's size, rounded up */
    size_t home_words; /* of a warp: its variables, and then its local memory */
    size_t home_step,
        pair_step; /* from one warp's plane to the next's; and to the plane after next */
    int most_calls;
    size_t variables, records, admissions, printed, shared_words;
    size_t arrays[SIMT_MOST_ARRAYS], stamps[SIMT_MOST_ARRAYS], second_readers[SIMT_MOST_ARRAYS];
    size_t words;
} SimtLayout;

typedef struct {
    int sm, warp, line, lanes;
} SimtIssue;

typedef struct {
    Machine machine;
    const SimtDesign *design;
    const SimtProgram *program;
    int sm_count, seats, block_warps; /* the SMs that get a block; and what each can hold */
    int slots, scheduler_slots, scheduler_bids;
    int warp_count, block_count;
    int most_paths;
    bool prefetches; /* its warps' variables are too many for a processor's cache */
    size_t warp_bytes;
    SimtLayout layout;
    /* These point into the state. */
    SimtState *state;
    SimtSm *sms;
    SimtScheduler *schedulers;
    SimtCandidate *candidates;
    SimtBids *bids;
    SimtBlock *blocks;
    SimtLine *lines;
    char *warps;
    SimtPath *paths;
    /* These last no longer than a cycle. */
    const EventSink *sink;
    SimtIssue issues[SIMT_MOST_SMS * SIMT_MOST_SCHEDULERS * SIMT_PORTS];
    int issue_count;
    SimtLanes temporaries[SIMT_MOST_TEMPORARIES];
    /* For the names that its program gives. They lie after this, in one allocation. */
    Probe *probes;
    Word *patterns;
} Simt;

enum {
    SIMT_EVENT_WRITE =
        EVENT_FIRST_OWN, /* of a variable or an element; its fields are SimtWriteFields */
    SIMT_EVENT_LINE = 2 * SIMT_EVENT_WRITE, /* a warp, which is its unit, begins a line */
};

typedef enum {
    SIMT_WRITE_PC,
    SIMT_WRITE_THREAD,
    SIMT_WRITE_NAME,  /* a variable; or an array, counted on from the last of those */
    SIMT_WRITE_INDEX, /* of an array */
    SIMT_WRITE_VALUE
} SimtWriteField;

/* In an arrival, above the cycle. */
#define SIMT_BY_LOAD (UINT32_C(1) << 31)

static inline const Simt *simt_of(const Machine *machine) {
    return (const Simt *)machine;
}

static inline int64_t simt_cycle(const Simt *simt) {
    return simt->state->clock.cycle;
}

static inline SimtWarp *simt_warp(const Simt *simt, int sm, int slot) {
    return (SimtWarp *)(simt->warps + (size_t)(sm * simt->slots + slot) * simt->warp_bytes);
}

static inline SimtScheduler *simt_scheduler(const Simt *simt, int sm, int scheduler) {
    return &simt->schedulers[sm * simt->design->schedulers + scheduler];
}

/* Those of one scheduler lie together. */
static inline SimtCandidate *simt_candidate(const Simt *simt, int sm, int slot) {
    const int schedulers = simt->design->schedulers;
    return &simt->candidates[(sm * schedulers + slot % schedulers) * simt->scheduler_slots +
                             slot / schedulers];
}

static inline SimtCandidate *simt_candidate_of(const Simt *simt, const SimtWarp *warp) {
    return &simt->candidates[(warp->sm * simt->design->schedulers + warp->scheduler) *
                                 simt->scheduler_slots +
                             warp->place];
}

static inline SimtBlock *simt_block(const Simt *simt, int sm, int seat) {
    return &simt->blocks[sm * simt->seats + seat];
}

static inline SimtHold *simt_hold(const Simt *simt, int sm, int scheduler, SimtUnit unit) {
    return unit == SIMT_ALU ? &simt_scheduler(simt, sm, scheduler)->lanes
                            : &simt->sms[sm].memory[unit];
}

/* A branch leaves two paths waiting: its other side, and what follows them both. */
static inline SimtPath *simt_paths(const SimtWarp *warp) {
    return (SimtPath *)((char *)warp + warp->paths_at);
}

/* The cycle in which each variable arrives, and whether SIMT_BY_LOAD. */
static inline uint32_t *simt_arrivals(const SimtWarp *warp) {
    return (uint32_t *)(warp + 1);
}

/* Those that each open `repeat` has left. */
static inline uint32_t *simt_turns(const Simt *simt, const SimtWarp *warp) {
    return simt_arrivals(warp) + simt->program->variable_count;
}

static inline const SimtInstruction *simt_next_of(const Simt *simt, const SimtWarp *warp) {
    return &simt->program->instructions[warp->path.pc];
}

static inline int simt_count_lanes(uint64_t mask) {
    return mask == UINT32_MAX ? 32 : __builtin_popcountll(mask); /* which may be a call */
}

/* Whether this is the first of its kind, and so is to be worded. */
static inline bool simt_warns_first(Simt *simt, SimtWarning warning, int thread) {
    if (!simt->state->mishap.cycle)
        simt->state->mishap = (SimtMishap){simt_cycle(simt), thread};
    return simt->state->warned[warning]++ == 0;
}

#endif
