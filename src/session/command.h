/* Commands. Keys, the `:` line, -x, scripts, completion and the help screen all read one list of
 * them, joined from the tables of the session, the lesson, the recorder and each machine. */
#ifndef SYSTOLE_SESSION_COMMAND_H
#define SYSTOLE_SESSION_COMMAND_H

#include "base/text.h"

enum { COMMAND_MAX_KEYS = 7, COMMAND_MAX = 96 };

typedef struct Session Session;

typedef bool CommandRunner(Session *session, const char *arguments, Error *error);

/* What a command is to a script. */
typedef enum {
    COMMAND_INSTANT,
    COMMAND_HIGHLIGHT,
    COMMAND_TIMED,
    COMMAND_CHAPTER, /* this and the next two run to the end of the line, whatever it holds */
    COMMAND_CAPTION,
    COMMAND_QUESTION,
    COMMAND_WRITES, /* refused */
    COMMAND_STEERS, /* it drives the script itself, and is refused */
} CommandKind;

typedef struct {
    const char *key; /* a character, or a name such as "left" */
    const char *arguments;
} KeyBinding;

/* A table of these ends with a row without a name. */
typedef struct {
    const char *name, *usage, *help;
    CommandRunner *run;
    const char *const *words; /* that its arguments may be, for completion; ends with NULL */
    KeyBinding bindings[COMMAND_MAX_KEYS];
    const char *keys, *keys_help; /* its line among the help screen's keys */
    const char *hint;             /* its word in the footer */
    CommandKind kind;
    bool loads; /* it reads a scene, which cannot be done in slices */
    const char *alias;
    const char *after; /* the command that it follows in the help, if not the last */
    void (*list_words)(WordList *words); /* more of `words`, which depend on the machines */
    /* The argument that would lead to the state that it has left, for a recorded script. */
    const char *(*restate)(const Session *session);
    bool (*key_matters)(const Session *session); /* in this scene; NULL if it always does */
} Command;

typedef struct {
    const Command *items[COMMAND_MAX + 1]; /* ends with NULL */
    int count;
} CommandList;

static inline bool command_key_matters(const Command *command, const Session *session) {
    return !command->key_matters || command->key_matters(session);
}

void command_list_add(CommandList *list, const Command *table); /* which may be NULL */
/* The command that a line begins with; NULL on an error. */
const Command *command_find(const CommandList *list, const char *line, Error *error);
/* Of the first command. A `;` in quotes is part of it, and a comment runs to the end of its line.
 */
size_t command_length(const char *text);

/* Runs the command of that name, and tells the session's observer. */
bool command_do(Session *session, const char *name, const char *arguments, Error *error);
/* One command, with its figures worked out. An empty line or a comment does nothing. */
bool command_run_line(Session *session, char *line, Error *error);

/* Finds `word` in a list that ends with NULL, or says what may be used instead. */
bool command_choose(const char *word, const char *const *words, const char *what, int *index,
                    Error *error);

#endif
