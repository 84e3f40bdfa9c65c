#include "scene/trial.h"

#define MOST_NUMBERS 1.5e6

const Scene *scene_trial_begin(SceneTrial *trial, const Scene *scene) {
    *trial = (SceneTrial){*scene, MOST_NUMBERS};
    trial->copy.cache.work_left = &trial->work_left;
    return &trial->copy;
}

bool scene_trial_allows(Scene *scene, double numbers, Error *error) {
    double *const left = scene->cache.work_left;
    if (left)
        *left -= numbers;
    return !left || *left >= 0 || FAIL(error, NOWHERE, "this scene is too slow for a trial");
}
