/* Recording a session, on the live view's clock or on a virtual one. */
#ifndef SYSTOLE_RECORDING_RECORDER_H
#define SYSTOLE_RECORDING_RECORDER_H

#include "recording/script_recorder.h"
#include "recording/video_writer.h"

typedef struct Recorder {
    Session *session;
    Appearance appearance; /* its theme is the session's at the time */
    int frame_rate;        /* at most, a second; 0 to suit the format */
    int64_t first, last;   /* the clock stands still outside these cycles */

    bool keeps_no_script;
    Word missing; /* characters that no font had */

    int width, height;
    char *path;         /* NULL unless recording */
    VideoWriter *video; /* NULL when it is recording only a script */
    ScriptRecorder script;
    double seconds;
    int64_t frames;
    double last_frame_at;
    bool chapter_owed; /* it began outside the cycles that are recorded */
} Recorder;

void recorder_init(Recorder *recorder, Session *session);
/* A recording that has not been stopped is discarded. */
void recorder_free(Recorder *recorder);

/* Of the pictures written since it was last taken; empty if there is none. */
Error recorder_take_warning(Recorder *recorder);

bool recorder_check_size(const Recorder *recorder, Error *error);
bool recorder_in_range(const Recorder *recorder);

/* `path` is a .cast, a .gif, or a .yaml for a scene with the recording as its script. */
bool recorder_start(Recorder *recorder, const char *path, Error *error);
bool recorder_stop(Recorder *recorder, Error *error);
/* Hears of all that the session does, as its observer. */
void recorder_observe(Recorder *recorder, SessionEvent event, const Command *command,
                      const char *arguments);
void recorder_pass_time(Recorder *recorder, double seconds);

/* While recording live play, which paints more often than a video needs. */
bool recorder_wants_frame(const Recorder *recorder);
/* Adds the canvas as it was last drawn. A failure ends the recording. */
bool recorder_add_frame(Recorder *recorder, Error *error);
/* On the virtual clock: draws a frame, adds it, and moves on to the moment of the next. */
bool recorder_advance(Recorder *recorder, Error *error);

/* Ends on the present frame, or on the last that was in range, for so long. */
bool recorder_hold(Recorder *recorder, double seconds, Error *error);

bool recorder_still(Recorder *recorder, const char *path, Error *error);

#endif
