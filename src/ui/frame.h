/* Everything that one frame is drawn from, and the little that drawing reports back. */
#ifndef SYSTOLE_UI_FRAME_H
#define SYSTOLE_UI_FRAME_H

#include "base/maths.h"
#include "canvas/widgets.h"
#include "sim/bookmarks.h"
#include "sim/breakpoints.h"
#include "sim/explanation.h"
#include "ui/highlights.h"
#include "ui/run.h"

enum { FRAME_ROOMY_HEIGHT = 30 }; /* from here there are tabs, and space between things */

enum { HIT_NONE, HIT_CYCLE, HIT_VIEW, HIT_EXPLANATION, HIT_CHOICE };

/* A machine numbers its own kinds of click from here, with a letter that no other uses. */
#define HIT_FIRST_OF(letter) ((letter) << 8)

/* A line of the help screen or the footer. The table of commands supplies them. */
typedef struct {
    Word keys, usage;
    const char *text;
} HelpRow;

typedef struct {
    int64_t cycle, length; /* of the clock that all the runs share; the length is 0 if unknown */
    Word activity;         /* "paused", "playing 2/s" */
    bool playing;
    double speed;       /* of play, in cycles a second */
    const char *prompt; /* the `:` line, while it is open */
    int prompt_cursor;  /* in bytes */
    const char *message;
    bool message_is_error;
    const HelpRow *hints, *keys, *commands; /* each list ends with a row without text */
} Status;

enum { CAPTION_BYTES = 1024 };

/* Longer than a Word, since a letter of Hindi or Chinese takes three bytes. */
typedef struct {
    char text[192];
} Choice;

typedef enum { MARKED_NOT, MARKED_UNTRIED, MARKED_RIGHT, MARKED_CLOSE, MARKED_WRONG } Marking;

/* What a script is saying. */
typedef struct {
    const char *text, *chapter; /* each may be NULL */
    int beat, beats;            /* the first is 0 unless the user is going beat by beat */
    bool invites;               /* there is a script that has not been started */
    bool running;               /* it is playing by itself */
    bool left;                  /* the user has gone off from it to explore */
    bool asks;                  /* a question waits for its answer */
    bool withholds; /* that, or one is to come, so nothing may tell how long the run is */
    bool listens;   /* for a prediction */
    const char *guess;
    const Choice *choices;
    int choice_count;
    const char *answer; /* which the text explains, unless it is MARKED_NOT */
    Marking marking;
    const Highlights *highlights;
} Caption;

/* What the automatic choices came to, so that a key can go on from there. */
typedef struct {
    MachineState machines[KIND_MOST]; /* by kind_row */
    int64_t time_scale;
    int time_columns;
    int help_scroll;
    bool side_by_side;
    bool compact;    /* a comparison had no room for the view, and drew the machine instead */
    bool has_detail; /* `detail` would change what is shown */
    bool animates;   /* the phase would show */
    bool unfinished; /* a replay or a measurement ran out of time: draw again */
    char said[2 * CAPTION_BYTES]; /* the caption or the sentence, for a screen reader */
    Word kept[16];                /* see frame_keep */
    unsigned kept_count;
    int cursor_x; /* on the last line; −1 to hide it */
} Layout;

typedef struct {
    const Runs *runs;
    int run; /* that is being drawn, whose scene and timeline these are */
    const Scene *scene;
    const Timeline *timeline;
    const View *view; /* that is being drawn */
    const ViewSettings *settings;
    const Breakpoints *breakpoints;
    const Bookmarks *bookmarks;
    const Explanation *explanation;
    Status status;
    Caption caption;
    Layout *layout;
    ReplayWants *wants; /* one for each run */
} Frame;

/* The same frame, of another of the runs. */
static inline Frame frame_of_run(const Frame *frame, int run) {
    static const Explanation none = {.machine = NULL};
    Frame other = *frame;
    other.run = run;
    other.scene = frame->runs->items[run]->scene;
    other.timeline = &frame->runs->items[run]->timeline;
    other.explanation = &none;
    return other;
}

static inline const Machine *frame_machine(const Frame *frame, const MachineOps *machine) {
    return system_find(&frame->timeline->system, machine);
}

/* A word as a value, which lasts until 16 more have been kept. */
static inline Value frame_keep(const Frame *frame, Word word) {
    Word *kept = &frame->layout->kept[frame->layout->kept_count++ % COUNT_OF(frame->layout->kept)];
    *kept = word;
    return value_text(kept->text);
}

static inline const char *frame_hint(const Frame *frame, const char *hint) {
    return frame->settings->bare ? "" : hint;
}

/* They are made of block characters, which ASCII lacks. */
static inline bool frame_has_large_digits(const Frame *frame) {
    return frame->settings->present && !frame->settings->ascii;
}

/* For a panel that has more figures than it usually shows. Asking puts the key in the footer. */
static inline bool frame_wants_detail(const Frame *frame) {
    frame->layout->has_detail = true;
    return frame->settings->detail;
}

/* A sentence on this cycle. */
typedef struct {
    char text[400];
} Sentence;

#endif
