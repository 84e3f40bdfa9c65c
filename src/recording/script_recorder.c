#include "recording/script_recorder.h"

#include "base/file.h"
#include "base/memory.h"
#include "lesson/lesson.h"
#include "scene/rewrite.h"
#include "session/machine_controls.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SHORTEST_WAIT 0.02

static void note_play(ScriptRecorder *script, const Player *player) {
    const bool starts_again = player->playing && player->seeking && player->target == 0;
    if (starts_again)
        fputs("goto 0\n", script->stream);
    script->playing = player->playing;
    script->from = starts_again ? 0 : player_cycle(player);
}

/* A caption that was passed over in no time must not be held for reading when it is replayed. */
static void end_caption(ScriptRecorder *script) {
    if (script->stream && script->caption_unheld)
        fputs("wait 0\n", script->stream);
    script->caption_unheld = false;
}

static void state_breakpoints(FILE *out, const Session *session) {
    for (int i = 0; i < session->breakpoints.count; i++) {
        const Breakpoint *point = &session->breakpoints.items[i];
        fprintf(out, "%s %s\n", point->kind == BREAK_ON_CHANGE ? "watch" : "break", point->text);
    }
}

static void state_run(const ScriptRecorder *script, const Session *session) {
    const Timeline *timeline = session_timeline(session);
    FILE *out = script->stream;
    for (int i = script->scene->override_count; i < session_scene(session)->override_count; i++)
        fprintf(out, "set %s\n", session_scene(session)->overrides[i]);
    for (int i = 0; i < timeline->edit_count; i++)
        fprintf(out, "goto %" PRId64 "\n%s\n", timeline->edits[i].cycle,
                timeline->edits[i].text.text);
    for (int i = 0; i < session->bookmarks.count; i++)
        fprintf(out, "goto %" PRId64 "\nmark %s\n", session->bookmarks.items[i].cycle,
                session->bookmarks.items[i].name.text);
    state_breakpoints(out, session);
    if (session_rival(session))
        fprintf(out, "compare %s\n", run_change(session_rival(session)));
    if (session->lesson->chapter[0])
        fprintf(out, "chapter %s\n", session->lesson->chapter);
    if (session->lesson->caption[0])
        fprintf(out, "say %s\n", session->lesson->caption);
}

/* The lines that lead from the scene as it opens to the session as it is. */
static void state_all(ScriptRecorder *script, const Session *session) {
    const Player *player = &session->player;
    FILE *out = script->stream;
    if (session->screen.settings.present)
        fputs("present on\n", out);
    if (session->screen.settings.detail)
        fputs("detail on\n", out);
    if (session->screen.settings.theme != THEME_AUTO)
        fprintf(out, "theme %s\n", theme_names[session->screen.settings.theme]);
    state_run(script, session);
    script->caption_unheld = session->lesson->caption[0];
    if (runs_find(&session->runs,
                  RUN_VARIANT)) /* first, since the cycle may be past the scene's own end */
        fprintf(out, "view %s\n", session_view(session)->name);
    fprintf(out, "goto %" PRId64 "\nselect none\n", player_destination(player));
    const System *system = session_system(session);
    for (int i = 0; i < system->count; i++)
        if (system->machines[i]->ops != session->screen.settings.focus)
            controls_restate(session, system->machines[i]->ops, out);
    controls_restate(session, session->screen.settings.focus, out);
    fprintf(out, "speed %s\n",
            player->speed >= SPEED_FLAT_OUT ? "max" : text_word("%.9g", player->speed).text);
    if (player->skips)
        fputs("skip on\n", out);
    note_play(script, player);
}

static void note_restart(ScriptRecorder *script, const Session *session) {
    if (!script->stream)
        return;
    end_caption(script);
    fputs("restart\n", script->stream);
    state_all(script, session);
}

/* The copy is of the scene as it opened, since a rewind may go back that far. */
bool script_recorder_begin(ScriptRecorder *script, const Session *session, Error *error) {
    Scene *scene = scene_revert(session_scene(session), session->lesson->opening.overrides, error);
    if (!scene)
        return false;
    script_recorder_free(script);
    *script = (ScriptRecorder){
        .scene = scene, .width = session->screen.width, .height = session->screen.height};
    script->stream = memory_stream(&script->script, &script->size);
    state_all(script, session);
    return true;
}

/* Accounts for the time since the last line. */
static void catch_up(ScriptRecorder *script, const Session *session) {
    const int64_t cycle = player_cycle(&session->player);
    if (!script->stream)
        return;
    if (script->playing && cycle > script->from) {
        fprintf(script->stream, "play to %" PRId64 "\n", cycle);
        script->idle = 0;
        script->caption_unheld = false;
    }
    while (script->idle >= SHORTEST_WAIT) {
        const double rounded = fmin(round(script->idle * 100) / 100, LESSON_LONGEST_WAIT);
        fprintf(script->stream, "wait %g\n", rounded);
        script->idle -= rounded;
        script->caption_unheld = false;
    }
    script->playing = session->player.playing;
    script->from = cycle;
}

