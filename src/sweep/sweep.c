#include "sweep/sweep.h"

#include "base/memory.h"
#include "sim/names.h"
#include "sweep/varied_scene.h"

#include <string.h>

/* A later key that sets the whole of something would undo an earlier one that set a part. */
static bool overwrites(const char *later, const char *earlier) {
    later = sweep_ops_short_key(later) ? sweep_ops_short_key(later)->stands_for : later;
    earlier = sweep_ops_short_key(earlier) ? sweep_ops_short_key(earlier)->stands_for : earlier;
    const size_t length = strlen(later);
    return strncmp(later, earlier, length) == 0 && (!earlier[length] || earlier[length] == '.');
}

static bool read_key(Sweep *sweep, const char *text, bool live, Error *error) {
    if (sweep->key_count == SWEEP_MAX_KEYS)
        return FAIL(error, NOWHERE, "over %d keys are varied; vary fewer", SWEEP_MAX_KEYS);
    Variation *variation = &sweep->keys[sweep->key_count++];
    if (!variation_parse(variation, text, error))
        return false;
    for (const Variation *earlier = sweep->keys; earlier < variation; earlier++)
        if (overwrites(variation->key, earlier->key))
            return FAIL(error, NOWHERE,
                        "`%s` is varied twice; put all its values in one list, or vary it after "
                        "what holds it",
                        earlier->key);
    return varied_scene_check_key(sweep->scene, variation, live, error);
}

static bool read_keys(Sweep *sweep, Overrides varied, bool live, Error *error) {
    double points = 1;
    for (int i = 0; i < varied.count; i++) {
        if (!read_key(sweep, varied.items[i], live, error))
            return false;
        points *= sweep->keys[i].count;
    }
    if (points > SWEEP_MAX_POINTS)
        return FAIL(error, NOWHERE,
                    "this sweep has %.0f points, over the limit of %d; give fewer values", points,
                    SWEEP_MAX_POINTS);
    sweep->count = (int)points;
    return true;
}

/* That of the last key; failing that, the first. */
static const MachineOps *varied_machine(const Sweep *sweep) {
    const char *key = sweep->keys[sweep->key_count - 1].key;
    int index = sweep->scene->machine_count - 1;
    for (; index > 0; index--) {
        const char *section = sweep->scene->machines[index].kind->ops->name;
        if (text_starts_with(key, section))
            break;
    }
    return sweep->scene->machines[index].kind->ops;
}

static void add_column(Sweep *sweep, SweepColumn column) {
    sweep->columns = memory_grow(sweep->columns, (size_t)sweep->column_count, sizeof column);
    sweep->columns[sweep->column_count++] = column;
}

static void add_counters(Sweep *sweep, const MachineOps *machine, const Counter *counters) {
    for (const Counter *counter = counters; counter && counter->name; counter++)
        add_column(sweep, (SweepColumn){text_word("%s.%s", machine->name, counter->name), machine,
                                        counter});
}

static void list_columns(Sweep *sweep) {
    add_column(sweep, (SweepColumn){.name = text_word("cycles")});
    if (sweep->subject)
        add_counters(sweep, sweep->machine, sweep->subject->counters);
    for (int i = 0; !sweep->subject && i < sweep->scene->machine_count; i++) {
        const MachineKind *kind = sweep->scene->machines[i].kind;
        add_counters(sweep, kind->ops, kind->ops->counters);
        add_counters(sweep, kind->ops, kind->final_counters);
    }
}

int sweep_find_column(const Sweep *sweep, const char *name) {
    for (int i = 0; i < sweep->column_count; i++)
        if (strcmp(sweep->columns[i].name.text, name) == 0)
            return i;
    return -1;
}

int sweep_utilisation_column(const Sweep *sweep) {
    const char *counter = sweep_ops_of(sweep->machine)->headlines[0];
    return counter
               ? sweep_find_column(sweep, text_word("%s.%s", sweep->machine->name, counter).text)
               : 0;
}

/* A counter may go without its machine's name; the varied machine's is then preferred. */
static int find_counter(const Sweep *sweep, const char *name) {
    int found = sweep_find_column(sweep, name);
    if (found >= 0)
        return found;
    for (int i = 1; i < sweep->column_count; i++)
        if (strcmp(sweep->columns[i].counter->name, name) == 0 &&
            (found < 0 || sweep->columns[i].machine == sweep->machine))
            found = i;
    return found;
}

