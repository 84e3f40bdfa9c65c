/* Trying whether a changed scene is quick to make, without waiting for one that is not.
 *
 * A machine's reader declares each large piece of work before it does it. In a trial, that fails
 * once the work passes what a key can wait for. What is in the cache is not made again, and is
 * free.
 */
#ifndef SYSTOLE_SCENE_TRIAL_H
#define SYSTOLE_SCENE_TRIAL_H

#include "scene/scene.h"

typedef struct {
    Scene copy;
    double work_left;
} SceneTrial;

/* A stand-in for `scene`, which needs no freeing. The scenes that are made from it share the
 * trial's limit, and must be freed before the trial ends. */
const Scene *scene_trial_begin(SceneTrial *trial, const Scene *scene);

static inline bool scene_trial_gave_up(const SceneTrial *trial) {
    return trial->work_left < 0;
}

/* For a reader. `numbers` is how many it will make, or as many as would take as long. */
bool scene_trial_allows(Scene *scene, double numbers, Error *error);

#endif
