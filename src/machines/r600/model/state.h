/* The inside of a Dispatcher, shared by the files of this folder and no others. */
#ifndef SYSTOLE_R600_MODEL_STATE_H
#define SYSTOLE_R600_MODEL_STATE_H

#include "base/maths.h"
#include "machines/r600/model/dispatcher.h"

_Static_assert(DISPATCH_MAX_SIMDS <= 64, "a set of SIMDs is one word");

enum { MOST_OWN_PROBES = MOST_BUFFERS + 2 * THREAD_TYPES + 12 };

/* TIMER_PLACES × the cycle in which a wave comes due, plus its seat. It may wrap, so only a
 * difference has meaning: no wave sleeps for 2^47 cycles. */
typedef uint64_t Timer;
enum { TIMER_PLACES = DISPATCH_MAX_SIMDS * DISPATCH_MAX_SLOTS };

/* After the SIMDs come their waves, a heap with at most one timer for each wave, the Memory if
 * there are caches, the work-groups, and then the values of any machine code. */
typedef struct {
    MachineClock clock;
    DispatchCounts counts;
    /* A bit for each SIMD, so that a clock costs nothing on those where nothing happens. */
    uint64_t working; /* it has a wave that is ready or running */
    uint64_t stirred; /* a wave of it has changed state in this cycle */
    /* These two follow from the counts, but every step needs them. */
    int64_t resident, unretired; /* waves; the latter with those that are still queued */
    int64_t wave_clocks_to;      /* the last cycle in that count; behind only during an advance */
    int64_t sampler_free;
    int timer_count;
    int next_queue;
    bool admission_blocked;  /* until a wave retires */
    int64_t unretired_work;  /* bundles, fetches and exports since a wave last retired */
    int64_t looked_ahead_at; /* that count, at the last look for an endless loop */
    bool faulted;
    Error fault;
    WaveQueue for_array;
    struct {
        int left, simd, group;
    } entering; /* the rest of a work-group, which has its room already */

    Simd simds[];
} DispatchState;

struct Dispatcher {
    Machine machine;
    const DispatchDesign *design;
    int slots;
    int64_t queued[THREAD_TYPES], all_waves; /* at cycle 0 */
    Wave *waves;
    Timer *timers;
    Memory *memory; /* NULL without caches */
    Group *groups;  /* `groups_on_simd` for each SIMD */
    int groups_on_simd;
    char *seats; /* a Flow and then its storage, for each seat */
    size_t seat_bytes, local_bytes;
    char *locals; /* for each group */
    int64_t *executed[THREAD_TYPES];
    const EventSink *sink; /* during an advance */
    Probe own_probes[MOST_OWN_PROBES + 1];
    Word own_patterns[MOST_OWN_PROBES];
};

/* Where a wave lives. */
typedef struct {
    int simd, slot;
} WavePlace;

static inline DispatchState *state_of(const Dispatcher *dispatcher) {
    return dispatcher->machine.state;
}

static inline int64_t now_of(const Dispatcher *dispatcher) {
    return state_of(dispatcher)->clock.cycle;
}

static inline Wave *wave_at(const Dispatcher *dispatcher, WavePlace place) {
    return &dispatcher->waves[place.simd * dispatcher->slots + place.slot];
}

static inline int seat_count(const Dispatcher *dispatcher) {
    return dispatcher->design->simds * dispatcher->slots;
}

static inline const Program *program_of(const Dispatcher *dispatcher, const Wave *wave) {
    return &dispatcher->design->work[wave->type].program;
}

static inline Group *group_of(const Dispatcher *dispatcher, const Wave *wave) {
    return &dispatcher->groups[wave->group];
}

static inline Execution values_of(const Dispatcher *dispatcher, const Wave *wave) {
    const Program *program = program_of(dispatcher, wave);
    char *own = dispatcher->seats + (size_t)wave->seat * dispatcher->seat_bytes;
    return (Execution){
        program->code,
        program->launch,
        wave->id,
        (Flow *)own,
        (uint32_t *)(own + whole_lines(sizeof(Flow))),
        (uint32_t *)(dispatcher->locals + (size_t)wave->group * dispatcher->local_bytes),
        (Pages *)&dispatcher->machine.bulk,
        dispatcher->executed[wave->type]};
}

static inline Runner runner_of(const Dispatcher *dispatcher, const Wave *wave) {
    const Program *program = program_of(dispatcher, wave);
    return (Runner){program, &wave->lanes, (ProgramCursor *)&wave->cursor,
                    dispatcher->design->fetch_clause,
                    program->code ? values_of(dispatcher, wave) : (Execution){0}};
}

static inline int64_t timers_first_due(const Dispatcher *dispatcher) {
    const int64_t now = now_of(dispatcher);
    if (state_of(dispatcher)->timer_count == 0)
        return NEVER;
    return now + (int64_t)((dispatcher->timers[0] - (Timer)now * TIMER_PLACES) / TIMER_PLACES);
}

/* That one fetch occupies the sampler. */
static inline int fetch_clocks(const DispatchDesign *design) {
    return ceil_div(design->wave_size, design->samples_per_clock);
}

/* timers.c */
void timers_add(Dispatcher *dispatcher, int64_t due, const Wave *wave);
Wave *timers_take(Dispatcher *dispatcher);

/* wave_state.c: the changes that the rest make to a wave. */
void wave_join(Dispatcher *dispatcher, WaveQueue *queue, Wave *wave);
int wave_leave(Dispatcher *dispatcher, WaveQueue *queue); /* the first; returns its seat */
void wave_send_report(const Dispatcher *dispatcher, const Wave *wave, unsigned classes,
                      const char *event, Value detail);
