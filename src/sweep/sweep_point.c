#include "sweep/sweep_point.h"

#include "base/maths.h"
#include "base/memory.h"
#include "sim/names.h"
#include "sweep/varied_scene.h"

#include <math.h>
#include <string.h>

/* In PE updates. */
#define SLICE_WORK ((int64_t)1 << 23)

static size_t memory_of(const System *system) {
    size_t bytes = 0;
    for (int i = 0; i < system->count; i++) {
        const Machine *machine = system->machines[i];
        const SweepOps *ops = sweep_ops_of(machine->ops);
        bytes += machine->state_size + (ops->data_bytes
                                            ? ops->data_bytes(machine)
                                            : machine->bulk.count * PAGE_WORDS * sizeof(uint32_t));
    }
    return bytes;
}

static void build(SweepRun *run, Overrides changes) {
    run->scene = varied_scene_create(run->sweep->scene, changes, &run->error);
    if (!run->scene)
        return;
    run->system = scene_build(run->scene);
    run->memory = memory_of(&run->system);
    if (run->memory <= run->sweep->memory)
        return;
    error_set(&run->error, NOWHERE, "this run needs about %s, over the sweep's %s; raise --memory",
              text_bytes((int64_t)run->memory).text, text_bytes((int64_t)run->sweep->memory).text);
    system_free(&run->system);
    scene_free(run->scene);
    *run = (SweepRun){run->sweep, .error = run->error};
}

static void measure_subject(SweepRun *run, Overrides changes) {
    const SweepSubject *subject = run->sweep->subject;
    run->figures = memory_zeroed((size_t)run->sweep->column_count, sizeof(Value));
    if (subject->measure(subject->context, changes, run->figures + 1, &run->error)) {
        run->figures[0] = run->figures[1];
        return;
    }
    free(run->figures);
    run->figures = NULL;
}

static char *assignment_of(const Sweep *sweep, int point, int key) {
    const char *name = sweep->keys[key].key, *value = sweep_value(sweep, point, key);
    return sweep->subject ? memory_format("%s=%s", name, value)
                          : varied_scene_assignment(sweep->scene, name, value);
}

SweepRun sweep_run_begin(const Sweep *sweep, int point) {
    SweepRun run = {sweep, .system.linked = false};
    const char *changes[SWEEP_MAX_FIXED + SWEEP_MAX_KEYS];
    char *assignments[SWEEP_MAX_KEYS] = {NULL};
    const bool own = point == sweep->count;
    int count = 0;
    for (int i = 0; !own && i < SWEEP_MAX_FIXED && sweep->fixed[i].text[0]; i++)
        changes[count++] = sweep->fixed[i].text;
    for (int key = 0; !own && key < sweep->key_count; key++)
        changes[count++] = assignments[key] = assignment_of(sweep, point, key);
    (sweep->subject ? measure_subject : build)(&run, (Overrides){changes, count});
    for (int key = 0; key < SWEEP_MAX_KEYS; key++)
        free(assignments[key]);
    return run;
}

static bool is_done(const SweepRun *run) {
    return !run->scene || system_finished(&run->system) || system_fault(&run->system);
}

bool sweep_run_slice(SweepRun *run) {
    System *system = &run->system;
    if (!is_done(run))
        system_advance(system,
                       max_i64(system_cycle(system), system_dormant_until(system)) +
                           system_slice(system, SLICE_WORK),
                       NULL);
    return is_done(run);
}

/* A machine's final counters come last among its columns, and have no `read`. */
static Value *read_figures(const Sweep *sweep, const System *system) {
    Value *figures = memory_zeroed((size_t)sweep->column_count, sizeof *figures);
    figures[0] = value_int(system_cycle(system));
    for (int i = 1; i < sweep->column_count; i++) {
        const Counter *counter = sweep->columns[i].counter;
        const Machine *machine = system_find(system, sweep->columns[i].machine);
        if (machine && counter->read)
            figures[i] = counter->read(machine, counter->which);
        else if (machine && counter == kind_of(machine->ops)->final_counters)
            kind_of(machine->ops)->measure_final(machine, &figures[i]);
    }
    return figures;
}

static double figure_number(Value value) {
    return value.kind == VALUE_NONE || value.kind == VALUE_TEXT ? NAN : value_number(value);
}

static bool read_plotted(const Sweep *sweep, const System *system, SweepPoint *point,
                         Error *error) {
    Value value = value_none();
    if (sweep->plot_column >= 0)
        value = point->figures[sweep->plot_column];
    else if (!names_evaluate(system, sweep->plot, &value, error))
        return false;
    point->plotted = figure_number(value);
    return isfinite(point->plotted) ||
           FAIL(error, NOWHERE, "`%.60s` has no number for this run; plot something else",
                sweep->plot);
}

static double formula_for(const Sweep *sweep, const System *system) {
    const SweepOps *ops = sweep_ops_of(sweep->machine);
    const Machine *machine = system_find(system, sweep->machine);
    return machine && ops->formula ? ops->formula(machine) : NAN;
}

SweepPoint sweep_run_end(SweepRun *run) {
    SweepPoint result = {.done = true, .plotted = NAN, .formula = NAN};
    const Error *fault = run->scene     ? system_fault(&run->system)
                         : run->figures ? NULL
                                        : &run->error;
    const bool ran = !fault && is_done(run);
    result.figures = run->figures;
    if (ran && run->scene) {
        result.figures = read_figures(run->sweep, &run->system);
        result.formula = formula_for(run->sweep, &run->system);
    }
    const char *failure = fault ? fault->text : ran ? run->error.text : "the sweep was stopped";
    if (!ran || !read_plotted(run->sweep, &run->system, &result, &run->error))
        result.failure = memory_copy_text(failure, strlen(failure));
    system_free(&run->system);
    scene_free(run->scene);
    *run = (SweepRun){.sweep = NULL};
    return result;
}

/* A figure's text is a constant of the program, so its address holds in the other copy. */
void sweep_point_write(const Sweep *sweep, const SweepPoint *point, FILE *out) {
    fwrite(point, sizeof *point, 1, out);
    if (point->figures)
        fwrite(point->figures, sizeof(Value), (size_t)sweep->column_count, out);
    if (point->failure)
        fputs(point->failure, out);
}

SweepPoint sweep_point_read(const Sweep *sweep, FileData written) {
    SweepPoint point = {.done = true, .plotted = NAN, .formula = NAN};
    if (written.size == 0) {
        point.failure =
            memory_format("this run stopped, perhaps for want of memory; make it smaller");
        return point;
    }
    memcpy(&point, written.bytes, sizeof point);
    const size_t figure_bytes = point.figures ? (size_t)sweep->column_count * sizeof(Value) : 0;
    const size_t failure_at = sizeof point + figure_bytes;
    if (point.figures)
        point.figures =
            memcpy(memory_zeroed(1, figure_bytes), written.bytes + sizeof point, figure_bytes);
    if (point.failure)
        point.failure = memory_copy_text(written.bytes + failure_at, written.size - failure_at);
    return point;
}
