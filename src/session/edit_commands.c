/* The commands that change the run: pokes and faults, and changes to the scene itself. */
#include "base/memory.h"
#include "session/commands.h"
#include "session/expression_scope.h"
#include "session/session_runs.h"
#include "sim/difference.h"

#include <stdlib.h>
#include <string.h>

const char *command_take_name(const char *text, char name[PROMPT_SIZE]) {
    int length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(" =", text[length])); length++)
        depth += (text[length] == '[') - (text[length] == ']');
    snprintf(name, PROMPT_SIZE, "%.*s", length, text);
    return text + length + strspn(text + length, " =");
}

bool command_make_edit(Session *session, Edit edit, const char *command, const char *arguments,
                       Error *error) {
    edit.text = text_word("%s %s", command, arguments);
    if (timeline_cycle(session_timeline(session)) != player_cycle(&session->player))
        return FAIL(error, NOWHERE,
                    "the run on the left has ended before this cycle; go back to one that it has");
    if (!timeline_edit(session_timeline(session), edit, error))
        return false;
    session_run_changed(session);
    if (!session->out)
        session_say(
            session, false,
            "Done. Values that now differ from the unedited run are marked ≠; u undoes it.");
    return true;
}

bool command_poke(Session *session, const char *arguments, Error *error) {
    char name[PROMPT_SIZE];
    const char *value = command_take_name(arguments, name);
    Edit edit = {.kind = EDIT_POKE};
    if (!*value)
        return FAIL(error, NOWHERE,
                    "`poke` needs a register and a value; write `poke pe[1][2].b 0`");
    if (!names_locate(session_system(session), name, &edit.at, error) ||
        !scope_evaluate(session, value, &edit.value, NULL, error))
        return false;
    /* A recorded script repeats the edit's text, so that must be whole. */
    const Word brief =
        text_word("%s %s", names_spell(&edit.at).text, value_format(edit.value).text);
    const bool fits = strlen("poke ") + strlen(arguments) < sizeof edit.text.text;
    return command_make_edit(session, edit, "poke", fits ? arguments : brief.text, error);
}

bool command_undo(Session *session, const char *arguments, Error *error) {
    Timeline *timeline = session_timeline(session);
    const int64_t cycle = player_destination(&session->player);
    if (timeline->edit_count == 0 || (*arguments && strcmp(arguments, "all") != 0))
        return FAIL(error, NOWHERE, "%s",
                    *arguments ? "`undo` takes only `all`; leave the rest out"
                               : "there is no poke or fault to undo; `set` a key back instead");
    const Word undone = timeline->edits[timeline->edit_count - 1].text;
    do
        timeline_undo(timeline);
    while (*arguments && timeline->edit_count > 0);
    session_run_changed(session);
    player_seek(&session->player, cycle);
    if (!session->out)
        session_say(session, false,
                    *arguments ? "Every edit is undone."
                               : text_word("Undone: %s", undone.text).text);
    return true;
}

static Scene *with_sound_script(const Session *session, Scene *scene, Error *error) {
    if (!scene || session->hooks->accepts(session, scene, error))
        return scene;
    scene_free(scene);
    return NULL;
}

char *command_read_assignment(const Session *session, const char *arguments, Error *error) {
    char key[PROMPT_SIZE];
    const char *value = command_take_name(arguments, key);
    if (!*value || (session->scripted_command && text_starts_with(key, "script"))) {
        error_set(error, NOWHERE, "%s",
                  *value ? "a script cannot change itself; remove this line"
                         : "that needs a key and a value; write it like array.rows=8");
        return NULL;
    }
    return memory_format("%s=%s", key, value);
}

static Scene *vary_scene(const Session *session, const char *arguments, Error *error) {
    char *assignment = command_read_assignment(session, arguments, error);
    Scene *scene = assignment ? scene_vary(session_scene(session), assignment, error) : NULL;
    free(assignment);
    return with_sound_script(session, scene, error);
}

static Scene *remake_scene(Session *session, const char *arguments, Error *error) {
    const Scene *old = session_scene(session);
    char *assignment = command_read_assignment(session, arguments, error);
    Error warning = {""};
    Scene *scene = assignment ? scene_origin(old)->remake(old, assignment, &warning, error) : NULL;
    free(assignment);
    if (scene && warning.text[0])
        session_notify(session, warning.text);
    return scene;
}

bool command_set(Session *session, const char *arguments, Error *error) {
    Scene *scene = scene_origin(session_scene(session)) ? remake_scene(session, arguments, error)
                                                        : vary_scene(session, arguments, error);
    if (scene)
        session_adopt(session, scene);
    return scene != NULL;
}

bool command_reload(Session *session, const char *arguments, Error *error) {
    (void)arguments;
    const AttachmentKind *origin = scene_origin(session_scene(session));
    if (origin)
        return FAIL(error, NOWHERE, "%s's files are read only once; quit and open it again",
                    origin->name);
    Scene *scene = with_sound_script(session, scene_reopen(session_scene(session), error), error);
    session->files_broken = !scene;
    if (!scene)
        return false;
    if (!session->out)
        session_say(session, false, "Reloaded.");
    session_adopt(session, scene);
    return true;
}

static void print_differences(const Session *session) {
    CounterDifference difference = {0};
    while (difference_next(session_system(session), &session_rival(session)->timeline.system,
                           &difference))
        fprintf(session->out, "%s %s %s\n", difference.name.text,
                value_format(difference.values[0]).text, value_format(difference.values[1]).text);
}

bool command_compare(Session *session, const char *arguments, Error *error) {
    if (!*arguments && session_rival(session)) {
        if (session->out)
            print_differences(session);
        return true;
    }
    if (strcmp(arguments, "off") == 0) {
        session_compare_with(session, NULL);
        return true;
    }
    Scene *scene = vary_scene(session, arguments, error);
    if (scene && !scene_same_machines(scene, session_scene(session))) {
        scene_free(scene);
        return FAIL(error, NOWHERE,
                    "the two runs must have the same machines; change a key of one of them");
    }
    if (scene)
        session_compare_with(session, scene);
    return scene != NULL;
}

bool command_differ(Session *session, const char *arguments, Error *error) {
    (void)arguments;
    if (!session_rival(session))
        return FAIL(error, NOWHERE, "there is no second run; start one with `compare KEY=VALUE`");
    session->screen.settings.phase = PHASE_WHOLE;
    player_search(&session->player, search_for_difference(&session_rival(session)->timeline));
    return true;
}
