/* One point of a sweep: its scene, its run, and the figures that are kept of it. */
#ifndef SYSTOLE_SWEEP_SWEEP_POINT_H
#define SYSTOLE_SWEEP_SWEEP_POINT_H

#include "base/file.h"
#include "sweep/sweep.h"

/* A point that is being measured. It changes nothing that is shared, so threads may each have one.
 */
typedef struct {
    const Sweep *sweep;
    Scene *scene; /* NULL if it could not be made */
    System system;
    Value *figures; /* of a subject, which is measured at once */
    size_t memory;  /* that it will take, roughly */
    Error error;
} SweepRun;

SweepRun sweep_run_begin(const Sweep *sweep, int point);
/* Steps for a few milliseconds. True once there is no more to do. */
bool sweep_run_slice(SweepRun *run);
/* Frees it, whether or not it was done. */
SweepPoint sweep_run_end(SweepRun *run);

/* For passing a point between two copies of this program. No bytes are read as a failure. */
void sweep_point_write(const Sweep *sweep, const SweepPoint *point, FILE *out);
SweepPoint sweep_point_read(const Sweep *sweep, FileData written);

#endif