/* An expression needs a machine to read, and a subject has only its figures. */
static bool refuse_plot(const Sweep *sweep, const char *name, Error *error) {
    Suggestion suggestion = {.given = name};
    for (const Counter *counter = sweep->subject->counters; counter->name; counter++)
        text_consider(&suggestion, counter->name);
    return FAIL(error, NOWHERE, "cannot plot `%.60s` here; %s", name, text_advice(&suggestion));
}

static bool choose_plot(Sweep *sweep, const char *plot, Error *error) {
    sweep->trades = sweep->subject && !plot;
    plot = sweep->trades ? sweep->subject->cost : plot;
    sweep->plot_column = plot ? find_counter(sweep, plot) : sweep_utilisation_column(sweep);
    const char *name = sweep->plot_column >= 0 ? sweep->columns[sweep->plot_column].name.text
                       : plot                  ? plot
                                               : "";
    sweep->plot = memory_copy_text(name, strlen(name));
    if (sweep->plot_column >= 0)
        return true;
    if (sweep->subject)
        return refuse_plot(sweep, name, error);
    System system = scene_build(sweep->scene);
    Expr *expr = names_compile(&system, name, error);
    const bool good = expr != NULL;
    expr_free(expr);
    system_free(&system);
    return good || FAIL(error, NOWHERE, "cannot plot `%.60s`: %s", name, error->text);
}

static bool plan(Sweep *sweep, const SweepRequest *request, Error *error) {
    if (request->varied.count == 0)
        return FAIL(error, NOWHERE,
                    "nothing is varied; give a key and its values, as in --vary array.rows=2,4,8");
    if (!read_keys(sweep, request->varied, request->live, error))
        return false;
    sweep->machine = varied_machine(sweep);
    sweep->runs = sweep->count + request->live;
    sweep->points = memory_zeroed((size_t)sweep->runs, sizeof *sweep->points);
    list_columns(sweep);
    return choose_plot(sweep, request->plot, error);
}

Sweep *sweep_create(const Scene *scene, const SweepRequest *request, Error *error) {
    Sweep *sweep = memory_zeroed(1, sizeof *sweep);
    sweep->scene = scene;
    sweep->subject = request->subject;
    sweep->memory = request->memory ? request->memory : SWEEP_USUAL_MEMORY;
    for (int i = 0; i < SWEEP_MAX_FIXED; i++)
        sweep->fixed[i] = request->fixed[i];
    if (plan(sweep, request, error))
        return sweep;
    sweep_free(sweep);
    return NULL;
}

void sweep_free(Sweep *sweep) {
    if (!sweep)
        return;
    for (int i = 0; i < sweep->runs; i++) {
        free(sweep->points[i].figures);
        free(sweep->points[i].failure);
    }
    for (int i = 0; i < sweep->key_count; i++)
        variation_free(&sweep->keys[i]);
    free(sweep->points);
    free(sweep->columns);
    free(sweep->plot);
    free(sweep);
}

int sweep_value_index(const Sweep *sweep, int point, int key) {
    for (int later = sweep->key_count - 1; later > key; later--)
        point /= sweep->keys[later].count;
    return point % sweep->keys[key].count;
}

const char *sweep_value(const Sweep *sweep, int point, int key) {
    return sweep->keys[key].values[sweep_value_index(sweep, point, key)].text;
}

Error sweep_describe_failure(const Sweep *sweep, int point) {
    char settings[400] = "";
    Error error;
    for (int key = 0; key < sweep->key_count; key++)
        TEXT_ADD(settings, "%s%s=%.40s", key ? " " : "", sweep->keys[key].key,
                 sweep_value(sweep, point, key));
    error_set(&error, (Place){settings, 0}, "%s", sweep->points[point].failure);
    return error;
}

bool sweep_is_best(const Sweep *sweep, int point) {
    const SweepPoint *own = &sweep->points[point];
    for (int i = 0; own->figures && i < sweep->count; i++) {
        const SweepPoint *other = &sweep->points[i];
        const int64_t saved =
            other->figures ? own->figures[0].integer - other->figures[0].integer : -1;
        if (saved >= 0 && other->plotted <= own->plotted &&
            (saved > 0 || other->plotted < own->plotted))
            return false;
    }
    return own->figures != NULL;
}

int sweep_count_failures(const Sweep *sweep) {
    int failures = 0;
    for (int i = 0; i < sweep->count; i++)
        failures += sweep->points[i].failure != NULL;
    return failures;
}
