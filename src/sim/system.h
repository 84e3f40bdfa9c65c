/* A scene's machines on one clock, and snapshots of them. */
#ifndef SYSTOLE_SIM_SYSTEM_H
#define SYSTOLE_SIM_SYSTEM_H

#include "sim/machine.h"

enum { SYSTEM_MOST_MACHINES = 4 };

/* Starts as all zeros. No two of its machines are of one kind. */
typedef struct {
    Machine *machines[SYSTEM_MOST_MACHINES];
    int count;
    bool linked; /* one machine sends requests to another */
} System;

typedef struct {
    int64_t cycle;
    size_t bytes; /* of state; the pages keep their own account */
    void *states[SYSTEM_MOST_MACHINES];
    Pages bulk[SYSTEM_MOST_MACHINES];
} Snapshot;

/* Events of one machine only. */
typedef struct {
    const MachineOps *machine;
    EventSink sink;
} SystemListener;

/* Of the machine of that kind: −1 and NULL if there is none. */
int system_index(const System *system, const MachineOps *ops);
Machine *system_find(const System *system, const MachineOps *ops);
Machine *system_server(const System *system); /* that takes requests; or NULL */

System system_clone(const System *system);
void system_free(System *system);

int64_t system_cycle(const System *system);
bool system_finished(const System *system);
const Error *system_fault(const System *system);
int64_t system_length(const System *system); /* 0 if only stepping can tell */
int64_t system_cost(const System *system);
/* The cycles to step at once, for about this much work in the units of Machine.cost. */
int64_t system_slice(const System *system, int64_t work);
/* If every machine is only waiting, a later cycle before which that cannot change; else 0. */
int64_t system_dormant_until(const System *system);

/* Steps to `cycle` or the end. A machine that finishes first waits. `listener` may be NULL. */
void system_advance(System *system, int64_t cycle, const SystemListener *listener);

bool system_edit(System *system, const Edit *edit, Error *error);
uint64_t system_digest(const System *system, bool thorough);

Snapshot system_save(const System *system);
void system_restore(System *system, const Snapshot *snapshot);
void system_forget(Snapshot *snapshot);
/* Bulk data that only snapshots and clones hold. */
size_t system_bytes_in_copies(const System *system);

#endif
