/* Data that never changes, and that is freed when the last of its holders drops it. Any thread may
 * hold or drop it. */
#ifndef SYSTOLE_BASE_SHARED_H
#define SYSTOLE_BASE_SHARED_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *data;
    uint64_t key; /* a digest of what it was made from */
    size_t bytes; /* that it takes, roughly */
    void (*release)(void *data);
    atomic_int holders;
} Shared;

/* The caller is its first holder. */
Shared *shared_create(void *data, uint64_t key, size_t bytes, void (*release)(void *data));
/* These two take NULL too. */
Shared *shared_hold(Shared *shared);
void shared_drop(Shared *shared);

#endif
