#include "scene/scene.h"

#include "base/memory.h"

#include <string.h>

void *scene_design(const Scene *scene, const MachineOps *ops) {
    for (int i = 0; i < scene->machine_count; i++)
        if (scene->machines[i].kind->ops == ops)
            return scene->machines[i].design;
    return NULL;
}

bool scene_same_machines(const Scene *one, const Scene *other) {
    for (int i = 0; i < one->machine_count; i++)
        if (one->machines[i].kind != other->machines[i].kind)
            return false;
    return one->machine_count == other->machine_count;
}

Demand scene_demand(const Scene *scene) {
    for (int i = 0; i < scene->machine_count; i++)
        if (scene->machines[i].kind->demand)
            return scene->machines[i].kind->demand(scene->machines[i].design);
    return (Demand){0, 0};
}

bool scene_has_server(const Scene *scene) {
    for (int i = 0; i < scene->machine_count; i++)
        if (scene->machines[i].kind->ops->server)
            return true;
    return false;
}

void scene_add_notice(Scene *scene, const char *line) {
    if (!strstr(scene->notice, line))
        TEXT_ADD(scene->notice, "%s%s", scene->notice[0] ? "\n" : "", line);
}

void scene_note_file(Scene *scene, const char *path) {
    SceneFiles *files = &scene->files;
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], path) == 0)
            return;
    if (files->count < SCENE_MAX_FILES)
        files->paths[files->count++] = memory_copy_text(path, strlen(path));
}

Scene *scene_borrow(const Scene *scene, const MachineOps *ops, void *design) {
    Scene *borrower = memory_zeroed(1, sizeof *borrower);
    *borrower = *scene;
    borrower->borrowed = true;
    borrower->machines[0] = (SceneMachine){kind_of(ops), design};
    borrower->machine_count = 1;
    return borrower;
}

static void free_contents(Scene *scene) {
    for (int i = 0; i < scene->machine_count; i++)
        if (scene->machines[i].kind->free_design)
            scene->machines[i].kind->free_design(scene->machines[i].design);
    if (scene->attachment && scene->attachment->release)
        scene->attachment->release(scene->attached);
    document_free(&scene->document);
    read_cache_free(&scene->cache);
    for (int i = 0; i < scene->override_count; i++)
        free(scene->overrides[i]);
    for (int i = 0; i < scene->files.count; i++)
        free(scene->files.paths[i]);
    for (int i = 0; i < scene->script_length; i++)
        free(scene->script[i].text);
    free(scene->script);
    free(scene->overrides);
    free(scene->text);
    free(scene->name);
}

void scene_free(Scene *scene) {
    if (scene && !scene->borrowed)
        free_contents(scene);
    for (int i = 0; scene && i < scene->machine_count; i++)
        free(scene->machines[i].design);
    free(scene);
}

System scene_build(const Scene *scene) {
    System system = {.count = scene->machine_count, .linked = scene_demand(scene).rows > 0};
    for (int i = 0; i < scene->machine_count; i++)
        system.machines[i] = scene->machines[i].kind->create(scene->machines[i].design);
    return system;
}
