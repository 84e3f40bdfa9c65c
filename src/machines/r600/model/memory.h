/* The dispatcher's memory system: five caches, the ports that reach them, and one controller.
 *
 *     sampler port ──► texture cache ─┬─► L2 ─┐
 *                  └─► vertex cache ──┘       ├─► controller ─► board memory, in banks
 *     instruction port ─► instruction cache ──┤              └► host memory
 *     constant port ────► constant cache ─────┘
 *
 * A port takes waves in the order that they came and looks up their lines. Each line is pinned and
 * joins a FIFO; it is used, and unpinned, when it has arrived and all before it have been used.
 * The head of that FIFO is always on its way, so even a tiny cache cannot deadlock.
 */
#ifndef SYSTOLE_R600_MODEL_MEMORY_H
#define SYSTOLE_R600_MODEL_MEMORY_H

#include "machines/r600/model/design.h"

enum {
    CACHE_WAYS = 8,
    PORT_COUNT = 3,
    PORT_LINES = 64,
    PORT_FIFO = 1024,
    PAGE_LINES = 32,
    CACHE_HINTS = 512,
    NO_SEAT = -1
};

#define NEVER INT64_MAX
/* A line's address has this bit if it is in host memory. No line's address is 0. */
#define LINE_ON_HOST ((uint64_t)1 << 62)

extern const char *const memory_cache_names[CACHE_COUNT];

typedef struct {
    uint64_t line;
    int64_t arrives; /* NEVER until the controller has served it */
    int64_t used;    /* for LRU */
    int pins;
} Way;

typedef struct {
    int first_way, sets, ways; /* its place in Memory.ways */
    int64_t hits;
    int64_t misses; /* the line was absent, or still on its way */
    int64_t fills;  /* lines brought in */
} Cache;

/* Waves in order of arrival, linked by seat number. It starts as all zeros. */
typedef struct {
    int first, last;
    int64_t joined, left;
} WaveQueue;

typedef struct {
    uint64_t line;
    int way, seat;
    uint8_t cache;
    bool ends_fetch, ends_wave;
} LineWait;

typedef enum { STALL_NONE, STALL_PINNED, STALL_CONTROLLER, STALL_FIFO } PortStall;

typedef struct {
    WaveQueue queue;
    int seat; /* whose lines it is looking up, or NO_SEAT */
    int fetch, line, line_count;
    uint64_t lines[PORT_LINES];
    int64_t free_at, granted_at;
    PortStall stall;
    int head, waiting;
    LineWait fifo[PORT_FIFO];
} Port;

typedef struct {
    uint64_t line;
    int64_t since;
    CacheId cache; /* that asked */
} MemoryRequest;

typedef struct {
    uint64_t page; /* the one that is open, or opening */
    int64_t opens_at;
} Bank;

typedef struct {
    int queued;
    MemoryRequest queue[MEMORY_MAX_QUEUE];
    Bank banks[MEMORY_MAX_BANKS];
    double bus_free[MEMORY_KINDS]; /* in cycles: a line may take a fraction of one */
    int64_t lines[MEMORY_KINDS], pages_opened, overtakes;
} Controller;

typedef struct {
    int64_t next_change;
    int64_t lookups; /* the clock of the LRU order */
    int64_t refetches;
    Cache caches[CACHE_COUNT];
    Port ports[PORT_COUNT];
    Controller controller;
    int hints[CACHE_COUNT][CACHE_HINTS]; /* by a hash of a line: the way where it was last found */
    Way ways[];
} Memory;

/* The first way of the line's set. High bits are folded in, so that rows of a texture, and
 * textures, do not share sets. */
static inline int cache_set_of(const Memory *memory, CacheId id, uint64_t line) {
    const Cache *cache = &memory->caches[id];
    const uint32_t folded =
        (uint32_t)(line + (line >> 13) * 40 + (line >> 22) * 11 + (line >> 40) * 17);
    const uint32_t sets = (uint32_t)cache->sets;
    const uint32_t set = sets & (sets - 1) ? folded % sets : folded & (sets - 1);
    return cache->first_way + (int)set * cache->ways;
}

/* Where the line is, arrived or not; NULL if absent. */
static inline const Way *cache_look(const Memory *memory, CacheId cache, uint64_t line) {
    const Way *set = &memory->ways[cache_set_of(memory, cache, line)];
    for (const Way *way = set; way < set + memory->caches[cache].ways; way++)
        if (way->line == line)
            return way;
    return NULL;
}

/* The same. A search of a set ends at a branch that a processor cannot predict, so it tries a hint.
 */
static inline Way *cache_find(Memory *memory, CacheId cache, uint64_t line) {
    int *hint =
        &memory->hints[cache][(uint32_t)line * 0x9E3779B9U / (UINT32_MAX / CACHE_HINTS + 1)];
    if (memory->ways[*hint].line == line)
        return &memory->ways[*hint];
    const Way *way = cache_look(memory, cache, line);
    if (way)
        *hint = (int)(way - memory->ways);
    return way ? &memory->ways[*hint] : NULL;
}

/* cache.c */
size_t memory_size(const MemoryDesign *design);
void memory_init(Memory *memory, const MemoryDesign *design);
/* The least recently used way that could take it; NULL if all are pinned. */
Way *cache_victim(Memory *memory, CacheId cache, uint64_t line, int64_t now);
/* Puts the line in that way and sends for it. The controller must have room. */
void cache_fill(Memory *memory, const MemoryDesign *design, CacheId cache, Way *way, uint64_t line,
                int64_t now);
/* Tells every cache that waits for a line when it will come. */
void cache_announce(Memory *memory, const MemoryDesign *design, uint64_t line, int64_t arrives);

/* memory_controller.c. Stepping returns the next cycle in which it could do more. */
int64_t controller_step(Memory *memory, const DispatchDesign *design, int64_t now);
int controller_bank_of(const MemoryDesign *design, uint64_t line);
bool controller_page_open(const Controller *controller, const MemoryDesign *design, uint64_t line);

#endif