void wave_send_span(const Dispatcher *dispatcher,
                    const Wave *wave); /* of the state that it is leaving */

/* Inline, so that an event which no one wants is never put together. */
static inline void wave_report(const Dispatcher *dispatcher, const Wave *wave, unsigned classes,
                               const char *event, Value detail) {
    if (event_wanted(dispatcher->sink, classes))
        wave_send_report(dispatcher, wave, classes, event, detail);
}

/* Inline, since `to` is always a constant, which settles most of this. */
__attribute__((always_inline)) static inline void wave_set_state(Dispatcher *dispatcher, Wave *wave,
                                                                 WaveState to) {
    if (event_wanted(dispatcher->sink, EVENT_SPAN))
        wave_send_span(dispatcher, wave);
    DispatchState *state = state_of(dispatcher);
    Simd *simd = &state->simds[wave->simd];
    const WaveState from = wave->state;
    const uint64_t bit = (uint64_t)1 << wave->simd;
    simd->in_state[from]--;
    simd->in_state[to]++;
    if ((from == WAVE_READY) != (to == WAVE_READY))
        simd->ready[(unsigned)wave->slot / 64] ^= (uint64_t)1 << (unsigned)wave->slot % 64;
    const bool working = to == WAVE_READY || to == WAVE_RUNNING ||
                         simd->in_state[WAVE_READY] + simd->in_state[WAVE_RUNNING] > 0;
    state->working = (state->working & ~bit) | (working ? bit : 0);
    state->stirred |= bit;
    wave->state = to;
    wave->since = state->clock.cycle;
    wave->until = 0;
}

static inline void wave_wake_at(Dispatcher *dispatcher, Wave *wave, int64_t cycle) {
    wave->until = cycle;
    timers_add(dispatcher, cycle, wave);
}

/* Before the count of resident waves changes, and when the machine stops. */
static inline void count_wave_clocks(DispatchState *state, int64_t cycle) {
    state->counts.wave_clocks += (cycle - state->wave_clocks_to) * state->resident;
    state->wave_clocks_to = cycle;
}

/* wave_clauses.c: from clause to clause. */
void wave_begin(Dispatcher *dispatcher, Wave *wave);
void wave_sleep(Dispatcher *dispatcher, Wave *wave, Wait wait);
void wave_end_clause(Dispatcher *dispatcher, Wave *wave);
void wave_timer_due(Dispatcher *dispatcher, Wave *wave);

/* run_limits.c: stops the run, naming the place of `wave`, which may be NULL. */
void dispatcher_give_up(Dispatcher *dispatcher, const Wave *wave, const char *what,
                        const char *cure);

/* endless_loops.c: runs that cannot end. */
enum { FIRST_LOOK_AHEAD = 1 << 19, ALL_TYPES = (1 << THREAD_TYPES) - 1 };
void endless_look_ahead(Dispatcher *dispatcher);
void endless_at_limit(Dispatcher *dispatcher, const Wave *wave); /* of `max_bundles` */
/* The oldest wave that is not waiting for others, which is the likeliest to be in the loop; or
 * NULL. `types` has a bit for each ThreadType. */
const Wave *endless_suspect(const Dispatcher *dispatcher, unsigned types);

/* work_groups.c: work-groups and their barriers. */
int groups_open(Dispatcher *dispatcher, int simd, int waves);
/* Whether the wave has to wait. The last to come wakes the rest. */
bool groups_arrive(Dispatcher *dispatcher, Wave *wave);
void groups_leave(Dispatcher *dispatcher, Wave *wave);

/* code_values.c: the registers and memory of machine code. */
size_t values_lay_out(Dispatcher *dispatcher,
                      char *start); /* returns the bytes; NULL only counts */
void values_start_wave(Dispatcher *dispatcher, const Wave *wave);
/* The arbiter's `uncomputed` bundles. Returns the lanes in which the last took effect. */
uint64_t values_compute_issued(Dispatcher *dispatcher, const Wave *wave, Arbiter *arbiter);
void values_compute_all(Dispatcher *dispatcher); /* before other waves' registers are read */
uint64_t values_digest(const Dispatcher *dispatcher);

/* code_value_names.c */
void value_names_list(Dispatcher *dispatcher);
bool value_names_poke(Dispatcher *dispatcher, const Edit *edit, Error *error);

/* admission.c */
void admission_try(Dispatcher *dispatcher);

/* cache_ports.c: the ways from a wave to the caches. */
void ports_step(Dispatcher *dispatcher);
void ports_request(Dispatcher *dispatcher, Wave *wave, Wait wait);
/* Whether the clause's code and constants are at hand; if not, which is missing. */
bool ports_clause_at_hand(Dispatcher *dispatcher, const Wave *wave, Wait *missing);

/* address.c: the cache lines that a clause touches. */
typedef struct {
    uint64_t first;
    int count;
} LineRun;

LineRun address_of_clause(const Wave *wave, Wait wait);
/* What each lane that is on reads in one of the clause's fetches. False after a fault. */
bool address_of_lanes(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                      uint64_t lines[CODE_LANES], Error *error);
/* Those of all lanes, each once. `lines` holds those of the fetch before, and `count` how many.
 * Returns how many there are now, or −1 after a fault. */
int address_of_fetch(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                     uint64_t lines[PORT_LINES], int count, Error *error);

/* arbiter.c */
void arbiter_take_turn(Dispatcher *dispatcher, int index, int which);

/* pokes.c */
bool dispatcher_edit(Machine *machine, const Edit *edit, Error *error);

/* digest.c */
uint64_t dispatcher_digest(const Machine *machine, bool thorough);

/* counters.c */
extern const Counter dispatcher_counters[];
extern const Probe dispatcher_probes[];

#endif
