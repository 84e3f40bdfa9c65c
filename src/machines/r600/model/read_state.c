/* Reading the dispatcher's state. */
#include "machines/r600/model/state.h"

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
    return wave_at(dispatcher, (WavePlace){simd, slot});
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
    if (wave->state != WAVE_ASLEEP || dispatcher->memory)
        return wave->state == WAVE_ASLEEP ? wave->fetches_out : 0;
    const int64_t to_come =
        ceil_div_i64(wave->until - now_of(dispatcher), fetch_clocks(dispatcher->design));
    return (int)clamp_i64(to_come, 0, wave->fetches_out);
}

const Group *dispatcher_group(const Dispatcher *dispatcher, const Wave *wave) {
    return group_of(dispatcher, wave);
}

int dispatcher_line(const Dispatcher *dispatcher, const Wave *wave) {
    const Program *program = program_of(dispatcher, wave);
    return min_int(wave->clause.pc + (program->code ? wave->issued : 0), program->count - 1);
}

const Memory *dispatcher_memory(const Dispatcher *dispatcher) {
    return dispatcher->memory;
}

bool dispatcher_tile_diverged(const Dispatcher *dispatcher, int64_t tile) {
    return pages_read(&dispatcher->machine.bulk, (size_t)tile / 32) >> tile % 32 & 1;
}

const Issue *dispatcher_issue_in(const Simd *simd, int64_t cycle) {
    const int64_t turn = cycle - dispatcher_quarter(max_i64(cycle, 1));
    const Issue *issue = &simd->recent[max_i64(turn, 0) / TURN_CLOCKS % RECENT_TURNS];
    return cycle > 0 && issue->cycle == turn ? issue : NULL;
}

static Whereabouts among_the_lines(const Dispatcher *dispatcher, const Port *port, int seat) {
    int queued = 0, returning = 0, ahead = -1;
    int64_t clocks = 0;
    for (int i = 0; i < port->waiting; i++) {
        const LineWait *entry = &port->fifo[(port->head + i) % PORT_FIFO];
        if (entry->seat != seat)
            continue;
        const Way *way = cache_look(dispatcher->memory, (CacheId)entry->cache, entry->line);
        ahead = ahead < 0 ? i : ahead;
        queued += way && way->arrives == NEVER;
        returning += way && way->arrives > now_of(dispatcher);
        clocks = way ? max_i64(clocks, way->arrives - now_of(dispatcher)) : clocks;
    }
    if (queued)
        return (Whereabouts){WHERE_CONTROLLER, .count = queued};
    return returning ? (Whereabouts){WHERE_RETURNING, .count = returning, .clocks = clocks}
                     : (Whereabouts){WHERE_IN_ORDER, .count = ahead};
}

Whereabouts dispatcher_whereabouts(const Dispatcher *dispatcher, const Wave *wave) {
    const int64_t now = now_of(dispatcher);
    const int seat = wave->seat;
    if (wave->wait == WAIT_BARRIER) {
        const Group *group = group_of(dispatcher, wave);
        return (Whereabouts){WHERE_BARRIER,
                             .count = wave->until ? 0 : group->waves - group->waiting};
    }
    if (wave->wait == WAIT_ARRAY) {
        const int64_t ahead = wave->ticket - state_of(dispatcher)->for_array.left;
        return (Whereabouts){ahead < 0 ? WHERE_ARRAY : WHERE_QUEUED, .count = max_i64(0, ahead)};
    }
    if (wave->until)
        return (Whereabouts){dispatcher->memory ? WHERE_FILTER : WHERE_IN_FLIGHT,
                             .count = wave->until - now};
    const Port *port = &dispatcher->memory->ports[wave->wait];
    if (wave->ticket >= port->queue.left)
        return (Whereabouts){WHERE_QUEUED,
                             .count = wave->ticket - port->queue.left + (port->seat != NO_SEAT)};
    return port->seat == seat ? (Whereabouts){WHERE_LOOKING_UP, .count = 0}
                              : among_the_lines(dispatcher, port, seat);
}

static bool awaits_line(const Dispatcher *dispatcher, int seat, uint64_t line) {
    const Port *port = &dispatcher->memory->ports[WAIT_FETCH];
    for (int i = 0; i < port->waiting; i++) {
        const LineWait *entry = &port->fifo[(port->head + i) % PORT_FIFO];
        if (entry->seat == seat && entry->line == line) {
            const Way *way = cache_look(dispatcher->memory, (CacheId)entry->cache, line);
            return !way || way->arrives > now_of(dispatcher);
        }
    }
    return false;
}

uint64_t dispatcher_awaited_lanes(const Dispatcher *dispatcher, const Wave *wave) {
    if (dispatcher_whereabouts(dispatcher, wave).kind <= WHERE_LOOKING_UP)
        return wave->clause.mask;
    uint64_t awaited = 0;
    Error unused; /* the sampler has worked these addresses out already */
    for (int fetch = 0; fetch < wave->clause.count; fetch++) {
        uint64_t lines[CODE_LANES];
        if (!address_of_lanes(dispatcher, wave, fetch, lines, &unused))
            break;
        for (uint64_t left = wave->clause.mask; left; left &= left - 1)
            if (awaits_line(dispatcher, wave->seat, lines[__builtin_ctzll(left)]))
                awaited |= left & (0 - left);
    }
    return awaited;
}
