#include "app/app.h"

#include "base/memory.h"
#include "lesson/lesson_commands.h"
#include "recording/file_commands.h"
#include "scene/values.h"
#include "session/commands.h"
#include "session/long_work.h"
#include "session/look_ahead.h"
#include "session/session_runs.h"

#include <string.h>

CommandList app_commands(void) {
    CommandList list = {.count = 0};
    command_list_add(&list, session_commands);
    command_list_add(&list, lesson_commands);
    command_list_add(&list, file_commands);
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        command_list_add(&list, controls_of((*kind)->ops)->commands);
    return list;
}

static SessionMode mode_of(const Session *session) {
    return (SessionMode){session->lesson->state == LESSON_RUNNING, lesson_hurrying(session->lesson),
                         session->recorder->path != NULL};
}

static Caption caption_of(const Session *session) {
    return lesson_caption(session->lesson);
}

static bool takes_play(Session *session) {
    return lesson_toggle(session->lesson);
}

static bool accepts(const Session *session, const Scene *scene, Error *error) {
    return script_check(&session->commands, scene, error);
}

static void observe(Session *session, SessionEvent event, const Command *command,
                    const char *arguments) {
    if (event == SESSION_SCENE_CHANGED)
        lesson_follow_scene(session->lesson);
    recorder_observe(session->recorder, event, command, arguments);
}

static bool has_view(ViewList views, const char *name) {
    while (views.count-- > 0)
        if (strcmp(views.items[views.count]->name, name) == 0)
            return true;
    return false;
}

static bool open_scenes_view(Session *session, const Scene *scene, Error *error) {
    if (!scene->view)
        return true;
    /* The file's view may need what a --set has taken away, which is no fault of either. */
    if (scene->override_count > 0 && values_node(scene, "view") &&
        !values_node(scene, "view")->from_set && has_view(view_list(NULL), scene->view) &&
        !has_view(view_list(scene), scene->view))
        return true;
    return command_view(session, scene->view, error) ||
           FAIL(error, scene->view_place, "%s", error->text);
}

App *app_create(const Scene *scene, size_t budget, Error *error) {
    static const SessionHooks hooks = {mode_of, caption_of, takes_play, accepts, observe};
    App *app = memory_zeroed(1, sizeof *app);
    Session *session = &app->session;
    session->commands = app_commands();
    session->hooks = &hooks;
    session->lesson = &app->lesson;
    session->recorder = &app->recorder;
    session_open(session, scene, budget);
    recorder_init(&app->recorder, session);
    const bool viewed = open_scenes_view(session, scene, error);
    session_follow_view(session);
    if (viewed && lesson_open(&app->lesson, session, error))
        return app;
    app_free(app);
    return NULL;
}

void app_free(App *app) {
    if (!app)
        return;
    recorder_free(&app->recorder);
    lesson_free(&app->lesson);
    session_close(&app->session);
    free(app->pending);
    free(app);
}

void app_queue(App *app, const char *lines) {
    app->held = false;
    free(app->pending);
    app->pending = lines && *lines ? memory_copy_text(lines, strlen(lines)) : NULL;
}

void app_queue_more(App *app, const char *lines) {
    char *both = memory_format("%s\n%s", app->pending ? app->pending : "", lines);
    free(app->pending);
    app->pending = both;
}

/* In the live view a `play` with no end holds up nothing that the user typed after it. */
static bool can_run_pending(const App *app) {
    const Player *player = &app->session.player;
    const bool endless = app->session.realtime && player->play_until == TIMELINE_END;
    if ((app->lesson.state == LESSON_RUNNING && !app->session.realtime) ||
        lesson_hurrying(&app->lesson) || app->lesson.deferred == DEFERRED_REWIND)
        return false;
    return app->pending && !app->held && app->session.waiting <= 0 && (!player->playing || endless);
}

static bool pending_is_prepared(App *app) {
    char *line = memory_copy_text(app->pending, command_length(app->pending));
    const bool prepared = look_ahead_prepare(&app->session, line);
    Error unused;
    const Command *command =
        command_find(&app->session.commands, line + strspn(line, " \t"), &unused);
    app->held = prepared && app->session.never_waits && command && command->loads;
    free(line);
    return prepared && !app->held;
}

static bool run_first_pending(App *app, Error *error) {
    char *line = app->pending;
    const size_t length = command_length(line);
    app->pending = NULL;
    app_queue(app, line + length + (line[length] != '\0'));
    line[length] = '\0';
    if (!app->session.screen.message_is_printed)
        session_say(&app->session, false, "");
    const UserAction action = lesson_before_action(&app->lesson);
    const bool good = command_run_line(&app->session, line, error);
    lesson_after_action(&app->lesson, action);
    free(line);
    if (!good || app->session.quit)
        app_queue(app, NULL);
    return good;
}

bool app_run_next(App *app, Error *error) {
    return !app->pending || !pending_is_prepared(app) || run_first_pending(app, error);
}

Word app_held_command(const App *app) {
    return app->held ? text_word("%.*s", (int)command_length(app->pending), app->pending)
                     : lesson_deferred_command(&app->lesson);
}

bool app_run_held(App *app, Error *error) {
    return app->held ? run_first_pending(app, error) : lesson_run_deferred(&app->lesson, error);
}

void app_drop_held(App *app) {
    if (app->held || app->lesson.deferred)
        app_queue(app, NULL);
    lesson_drop_deferred(&app->lesson);
}

bool app_busy(const App *app) {
    return long_work_under_way(&app->session) || can_run_pending(app) ||
           (app->lesson.state == LESSON_RUNNING && !app->held && !app->lesson.deferred &&
            !session_in_motion(&app->session));
}

bool app_work(App *app, Error *error) {
    if (!long_work_under_way(&app->session))
        return can_run_pending(app) ? app_run_next(app, error)
                                    : lesson_run_next(&app->lesson, error);
    long_work_slice(&app->session);
    return true;
}

void app_pass_time(App *app, double seconds) {
    session_pass_time(&app->session, seconds);
    recorder_pass_time(&app->recorder, seconds);
}
