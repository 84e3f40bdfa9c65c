#include "lesson/lesson.h"

#include "base/memory.h"
#include "lesson/slow_load.h"
#include "session/commands.h"
#include "session/interpolation.h"
#include "session/look_ahead.h"

#include <math.h>
#include <string.h>

enum { THINKING_SECONDS = 4, LEAST_READING_SECONDS = 2, COLUMNS_READ_IN_A_SECOND = 20 };

void lesson_free(Lesson *lesson) {
    script_free(&lesson->script);
    free(lesson->opening.comparison);
}

static int beat_before(const Lesson *lesson, int command) {
    return command > 0 ? lesson->script.items[command - 1].beat : -1;
}

int lesson_beat(const Lesson *lesson) {
    return beat_before(lesson, lesson->next);
}

bool lesson_open(Lesson *lesson, Session *session, Error *error) {
    *lesson = (Lesson){session, .resume_until = -1};
    lesson_set_opening(lesson);
    return script_read(&lesson->script, &session->commands, session_scene(session), error);
}

static void leave(Lesson *lesson) {
    Session *session = lesson->session;
    Error unused;
    if (lesson->ever_started && lesson->state != LESSON_LEFT) {
        lesson->left_unanswered = lesson->question.asked;
        lesson->question.asked = lesson->question.open = false;
        command_do(session, "say", "", &unused);
        command_do(session, "chapter", "", &unused);
    }
    lesson->state = LESSON_LEFT;
    lesson->strayed = true;
    lesson->deferred = DEFERRED_NOTHING;
    lesson->resume_until = -1;
}

void lesson_follow_scene(Lesson *lesson) {
    Session *session = lesson->session;
    Script script;
    Error unused;
    script_read(&script, &session->commands, session_scene(session), &unused);
    const int beat = min_int(lesson_beat(lesson), script.beats - 1);
    const bool same = script_equal(&script, &lesson->script);
    script_free(&lesson->script);
    lesson->script = script;
    if (same)
        return;
    memset(lesson->question.guesses, 0, sizeof lesson->question.guesses);
    if (lesson->ever_started)
        leave(lesson);
    lesson->next = beat < 0 ? 0 : script_start_of(&script, beat) + 1;
}

static bool rewind_lesson(Lesson *lesson, Error *error) {
    Session *session = lesson->session;
    if (!lesson_restore_opening(lesson, error))
        return false;
    session->hooks->observe(session, SESSION_REWOUND, NULL, NULL);
    lesson->next = 0;
    lesson->strayed = false;
    return true;
}

static bool needs_rewind(const Lesson *lesson, LessonSpan span) {
    return lesson->strayed || lesson->next > span.hurry;
}

static bool begin_span(Lesson *lesson, LessonSpan span, Error *error) {
    Session *session = lesson->session;
    lesson->deferred = DEFERRED_NOTHING;
    session->waiting = 0;
    if (needs_rewind(lesson, span)) {
        if (!rewind_lesson(lesson, error))
            return false;
    } else if (session->player.playing || lesson->resume_until >= 0) {
        session->screen.settings.phase = PHASE_WHOLE;
        player_rush(&session->player,
                    session->player.playing ? session->player.play_until : lesson->resume_until);
        session->hooks->observe(session, SESSION_HURRIED, NULL, NULL);
    }
    lesson->question.open &= span.stop == lesson->next;
    lesson->state = span.by_beat && span.stop == 0 ? LESSON_UNSTARTED : LESSON_RUNNING;
    lesson->hurry = span.hurry;
    lesson->stop = span.stop;
    lesson->by_beat = span.by_beat;
    lesson->resume_until = -1;
    return true;
}

static bool run_span(Lesson *lesson, LessonSpan span, Error *error) {
    span.hurry = min_int(span.hurry, lesson->script.count);
    span.stop = min_int(span.stop, lesson->script.count);
    if (!lesson->ever_started)
        lesson_note_run(lesson);
    lesson->ever_started = true;
    lesson->steerings++;
    if (!lesson->session->never_waits || !needs_rewind(lesson, span) ||
        !slow_load_in_rewind(lesson))
        return begin_span(lesson, span, error);
    lesson->deferred = DEFERRED_REWIND;
    lesson->after_rewind = span;
    return true;
}

