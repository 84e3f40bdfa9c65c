#include "recording/recorder.h"

#include "base/file.h"
#include "base/memory.h"
#include "lesson/lesson.h"
#include "session/drawing.h"
#include "ui/screen.h"

#include <math.h>
#include <string.h>

enum { LONGEST_HOURS = 6 };

void recorder_init(Recorder *recorder, Session *session) {
    *recorder = (Recorder){session, .last = TIMELINE_END};
}

static void put_away(Recorder *recorder) {
    video_writer_free(recorder->video);
    free(recorder->path);
    recorder->video = NULL;
    recorder->path = NULL;
}

void recorder_free(Recorder *recorder) {
    put_away(recorder);
    script_recorder_free(&recorder->script);
}

static Appearance appearance_of(Recorder *recorder) {
    Appearance appearance = recorder->appearance;
    appearance.theme = recorder->session->screen.settings.theme;
    appearance.missing = &recorder->missing;
    return appearance;
}

Error recorder_take_warning(Recorder *recorder) {
    Error warning = {""};
    if (recorder->missing.text[0])
        error_set(&warning, NOWHERE,
                  "no installed font can draw some characters (%s), so they show as boxes; install "
                  "one that can, such as Noto, or give it with --font",
                  recorder->missing.text);
    recorder->missing = (Word){""};
    return warning;
}

static int64_t time_of(const Recorder *recorder) {
    return llround(recorder->seconds * 1000);
}

static int rate_of(const Recorder *recorder) {
    return recorder->frame_rate ? recorder->frame_rate : video_writer_usual_rate(recorder->path);
}

bool recorder_in_range(const Recorder *recorder) {
    const int64_t cycle = player_cycle(&recorder->session->player);
    return cycle >= recorder->first && cycle <= recorder->last;
}

bool recorder_check_size(const Recorder *recorder, Error *error) {
    const Session *session = recorder->session;
    return (session->screen.width >= SCREEN_LEAST_WIDTH &&
            session->screen.height >= SCREEN_LEAST_HEIGHT) ||
           FAIL(error, NOWHERE,
                "%dx%d is too small to show a scene; make it at least %dx%d, and use --scale for a "
                "small picture",
                session->screen.width, session->screen.height, SCREEN_LEAST_WIDTH,
                SCREEN_LEAST_HEIGHT);
}

/* A script is written at the end, which is too late to learn that it cannot be. */
static bool can_write(const char *path, Error *error) {
    Output output;
    const bool good = output_open(&output, path, error);
    output_abandon(&output);
    return good;
}

bool recorder_start(Recorder *recorder, const char *path, Error *error) {
    Session *session = recorder->session;
    const Appearance appearance = appearance_of(recorder);
    const bool script = text_ends_with(path, ".yaml") || text_ends_with(path, ".yml");
    if (recorder->path)
        return FAIL(error, NOWHERE, "%s is still being recorded; `record stop` ends it",
                    recorder->path);
    if (script && !script_recorder_check_scene(session_scene(session), error))
        return false;
    if (!recorder_check_size(recorder, error) || (script && !can_write(path, error)))
        return false;
    recorder->width = session->screen.width;
    recorder->height = session->screen.height;
    if (!script)
        recorder->video = video_writer_open(path, session->screen.width, session->screen.height,
                                            &appearance, session_scene(session)->title, error);
    if ((!script && !recorder->video) ||
        (!recorder->keeps_no_script && !script_recorder_begin(&recorder->script, session, error))) {
        put_away(recorder);
        return false;
    }
    recorder->path = memory_copy_text(path, strlen(path));
    recorder->seconds = 0;
    recorder->frames = 0;
    return true;
}

static bool add_canvas(Recorder *recorder, Error *error) {
    Session *session = recorder->session;
    recorder->frames++;
    recorder->last_frame_at = recorder->seconds;
    if (!recorder->video ||
        video_writer_add(recorder->video, &session->screen.canvas, session->screen.settings.theme,
                         time_of(recorder), error))
        return true;
    script_recorder_end(&recorder->script, session);
    put_away(recorder);
    return false;
}

