/* The commands that every session has, for its table and for other commands to call. */
#ifndef SYSTOLE_SESSION_COMMANDS_H
#define SYSTOLE_SESSION_COMMANDS_H

#include "session/machine_controls.h"

extern const Command session_commands[];

/* time_commands.c */
CommandRunner command_step, command_back, command_goto, command_next, command_previous,
    command_play, command_pause, command_speed, command_skip;
extern const char *const switch_words[];

/* debug_commands.c */
CommandRunner command_break, command_watch, command_delete, command_continue, command_reverse,
    command_mark, command_jump, command_why;
void command_list_events(WordList *words);

/* edit_commands.c */
CommandRunner command_poke, command_undo, command_set, command_reload, command_compare,
    command_differ;
/* Up to the first blank or `=` outside brackets. Returns what follows. */
const char *command_take_name(const char *text, char name[PROMPT_SIZE]);
/* "KEY=VALUE", from that or "KEY VALUE". The caller frees the result; NULL on an error. */
char *command_read_assignment(const Session *session, const char *arguments, Error *error);
/* In the present cycle. `command` and `arguments` are its text. */
bool command_make_edit(Session *session, Edit edit, const char *command, const char *arguments,
                       Error *error);

/* sweep_command.c */
CommandRunner command_sweep;

/* select_commands.c */
CommandRunner command_select, command_open;
void command_list_selections(WordList *words);
/* Exactly `count` whole numbers, with any brackets or commas between. */
bool command_read_numbers(const char *text, int64_t *numbers, int count);

/* view_commands.c */
CommandRunner command_zoom, command_view, command_panel, command_theme, command_present,
    command_detail, command_help;
void command_list_zooms(WordList *words);
void command_list_machines(WordList *words);
#endif
