#include "control/scope.h"

#include "base/memory.h"
#include "control/viewer.h"
#include "machine/names.h"

#include <ctype.h>
#include <math.h>

/* A name's number is its index times SOURCES, plus where it comes from. */
enum { FROM_RIG, FROM_RIVAL, FROM_SCENE, FROM_VARIABLES, SOURCES };

typedef struct {
    const Viewer *viewer;
    Fact facts[MOST_FACTS];
    int fact_count;
} Scope;

static int find(const Fact *facts, int count, const char *name) {
    while (count-- > 0 && strcmp(facts[count].name.text, name) != 0)
        continue;
    return count;
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool bind_fact(const Scope *scope, const char *name, int *index, Error *error) {
    Suggestion suggestion = {.given = name};
    *index = find(scope->facts, scope->fact_count, name);
    for (int i = 0; *index < 0 && i < scope->fact_count; i++)
        text_consider(&suggestion, scope->facts[i].name.text);
    return *index >= 0 || FAIL(error, NOWHERE, "the scene has no setting `%s`; %s", name,
                               text_advice(&suggestion));
}

static bool bind(const void *context, const char *pattern, int *name, Error *error) {
    const Scope *scope = context;
    const Viewer *viewer = scope->viewer;
    const char *fact = after(pattern, "scene."), *rivals = after(pattern, "rival.");
    int index = find(viewer->show.variables.items, viewer->show.variables.count, pattern);
    const int source = index >= 0 ? FROM_VARIABLES
                       : fact     ? FROM_SCENE
                       : rivals   ? FROM_RIVAL
                                  : FROM_RIG;
    if (rivals && !viewer->rival)
        return FAIL(error, NOWHERE, "there is no second run; start one with `compare KEY=VALUE`");
    const bool good =
        index >= 0 || (fact     ? bind_fact(scope, fact, &index, error)
                       : rivals ? names_bind(&viewer->rival->timeline.rig, rivals, &index, error)
                                : names_bind(viewer_rig(viewer), pattern, &index, error));
    *name = index * SOURCES + source;
    return good;
}

static bool read(const void *context, int name, const int64_t *indices, Value *value,
                 Error *error) {
    const Scope *scope = context;
    const Viewer *viewer = scope->viewer;
    const int source = name % SOURCES, index = name / SOURCES;
    if (source <= FROM_RIVAL)
        return names_read(source == FROM_RIG ? viewer_rig(viewer) : &viewer->rival->timeline.rig,
                          index, indices, value, error);
    *value = (source == FROM_SCENE ? scope->facts : viewer->show.variables.items)[index].value;
    return true;
}

bool scope_evaluate(const Viewer *viewer, const char *expression, Value *value, Word *word,
                    Error *error) {
    Scope scope = {.viewer = viewer};
    if (strstr(expression, "scene."))
        scope.fact_count = facts_list(viewer->scene, scope.facts);
    return expr_calculate(expression, bind, read, &scope, value, word, error);
}

bool scope_assign(Viewer *viewer, const char *name, Value value, Error *error) {
    Variables *variables = &viewer->show.variables;
    int index = find(variables->items, variables->count, name);
    bool plain = isalpha((unsigned char)*name) && strlen(name) <= 32 && strcmp(name, "cycle") != 0;
    for (const char *letter = name; *letter; letter++)
        plain &= isalnum((unsigned char)*letter) || *letter == '_';
    if (!plain)
        return FAIL(error, NOWHERE,
                    "`%.40s` cannot name a variable; write `let total = array.macs`", name);
    if (index < 0 && variables->count == MOST_VARIABLES)
        return FAIL(error, NOWHERE, "there are %d variables already; use one of them again",
                    MOST_VARIABLES);
    variables->items[index < 0 ? variables->count++ : index] = (Fact){text_word("%s", name), value};
    return true;
}

const char *scope_take_format(char *text) {
    char *format = NULL;
    for (char *found = strstr(text, " as "); found; found = strstr(found + 1, " as "))
        format = found;
    if (!format || strpbrk(format, "\"'"))
        return "";
    *format = '\0';
    return text_trim(format + strlen(" as "));
}

static Word with_commas(double number) {
    const Word digits = text_word("%.0f", fabs(number));
    const int length = (int)strlen(digits.text);
    Word word = text_word("%s", number < 0 ? "-" : "");
    for (int i = 0; i < length; i++)
        TEXT_ADD(word.text, "%s%c", i && length > 4 && (length - i) % 3 == 0 ? "," : "",
                 digits.text[i]);
    return word;
}

Word scope_format(Value value, const char *format) {
    if (value.kind == VALUE_TEXT)
        return value_format(value);
    const double number = value_number(value);
    if (strcmp(format, "%") == 0) {
        const double tenths = round(number * 1000);
        return text_word("%.*f%%", fmod(tenths, 10) != 0, tenths / 10);
    }
    if (format[0] == '.' && isdigit((unsigned char)format[1]) && !format[2])
        return text_word("%.*f", format[1] - '0', number);
    if (*format)
        return text_quantity(number, format);
    return value.kind == VALUE_INT || (fabs(number) >= 999.5 && fabs(number) < 1e15)
               ? with_commas(number)
               : text_word("%.3g", number);
}

static bool expand_one(const Viewer *viewer, const char *start, const char *end, bool for_reading,
                       FILE *out, Error *error) {
    char *expression = memory_copy_text(start, (size_t)(end - start));
    const char *format = scope_take_format(expression);
    Value value;
    Word word;
    const bool good = scope_evaluate(viewer, expression, &value, &word, error);
    if (good)
        fputs((for_reading || *format ? scope_format(value, format) : value_format(value)).text,
              out);
    free(expression);
    return good;
}

char *scope_expand(const Viewer *viewer, const char *text, bool for_reading, Error *error) {
    char *expanded = NULL;
    size_t size = 0;
    FILE *out = memory_stream(&expanded, &size);
    bool good = true;
    for (const char *open = strstr(text, "{="); good && open; open = strstr(text, "{=")) {
        const char *close = strchr(open, '}');
        fwrite(text, 1, (size_t)(open - text), out);
        good = close ? expand_one(viewer, open + 2, close, for_reading, out, error)
                     : FAIL(error, NOWHERE, "`%.30s` has no end; close it with }", open);
        text = close ? close + 1 : "";
    }
    fputs(text, out);
    fclose(out);
    if (!good)
        free(expanded);
    return good ? expanded : NULL;
}
