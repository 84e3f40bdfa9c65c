/* A run: a scene, its timeline, and what has been worked out from them for the views. */
#ifndef SYSTOLE_UI_RUN_H
#define SYSTOLE_UI_RUN_H

#include "ui/replay_cache.h"
#include "ui/settings.h"

typedef enum {
    RUN_MAIN,
    RUN_RIVAL,    /* that `compare` has set beside it */
    RUN_VARIANT,  /* one of several that the open view shows */
    RUN_UNEDITED, /* the main run without its pokes and faults */
} RunRole;

/* Work that a view needs done, such as a sweep. It is done a slice at a time, between frames. */
typedef struct {
    size_t size; /* of its results, which start as zeros and last as long as the scene */
    /* True once nothing is left to do. */
    bool (*slice)(void *results, const Scene *scene, const MachineOps *machine,
                  const MachineSettings *settings);
    void (*free)(void *results);
} ViewWork;

enum { RUN_MOST_WORKS = 4 * SYSTEM_MOST_MACHINES, RUNS_MOST = 5 };

typedef struct {
    RunRole role;
    const Scene *scene;
    Scene *own_scene; /* the same, or NULL if it is borrowed */
    Timeline timeline;
    ReplayCache replays;
    struct {
        const ViewWork *work;
        const MachineOps *machine;
        void *results;
    } works[RUN_MOST_WORKS];
} Run;

/* The main run is the first. */
typedef struct {
    Run *items[RUNS_MOST];
    int count;
} Runs;

/* The scene must outlive the run, unless the caller also makes it `own_scene`. */
Run *run_create(RunRole role, const Scene *scene, size_t budget);
void run_free(Run *run);

bool run_work_slice(Run *run, const ViewWork *work, const MachineOps *machine,
                    const MachineSettings *settings);

static inline const void *run_results(const Run *run, const ViewWork *work,
                                      const MachineOps *machine) {
    for (int i = 0; i < RUN_MOST_WORKS; i++)
        if (run->works[i].work == work && run->works[i].machine == machine)
            return run->works[i].results;
    return NULL;
}

/* The index of the first with that role, or 0. Those of one role are together. */
static inline int runs_find(const Runs *runs, RunRole role) {
    for (int i = 1; i < runs->count; i++)
        if (runs->items[i]->role == role)
            return i;
    return 0;
}

static inline bool runs_are_skipping(const Runs *runs) {
    for (int i = 0; i < runs->count; i++)
        if (runs->items[i]->role != RUN_UNEDITED && timeline_is_skipping(&runs->items[i]->timeline))
            return true;
    return false;
}

static inline Run *runs_rival(const Runs *runs) {
    return runs_find(runs, RUN_RIVAL) ? runs->items[runs_find(runs, RUN_RIVAL)] : NULL;
}

/* What sets a rival apart is its scene's last override. */
static inline const char *run_change(const Run *rival) {
    return rival->scene->overrides[rival->scene->override_count - 1];
}

#endif
