/* The live view: one libuv loop for keys, signals, the play timer and slices of long work.
 * While paused with nothing to do, no timer runs, so it takes no CPU at all. */
#ifndef SYSTOLE_TERMINAL_LIVE_H
#define SYSTOLE_TERMINAL_LIVE_H

#include "control/viewer.h"

/* Returns when the user quits. A signal that ends it is raised again once the terminal is back. */
bool live_run(Viewer *viewer, Error *error);

/* A clock that never goes back. */
double live_seconds(void);

#endif
