#include "sweep/varied_scene.h"

#include "base/memory.h"
#include "scene/trial.h"
#include "sweep/sweep_ops.h"

#include <string.h>

char *varied_scene_assignment(const Scene *scene, const char *key, const char *value) {
    const ShortKey *short_key = sweep_ops_short_key(key);
    return short_key ? short_key->assignment(scene, value) : memory_format("%s=%s", key, value);
}

/* An error in a value is placed at "--set KEY", which is not what the user wrote. */
static const char *without_place(const Error *error, const char *assignment) {
    const Word place = text_word("--set %.*s: ", (int)strcspn(assignment, "="), assignment);
    const size_t length = strlen(place.text);
    return error->text + (strncmp(error->text, place.text, length) == 0 ? length : 0);
}

Scene *varied_scene_create(const Scene *scene, Overrides changes, Error *error) {
    Scene *varied = scene_vary_all(scene, changes, error);
    for (int i = 0; !varied && i < changes.count; i++)
        error_set(error, NOWHERE, "%s", without_place(error, changes.items[i]));
    return varied;
}

static bool refuses(const Scene *scene, const char *key, const char *value, bool hurried,
                    Error *error) {
    SceneTrial trial;
    const Scene *tried = scene_trial_begin(&trial, scene);
    char *assignment = varied_scene_assignment(scene, key, value);
    Scene *varied = varied_scene_create(hurried ? tried : scene,
                                        (Overrides){(const char *const[]){assignment}, 1}, error);
    const bool refused = !varied && !scene_trial_gave_up(&trial);
    scene_free(varied);
    free(assignment);
    return refused;
}

static bool refuses_alike(const Scene *scene, const char *key, const char *value, bool hurried,
                          const Error *first) {
    Error error;
    return refuses(scene, key, value, hurried, &error) && strcmp(error.text, first->text) == 0;
}

/* Only the scene's reader knows every key. If it refuses every value in the same words, even
 * nonsense, then the fault is the key's. The nonsense goes first, since it is refused quickly. */
bool varied_scene_check_key(const Scene *scene, const Variation *variation, bool hurried,
                            Error *error) {
    const char *key = variation->key;
    if (sweep_ops_short_key(key))
        return sweep_ops_short_key(key)->check(scene, error);
    for (int i = 0; i < scene->machine_count; i++) {
        const SweepOps *ops = sweep_ops_of(scene->machines[i].kind->ops);
        if (ops->check_key && !ops->check_key(scene, key, error))
            return false;
    }
    Error first;
    bool mistyped = refuses(scene, key, "one?", hurried, &first) &&
                    refuses_alike(scene, key, "two?", hurried, &first);
    for (int i = 0; mistyped && i < variation->count; i++)
        mistyped = refuses_alike(scene, key, variation->values[i].text, hurried, &first);
    return !mistyped || FAIL(error, NOWHERE, "cannot vary `%.60s`: %s", key, first.text);
}
