#include "scene/read_cache.h"

#include <string.h>

ReadCache read_cache_copy(const ReadCache *cache) {
    for (int i = 0; i < cache->count; i++)
        shared_hold(cache->items[i]);
    return *cache;
}

static void keep_first(ReadCache *cache, int count) {
    while (cache->count > count)
        shared_drop(cache->items[--cache->count]);
}

void read_cache_free(ReadCache *cache) {
    keep_first(cache, 0);
}

static void move_to_front(ReadCache *cache, int index) {
    Shared *const item = cache->items[index];
    memmove(cache->items + 1, cache->items, (size_t)index * sizeof(Shared *));
    cache->items[0] = item;
}

Shared *read_cache_find(ReadCache *cache, uint64_t key) {
    for (int i = 0; i < cache->count; i++) {
        if (cache->items[i]->key == key) {
            move_to_front(cache, i);
            return shared_hold(cache->items[0]);
        }
    }
    return NULL;
}

Shared *read_cache_add(ReadCache *cache, Shared *shared) {
    if (shared->bytes > READ_CACHE_MOST_BYTES)
        return shared;
    size_t room = READ_CACHE_MOST_BYTES - shared->bytes;
    int kept = 0;
    while (kept < cache->count && kept < READ_CACHE_MOST_ITEMS - 1 &&
           cache->items[kept]->bytes <= room)
        room -= cache->items[kept++]->bytes;
    keep_first(cache, kept);
    cache->items[cache->count++] = shared_hold(shared);
    move_to_front(cache, kept);
    return shared;
}
