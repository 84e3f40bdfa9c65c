/* How commands and clicks act on a kind of machine. Any member may be NULL.
 * Those that take a session and no word are called only for the machine in focus. */
#ifndef SYSTOLE_SESSION_MACHINE_CONTROLS_H
#define SYSTOLE_SESSION_MACHINE_CONTROLS_H

#include "session/session.h"

typedef struct MachineControls {
    const Command *commands; /* joined to the common table, whatever the scene has */
    /* One slice of what a command needs of this machine. True once there is no more. */
    bool (*prepare)(Session *session, const char *command, const char *arguments);

    /* `select WORD TEXT`, in any scene. Bare numbers mean the first word. It ends with NULL. */
    const char *const *select_words;
    bool (*select)(Session *session, int word, const char *text, Error *error);
    bool (*move)(Session *session, int down, int right, Error *error);
    bool (*has_selection)(const void *state);
    Word (*name_selection)(const Session *session); /* as a register; or empty */
    void (*deselect)(void *state);
    /* The view to which Esc leads once nothing is selected; or NULL. */
    const char *(*way_out)(const Scene *scene);
    const char *(*open)(Session *session); /* the view that Enter leads to */
    /* The commands, with `;` between, for a click; empty if the kind of hit is not its own. */
    Word (*click)(const Scene *scene, Hit hit);

    /* Without these, `zoom` changes the scale of time. The levels end with NULL. */
    const char *const *zoom_levels;
    void (*zoom)(Session *session, const char *word); /* a level, "in", "out" or "auto" */
    bool has_symbols;                                 /* its grid obeys `symbols` */

    /* For a machine with several units, such as SIMDs, of which the screen shows one. */
    int (*unit)(const void *state);
    void (*next_unit)(Session *session);

    /* Select what `why` is about, and the place of a line of its answer. */
    void (*show_subject)(Session *session, const Location *subject);
    void (*show_line)(Session *session, const ExplanationLine *line);
    /* After `break at` has stopped a run: selects what came there, and says so. */
    Word (*show_arrival)(Session *session, int64_t address);

    /* The commands that go to what matters most, when a scene is opened or read again. */
    Word (*opening)(const Scene *scene);

    /* Writes the commands that would restore its state, for a recorded script. */
    void (*restate)(const Session *session, FILE *out);
} MachineControls;

/* One with nothing in it, for a kind that has none. */
const MachineControls *controls_of(const MachineOps *machine);
/* Writes the lines that would restore a machine's view, its sweep and its selection. */
void controls_restate(const Session *session, const MachineOps *machine, FILE *out);

static inline const MachineControls *controls_in_focus(const Session *session) {
    return controls_of(session->screen.settings.focus);
}

/* For a word that several kinds of machine use: the one in focus has the best claim, and then those
 * of the scene. */
static inline int controls_claim(const Session *session, const MachineOps *machine) {
    return 1 + (scene_design(session_scene(session), machine) != NULL) +
           (session->screen.settings.focus == machine);
}

static inline Word controls_opening(const Session *session) {
    const MachineControls *controls = controls_in_focus(session);
    return controls->opening ? controls->opening(session_scene(session)) : (Word){""};
}

static inline bool controls_has_selection(const Session *session) {
    const ViewSettings *settings = &session->screen.settings;
    const MachineControls *controls = controls_in_focus(session);
    return controls->has_selection &&
           controls->has_selection(settings_state(settings, settings->focus));
}

#endif
