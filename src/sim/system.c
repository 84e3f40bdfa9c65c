#include "sim/system.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum { LOCKSTEP_COST = 4000 };

int system_index(const System *system, const MachineOps *ops) {
    int index = system->count - 1;
    while (index >= 0 && system->machines[index]->ops != ops)
        index--;
    return index;
}

Machine *system_find(const System *system, const MachineOps *ops) {
    const int index = system_index(system, ops);
    return index < 0 ? NULL : system->machines[index];
}

Machine *system_server(const System *system) {
    for (int i = 0; i < system->count; i++)
        if (system->machines[i]->ops->server)
            return system->machines[i];
    return NULL;
}

static Machine *requester_of(const System *system) {
    for (int i = 0; i < system->count; i++)
        if (system->machines[i]->ops->requester)
            return system->machines[i];
    return NULL;
}

System system_clone(const System *system) {
    System clone = *system;
    for (int i = 0; i < system->count; i++)
        clone.machines[i] = system->machines[i]->ops->clone(system->machines[i]);
    return clone;
}

void system_free(System *system) {
    for (int i = 0; i < system->count; i++)
        machine_free(system->machines[i]);
    *system = (System){.count = 0};
}

int64_t system_cycle(const System *system) {
    int64_t cycle = 0;
    for (int i = 0; i < system->count; i++)
        cycle = max_i64(cycle, machine_clock(system->machines[i])->cycle);
    return cycle;
}

bool system_finished(const System *system) {
    for (int i = 0; i < system->count; i++)
        if (!machine_clock(system->machines[i])->finished)
            return false;
    return true;
}

const Error *system_fault(const System *system) {
    for (int i = 0; i < system->count; i++)
        if (machine_fault(system->machines[i]))
            return machine_fault(system->machines[i]);
    return NULL;
}

int64_t system_length(const System *system) {
    int64_t length = 0;
    for (int i = 0; i < system->count; i++) {
        if (system->machines[i]->length == 0)
            return 0;
        length = max_i64(length, system->machines[i]->length);
    }
    return length;
}

/* A costly machine still gets several cycles at once, as far as a key can wait for them. */
int64_t system_slice(const System *system, int64_t work) {
    enum { SEVERAL = 32, MOST_WORK = 36000000 };
    const int64_t cost = system_cost(system);
    return max_i64(work / cost, clamp_i64(MOST_WORK / cost, 1, SEVERAL));
}

int64_t system_cost(const System *system) {
    int64_t cost = system->linked ? LOCKSTEP_COST : 1;
    for (int i = 0; i < system->count; i++)
        cost += system->machines[i]->cost;
    return cost;
}

int64_t system_dormant_until(const System *system) {
    int64_t until = INT64_MAX;
    for (int i = 0; i < system->count; i++) {
        const Machine *machine = system->machines[i];
        if (!machine_clock(machine)->finished)
            until = min_i64(until,
                            machine->ops->dormant_until ? machine->ops->dormant_until(machine) : 0);
    }
    return system_finished(system) ? 0 : until;
}

static void advance(Machine *machine, int64_t cycle, const SystemListener *listener) {
    machine->ops->advance(machine, cycle,
                          listener && listener->machine == machine->ops ? &listener->sink : NULL);
}

/* The server goes first, so that a request is complete in the very cycle that its work ends. */
static void step_in_lockstep(Machine *server, Machine *requester, int64_t cycle,
                             const SystemListener *listener) {
    int tag = 0;
    advance(server, cycle, listener);
    if (server->ops->server->completed(server, &tag))
        requester->ops->requester->complete(requester, tag);
    advance(requester, cycle, listener);
    Request request;
    while (requester->ops->requester->peek(requester, &request) &&
           server->ops->server->accept(server, request))
        requester->ops->requester->taken(requester);
    if (machine_clock(requester)->finished)
        server->ops->server->close(server);
}

void system_advance(System *system, int64_t cycle, const SystemListener *listener) {
    Machine *server = system->linked ? system_server(system) : NULL;
    Machine *requester = server ? requester_of(system) : NULL;
    while (requester && machine_clock(requester)->cycle < cycle &&
           !machine_clock(requester)->finished)
        step_in_lockstep(server, requester, machine_clock(requester)->cycle + 1, listener);
    for (int i = 0; i < system->count; i++)
        if (system->machines[i] != server && system->machines[i] != requester)
            advance(system->machines[i], cycle, listener);
}

bool system_edit(System *system, const Edit *edit, Error *error) {
    Machine *machine = system_find(system, edit->at.machine);
    if (machine && !machine->ops->edit)
        return FAIL(error, NOWHERE, "nothing in `%s` can be changed as it runs; use `set`",
                    machine->ops->name);
    return machine ? machine->ops->edit(machine, edit, error)
                   : FAIL(error, NOWHERE,
                          "this scene does not have that machine; poke something that it has");
}

uint64_t system_digest(const System *system, bool thorough) {
    uint64_t digest = 0;
    for (int i = 0; i < system->count; i++)
        digest = random_at(digest, system->machines[i]->ops->digest(system->machines[i], thorough));
    return digest;
}

Snapshot system_save(const System *system) {
    Snapshot snapshot = {.cycle = system_cycle(system)};
    for (int i = 0; i < system->count; i++) {
        const Machine *machine = system->machines[i];
        snapshot.states[i] = memory_resize(NULL, machine->state_size, 1);
        memcpy(snapshot.states[i], machine->state, machine->state_size);
        snapshot.bulk[i] = pages_copy(&machine->bulk);
        snapshot.bytes += machine->state_size;
    }
    return snapshot;
}

void system_restore(System *system, const Snapshot *snapshot) {
    for (int i = 0; i < system->count; i++) {
        Machine *machine = system->machines[i];
        memcpy(machine->state, snapshot->states[i], machine->state_size);
        pages_free(&machine->bulk);
        machine->bulk = pages_copy(&snapshot->bulk[i]);
    }
}

void system_forget(Snapshot *snapshot) {
    for (int i = 0; i < SYSTEM_MOST_MACHINES && snapshot->states[i]; i++) {
        pages_free(&snapshot->bulk[i]);
        free(snapshot->states[i]);
    }
    *snapshot = (Snapshot){0};
}

size_t system_bytes_in_copies(const System *system) {
    size_t bytes = 0;
    for (int i = 0; i < system->count; i++)
        bytes += pages_bytes_in_copies(&system->machines[i]->bulk);
    return bytes;
}
