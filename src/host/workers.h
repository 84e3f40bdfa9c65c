/* Runs numbered jobs on libuv's thread pool, a few at a time. */
#ifndef SYSTOLE_HOST_WORKERS_H
#define SYSTOLE_HOST_WORKERS_H

#include "base/host.h"

int workers_processors(void);
/* Waits for the turn, or gives it up. */
void workers_take_turn(bool begins);

/* NULL on an error. */
Workers *workers_create(HostJobs jobs, Error *error);
/* Starts and finishes jobs for this long, or until all are finished. It never fails. */
bool workers_attend(Workers *workers, int milliseconds);
/* Waits for the jobs that are running, and finishes them. It starts no other. */
void workers_free(Workers *workers);

#endif
