/* The rows of the commands that every session has. */
#include "session/commands.h"
#include "session/grid_controls.h"

#include "session/expression_scope.h"
#include "session/machine_controls.h"

static bool print(Session *session, const char *arguments, Error *error) {
    Value value;
    if (!scope_evaluate(session, arguments, &value, NULL, error))
        return false;
    char line[sizeof session->screen.message.text] = "";
    TEXT_ADD(line, "%s%s%s = %s", session->screen.message.text,
             session->screen.message.text[0] ? "   " : "", arguments, value_format(value).text);
    if (session_prints(session))
        fprintf(session->out, "%s\n", value_format(value).text);
    else
        session_say(session, false, line);
    session->screen.message_is_printed = true;
    return true;
}

static bool assert_true(Session *session, const char *arguments, Error *error) {
    Value value;
    if (!scope_evaluate(session, arguments, &value, NULL, error))
        return false;
    session->assertion_failed = !value_is_true(value);
    if (!session->assertion_failed && !session->out)
        session_say(session, false, "That holds.");
    return !session->assertion_failed ||
           FAIL(error, NOWHERE, "`%s` is false in cycle %s", arguments,
                value_format(value_int(system_cycle(session_system(session)))).text);
}

static bool open_prompt(Session *session, const char *arguments, Error *error) {
    (void)arguments;
    (void)error;
    prompt_open(&session->screen.prompt);
    return true;
}

static bool quit(Session *session, const char *arguments, Error *error) {
    (void)arguments;
    (void)error;
    session->quit = true;
    return true;
}

static const char *restate_view(const Session *session) {
    return session_view(session)->name;
}

static const char *restate_theme(const Session *session) {
    return theme_names[session->screen.settings.theme];
}

static const char *restate_present(const Session *session) {
    return switch_words[session->screen.settings.present];
}

static const char *restate_detail(const Session *session) {
    return switch_words[session->screen.settings.detail];
}

static bool has_grid(const Session *session) {
    return scene_design(session_scene(session), grid_owner(session)) != NULL;
}

static bool has_symbols(const Session *session) {
    return has_grid(session) && controls_of(grid_owner(session))->has_symbols;
}

static bool can_wait(const Session *session) {
    const System *system = session_system(session);
    for (int i = 0; i < system->count; i++)
        if (system->machines[i]->ops->dormant_until)
            return true;
    return false;
}

static bool has_other_view(const Session *session) {
    const ViewList views = view_list(session_scene(session));
    for (int i = 0; i < views.count; i++)
        if (views.items[i] != session_view(session) && !views.items[i]->on_request)
            return true;
    return false;
}

static bool has_other_panel(const Session *session) {
    return has_other_view(session) || controls_in_focus(session)->next_unit;
}

static bool can_open(const Session *session) {
    return controls_in_focus(session)->open || session_view(session)->on_request;
}

