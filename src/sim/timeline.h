/* The one owner of time. Stepping, playing, seeking and headless runs all come through here.
 *
 * Going back is restoring a checkpoint and replaying. Checkpoints are dense near the cursor and
 * thin far from it, within a memory budget. Long journeys are made a slice at a time, so that
 * the caller can attend to keys in between.
 *
 * Whatever has to read a cycle other than the present (the end, the next event, a view's history)
 * sends a replay there: a system of its own that shares the timeline's checkpoints.
 */
#ifndef SYSTOLE_SIM_TIMELINE_H
#define SYSTOLE_SIM_TIMELINE_H

#include "sim/checkpoints.h"
#include "sim/profile.h"

#define TIMELINE_END INT64_MAX
#define TIMELINE_DEFAULT_BUDGET ((size_t)224 << 20)

typedef struct {
    System system;
    Checkpoints checkpoints;
    Profile profiles[SYSTEM_MOST_MACHINES];
    int64_t length; /* 0 until it is known */
    int64_t slice;  /* cycles that take a millisecond or two */
    Edit *edits;    /* in the order that they were made */
    int edit_count;
} Timeline;

/* Takes over the system. With a budget of 0, only cycle 0 is kept. */
void timeline_init(Timeline *timeline, System system, size_t budget);
void timeline_free(Timeline *timeline);

static inline int64_t timeline_cycle(const Timeline *timeline) {
    return system_cycle(&timeline->system);
}

static inline const Profile *timeline_profile(const Timeline *timeline, const MachineOps *ops) {
    return &timeline->profiles[system_index(&timeline->system, ops)];
}

/* These go one slice towards `cycle`, and return true on reaching it or the end. With a listener,
 * the system steps through every cycle from where it stands, and jumps none. */
bool timeline_seek_slice(Timeline *timeline, int64_t cycle, const SystemListener *listener);
/* A replay starts as all zeros. Its owner frees it with system_free. */
bool timeline_replay_slice(Timeline *timeline, System *replay, int64_t cycle,
                           const SystemListener *listener);

/* How many cycles make a slice, for work that stops to look at each. */
int64_t timeline_single_steps(const Timeline *timeline);

void timeline_seek(Timeline *timeline, int64_t cycle);
/* Whether it has skipped, and has yet to step far enough for its values to be right. */
bool timeline_is_skipping(const Timeline *timeline);
/* Where a journey that is given up can stop: here, unless it has just skipped. */
int64_t timeline_resting_place(const Timeline *timeline);

/* An edit is an event of the run from then on, replayed like the rest. After any of these, every
 * replay is out of date and must be freed. */
bool timeline_edit(Timeline *timeline, Edit edit, Error *error); /* in the present cycle */
/* Takes back the edit made last. That may leave the system at an earlier cycle. */
void timeline_undo(Timeline *timeline);
/* For a new timeline at cycle 0. An edit that its machines cannot take does nothing. */
void timeline_take_edits(Timeline *timeline, Timeline *from);

#endif
