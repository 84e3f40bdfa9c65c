/* The playing of a scene's script: straight through, or beat by beat in either direction.
 *
 * Going back to a beat is returning to the opening and running the commands before it in no time,
 * so a beat looks the same however it was reached. */
#ifndef SYSTOLE_LESSON_LESSON_H
#define SYSTOLE_LESSON_LESSON_H

#include "lesson/lesson_overrides.h"
#include "lesson/question.h"
#include "lesson/script.h"
#include "session/session.h"

enum { LESSON_LONGEST_WAIT = 3600 }; /* seconds */

typedef enum {
    LESSON_UNSTARTED,
    LESSON_RUNNING,
    LESSON_HELD, /* paused, between beats or at its end */
    LESSON_LEFT, /* the user has gone off to explore */
} LessonState;

/* How the session stood before the first command. */
typedef struct {
    int64_t cycle;
    double speed;
    bool skips;
    ViewSettings settings;
    Bookmarks bookmarks;
    Variables variables;
    int overrides, edits, breakpoints_made;
    char *comparison; /* or NULL */
} Opening;

/* Commands to run: those before `hurry` in no time, and the rest before `stop` at their own pace.
 */
typedef struct {
    int hurry, stop;
    bool by_beat;
} LessonSpan;

typedef enum { DEFERRED_NOTHING, DEFERRED_COMMAND, DEFERRED_REWIND } LessonDeferred;

typedef struct Lesson {
    Session *session;
    Script script;
    LessonState state;
    int next;
    int hurry;    /* the commands before this one take no time */
    int stop;     /* it holds before this one */
    bool by_beat; /* so a beat's last wait is the user's to end */
    bool strayed; /* the session is not as the commands so far left it */
    bool ever_started, chose_theme, chose_present;
    bool left_unanswered;    /* the user went off in the middle of a question */
    bool caption_unseen;     /* nothing has held the caption on the screen yet */
    bool ended_reading;      /* the last thing that it did was to hold a caption for reading */
    LessonDeferred deferred; /* a slow step, which changes nothing until lesson_run_deferred */
    LessonSpan after_rewind;
    int64_t steerings;    /* how often the user has started, paused or moved it */
    int64_t resume_until; /* of a `play` that was paused; or −1 */
    Opening opening;
    Question question;
    Marking marking; /* of the answer that the caption explains */
    Highlights highlights;
    char caption[CAPTION_BYTES];
    char chapter[256];
    LessonOverrides overrides;
} Lesson;

/* Fails if the scene's script is wrong. It needs freeing even then. */
bool lesson_open(Lesson *lesson, Session *session, Error *error);
void lesson_free(Lesson *lesson);

/* Takes the present state as the one that the script starts from. */
void lesson_set_opening(Lesson *lesson);
/* Changes to the run count as part of that state, up to the moment that the script first starts. */
void lesson_note_run(Lesson *lesson);
/* Takes back what has been added since: settings, edits, breakpoints, marks and captions. */
bool lesson_restore_opening(Lesson *lesson, Error *error);
/* After the scene has been replaced by one whose script has been checked. */
void lesson_follow_scene(Lesson *lesson);

bool lesson_start(Lesson *lesson, Error *error);
/* Runs on to the end of the script, or pauses it. False if play is not the script's to take. */
bool lesson_toggle(Lesson *lesson);
/* Plays one beat; or, if not `played`, shows how it ends. */
bool lesson_go_to_beat(Lesson *lesson, int beat, bool played, Error *error);
bool lesson_forwards(Lesson *lesson, Error *error);
bool lesson_backwards(Lesson *lesson, Error *error);

/* These go round a command of the user's. One that moves in time leaves the script. */
typedef struct {
    int64_t interruptions, steerings;
} UserAction;

UserAction lesson_before_action(const Lesson *lesson);
void lesson_after_action(Lesson *lesson, UserAction action);

/* Whether a question waits for the user's prediction; and the going on from it. */
bool lesson_listens(const Lesson *lesson);
bool lesson_go_on(Lesson *lesson, Error *error);

/* While it is running, once the command before has finished. A failure leaves the script. */
bool lesson_run_next(Lesson *lesson, Error *error);

/* A command that names the deferred step; "" if there is none. */
Word lesson_deferred_command(const Lesson *lesson);
bool lesson_run_deferred(Lesson *lesson, Error *error);
/* The lesson is paused where it is. */
void lesson_drop_deferred(Lesson *lesson);

static inline bool lesson_hurrying(const Lesson *lesson) {
    return lesson->state == LESSON_RUNNING && lesson->next <= lesson->hurry && lesson->hurry > 0;
}

/* What it is saying. */
Caption lesson_caption(const Lesson *lesson);

/* The beat on the screen, from 0; or −1 before the first. */
int lesson_beat(const Lesson *lesson);
/* The same, if going to that beat in the scene as it opens would show all that is shown; or −1. */
int lesson_exact_beat(const Lesson *lesson);

#endif
