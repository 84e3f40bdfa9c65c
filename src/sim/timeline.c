#include "sim/timeline.h"

#include "base/host.h"
#include "base/maths.h"
#include "base/memory.h"

/* In the units of Machine.cost. */
enum { SLICE_WORK = 1 << 24, CHECKPOINT_WORK = 1 << 26 };
enum { SINGLE_STEP_COST = 32 }; /* of stopping to look at a cycle, against running through it */

static int64_t power_of_two_below(int64_t number) {
    return (int64_t)1 << (63 - __builtin_clzll((uint64_t)number));
}

void timeline_init(Timeline *timeline, System system, size_t budget) {
    const int64_t cost = system_cost(&system);
    *timeline = (Timeline){.system = system, .length = system_length(&system)};
    timeline->slice = power_of_two_below(system_slice(&system, SLICE_WORK));
    checkpoints_init(&timeline->checkpoints, &system, budget,
                     power_of_two_below(clamp_i64(CHECKPOINT_WORK / cost, 64, 4096)));
    for (int i = 0; i < system.count; i++)
        profile_init(&timeline->profiles[i], system.machines[i]);
}

void timeline_free(Timeline *timeline) {
    checkpoints_free(&timeline->checkpoints);
    for (int i = 0; i < timeline->system.count; i++)
        profile_free(&timeline->profiles[i]);
    system_free(&timeline->system);
    free(timeline->edits);
}

/* A checkpoint holds its cycle as it was before any edits, so these follow a restore too. */
static void replay_edits(const Timeline *timeline, System *system) {
    Error ignored; /* an earlier edit may have taken away what a later one changes */
    for (int i = 0; i < timeline->edit_count; i++)
        if (timeline->edits[i].cycle == system_cycle(system))
            system_edit(system, &timeline->edits[i], &ignored);
}

static void restore(const Timeline *timeline, System *system, int64_t cycle) {
    system_restore(system, checkpoints_before(&timeline->checkpoints, cycle));
    replay_edits(timeline, system);
}

static int64_t next_edit(const Timeline *timeline, int64_t after) {
    int64_t next = TIMELINE_END;
    for (int i = 0; i < timeline->edit_count; i++)
        if (timeline->edits[i].cycle > after)
            next = min_i64(next, timeline->edits[i].cycle);
    return next;
}

/* Only a machine by itself can skip. */
static int64_t landing_for(const System *system, int64_t cycle) {
    const Machine *machine = system->machines[0];
    return system->count == 1 && machine->ops->landing ? machine->ops->landing(machine, cycle) : 0;
}

/* Whether stepping on from here to `cycle` is as good as stepping from the start. */
static bool settled_by(const System *system, int64_t cycle) {
    const int64_t skipped = machine_clock(system->machines[0])->skipped_to;
    return !skipped || skipped <= landing_for(system, cycle);
}

static void skip_until(Timeline *timeline, Machine *machine, int64_t stop) {
    Profile *profile = &timeline->profiles[0];
    while (machine_clock(machine)->cycle < stop) {
        machine->ops->skip(machine, min_i64(stop, profile_next_due(profile)));
        profile_offer(profile, machine);
    }
}

/* One slice of the skipping that leads to `target`. True if there is more of it to do. */
static bool skip_slice(Timeline *timeline, System *system, int64_t target) {
    Machine *machine = system->machines[0];
    const int64_t now = system_cycle(system), landing = landing_for(system, target);
    if (landing <= now + timeline->slice)
        return false;
    const bool is_far = machine->skip_span && landing - now > machine->skip_span;
    const int64_t nearer = is_far ? landing_for(system, now + machine->skip_span) : 0;
    const int64_t stop = nearer > now ? nearer : landing;
    skip_until(timeline, machine, stop);
    return stop < landing;
}

