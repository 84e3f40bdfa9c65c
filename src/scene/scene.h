/* A scene: the designs from which its machines are built, and its script. See scene/open.h. */
#ifndef SYSTOLE_SCENE_SCENE_H
#define SYSTOLE_SCENE_SCENE_H

#include "scene/bundled.h"
#include "scene/kind.h"
#include "sim/system.h"

enum { SCENE_MAX_FILES = 32, SCENE_NOTICE_BYTES = 4096 };

typedef struct {
    char *text;
    Place place;
} ScriptLine;

typedef struct {
    const MachineKind *kind;
    void *design;
} SceneMachine;

/* The first few files that a scene was read from. */
typedef struct {
    char *paths[SCENE_MAX_FILES];
    int count;
} SceneFiles;

/* Something that a subcommand has tied to a scene, such as a dump to show beside it. */
typedef struct {
    const char *name; /* "a network" */
    /* If the scene was made from it, and not from a file: makes the scene again, with one more
     * override unless `assignment` is NULL. Otherwise NULL. */
    Scene *(*remake)(const Scene *scene, const char *assignment, Error *warning, Error *error);
    void (*release)(void *data); /* or NULL */
} AttachmentKind;

struct Scene {
    char *name; /* the path, or the bundled scene's name */
    bool bundled;
    bool stands_for_file; /* `name` is no scene, but a file that its one machine reads */
    const char *title;
    const char *about; /* a line on what it teaches, or NULL */
    const char *view;  /* the view that it opens on, or NULL */
    Word view_name;    /* where `view` lies, in lower case */
    Place view_place;
    double speed;       /* that it plays at, in cycles a second; 0 to suit the scene */
    ScriptLine *script; /* without blank lines and comments */
    int script_length;

    SceneMachine machines[SYSTEM_MOST_MACHINES];
    int machine_count;

    const AttachmentKind *attachment; /* or NULL */
    void *attached;

    char notice[SCENE_NOTICE_BYTES]; /* lines that the user should hear, but no errors */
    Document document;
    ReadCache cache;

    /* What it was made from, so that it can be made again. */
    char *text;
    size_t size;
    char **overrides;
    int override_count;
    SceneFiles files;
    bool borrowed; /* all but its design belongs to the scene that it was made from */
};

/* NULL if it has no machine of that kind. */
void *scene_design(const Scene *scene, const MachineOps *ops);
bool scene_same_machines(const Scene *one, const Scene *other);
/* While a scene is read, a machine that sends requests comes before the one that takes them. */
Demand scene_demand(const Scene *scene);
bool scene_has_server(const Scene *scene);

static inline void *scene_attached(const Scene *scene, const AttachmentKind *kind) {
    return scene->attachment == kind ? scene->attached : NULL;
}

/* What it was made from, if that is not a file; else NULL. */
static inline const AttachmentKind *scene_origin(const Scene *scene) {
    return scene->attachment && scene->attachment->remake ? scene->attachment : NULL;
}

/* Adds a line to the notice, unless it is there already. */
void scene_add_notice(Scene *scene, const char *line);
void scene_note_file(Scene *scene, const char *path);

/* A scene of one machine: this design, which it takes over, and which may point into `scene`. */
Scene *scene_borrow(const Scene *scene, const MachineOps *ops, void *design);
void scene_free(Scene *scene);

/* New machines at cycle 0. The scene must outlive them. */
System scene_build(const Scene *scene);

#endif
