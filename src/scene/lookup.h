/* What a scene has for a key such as "array.rows", whether it was written or is the default. */
#ifndef SYSTOLE_SCENE_LOOKUP_H
#define SYSTOLE_SCENE_LOOKUP_H

#include "scene/scene.h"

/* NULL unless it was written, in the file or after --set. */
const Node *lookup_node(const Scene *scene, const char *path);

/* As YAML, with lists in brackets; empty if it is not known. */
Word lookup_key(const Scene *scene, const char *path);

#endif
