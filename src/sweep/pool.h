/* Measures a sweep's points on the host's workers, a few at a time.
 *
 * A point is stored by the caller's own thread, within pool_attend, so the sweep needs no lock.
 * Only the points under way hold a scene and machines.
 */
#ifndef SYSTOLE_SWEEP_POOL_H
#define SYSTOLE_SWEEP_POOL_H

#include "sweep/sweep.h"

enum { POOL_MAX_JOBS = 128 };

typedef struct Pool Pool;

int pool_usual_jobs(void); /* one for each processor */

/* The sweep must outlive it. NULL on an error. */
Pool *pool_create(Sweep *sweep, int jobs, Error *error);
/* Starts and stores points for this long, or until all are done, and then it returns true. If
 * the host has no workers, it does one slice of one point. */
bool pool_attend(Pool *pool, int milliseconds);
/* Abandons the points under way. */
void pool_free(Pool *pool);

#endif
