/* A session: runs on one clock, what stops them, and the screen that shows them. Commands act on
 * it. It has no clock of its own, and knows a lesson or a recorder only through its hooks. */
#ifndef SYSTOLE_SESSION_SESSION_H
#define SYSTOLE_SESSION_SESSION_H

#include "session/command.h"
#include "session/prompt.h"
#include "sim/forecast.h"
#include "sim/player.h"
#include "ui/view.h"

enum { MOST_VARIABLES = 64 };

typedef struct {
    struct {
        Word name;
        Value value;
    } items[MOST_VARIABLES];
    int count;
} Variables;

typedef struct {
    int width, height;
    ViewSettings settings;
    Prompt prompt;
    Error message; /* in the place of the sentence, until the next key */
    bool message_is_error;
    bool message_is_printed; /* so later commands of the same line leave it there */
    bool from_gallery;       /* to which quitting returns */

    /* Of the frame that was drawn last. */
    Canvas canvas;
    Layout layout;
    ReplayWants wants[RUNS_MOST];
} Screen;

typedef enum {
    SESSION_COMMAND_BEGINS,
    SESSION_COMMAND_DONE,
    SESSION_SCENE_CHANGED,
    SESSION_REWOUND, /* a lesson has gone back to its opening */
    SESSION_HURRIED, /* a lesson has cut a `play` short */
} SessionEvent;

typedef struct {
    bool scripted; /* a script is playing */
    bool hurried;  /* and its commands are to take no time */
    bool recording;
} SessionMode;

typedef struct {
    SessionMode (*mode)(const Session *session);
    Caption (*caption)(const Session *session);
    bool (*takes_play)(Session *session); /* true if a script has started or paused instead */
    bool (*accepts)(const Session *session, const Scene *scene, Error *error); /* its script */
    /* `command` and `arguments` are NULL unless the event is a command's. */
    void (*observe)(Session *session, SessionEvent event, const Command *command,
                    const char *arguments);
} SessionHooks;

struct Session {
    Runs runs;
    const View *varied_view; /* whose variants are among them, if any are */
    const Scene *first_scene;
    int scenes_adopted;
    bool files_broken; /* the last reload failed, so this is an older run */

    Player player;
    double waiting; /* seconds of a `wait` still to pass */
    Breakpoints breakpoints;
    Bookmarks bookmarks;
    Explanation explanation;
    Variables variables;
    Forecast *forecast; /* a cache, which even reading an expression may fill */
    Screen screen;

    CommandList commands;
    const SessionHooks *hooks;
    struct Lesson *lesson; /* for the hooks, and for the commands that these add */
    struct Recorder *recorder;

    FILE *out;     /* where `print` goes; NULL for the message line */
    bool realtime; /* it has a real clock */
    /* Set by a front end that makes scenes elsewhere than where it takes keys. A command that loads
     * one is held, a lesson's slow step is deferred, and a still is of the screen as it stands. */
    bool never_waits;
    bool lists_help;       /* there is no screen for `help` to show on */
    bool scripted_command; /* the command being run is a script's */
    bool assertion_failed;
    bool quit;
};

static inline const Scene *session_scene(const Session *session) {
    return session->runs.items[0]->scene;
}

static inline Timeline *session_timeline(const Session *session) {
    return &session->runs.items[0]->timeline;
}

static inline const System *session_system(const Session *session) {
    return &session_timeline(session)->system;
}

static inline Run *session_rival(const Session *session) {
    return runs_rival(&session->runs);
}

/* Of the machine in focus. */
static inline const View *session_view(const Session *session) {
    return settings_view(&session->screen.settings);
}

static inline MachineSettings *session_settings(Session *session, const MachineOps *machine) {
    return &session->screen.settings.machines[kind_row(machine)];
}

/* Whether `play` and `wait` take time. Otherwise the one is a seek and the other nothing. */
static inline bool session_paces(const Session *session) {
    const SessionMode mode = session->hooks->mode(session);
    return (session->realtime || mode.recording) && !mode.hurried;
}

/* A script speaks on the screen, even when there is none. */
static inline bool session_prints(const Session *session) {
    return session->out && !session->hooks->mode(session).scripted;
}

/* Whether something is waiting for time to pass. */
static inline bool session_in_motion(const Session *session) {
    return session->player.playing || session->waiting > 0;
}

void session_pass_time(Session *session, double seconds);
bool session_focus_on(Session *session, const MachineOps *machine, Error *error);

void session_say(Session *session, bool is_error, const char *text);
/* On the message line; without a screen, on standard error, apart from what is printed. */
void session_notify(Session *session, const char *text);

#endif
