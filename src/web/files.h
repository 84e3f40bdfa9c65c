/* The page's files, which lie in memory, and the Host that reads them. */
#ifndef SYSTOLE_WEB_FILES_H
#define SYSTOLE_WEB_FILES_H

#include "base/host.h"

extern const Host web_host;

/* Takes over the bytes, which a NUL follows, and replaces any file of that name. A name is as in
 * handout/contents.h. */
void files_put(const char *name, FileData data);
/* From now on, paths are those of this scene. */
void files_enter(const char *scene);
/* NULL if there is none. A dropped file hides those of its scene that have the same base name. */
const FileData *files_find(const char *path);

/* A file that has just been dropped is offered to any scene. It then goes to one, or with NULL to
 * none. */
void files_offer(const char *base_name, FileData data);
const char *files_first_unread(void); /* of those on offer; or NULL */
void files_settle_offered(const char *scene);
bool files_is_scene(const char *name); /* by its ending */
bool files_were_dropped(const char *scene);
void files_forget_dropped(const char *scene);

#endif
