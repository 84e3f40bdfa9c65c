/* A scene with fresh numbers, for a worksheet: one value for each key of its `worksheet`, and new
 * matrices of the same shape and range. Whatever the user has overridden stays. */
#ifndef SYSTOLE_STUDY_FRESH_H
#define SYSTOLE_STUDY_FRESH_H

#include "scene/scene.h"

/* Matrices that are written out may be a lesson's whole point, so they can be kept. */
Scene *fresh_scene(const Scene *scene, uint64_t seed, bool keep_listed, Error *error);

#endif