bool lesson_go_to_beat(Lesson *lesson, int beat, bool played, Error *error) {
    const Script *script = &lesson->script;
    const int end = script_start_of(script, beat + 1);
    return run_span(lesson, (LessonSpan){played ? script_start_of(script, beat) : end, end, true},
                    error);
}

/* Whether the beat on the screen has more to show than its last wait. */
static bool beat_unfinished(const Lesson *lesson) {
    return lesson->session->player.playing || lesson->resume_until >= 0 ||
           (lesson->next < script_start_of(&lesson->script, lesson_beat(lesson) + 1));
}

int lesson_exact_beat(const Lesson *lesson) {
    const Opening *opening = &lesson->opening;
    const bool changed = opening->overrides || opening->edits || opening->comparison ||
                         opening->breakpoints_made || opening->variables.count || lesson->strayed;
    return lesson->state == LESSON_HELD && !changed && !beat_unfinished(lesson)
               ? lesson_beat(lesson)
               : -1;
}

/* Keys can come faster than a replay. */
static int destination(const Lesson *lesson) {
    if (lesson->deferred == DEFERRED_REWIND)
        return beat_before(lesson, lesson->after_rewind.stop);
    return beat_before(lesson,
                       lesson_hurrying(lesson) && lesson->by_beat ? lesson->stop : lesson->next);
}

bool lesson_forwards(Lesson *lesson, Error *error) {
    const int beat = destination(lesson);
    const bool rewinding = lesson->deferred == DEFERRED_REWIND;
    if (beat < 0 || (lesson->state == LESSON_LEFT && !rewinding))
        return lesson_go_to_beat(lesson, max_int(0, beat), true, error);
    if (!rewinding && !lesson_hurrying(lesson) && beat_unfinished(lesson))
        return lesson_go_to_beat(lesson, beat, false, error);
    if (beat + 1 < lesson->script.beats)
        return lesson_go_to_beat(lesson, beat + 1, true, error);
    session_say(lesson->session, false,
                "That was the last beat. PageUp goes back, and ← and → explore.");
    return true;
}

bool lesson_backwards(Lesson *lesson, Error *error) {
    const int beat = destination(lesson);
    const bool returns = lesson->state == LESSON_LEFT && lesson->deferred != DEFERRED_REWIND;
    if (returns || beat > 0)
        return lesson_go_to_beat(lesson, max_int(0, beat - !returns), false, error);
    return run_span(lesson, (LessonSpan){0, 0, true}, error);
}

static void hold(Lesson *lesson) {
    Session *session = lesson->session;
    lesson->state = LESSON_HELD;
    lesson->deferred = DEFERRED_NOTHING;
    lesson->resume_until = session->player.playing ? session->player.play_until : -1;
    session->waiting = 0;
    session->screen.settings.phase = PHASE_WHOLE;
    if (session->player.playing)
        player_stop(&session->player);
}

/* Whether play would start it: it waits at cycle 0. */
static bool invites(const Lesson *lesson) {
    const Session *session = lesson->session;
    const bool fresh = !lesson->ever_started || lesson->state == LESSON_UNSTARTED;
    return fresh && lesson->script.count > 0 && !session->player.playing &&
           player_cycle(&session->player) == 0;
}

bool lesson_start(Lesson *lesson, Error *error) {
    return run_span(lesson, (LessonSpan){0, lesson->script.count, false}, error);
}

bool lesson_toggle(Lesson *lesson) {
    Error unused;
    if (invites(lesson))
        return lesson_start(lesson, &unused);
    const bool over = lesson->state != LESSON_RUNNING && lesson->next == lesson->script.count &&
                      lesson->resume_until < 0;
    if (lesson->state == LESSON_LEFT || lesson->state == LESSON_UNSTARTED || over)
        return false;
    lesson->steerings++;
    if (lesson->state == LESSON_RUNNING) {
        hold(lesson);
        return true;
    }

    if (lesson->resume_until >= 0)
        player_play(&lesson->session->player, lesson->resume_until);
    lesson->question.open = false;
    lesson->deferred = DEFERRED_NOTHING;
    lesson->state = LESSON_RUNNING;
    lesson->stop = lesson->script.count;
    lesson->by_beat = false;
    lesson->resume_until = -1;
    return true;
}

UserAction lesson_before_action(const Lesson *lesson) {
    return (UserAction){lesson->session->player.interruptions, lesson->steerings};
}

