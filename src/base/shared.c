#include "base/shared.h"

#include "base/memory.h"

Shared *shared_create(void *data, uint64_t key, size_t bytes, void (*release)(void *data)) {
    Shared *shared = memory_zeroed(1, sizeof *shared);
    shared->data = data;
    shared->key = key;
    shared->bytes = bytes;
    shared->release = release;
    atomic_init(&shared->holders, 1);
    return shared;
}

Shared *shared_hold(Shared *shared) {
    if (shared)
        atomic_fetch_add(&shared->holders, 1);
    return shared;
}

void shared_drop(Shared *shared) {
    if (!shared || atomic_fetch_sub(&shared->holders, 1) > 1)
        return;
    shared->release(shared->data);
    free(shared);
}
