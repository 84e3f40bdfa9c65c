#include "machines/array/views/batch_study.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

/* In PE updates: for one slice, and for the largest run. The last is in elements of A and C. */
#define SLICE_WORK ((int64_t)1 << 26)
#define MOST_WORK 4e10
#define MOST_ELEMENTS 4e7

enum { FOLDS_PLANNED_A_SLICE = 1 << 18 };

/* The design borrows the scene's weights, and has an `a` of zeros: values do not affect time. */
struct BatchRun {
    ArrayDesign design;
    Schedule schedule;
    FoldCursor unplanned;
    Machine *machine; /* NULL until all is planned */
};

static ArrayDesign with_batch(const ArrayDesign *design, int batch) {
    ArrayDesign resized = *design;
    resized.a = (Operand){.rows = batch, .cols = design->a.cols};
    return resized;
}

static bool affordable(const ArrayDesign *design, int batch) {
    const ArrayDesign resized = with_batch(design, batch);
    double width = design->a.cols, work = 0;
    for (int layer = 0; layer < design->layer_count; layer++) {
        width += design->layers[layer].b.cols;
        work += (double)design->layers[layer].b.rows * design->layers[layer].b.cols * batch;
    }
    const double overhead = 2.0 * design->rows + design->cols + (double)design_fetch_cycles(design);
    work += (double)schedule_fold_count(&resized) * overhead * (design->rows + 16) *
            (design->cols + 16);
    return batch * width <= MOST_ELEMENTS && work <= MOST_WORK;
}

double batch_textbook(const ArrayDesign *design, double batch) {
    const double rows = design->rows, cols = design->cols;
    const bool ws = design->dataflow == DATAFLOW_WS, os = design->dataflow == DATAFLOW_OS;
    double macs = 0, cycles = 0;
    for (int layer = 0; layer < design->layer_count; layer++) {
        const double k = design->layers[layer].b.rows, n = design->layers[layer].b.cols;
        const double tiles = ceil((os ? batch : k) / rows) * ceil((ws || os ? n : batch) / cols);
        const double steps = ws ? batch : os ? k : n;
        const double parts = design->accumulator_rows ? ceil(steps / design->accumulator_rows) : 1;
        macs += batch * k * n;
        cycles += tiles * (steps + parts * (rows + cols - 1));
    }
    return macs / (cycles * rows * cols);
}

/* Powers of two, until the curve has long been flat. */
static void plan(BatchStudy *study, const ArrayDesign *design) {
    const int64_t knee = max_i64(design->rows + design->cols, design_fetch_cycles(design) / 4);
    for (int batch = 1; study->planned < BATCH_MAX_POINTS; batch *= 2) {
        study->points[study->planned++] = (BatchPoint){batch, 0, batch_textbook(design, batch)};
        if (batch >= max_i64(32 * knee, design->a.rows) || !affordable(design, 2 * batch))
            break;
    }
}

static void end_run(BatchStudy *study) {
    if (study->run) {
        machine_free(study->run->machine);
        free(study->run->design.a.data);
    }
    free(study->run);
    study->run = NULL;
}

static BatchRun *begin_run(const ArrayDesign *design, int batch) {
    BatchRun *run = memory_zeroed(1, sizeof *run);
    run->design = with_batch(design, batch);
    run->design.a.type = design->type;
    run->design.a.data = memory_zeroed((size_t)batch * (size_t)design->a.cols,
                                       (size_t)number_formats[design->type].bytes);
    run->unplanned = schedule_plan_begin(&run->schedule, &run->design);
    return run;
}

static bool plan_run(BatchRun *run) {
    run->unplanned = schedule_plan_more(&run->schedule, run->unplanned, FOLDS_PLANNED_A_SLICE);
    if (run->unplanned.done)
        run->machine = array_create(&run->schedule);
    return run->unplanned.done;
}

static bool slice(void *results, const Scene *scene, const MachineOps *ops,
                  const MachineSettings *settings) {
    BatchStudy *study = results;
    const ArrayDesign *design = scene_design(scene, ops);
    (void)settings;
    if (!study->planned)
        plan(study, design);
    for (int64_t work = SLICE_WORK; work > 0 && study->measured < study->planned;) {
        BatchPoint *point = &study->points[study->measured];
        if (!study->run)
            study->run = begin_run(design, point->batch);
        if (!study->run->machine && !plan_run(study->run))
            break;
        Machine *machine = study->run->machine;
        const int64_t from = machine_clock(machine)->cycle;
        machine->ops->advance(machine, from + max_i64(32, work / machine->cost), NULL);
        work -= (machine_clock(machine)->cycle - from) * machine->cost;
        if (!machine_clock(machine)->finished)
            break;
        const Tally tally = machine->ops->tally(machine);
        point->measured = share_of(tally.work, tally.capacity);
        study->measured++;
        end_run(study);
    }
    return study->measured == study->planned;
}

static void free_study(void *study) {
    end_run(study);
}

const ViewWork batch_work = {sizeof(BatchStudy), slice, free_study};
