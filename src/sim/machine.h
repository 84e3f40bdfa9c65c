/* What the timeline, the commands and the outputs know of a machine.
 *
 * A machine is a pure model: no I/O, clock or globals. All that changes as it runs lies in
 * `state`, plain memory without pointers, or in `bulk`. Copying those two is a checkpoint.
 */
#ifndef SYSTOLE_SIM_MACHINE_H
#define SYSTOLE_SIM_MACHINE_H

#include "sim/copy_on_write.h"
#include "sim/edit.h"

typedef struct Machine Machine;

enum { EVENT_MAX_FIELDS = 5, EVENT_ANY_UNIT = -1, TALLY_MAX_CAUSES = 8, SPAN_MOST_GROUPS = 256 };

typedef enum {
    EVENT_NOTABLE = 1,    /* worth stopping at for "next event" */
    EVENT_TRACED = 2,     /* a row of the trace */
    EVENT_SPAN = 4,       /* something has ended that lasted a while; its fields are SpanFields */
    EVENT_CHOICE = 8,     /* an arbiter's grant */
    EVENT_FIRST_OWN = 16, /* from here, a machine's own */
} EventClass;

/* A span lies on a track, in a group of tracks. A track's first span gives it its title. */
typedef enum { SPAN_GROUP, SPAN_TRACK, SPAN_NAME, SPAN_START, SPAN_TRACK_TITLE } SpanField;

typedef struct {
    int64_t cycle;
    unsigned classes;
    int unit;                       /* such as a SIMD; or EVENT_ANY_UNIT */
    Value fields[EVENT_MAX_FIELDS]; /* of a traced event, as in MachineOps.trace_columns */
} Event;

typedef struct {
    unsigned classes; /* those that it wants */
    void (*receive)(void *context, const Event *event);
    void *context;
} EventSink;

typedef enum {
    UNIT_COUNT,
    UNIT_SHARE,
    UNIT_SECONDS,
    UNIT_BYTES,
    UNIT_JOULES,
    UNIT_REAL
} CounterUnit;

/* A row of a machine's table of counters, from which reports and `print` follow. */
typedef struct {
    const char *name; /* a dot nests it in the report: "breakdown.load" */
    Value (*read)(const Machine *machine, int which);
    int which;
    CounterUnit unit;
    const char *help;
} Counter;

/* A row of a machine's table of indexed names, such as "pe[][].a". */
typedef struct {
    const char *pattern;
    bool (*read)(const Machine *machine, int which, const int64_t *indices, Value *value,
                 Error *error);
    int which;
} Probe;

/* Running totals, from which the plots over time are drawn. */
typedef struct {
    int64_t work;     /* such as useful multiplies */
    int64_t capacity; /* the most that `work` could have been */
    int64_t causes[TALLY_MAX_CAUSES];
} Tally;

/* The head of every machine's state. */
typedef struct {
    int64_t cycle; /* stops when the machine does */
    bool finished;
    int64_t skipped_to; /* the last cycle that it reached by `skip`, or 0 */
} MachineClock;

/* Rows of A to be multiplied. The tag comes back when their last result leaves the array. */
typedef struct {
    int tag;
    int first_row, rows;
} Request;

/* Where two machines meet. The system carries requests and completions across after every cycle. */
typedef struct {
    bool (*peek)(const Machine *machine, Request *request); /* the oldest that is waiting */
    void (*taken)(Machine *machine);
    void (*complete)(Machine *machine, int tag); /* takes effect in its next cycle */
} RequesterOps;

/* A request that has been accepted, and the cycles in which its work starts and ends. */
typedef struct {
    int first_row;
    int64_t start, end;
} Service;

typedef struct {
    bool (*accept)(Machine *machine, Request request);   /* false while it has no room */
    bool (*completed)(const Machine *machine, int *tag); /* in this cycle; at most one is */
    void (*close)(Machine *machine);                     /* there will be no more */
    /* Number `index` of those that have not ended, oldest first. False past the last. */
    bool (*in_service)(const Machine *machine, int index, Service *service);
} ServerOps;

/* Its address also tells one kind of machine from another. */
struct MachineOps {
    const char *name;     /* its section in scenes and reports, and the prefix of its counters */
    const char *examples; /* of its registers, for errors: "c[0][1], pe[1][2].psum" */
    const char *trace_columns;
    const char *span_group;  /* what a group of tracks is: "SIMD" */
    const Counter *counters; /* ends with a row without a name */
    const Probe *probes;     /* ends with a row without a pattern */
    /* Steps to `cycle`, or to its end if that comes first. `sink` may be NULL. */
    void (*advance)(Machine *machine, int64_t cycle, const EventSink *sink);
    /* The latest cycle to which it may skip, if stepping on to `cycle` is to show all that stepping
     * from the start would; 0 if it may not skip. Both are NULL if it never can. */
    int64_t (*landing)(const Machine *machine, int64_t cycle);
    void (*skip)(Machine *machine, int64_t cycle);
    /* Another machine of the same design, at cycle 0. */
    Machine *(*clone)(const Machine *machine);
    Tally (*tally)(const Machine *machine);
    /* Why it stopped before its work was done, or NULL. Itself NULL if it never can. */
    const Error *(*fault)(const Machine *machine);
    /* Number `index` of the things so far that make its results doubtful; NULL past the last.
     * Itself NULL if there never are any. */
    const Error *(*warning)(const Machine *machine, int index);
    /* If all that it is doing is waiting, a later cycle before which that cannot change; else 0.
     * NULL if it never waits. */
    int64_t (*dormant_until)(const Machine *machine);
    /* Changes nothing if it fails. */
    bool (*edit)(Machine *machine, const Edit *edit, Error *error);
    /* A hash of what can be seen of it, for finding where two runs part. With `thorough`, of its
     * bulk data too, which is slow. */
    uint64_t (*digest)(const Machine *machine, bool thorough);
    const RequesterOps *requester;
    const ServerOps *server;
};

struct Machine {
    const MachineOps *ops;
    void *state; /* begins with a MachineClock */
    size_t state_size;
    Pages bulk;
    const Probe *own_probes; /* beyond those of its kind, which depend on its design; or NULL */
    int64_t length;          /* of the run in cycles, if it is known without stepping; else 0 */
    int64_t cost;      /* of a cycle, roughly, in PE updates: it spaces checkpoints and slices */
    int64_t skip_span; /* the cycles that it can skip in a slice; 0 for any number */
};

/* A machine is one allocation of `size` bytes that begins with a Machine. Its state is zeroed. */
void *machine_create(const MachineOps *ops, size_t size, size_t state_size, size_t bulk_words);
void machine_free(Machine *machine);

static inline const MachineClock *machine_clock(const Machine *machine) {
    return machine->state;
}

static inline const Error *machine_fault(const Machine *machine) {
    return machine->ops->fault ? machine->ops->fault(machine) : NULL;
}

static inline const Error *machine_warning(const Machine *machine, int index) {
    return machine->ops->warning ? machine->ops->warning(machine, index) : NULL;
}

/* NULL if it has none of that name. */
const Counter *machine_counter(const MachineOps *ops, const char *name);

static inline bool event_wanted(const EventSink *sink, unsigned classes) {
    return sink && (sink->classes & classes);
}

/* For probes: checks an index, and says what the range is. */
bool machine_check_index(int64_t index, int64_t count, const char *what, Error *error);

#endif