// clang-format off
const Command session_commands[] = {
    {"step", "[N]", "go forwards by N cycles", command_step,
     .bindings = {{"right", ""}, {">", ""}, {"]", "10"}, {"wheel-down", ""}},
     "←/→", "step; [ and ] by ten", "step"},
    {"back", "[N]", "go back by N cycles", command_back,
     .bindings = {{"left", ""}, {"<", ""}, {"[", "10"}, {"wheel-up", ""}}},
    {"play", "[to N|until EXPR]", "run at the set speed, or add `in SECONDS`", command_play,
     .bindings = {{"space", "toggle"}}, "space", "play or pause", "play", COMMAND_TIMED},
    {"pause", "", "stop playing or seeking", command_pause, .words = NULL},
    {"view", "[NAME]", "open a view; without a name, the next", command_view,
     .bindings = {{"v", ""}, {"V", "previous"}}, "v V", "next, previous view", "view",
     .restate = restate_view, .key_matters = has_other_view},
    {"select", "pe R C|cell N|wave N", "or left, right, up, down, none", command_select,
     .bindings = {{"h", "left"}, {"j", "down"}, {"k", "up"}, {"l", "right"}, {"down", "down"}, {"up", "up"},
      {"esc", "none"}},
     "hjkl", "select (or click); Esc ends",
     .list_words = command_list_selections},
    {"open", "", "look inside a PE, a grant or a wave; or go back", command_open,
     .bindings = {{"enter", ""}}, "Enter", "open the selection", .key_matters = can_open},
    {"why", "[EXPR]", "how c[i][j] or a register was made, or how wave[n] fared", command_why,
     .bindings = {{"w", ""}}, "w", "why: the selection's story"},
    {"break", "[EXPR|EVENT]", "stop when it becomes true, or on sleep, wake, fold…", command_break, .bindings = {{"b", ""}}, "b", "break when it changes",
     .list_words = command_list_events},
    {"watch", "[EXPR]", "show it, and stop when it changes", command_watch, .words = NULL},
    {"delete", "[N]", "remove a breakpoint or watch, or all of them", command_delete, .words = NULL},
    {"continue", "", "go forwards until something stops it", command_continue,
     .bindings = {{"f", ""}}, "f r", "on, or back, to a break"},
    {"reverse", "", "go backwards until something stops it", command_reverse, .bindings = {{"r", ""}}},
    {"next", "", "go to the next event", command_next,
     .bindings = {{"n", ""}}, "n N", "next, previous event", "event"},
    {"previous", "", "go to the event before", command_previous,
     .bindings = {{"N", ""}}},
    {"speed", "N|faster|slower|max", "cycles a second, from 0.25", command_speed,
     .bindings = {{"+", "faster"}, {"=", "faster"}, {"-", "slower"}, {"_", "slower"}},
     "+/−", "faster, slower", "speed"},
    {"goto", "N|end|until EXPR", "go to a cycle, or on until EXPR is true", command_goto,
     .bindings = {{"home", "0"}, {"end", "end"}, {"g", "0"}, {"G", "end"}},
     "Home End", "first and last cycle"},
    {"prompt", "", "open the command line", open_prompt,
     .bindings = {{":", ""}}, ":", "command; tab completes", "command", COMMAND_STEERS},
    {"quit", "", "leave", quit, .bindings = {{"q", ""}}, "q", "quit", "quit", COMMAND_STEERS,
     .alias = "q"},
    {"panel", "[MACHINE]", "the other machine; with one, the next SIMD or view", command_panel, .bindings = {{"tab", ""}}, "tab", "other machine or panel", "machine",
     .list_words = command_list_machines, .key_matters = has_other_panel},
    {"substep", "[back]", "a third of a cycle: move, multiply, add", command_substep,
     .bindings = {{".", ""}, {",", "back"}}, ". ,", "move, multiply, add",
     .key_matters = has_grid},
    {"zoom", "in|out|auto|LEVEL", "boxes, numbers, cells, heat; or clocks a column", command_zoom, .bindings = {{"z", "in"}, {"Z", "out"}}, "z Z", "zoom in, out",
     .list_words = command_list_zooms},
    {"skip", "[on|off]", "let play jump the cycles in which all is asleep", command_skip,
     switch_words, .bindings = {{"s", ""}}, "s", "skip waits while playing",
     .key_matters = can_wait},
    {"colour", "[BY]", "colour PEs by origin, activity or value", command_colour, grid_colour_words,
     .bindings = {{"c", ""}}, "c", "next colouring of the PEs",
     .alias = "color", .restate = command_restate_colour, .key_matters = has_grid},
    {"symbols", "[on|off]", "show where each value came from, in the place of its number", command_symbols,
     switch_words, .bindings = {{"x", ""}}, "x", "symbols or numbers",
     .restate = command_restate_symbols, .key_matters = has_symbols},
    {"theme", "[NAME]", "auto, dark, light, contrast or mono", command_theme, theme_names,
     .bindings = {{"t", ""}}, "t", "next theme",
     .restate = restate_theme},
    {"present", "[on|off]", "large and plain, for the back of the room", command_present,
     switch_words, .bindings = {{"P", ""}}, "P", "presenter mode",
     .restate = restate_present},
    {"detail", "[on|off]", "show all the figures beside the machine, or just a few", command_detail,
     switch_words, .bindings = {{"i", ""}}, "i", "more or fewer figures",
     .restate = restate_detail},
    {"mark", "[NAME]", "bookmark this cycle, or clear its mark", command_mark,
     .bindings = {{"m", ""}}, "m '", "bookmark; go to the next"},
    {"jump", "[NAME]", "go to a bookmark; without a name, the next", command_jump, .bindings = {{"'", ""}}},
    {"poke", "NAME EXPR", "change a register in this cycle", command_poke, .words = NULL},
    {"undo", "[all]", "take back the last poke or fault", command_undo,
     .bindings = {{"u", ""}}, "u", "undo a poke or fault"},
    {"set", "KEY VALUE", "change the scene, and rerun to this cycle", command_set, .loads = true},
    {"reload", "", "read the scene's files again, as saving them does", command_reload, .kind = COMMAND_STEERS, .loads = true},
    {"compare", "[KEY=VALUE|off]", "run a changed scene beside this one", command_compare, .loads = true},
    {"differ", "", "go to the first cycle in which the two differ", command_differ, .bindings = {{"d", ""}}},
    {"sweep", "[KEY=VALUES]… [EXPR]", "plot many runs; or batch, waves, registers", command_sweep,
     .list_words = sweep_ops_list_words},
    {"print", "EXPR", "show a value, such as pe[1][2].psum or array.macs", print, .words = NULL},
    {"assert", "EXPR", "stop with status 1 unless it is true", assert_true, .words = NULL},
    {"help", "", "show or hide the help", command_help,
     .bindings = {{"?", ""}}, "?", "this help; j k scroll", "help"},
    {0},
};
// clang-format on
