/* The three ports. The sampler's queue is its arbiter: whole clauses, first come first served. */
#include "machines/r600/model/state.h"

static CacheId cache_for(Wait wait, const Wave *wave) {
    if (wait == WAIT_FETCH)
        return wave->type >= THREAD_PIXEL ? CACHE_TEXTURE : CACHE_VERTEX;
    return wait == WAIT_INSTRUCTION ? CACHE_INSTRUCTION : CACHE_CONSTANT;
}

static bool all_present(Dispatcher *dispatcher, const Wave *wave, Wait wait) {
    Memory *memory = dispatcher->memory;
    const LineRun run = address_of_clause(wave, wait);
    const CacheId cache = cache_for(wait, wave);
    for (int i = 0; i < run.count; i++) {
        Way *way = cache_find(memory, cache, run.first + (uint64_t)i);
        if (!way || way->arrives > now_of(dispatcher))
            return false;
        way->used = ++memory->lookups;
    }
    memory->caches[cache].hits += run.count;
    return true;
}

bool ports_clause_at_hand(Dispatcher *dispatcher, const Wave *wave, Wait *missing) {
    if (!dispatcher->memory)
        return true;
    *missing = WAIT_INSTRUCTION;
    if (!wave->has_code && !wave->has_constants && !all_present(dispatcher, wave, WAIT_INSTRUCTION))
        return false;
    *missing = WAIT_CONSTANT;
    return wave->has_constants || !wave->clause.constants ||
           all_present(dispatcher, wave, WAIT_CONSTANT);
}

void ports_request(Dispatcher *dispatcher, Wave *wave, Wait wait) {
    Memory *memory = dispatcher->memory;
    wave_join(dispatcher, &memory->ports[wait].queue, wave);
    memory->next_change = min_i64(memory->next_change, now_of(dispatcher) + 1);
}

static bool controller_is_full(const Dispatcher *dispatcher) {
    return dispatcher->memory->controller.queued >= dispatcher->design->memory.queue;
}

/* NULL, and the reason, if it has to wait. */
static Way *bring_in(Dispatcher *dispatcher, CacheId cache, uint64_t line, PortStall *stall) {
    Memory *memory = dispatcher->memory;
    Way *way = cache_victim(memory, cache, line, now_of(dispatcher));
    *stall = !way ? STALL_PINNED : controller_is_full(dispatcher) ? STALL_CONTROLLER : STALL_NONE;
    if (*stall != STALL_NONE)
        return NULL;
    cache_fill(memory, &dispatcher->design->memory, cache, way, line, now_of(dispatcher));
    return way;
}

/* Finds the line or sends for it. */
static inline Way *secure(Dispatcher *dispatcher, CacheId cache, uint64_t line, PortStall *stall) {
    Way *way = cache_find(dispatcher->memory, cache, line);
    way = way ? way : bring_in(dispatcher, cache, line, stall);
    if (way)
        way->used = ++dispatcher->memory->lookups;
    return way;
}

/* Only the sampler's lines can go unpinned: that is the experiment that `pinning` is for. */
static bool pins(const Dispatcher *dispatcher, Wait wait) {
    return dispatcher->design->memory.pinning || wait != WAIT_FETCH;
}

/* Unpinned, a line may have been evicted before its use. It is sent for again, and this time
 * pinned, or a thrashing cache would never finish. */
static Way *way_at_head(Dispatcher *dispatcher, LineWait *head) {
    Memory *memory = dispatcher->memory;
    if (head->way >= 0)
        return &memory->ways[head->way];
    PortStall stall = STALL_NONE;
    const bool lost = !cache_find(memory, (CacheId)head->cache, head->line);
    Way *way = secure(dispatcher, (CacheId)head->cache, head->line, &stall);
    if (way) {
        memory->refetches += lost;
        way->pins++;
        head->way = (int)(way - memory->ways);
    }
    return way;
}

static int fifo_place(const Port *port, int behind_head) {
    return (int)((unsigned)(port->head + behind_head) % PORT_FIFO);
}

static void end_fetch(Dispatcher *dispatcher, Wait wait, int seat, bool is_last) {
    const int delay = wait == WAIT_FETCH ? dispatcher->design->memory.filter_latency : 0;
    if (is_last)
        wave_wake_at(dispatcher, &dispatcher->waves[seat], now_of(dispatcher) + delay);
    else
        dispatcher->waves[seat].fetches_out--;
}

/* Returns when the line at the head will arrive. */
static int64_t use_arrived_lines(Dispatcher *dispatcher, Wait wait) {
    Port *port = &dispatcher->memory->ports[wait];
    const int64_t now = now_of(dispatcher);
    for (; port->waiting > 0; port->waiting--, port->head = fifo_place(port, 1)) {
        LineWait *head = &port->fifo[port->head];
        Way *way = way_at_head(dispatcher, head);
        if (!way || way->arrives > now)
            return way ? way->arrives : NEVER;
        way->pins--;
        if (head->ends_fetch)
            end_fetch(dispatcher, wait, head->seat, head->ends_wave);
    }
    return NEVER;
}

