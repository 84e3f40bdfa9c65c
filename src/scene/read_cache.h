/* What was slow to make while a scene was read: its YAML, its tables and its matrices.
 * A scene that is made from another starts with a copy of that one's cache, so a `set` or a
 * sweep's point does not make them again. A key is a digest of all that went into an item, so no
 * item is ever stale. */
#ifndef SYSTOLE_SCENE_READ_CACHE_H
#define SYSTOLE_SCENE_READ_CACHE_H

#include "base/shared.h"

enum { READ_CACHE_MOST_ITEMS = 32, READ_CACHE_MOST_BYTES = 256 << 20 };

/* Starts as all zeros. */
typedef struct {
    Shared *items[READ_CACHE_MOST_ITEMS]; /* the most recently used first */
    int count;
    double *work_left; /* of the trial that this scene is made in (scene/trial.h); or NULL */
} ReadCache;

ReadCache read_cache_copy(const ReadCache *cache);
void read_cache_free(ReadCache *cache);

/* The caller holds the result, and must drop it. NULL if there is none. */
Shared *read_cache_find(ReadCache *cache, uint64_t key);
/* Drops the least recently used items to make room. Returns `shared`, which the caller still holds.
 */
Shared *read_cache_add(ReadCache *cache, Shared *shared);

#endif