/* A video keeps its size when the terminal changes. */
bool recorder_add_frame(Recorder *recorder, Error *error) {
    Session *session = recorder->session;
    const int width = session->screen.width, height = session->screen.height;
    if (width == recorder->width && height == recorder->height)
        return add_canvas(recorder, error);
    session->screen.width = recorder->width;
    session->screen.height = recorder->height;
    session_draw(session);
    const bool good = add_canvas(recorder, error);
    session->screen.width = width;
    session->screen.height = height;
    session_draw(session);
    return good;
}

bool recorder_wants_frame(const Recorder *recorder) {
    const Session *session = recorder->session;
    const bool slow =
        session->screen.settings.phase == PHASE_WHOLE && session->player.speed <= rate_of(recorder);
    return !session->player.playing || slow || recorder->frames == 0 ||
           (recorder->seconds - recorder->last_frame_at) * rate_of(recorder) >= 1;
}

static void mark_chapter(Recorder *recorder, const char *chapter) {
    recorder->chapter_owed = !recorder_in_range(recorder);
    if (recorder->video && !recorder->chapter_owed)
        video_writer_mark(recorder->video, chapter, time_of(recorder));
}

static void draw(Session *session) {
    (session->never_waits ? session_draw : session_draw_settled)(session);
}

static bool draw_and_add(Recorder *recorder, Error *error) {
    Session *session = recorder->session;
    if (!recorder_in_range(recorder))
        return true;
    if (recorder->chapter_owed && session->lesson->chapter[0])
        mark_chapter(recorder, session->lesson->chapter);
    draw(session);
    return recorder_add_frame(recorder, error);
}

bool recorder_stop(Recorder *recorder, Error *error) {
    Session *session = recorder->session;
    if ((!session->realtime || recorder->frames == 0) && !draw_and_add(recorder, error))
        return false;
    script_recorder_end(&recorder->script, session);
    const bool good = recorder->frames == 0
                          ? FAIL(error, NOWHERE,
                                 "the run never reaches the cycles from --from to --to, so there "
                                 "is nothing to record; choose others")
                      : recorder->video
                          ? video_writer_finish(recorder->video, time_of(recorder), error)
                          : script_recorder_save(&recorder->script, recorder->path, error);
    put_away(recorder);
    return good;
}

void recorder_observe(Recorder *recorder, SessionEvent event, const Command *command,
                      const char *arguments) {
    const Lesson *lesson = recorder->session->lesson;
    if (event == SESSION_COMMAND_DONE && command->kind == COMMAND_CHAPTER && lesson->chapter[0] &&
        !lesson_hurrying(lesson))
        mark_chapter(recorder, lesson->chapter);
    script_recorder_observe(&recorder->script, recorder->session, event, command, arguments);
}

void recorder_pass_time(Recorder *recorder, double seconds) {
    if (!recorder->path)
        return;
    recorder->seconds += recorder_in_range(recorder) ? seconds : 0;
    script_recorder_pass_time(&recorder->script, recorder->session, seconds);
}

bool recorder_advance(Recorder *recorder, Error *error) {
    Session *session = recorder->session;
    if (recorder->seconds > LONGEST_HOURS * 3600)
        return FAIL(error, NOWHERE,
                    "the recording has passed %d hours; raise the `speed`, or choose some cycles "
                    "with --from and --to",
                    LONGEST_HOURS);
    if (!draw_and_add(recorder, error))
        return false;
    const int64_t cycle = player_cycle(&session->player);
    const double frame = session->player.playing
                             ? player_time_to_frame(&session->player, rate_of(recorder),
                                                    cycle < recorder->first  ? recorder->first
                                                    : cycle < recorder->last ? recorder->last
                                                                             : TIMELINE_END)
                             : INFINITY;
    const double seconds = session->waiting > 0 ? fmin(session->waiting, frame) : frame;
    session_pass_time(session, seconds);
    recorder_pass_time(recorder, seconds);
    return true;
}

bool recorder_hold(Recorder *recorder, double seconds, Error *error) {
    const bool good = draw_and_add(recorder, error);
    recorder->seconds += seconds;
    return good;
}

bool recorder_still(Recorder *recorder, const char *path, Error *error) {
    Session *session = recorder->session;
    const Appearance appearance = appearance_of(recorder);
    draw(session);
    return still_write(&session->screen.canvas, &appearance, session_scene(session)->title, path,
                       error);
}
