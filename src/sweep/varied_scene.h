/* A scene with a sweep's keys set, and whether it can have a key at all. */
#ifndef SYSTOLE_SWEEP_VARIED_SCENE_H
#define SYSTOLE_SWEEP_VARIED_SCENE_H

#include "scene/open.h"
#include "sweep/variation.h"

/* "KEY=VALUE", which the caller frees. */
char *varied_scene_assignment(const Scene *scene, const char *key, const char *value);
Scene *varied_scene_create(const Scene *scene, Overrides changes, Error *error);
/* Fails if the scene cannot have this key, whatever its value. If `hurried`, it passes a key that
 * would be slow to judge; if that one is mistyped, every point will fail instead. */
bool varied_scene_check_key(const Scene *scene, const Variation *variation, bool hurried,
                            Error *error);

#endif
