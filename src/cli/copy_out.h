/* Copies a bundled scene out of the binary, with the files that it names, for a user to edit. */
#ifndef SYSTOLE_CLI_COPY_OUT_H
#define SYSTOLE_CLI_COPY_OUT_H

#include "base/error.h"
#include "scene/bundled.h"

/* The files go beside `path`; in place of an object goes its source, which the copy then names.
 * All are written or none, and nothing is overwritten, though a file that is there already with
 * the same bytes will do. `written` gets the names of the new ones, each after ", ".
 * To "-" goes only the scene, as it is. */
bool copy_out_scene(const BundledScene *scene, const char *path, char *written, size_t room,
                    Error *error);

#endif