/* Stops wherever a sample, a checkpoint or an edit is due. `focus` is where the user will be. */
static void run_until(Timeline *timeline, System *system, int64_t stop, int64_t focus,
                      const SystemListener *listener) {
    while (system_cycle(system) < stop && !system_finished(system)) {
        int64_t next =
            min_i64(stop, checkpoints_next_due(&timeline->checkpoints, system_cycle(system)));
        for (int i = 0; i < system->count; i++)
            next = min_i64(next, profile_next_due(&timeline->profiles[i]));
        system_advance(system, min_i64(next, next_edit(timeline, system_cycle(system))), listener);
        for (int i = 0; i < system->count; i++)
            profile_offer(&timeline->profiles[i], system->machines[i]);
        if (settled_by(system, system_cycle(system)))
            checkpoints_offer(&timeline->checkpoints, system, focus);
        replay_edits(timeline, system);
    }
    if (system_finished(system))
        timeline->length = system_cycle(system);
}

static bool move(Timeline *timeline, System *system, int64_t target,
                 const SystemListener *listener) {
    target = clamp_i64(target, 0, timeline->length ? timeline->length : TIMELINE_END);
    const Snapshot *nearest = checkpoints_before(&timeline->checkpoints, target);
    const int64_t now = system_cycle(system);
    if (target < now || !settled_by(system, target) ||
        (!listener && nearest->cycle > now + timeline->checkpoints.spacing))
        restore(timeline, system, target);
    /* A run that keeps no history is not being looked round, and steps every cycle. */
    const bool may_skip = !listener && timeline->checkpoints.budget && !timeline->edit_count;
    const int64_t steps = may_skip && skip_slice(timeline, system, target) ? 0 : timeline->slice;
    const int64_t stop = min_i64(target, system_cycle(system) + steps);
    int64_t focus = timeline_cycle(timeline);
    if (system == &timeline->system)
        focus = target == TIMELINE_END ? stop : target;
    run_until(timeline, system, stop, focus, listener);
    const bool arrived = system_cycle(system) == target || system_finished(system);
    if (host.report_seek)
        host.report_seek(system_cycle(system), timeline->length, arrived);
    return arrived;
}

bool timeline_seek_slice(Timeline *timeline, int64_t cycle, const SystemListener *listener) {
    return move(timeline, &timeline->system, cycle, listener);
}

bool timeline_replay_slice(Timeline *timeline, System *replay, int64_t cycle,
                           const SystemListener *listener) {
    if (replay->count == 0) {
        *replay = system_clone(&timeline->system);
        /* So that both systems' pages are on one ledger. */
        restore(timeline, replay, cycle);
    }
    return move(timeline, replay, cycle, listener);
}

bool timeline_is_skipping(const Timeline *timeline) {
    return !settled_by(&timeline->system, timeline_cycle(timeline));
}

int64_t timeline_resting_place(const Timeline *timeline) {
    const int64_t now = timeline_cycle(timeline);
    return timeline_is_skipping(timeline) ? checkpoints_before(&timeline->checkpoints, now)->cycle
                                          : now;
}

int64_t timeline_single_steps(const Timeline *timeline) {
    return max_i64(1, timeline->slice / SINGLE_STEP_COST);
}

void timeline_seek(Timeline *timeline, int64_t cycle) {
    while (!timeline_seek_slice(timeline, cycle, NULL))
        continue;
}

static void forget_after(Timeline *timeline, int64_t cycle) {
    checkpoints_forget_after(&timeline->checkpoints, cycle);
    for (int i = 0; i < timeline->system.count; i++)
        profile_forget_after(&timeline->profiles[i], cycle);
    if (timeline->length >= cycle)
        timeline->length = system_length(&timeline->system);
}

bool timeline_edit(Timeline *timeline, Edit edit, Error *error) {
    edit.cycle = timeline_cycle(timeline);
    if (!system_edit(&timeline->system, &edit, error))
        return false;
    timeline->edits = memory_resize(timeline->edits, (size_t)timeline->edit_count + 1, sizeof edit);
    timeline->edits[timeline->edit_count++] = edit;
    forget_after(timeline, edit.cycle);
    return true;
}

void timeline_undo(Timeline *timeline) {
    const int64_t cycle = timeline->edits[--timeline->edit_count].cycle;
    forget_after(timeline, cycle);
    if (timeline_cycle(timeline) >= cycle)
        restore(timeline, &timeline->system, cycle);
}

void timeline_take_edits(Timeline *timeline, Timeline *from) {
    timeline->edits = from->edits;
    timeline->edit_count = from->edit_count;
    from->edits = NULL;
    from->edit_count = 0;
    replay_edits(timeline, &timeline->system);
}
