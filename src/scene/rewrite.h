/* Writes a scene out again as YAML, with its overrides applied and another script. */
#ifndef SYSTOLE_SCENE_REWRITE_H
#define SYSTOLE_SCENE_REWRITE_H

#include "scene/scene.h"

/* Whole or not at all. `remark` is a comment for the first line. Files that the scene names are
 * given by their full path, unless the same name finds them from `path`. */
bool rewrite_scene(const Scene *scene, const char *script, const char *remark, const char *path,
                   Error *error);

#endif