void lesson_after_action(Lesson *lesson, UserAction action) {
    Session *session = lesson->session;
    if (lesson->steerings != action.steerings)
        return;
    lesson->strayed = true;
    if (session->player.interruptions == action.interruptions)
        return;
    if (lesson->state == LESSON_RUNNING)
        session->waiting = 0;
    leave(lesson);
}

/* The lesson's own sentence on a false claim takes the place of the expression. */
static void give_reason(const Lesson *lesson, const char *reason, Error *error) {
    char *text = interpolation_expand(lesson->session, reason, true, error);
    if (text)
        error_set(error, NOWHERE, "%s", text);
    free(text);
}

/* A bundled lesson is known to play as it stands, so a cure for its script would help nobody. */
static void blame_settings(const Lesson *lesson, Error *error) {
    const LessonOverrides *overrides = &lesson->overrides;
    char keys[LESSON_OVERRIDES_NOTE_BYTES] = "";
    for (int i = 0; i < overrides->count; i++)
        TEXT_ADD(keys, "%s%s", i ? ", " : "", overrides->settings[i].key.text);
    if (session_scene(lesson->session)->bundled && keys[0])
        error_set(error, NOWHERE,
                  "this lesson's story does not work with your %s (%.*s); leave that out, or step "
                  "through the scene without the lesson",
                  keys, (int)strcspn(error->text, ";"), error->text);
}

/* The note leads the caption, so that it is seen in frames and videos too. */
static void tell_of_overruling(Lesson *lesson) {
    char caption[CAPTION_BYTES] = "";
    lesson_overrides_check(&lesson->overrides, session_scene(lesson->session));
    TEXT_ADD(caption, "%s%s", lesson->overrides.note, lesson->caption);
    memcpy(lesson->caption, caption, sizeof caption);
}

static bool run_command(Lesson *lesson, const ScriptCommand *step, Error *error) {
    Session *session = lesson->session;
    const Place place = session_scene(session)->script[step->line].place;
    char *command =
        memory_copy_text(step->command, strlen(step->command)); /* `set` frees the command */
    const Command *row = command_find(&session->commands, command, error);
    const bool waits = strcmp(row->name, "wait") == 0;
    lesson->chose_theme |= row->run == command_theme;
    lesson->chose_present |= row->run == command_present;
    const bool keeps = session->screen.message_is_printed ? step->kind == COMMAND_INSTANT || waits
                                                          : waits && !lesson->caption[0];
    if (!keeps)
        session_say(session, false, "");
    const bool explained = step->reason != NULL;
    session->scripted_command = true;
    session->assertion_failed &= !explained;
    const bool good = command_run_line(session, command, error);
    session->scripted_command = false;
    if (explained && session->assertion_failed)
        give_reason(lesson, step->reason, error);
    else if (!good)
        blame_settings(lesson, error);
    if (good && (row->kind == COMMAND_CAPTION || row->kind == COMMAND_QUESTION))
        tell_of_overruling(lesson);
    if (row->kind == COMMAND_CAPTION)
        lesson->caption_unseen = lesson->caption[0] || lesson->marking != MARKED_NOT;
    lesson->caption_unseen &= !waits && !session->player.playing && row->kind != COMMAND_QUESTION;
    lesson->ended_reading = false;
    free(command);
    if (waits && lesson->by_beat && lesson->next == lesson->stop)
        session->waiting = 0;
    return good || FAIL(error, place, "%s", error->text);
}

bool lesson_listens(const Lesson *lesson) {
    return lesson->question.open && lesson->state == LESSON_HELD;
}

bool lesson_go_on(Lesson *lesson, Error *error) {
    if (lesson->by_beat)
        return lesson_forwards(lesson, error);
    lesson_toggle(lesson);
    return true;
}

/* Played straight through, a question stops for the user; in a recording, for a fixed time. */
static bool pause_at_question(Lesson *lesson) {
    Session *session = lesson->session;
    if (!lesson->question.open || lesson->next <= lesson->hurry ||
        (lesson->next < lesson->script.count &&
         lesson->script.items[lesson->next].beat == lesson_beat(lesson)))
        return false;
    if (session->realtime || lesson->by_beat) {
        lesson->stop = lesson->next;
        return false;
    }
    lesson->question.open = false;
    session->waiting = session_paces(session) ? THINKING_SECONDS : 0;
    return true;
}

