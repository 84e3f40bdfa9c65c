/* How the session stood before a lesson's first command: noting that, and going back to it. */
#include "base/memory.h"
#include "lesson/lesson.h"
#include "session/commands.h"
#include "session/session_runs.h"

#include <string.h>

void lesson_note_run(Lesson *lesson) {
    Session *session = lesson->session;
    Opening *opening = &lesson->opening;
    const char *change = session_rival(session) ? run_change(session_rival(session)) : NULL;
    opening->overrides = session_scene(session)->override_count;
    opening->edits = session_timeline(session)->edit_count;
    opening->breakpoints_made = session->breakpoints.made;
    opening->bookmarks = session->bookmarks;
    opening->variables = session->variables;
    lesson_overrides_watch(&lesson->overrides, session_scene(session), opening->overrides);
    free(opening->comparison);
    opening->comparison = change ? memory_copy_text(change, strlen(change)) : NULL;
}

void lesson_set_opening(Lesson *lesson) {
    Session *session = lesson->session;
    lesson->opening.cycle = player_destination(&session->player);
    lesson->opening.speed = session->player.speed;
    lesson->opening.skips = session->player.skips;
    lesson->opening.settings = session->screen.settings;
    if (lesson->ever_started)
        return;
    lesson_note_run(lesson);
    lesson->state = session->player.playing ? LESSON_LEFT : LESSON_UNSTARTED;
    lesson->strayed = session->player.playing;
}

/* A scene that was not read from a file goes back to what it was first made as. */
static bool restore_origin(Session *session, Error *error) {
    const AttachmentKind *origin = scene_origin(session->first_scene);
    Error unused;
    Scene *scene = origin ? origin->remake(session->first_scene, NULL, &unused, error) : NULL;
    if (scene)
        session_adopt_afresh(session, scene);
    return scene || !origin;
}

static bool restore_run(Lesson *lesson, Error *error) {
    Session *session = lesson->session;
    const Opening *opening = &lesson->opening;
    Timeline *timeline = session_timeline(session);
    session_compare_with(session, NULL);
    while (timeline->edit_count > opening->edits)
        timeline_undo(timeline);
    session_run_changed(session);
    for (int i = session->breakpoints.count - 1; i >= 0; i--)
        if (session->breakpoints.items[i].number > opening->breakpoints_made)
            breakpoints_remove(&session->breakpoints, i);
    session->breakpoints.made = opening->breakpoints_made;
    if (!restore_origin(session, error))
        return false;
    if (session_scene(session)->override_count > opening->overrides) {
        Scene *scene = scene_revert(session_scene(session), opening->overrides, error);
        if (!scene)
            return false;
        session_adopt(session, scene);
    }
    return !opening->comparison || command_compare(session, opening->comparison, error);
}

bool lesson_restore_opening(Lesson *lesson, Error *error) {
    Session *session = lesson->session;
    const Opening *opening = &lesson->opening;
    if (!restore_run(lesson, error))
        return false;
    session_restore_settings(session, &opening->settings);
    if (lesson->chose_present)
        command_present(session, switch_words[opening->settings.present], error);
    if (lesson->chose_theme && session->screen.settings.present == opening->settings.present)
        session->screen.settings.theme = opening->settings.theme;
    session->bookmarks = opening->bookmarks;
    session->player.speed = opening->speed;
    session->player.skips = opening->skips;
    player_seek(&session->player, opening->cycle);
    lesson->caption[0] = lesson->chapter[0] = '\0';
    lesson->chose_theme = lesson->chose_present = lesson->caption_unseen = false;
    session->variables = opening->variables;
    lesson->highlights.count = 0;
    lesson_overrides_rewind(&lesson->overrides);
    lesson->marking = MARKED_NOT;
    lesson->question.asked = lesson->question.open = false;
    lesson->question.number = 0;
    return true;
}
