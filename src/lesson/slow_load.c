#include "lesson/slow_load.h"

#include "base/memory.h"
#include "scene/trial.h"
#include "session/commands.h"
#include "session/interpolation.h"

#include <string.h>

/* Frees `scene`, after making the one that would be compared with it. Either may be NULL. */
static void try_rival(Scene *scene, const char *change) {
    Error unused;
    if (scene && change)
        scene_free(scene_vary(scene, change, &unused));
    scene_free(scene);
}

bool slow_load_in_rewind(const Lesson *lesson) {
    const Opening *opening = &lesson->opening;
    SceneTrial trial;
    Error unused;
    const Scene *scene = scene_trial_begin(&trial, session_scene(lesson->session));
    if (scene->override_count > opening->overrides || opening->comparison)
        try_rival(scene_revert(scene, opening->overrides, &unused), opening->comparison);
    return scene_trial_gave_up(&trial);
}

/* Mistakes are quick, and are left for the command to report. */
static bool is_slow_change(const Session *session, const char *arguments, const Run *rival) {
    SceneTrial trial;
    Error unused;
    const Scene *scene = scene_trial_begin(&trial, session_scene(session));
    char *expanded = interpolation_expand(session, arguments, false, &unused);
    char *change = expanded ? command_read_assignment(session, expanded, &unused) : NULL;
    if (change)
        try_rival(scene_vary(scene, change, &unused), rival ? run_change(rival) : NULL);
    free(change);
    free(expanded);
    return scene_trial_gave_up(&trial);
}

bool slow_load_in_command(const Lesson *lesson, const char *line) {
    const Session *session = lesson->session;
    Error unused;
    const Command *command = command_find(&session->commands, line, &unused);
    if (!command || !command->loads)
        return false;
    if (strcmp(command->name, "restart") == 0)
        return slow_load_in_rewind(lesson);
    const char *arguments = line + strcspn(line, " \t");
    return is_slow_change(session, arguments + strspn(arguments, " \t"),
                          command->run == command_set ? session_rival(session) : NULL);
}
