/* The files that a scene names: beside it, or built in. */
#ifndef SYSTOLE_SCENE_NAMED_FILE_H
#define SYSTOLE_SCENE_NAMED_FILE_H

#include "base/file.h"
#include "formats/table.h"
#include "scene/scene.h"

enum { SCENE_MAX_FILE_BYTES = 256 << 20, SHAPE_MAX_RANK = 4 };

/* The dimensions of some numbers, outermost first. */
typedef struct {
    int rank;
    int sizes[SHAPE_MAX_RANK];
} Shape;

/* For a file that is too large to read whole. The caller frees it. NULL on an error. */
char *named_file_path(Scene *scene, const Node *node, Error *error);
/* The caller frees `*path` and the data, even after a failure. */
bool named_file_read(Scene *scene, const Node *node, char **path, FileData *data, Error *error);
/* The Table in a file that has been read, as text or a PNG. Its warnings go to the scene's notice.
 * The caller drops it. NULL on an error. */
Shared *named_file_table(Scene *scene, FileData data, const char *path, Error *error);

#endif
