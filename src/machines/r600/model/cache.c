/* Set-associative caches of tags. They hold no data: they decide only how long a read takes. */
#include "base/maths.h"
#include "machines/r600/model/memory.h"

const char *const memory_cache_names[] = {"instruction", "constant", "texture", "vertex", "L2"};

static Cache shape_of(const MemoryDesign *design, int cache, int first_way) {
    const int lines = (int)(design->cache_bytes[cache] / LINE_BYTES);
    const int ways = min_int(lines, CACHE_WAYS);
    return (Cache){.first_way = first_way, .sets = lines / ways, .ways = ways};
}

size_t memory_size(const MemoryDesign *design) {
    size_t size = sizeof(Memory);
    for (int id = 0; id < CACHE_COUNT; id++) {
        const Cache cache = shape_of(design, id, 0);
        size += (size_t)cache.sets * (size_t)cache.ways * sizeof(Way);
    }
    return size;
}

void memory_init(Memory *memory, const MemoryDesign *design) {
    for (int id = 0, first_way = 0; id < CACHE_COUNT; id++) {
        memory->caches[id] = shape_of(design, id, first_way);
        for (int i = 0; i < CACHE_HINTS; i++)
            memory->hints[id][i] = first_way;
        first_way += memory->caches[id].sets * memory->caches[id].ways;
    }
    for (int port = 0; port < PORT_COUNT; port++)
        memory->ports[port].seat = NO_SEAT;
    memory->next_change = NEVER;
}

Way *cache_victim(Memory *memory, CacheId cache, uint64_t line, int64_t now) {
    Way *set = &memory->ways[cache_set_of(memory, cache, line)], *victim = NULL;
    for (Way *way = set; way < set + memory->caches[cache].ways; way++) {
        /* No port pins the L2, so there a line is safe only until it has arrived. */
        const bool held = cache == CACHE_L2 ? way->arrives > now : way->pins > 0;
        if (!held && (!victim || way->used < victim->used))
            victim = way;
    }
    return victim;
}

static void send_for(Memory *memory, CacheId cache, uint64_t line, int64_t now) {
    memory->controller.queue[memory->controller.queued++] = (MemoryRequest){line, now, cache};
}

/* When the L2 will have the line. With no way free there, the line passes it by. */
static int64_t ask_l2(Memory *memory, CacheId asker, uint64_t line, int64_t now) {
    Cache *l2 = &memory->caches[CACHE_L2];
    Way *way = cache_find(memory, CACHE_L2, line);
    *(way && way->arrives <= now ? &l2->hits : &l2->misses) += 1;
    if (!way) {
        send_for(memory, asker, line, now);
        way = cache_victim(memory, CACHE_L2, line, now);
        if (!way)
            return NEVER;
        *way = (Way){.line = line, .arrives = NEVER};
        l2->fills++;
    }
    way->used = ++memory->lookups;
    return max_i64(way->arrives, now);
}

static bool behind_l2(int cache) {
    return cache == CACHE_TEXTURE || cache == CACHE_VERTEX;
}

void cache_fill(Memory *memory, const MemoryDesign *design, CacheId cache, Way *way, uint64_t line,
                int64_t now) {
    *way = (Way){.line = line, .arrives = NEVER};
    memory->caches[cache].fills++;
    if (!behind_l2(cache)) {
        send_for(memory, cache, line, now);
        return;
    }
    const int64_t at_l2 = ask_l2(memory, cache, line, now);
    if (at_l2 != NEVER)
        way->arrives = at_l2 + design->l2_latency;
}

void cache_announce(Memory *memory, const MemoryDesign *design, uint64_t line, int64_t arrives) {
    for (int cache = 0; cache < CACHE_COUNT; cache++) {
        Way *way = cache_find(memory, (CacheId)cache, line);
        if (way && way->arrives == NEVER)
            way->arrives = arrives + (behind_l2(cache) ? design->l2_latency : 0);
    }
}