static void note_leap(FILE *out, const Player *player) {
    const int64_t target = player->searching ? player->search.limit : player->target;
    const Word place = target == TIMELINE_END ? text_word("end") : text_word("%" PRId64, target);
    if (player->searching) /* as far as a breakpoint */
        fprintf(out, "speed max\nplay to %s\nspeed %.9g\n", place.text, player->speed);
    else
        fprintf(out, "goto %s\n", place.text);
}

/* With no name, it is a play or a pause, or a play that took no time. */
static void add_line(ScriptRecorder *script, const Session *session, const char *name,
                     const char *arguments) {
    const Player *player = &session->player;
    if (!script->stream)
        return;
    if (name && strcmp(name, "delete") == 0) { /* a replay numbers its breakpoints afresh */
        fputs("delete\n", script->stream);
        state_breakpoints(script->stream, session);
    } else if (name) {
        fprintf(script->stream, "%s%s%s\n", name, *arguments ? " " : "", arguments);
    } else if (player_travelling(player) && !player->playing) {
        note_leap(script->stream, player);
    }
    note_play(script, player);
}

static void add_caption(ScriptRecorder *script, const Session *session) {
    const Lesson *lesson = session->lesson;
    char text[2 * CAPTION_BYTES] = "";
    if (lesson->marking != MARKED_NOT)
        TEXT_ADD(text, "Answer: %s. ", lesson->question.answer.text);
    TEXT_ADD(text, "%s", lesson->caption);
    for (int i = 0; lesson->question.open && i < lesson->question.choice_count; i++)
        TEXT_ADD(text, " (%d) %s", i + 1, lesson->question.choices[i].text);
    end_caption(script);
    add_line(script, session, "say", text);
    script->caption_unheld = text[0];
}

/* It finds out for itself how long things played and waited. */
static void add_command(ScriptRecorder *script, const Session *session, const Command *command,
                        const char *arguments) {
    if (strcmp(command->name, "play") == 0 || strcmp(command->name, "pause") == 0)
        add_line(script, session, NULL, "");
    else if (command->kind == COMMAND_CAPTION || command->kind == COMMAND_QUESTION)
        add_caption(script, session);
    else if (strcmp(command->name, "restart") == 0)
        note_restart(script, session);
    else if (strcmp(command->name, "reload") == 0)
        add_line(script, session, "# The scene's files changed here.", "");
    else if (command->kind != COMMAND_TIMED && command->kind < COMMAND_WRITES)
        add_line(script, session, command->name,
                 command->restate ? command->restate(session) : arguments);
}

void script_recorder_observe(ScriptRecorder *script, const Session *session, SessionEvent event,
                             const Command *command, const char *arguments) {
    switch (event) {
    case SESSION_COMMAND_BEGINS: catch_up(script, session); break;
    case SESSION_COMMAND_DONE: add_command(script, session, command, arguments); break;
    case SESSION_REWOUND: note_restart(script, session); break;
    case SESSION_HURRIED: add_line(script, session, NULL, ""); break;
    case SESSION_SCENE_CHANGED: break;
    }
}

void script_recorder_pass_time(ScriptRecorder *script, const Session *session, double seconds) {
    script->idle += seconds;
    if (script->playing != session->player.playing)
        catch_up(script, session);
}

void script_recorder_end(ScriptRecorder *script, const Session *session) {
    catch_up(script, session);
    if (script->stream)
        fclose(script->stream);
    script->stream = NULL;
}

void script_recorder_free(ScriptRecorder *script) {
    if (script->stream)
        fclose(script->stream);
    free(script->script);
    scene_free(script->scene);
    *script = (ScriptRecorder){0};
}

bool script_recorder_check_scene(const Scene *scene, Error *error) {
    return !scene_origin(scene) ||
           FAIL(error, NOWHERE, "%s has no scene to hold a script; record a .gif or .cast",
                scene_origin(scene)->name);
}

bool script_recorder_save(const ScriptRecorder *script, const char *path, Error *error) {
    char remark[128] = "";
    if (!script->scene || script->stream)
        return FAIL(error, NOWHERE,
                    "there is no finished recording to save; R starts and stops one");
    if (file_is_same(path, script->scene->name))
        return FAIL(
            error, (Place){path, 0},
            "this is the scene itself, whose own script would be lost; choose another name");
    TEXT_ADD(remark, "To render it: systole record THIS-FILE --size %dx%d -o demo.gif",
             script->width, script->height);
    return rewrite_scene(script->scene, script->script, remark, path, error);
}