static double reading_seconds(const Lesson *lesson) {
    const int columns =
        text_width(lesson->caption) +
        (lesson->marking == MARKED_NOT ? 0 : text_width(lesson->question.answer.text));
    return fmax(LEAST_READING_SECONDS, ceil((double)columns / COLUMNS_READ_IN_A_SECOND));
}

/* Played straight through, a caption that nothing has held stays for its reading time. That comes
 * at the end of its beat, before the next caption's picture is set up. */
static bool pause_for_reading(Lesson *lesson) {
    Session *session = lesson->session;
    const ScriptCommand *next =
        lesson->next < lesson->script.count ? &lesson->script.items[lesson->next] : NULL;
    if (!lesson->caption_unseen ||
        (next && next->beat == lesson_beat(lesson) && !script_is_named(next, "restart")))
        return false;
    lesson->caption_unseen = false;
    if (lesson->by_beat || !session_paces(session) || (!next && session->realtime))
        return false;
    session->waiting = reading_seconds(lesson);
    lesson->ended_reading = true;
    return true;
}

static bool run_next_command(Lesson *lesson, Error *error) {
    lesson->deferred = DEFERRED_NOTHING;
    lesson->question.open &= lesson->script.items[lesson->next].beat == lesson_beat(lesson);
    if (run_command(lesson, &lesson->script.items[lesson->next++], error))
        return true;
    leave(lesson);
    return false;
}

bool lesson_run_next(Lesson *lesson, Error *error) {
    Session *session = lesson->session;
    if (pause_at_question(lesson) || pause_for_reading(lesson))
        return true;
    if (lesson->next >= lesson->stop) {
        lesson->state = LESSON_HELD;
        if (lesson->caption[0] && !session->screen.message_is_printed)
            session_say(session, false, "");
        return true;
    }
    const char *command = lesson->script.items[lesson->next].command;
    if (!look_ahead_prepare(session, command))
        return true;
    if (!lesson->session->never_waits || !slow_load_in_command(lesson, command))
        return run_next_command(lesson, error);
    lesson->deferred = DEFERRED_COMMAND;
    return true;
}

Word lesson_deferred_command(const Lesson *lesson) {
    if (lesson->deferred == DEFERRED_REWIND)
        return destination(lesson) < 0 ? text_word("restart")
                                       : text_word("beat %d", destination(lesson) + 1);
    return text_word("%s", lesson->deferred ? lesson->script.items[lesson->next].command : "");
}

bool lesson_run_deferred(Lesson *lesson, Error *error) {
    if (lesson->deferred == DEFERRED_REWIND)
        return begin_span(lesson, lesson->after_rewind, error);
    return !lesson->deferred || run_next_command(lesson, error);
}

void lesson_drop_deferred(Lesson *lesson) {
    if (lesson->deferred && lesson->state == LESSON_RUNNING)
        hold(lesson);
    lesson->deferred = DEFERRED_NOTHING;
}

Caption lesson_caption(const Lesson *lesson) {
    const bool scripted = lesson->state == LESSON_RUNNING || lesson->state == LESSON_HELD;
    return (Caption){.text = lesson->caption[0] || lesson->marking != MARKED_NOT ? lesson->caption
                                                                                 : NULL,
                     .running = lesson->state == LESSON_RUNNING,
                     .left = lesson->state == LESSON_LEFT && lesson->ever_started,
                     .asks = lesson->question.asked,
                     .withholds = lesson->question.asked ||
                                  (lesson->state == LESSON_LEFT && lesson->left_unanswered) ||
                                  (scripted && script_ask_from(&lesson->script, lesson->next)),
                     .listens = lesson_listens(lesson),
                     .guess = question_guess(&lesson->question),
                     .choices = lesson->question.choices,
                     .choice_count = lesson->question.choice_count,
                     .answer = lesson->question.answer.text,
                     .marking = lesson->marking,
                     .highlights = &lesson->highlights,
                     .chapter = lesson->chapter[0] ? lesson->chapter : NULL,
                     .beat = scripted && lesson->by_beat ? lesson_beat(lesson) + 1 : 0,
                     .beats = lesson->script.beats,
                     .invites = invites(lesson)};
}
