#include "sweep/pool.h"

#include "base/host.h"
#include "base/maths.h"
#include "base/memory.h"
#include "sweep/sweep_point.h"

#include <stdatomic.h>
#include <time.h>

struct Pool {
    Sweep *sweep;
    Workers *workers; /* NULL if the host can run no jobs */
    SweepRun run;     /* the one under way, then */
    atomic_bool cancelled;
    atomic_size_t held, largest; /* memory: of the runs under way, and of any one so far */
    SweepPoint measured[];       /* each waits here until it is stored */
};

int pool_usual_jobs(void) {
    return host.processors ? clamp_int(host.processors(), 1, POOL_MAX_JOBS) : 1;
}

/* Fails if the other runs leave no room, after a pause. */
static bool hold_memory(Pool *pool, size_t bytes) {
    size_t held = atomic_load(&pool->held);
    if (held == 0 || held + bytes <= pool->sweep->memory || atomic_load(&pool->cancelled))
        return atomic_compare_exchange_weak(&pool->held, &held, held + bytes);
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return false;
}

/* A run's size is known only once it is built, so until then it counts as the largest so far.
 * Before any is known, it counts as the whole. */
static SweepRun begin(Pool *pool, int point) {
    size_t largest = 0, expected = 0;
    do {
        largest = atomic_load(&pool->largest);
        expected = largest ? largest : pool->sweep->memory;
    } while (!hold_memory(pool, expected));
    const SweepRun run = sweep_run_begin(pool->sweep, point);
    while (run.memory >= largest &&
           !atomic_compare_exchange_weak(&pool->largest, &largest, run.memory + 1))
        continue;
    atomic_fetch_sub(&pool->held, expected);
    while (!hold_memory(pool, run.memory))
        continue;
    return run;
}

static void measure(void *context, int point) {
    Pool *pool = context;
    SweepRun run = begin(pool, point);
    const size_t memory = run.memory;
    while (!atomic_load(&pool->cancelled) && !sweep_run_slice(&run))
        continue;
    pool->measured[point] = sweep_run_end(&run);
    atomic_fetch_sub(&pool->held, memory);
}

static void store(void *context, int point) {
    Pool *pool = context;
    pool->sweep->points[point] = pool->measured[point];
    pool->sweep->done++;
}

static void write_point(void *context, int point, FILE *out) {
    const Pool *pool = context;
    sweep_point_write(pool->sweep, &pool->measured[point], out);
}

static void read_point(void *context, int point, FileData written) {
    Pool *pool = context;
    pool->measured[point] = sweep_point_read(pool->sweep, written);
}

Pool *pool_create(Sweep *sweep, int jobs, Error *error) {
    Pool *pool = memory_zeroed(1, sizeof *pool + (size_t)sweep->runs * sizeof(SweepPoint));
    atomic_init(&pool->cancelled, false);
    atomic_init(&pool->held, 0);
    atomic_init(&pool->largest, 0);
    pool->sweep = sweep;
    if (!host.workers_create)
        return pool;
    pool->workers = host.workers_create(
        (HostJobs){sweep->runs, jobs, measure, store, pool, write_point, read_point}, error);
    if (pool->workers)
        return pool;
    free(pool);
    return NULL;
}

bool pool_attend(Pool *pool, int milliseconds) {
    const Sweep *sweep = pool->sweep;
    if (pool->workers) {
        if (!host.workers_attend(pool->workers, milliseconds)) {
            host.workers_free(pool->workers);
            pool->workers = NULL;
        }
    } else if (sweep->done < sweep->runs && !pool->run.sweep) {
        pool->run = sweep_run_begin(sweep, sweep->done);
    } else if (pool->run.sweep && sweep_run_slice(&pool->run)) {
        pool->measured[sweep->done] = sweep_run_end(&pool->run);
        store(pool, sweep->done);
    }
    return sweep->done == sweep->runs;
}

void pool_free(Pool *pool) {
    if (!pool)
        return;
    atomic_store(&pool->cancelled, true);
    if (pool->workers)
        host.workers_free(pool->workers);
    if (pool->run.sweep) {
        pool->measured[pool->sweep->done] = sweep_run_end(&pool->run);
        store(pool, pool->sweep->done);
    }
    free(pool);
}