static bool take_next_wave(Dispatcher *dispatcher, Wait wait) {
    DispatchState *state = state_of(dispatcher);
    Port *port = &dispatcher->memory->ports[wait];
    if (port->queue.joined == port->queue.left || state->faulted)
        return false;
    port->seat = wave_leave(dispatcher, &port->queue);
    port->fetch = port->line = 0;
    port->granted_at = now_of(dispatcher);
    const Wave *wave = &dispatcher->waves[port->seat];
    port->line_count = wait == WAIT_FETCH
                           ? address_of_fetch(dispatcher, wave, 0, port->lines, 0, &state->fault)
                           : address_of_clause(wave, wait).count;
    state->faulted = port->line_count < 0;
    return !state->faulted;
}

/* The usual fetch: every line has arrived, and nothing is before it in the FIFO. Its lines would be
 * used in this very cycle, so they need no pins and no place in the FIFO. */
static bool use_at_once(Dispatcher *dispatcher, Port *port, CacheId cache) {
    Memory *memory = dispatcher->memory;
    const int64_t now = now_of(dispatcher);
    const int count = port->line_count;
    /* If it fails, look_up touches those lines again in the same order. */
    int64_t used = memory->lookups;
    for (const uint64_t *line = port->lines; line < port->lines + count; line++) {
        Way *way = cache_find(memory, cache, *line);
        if (!way || way->arrives > now)
            return false;
        way->used = ++used;
    }
    memory->lookups = used;
    memory->caches[cache].hits += count;
    port->line = count;
    port->stall = STALL_NONE;
    return true;
}

/* The lines of one fetch, or of a clause's code or constants. False if it has to wait. */
static bool look_up(Dispatcher *dispatcher, Wait wait) {
    Memory *memory = dispatcher->memory;
    Port *port = &memory->ports[wait];
    const Wave *wave = &dispatcher->waves[port->seat];
    const CacheId cache = cache_for(wait, wave);
    const bool last_fetch = wait != WAIT_FETCH || port->fetch == wave->clause.count - 1;
    const bool pinned = pins(dispatcher, wait);
    const int64_t now = now_of(dispatcher);
    if (wait == WAIT_FETCH && port->line == 0 && port->waiting == 0 && port->line_count > 0 &&
        use_at_once(dispatcher, port, cache))
        end_fetch(dispatcher, wait, port->seat, last_fetch);
    for (; port->line < port->line_count; port->line++) {
        const uint64_t line = wait == WAIT_FETCH
                                  ? port->lines[port->line]
                                  : address_of_clause(wave, wait).first + (uint64_t)port->line;
        port->stall = port->waiting == PORT_FIFO ? STALL_FIFO : STALL_NONE;
        Way *way = port->stall ? NULL : secure(dispatcher, cache, line, &port->stall);
        if (!way)
            return false;
        *(way->arrives <= now ? &memory->caches[cache].hits : &memory->caches[cache].misses) += 1;
        way->pins += pinned;
        const bool last = port->line == port->line_count - 1;
        port->fifo[fifo_place(port, port->waiting)] =
            (LineWait){line,       pinned ? (int)(way - memory->ways) : -1,
                       port->seat, (uint8_t)cache,
                       last,       last && last_fetch};
        port->waiting++;
    }
    port->line = 0;
    port->fetch++;
    if (last_fetch)
        port->seat = NO_SEAT;
    else /* only a clause's first fetch can fault */
        port->line_count = address_of_fetch(dispatcher, wave, port->fetch, port->lines,
                                            port->line_count, &state_of(dispatcher)->fault);
    port->free_at =
        now_of(dispatcher) + (wait == WAIT_FETCH ? fetch_clocks(dispatcher->design) : 1);
    return true;
}

static bool has_wave(const Port *port) {
    return port->seat != NO_SEAT || port->queue.joined > port->queue.left;
}

/* Returns the next cycle in which it could do more by itself. What it waits for from the
 * controller, it will find when that next moves. */
static int64_t step_port(Dispatcher *dispatcher, Wait wait) {
    Port *port = &dispatcher->memory->ports[wait];
    if (port->waiting == 0 && !has_wave(port))
        return NEVER;
    const int64_t now = now_of(dispatcher);
    if (port->waiting)
        use_arrived_lines(dispatcher, wait);
    if (port->free_at <= now && (port->seat != NO_SEAT || take_next_wave(dispatcher, wait)))
        look_up(dispatcher, wait);
    const int waiting = port->waiting;
    const int64_t arrival = waiting ? use_arrived_lines(dispatcher, wait) : NEVER;
    if (port->stall != STALL_NONE)
        return port->waiting < waiting ? now + 1 : arrival;
    return has_wave(port) ? min_i64(arrival, max_i64(port->free_at, now + 1)) : arrival;
}

void ports_step(Dispatcher *dispatcher) {
    Memory *memory = dispatcher->memory;
    const int64_t now = now_of(dispatcher);
    int64_t next =
        memory->controller.queued ? controller_step(memory, dispatcher->design, now) : NEVER;
    const int queued = memory->controller.queued;
    /* Code and constants first, so that a flood of fetches cannot keep them out of the queue. */
    for (int wait = PORT_COUNT - 1; wait >= 0; wait--)
        next = min_i64(next, step_port(dispatcher, (Wait)wait));
    memory->next_change = memory->controller.queued > queued ? now + 1 : next;
}
