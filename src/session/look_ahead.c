#include "session/look_ahead.h"

#include "base/memory.h"
#include "session/expression_scope.h"
#include "session/interpolation.h"
#include "session/machine_controls.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define UNTIL "until"

const char *look_ahead_test(const Session *session, const char *arguments) {
    const size_t length = strcspn(arguments, " \t");
    if (length != strlen(UNTIL) || strncmp(arguments, UNTIL, length) != 0)
        return NULL;
    Scope scope;
    Error unused;
    Expr *whole = scope_compile(&scope, session, arguments, &unused);
    const char *test = whole ? NULL : arguments + length + strspn(arguments + length, " \t");
    expr_free(whole);
    return test;
}

double look_ahead_take_seconds(char *arguments) {
    char *last = NULL, *unit = NULL;
    for (char *found = strstr(arguments, "in "); found; found = strstr(found + 1, "in "))
        last = found == arguments || found[-1] == ' ' ? found : last;
    const char *number = last ? last + 2 + strspn(last + 2, " ") : "";
    if (!last || !isdigit((unsigned char)number[*number == '.']))
        return -1;
    const double seconds = strtod(number, &unit);
    unit += strspn(unit, " ");
    if (strncmp(unit, "seconds", strlen(unit)) != 0)
        return -1;
    *last = '\0';
    text_trim(arguments);
    return seconds;
}

typedef struct {
    Scope scope;
    Expr *expr;
} Test;

/* A cycle in which it has no value, as when its wave has yet to arrive, does not pass. */
static bool passes(void *context, const System *system) {
    Test *test = context;
    Value value;
    Error unused;
    return scope_run(&test->scope, test->expr, system, &value, &unused) && value_is_true(value);
}

static bool compile_test(Test *test, const Session *session, const char *text, Error *error) {
    if (!*text)
        return FAIL(error, NOWHERE, "`until` needs a test; write `until cycle == 14`");
    if (scope_mentions(text, "rival."))
        return FAIL(error, NOWHERE,
                    "`until` follows one run only; keep the rival's figure first, with `let`");
    if (!scope_mentions(text, "scene.") && !scope_check_words(session_scene(session), text, error))
        return false;
    test->expr = scope_compile(&test->scope, session, text, error);
    return test->expr != NULL;
}

static bool scan_slice(Session *session, const char *text, Test *test) {
    return forecast_scan_slice(session->forecast, session_timeline(session), text,
                               player_destination(&session->player), passes, test);
}

static bool tell_of_failure(Session *session, const char *text, Test *test, Error *error) {
    const Forecast *forecast = session->forecast;
    Value value;
    if (!scope_run(&test->scope, test->expr, session_system(session), &value, error) &&
        !scope_run(&test->scope, test->expr, &forecast->scan, &value, error))
        return FAIL(error, NOWHERE, "`%.80s` never comes true: %s", text, error->text);
    session->assertion_failed = true;
    return FAIL(error, NOWHERE,
                "`%.80s` never comes true, from cycle %" PRId64 " to the end in cycle %" PRId64
                "; change the test, or start earlier",
                text, forecast->scan_from, system_cycle(&forecast->scan));
}

bool look_ahead_find(Session *session, const char *text, int64_t *cycle, Error *error) {
    Test test;
    if (!compile_test(&test, session, text, error))
        return false;
    while (!scan_slice(session, text, &test))
        continue;
    *cycle = system_cycle(&session->forecast->scan);
    const bool good =
        session->forecast->scan_passed || tell_of_failure(session, text, &test, error);
    expr_free(test.expr);
    return good;
}

/* Mistakes are left for the command to report. */
static bool prepare_move(Session *session, const char *arguments, bool plays) {
    Error unused;
    Test test = {.expr = NULL};
    char *expanded = interpolation_expand(session, arguments, false, &unused);
    if (!expanded)
        return true;
    const bool timed = plays && look_ahead_take_seconds(expanded) >= 0;
    const char *text = look_ahead_test(session, expanded);
    const bool ready =
        text ? !compile_test(&test, session, text, &unused) || scan_slice(session, text, &test)
             : !timed || (*expanded && strcmp(expanded, "to end") != 0) ||
                   forecast_end_slice(session->forecast, session_timeline(session));
    expr_free(test.expr);
    free(expanded);
    return ready;
}

/* One that may stop or redirect a seek, and reads none of its values. */
static bool only_steers(const char *name, const char *arguments) {
    const bool is_plain =
        !arguments[strspn(arguments, "0123456789")] || strcmp(arguments, "end") == 0;
    return strcmp(name, "pause") == 0 || strcmp(name, "quit") == 0 ||
           (strcmp(name, "goto") == 0 && is_plain);
}

static bool prepare_command(Session *session, const char *name, const char *arguments) {
    if (runs_are_skipping(&session->runs) && player_travelling(&session->player))
        return only_steers(name, arguments);
    if (strcmp(name, "play") == 0 || strcmp(name, "goto") == 0)
        return prepare_move(session, arguments, strcmp(name, "play") == 0);
    const Scene *scene = session_scene(session);
    for (int i = 0; i < scene->machine_count; i++) {
        const MachineControls *controls = controls_of(scene->machines[i].kind->ops);
        if (controls->prepare && !controls->prepare(session, name, arguments))
            return false;
    }
    return true;
}

bool look_ahead_prepare(Session *session, const char *line) {
    Error unused;
    char *copy = memory_copy_text(line, strlen(line)), *text = text_trim(copy);
    const Command *command = command_find(&session->commands, text, &unused);
    const bool ready =
        !command ||
        ((!scope_mentions(text, "end.") ||
          forecast_end_slice(session->forecast, session_timeline(session))) &&
         prepare_command(session, command->name, text_trim(text + strcspn(text, " \t"))));
    free(copy);
    return ready;
}
