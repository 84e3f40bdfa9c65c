/* Reading the run's future without moving: its last cycle, for `end.NAME`, and the first cycle in
 * which the test of an `until` holds.
 *
 * A command finishes whatever it needs of this by itself. Calling look_ahead_prepare first does the
 * same work a slice at a time, so that keys are heard meanwhile. It also holds a command back
 * for a machine's own work, and while a seek is skipping. */
#ifndef SYSTOLE_SESSION_LOOK_AHEAD_H
#define SYSTOLE_SESSION_LOOK_AHEAD_H

#include "session/session.h"

/* One slice of what this command line will need. True once there is no more. */
bool look_ahead_prepare(Session *session, const char *line);

/* The test that follows `until` in a command's arguments, or NULL. A variable may have that name,
 * so arguments that are an expression as they stand have none. */
const char *look_ahead_test(const Session *session, const char *arguments);
/* The first cycle in which it holds, from the present one on. Fails if there is none. */
bool look_ahead_find(Session *session, const char *test, int64_t *cycle, Error *error);

/* Takes "in SECONDS" off the end of the arguments of `play`. Negative if they have none. */
double look_ahead_take_seconds(char *arguments);

#endif
