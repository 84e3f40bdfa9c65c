#include "view/dataflows.h"

#include "base/memory.h"

/* Planning goes by the folds, and must not hold up a key. */
enum { MOST_FOLDS = 100000, SLICES_A_FRAME = 2 };

/* Output-stationary loads nothing, and keeps its sums in the PEs. */
static ArrayDesign design_under(const ArrayDesign *design, Dataflow dataflow) {
    ArrayDesign varied = *design;
    varied.dataflow = dataflow;
    if (dataflow == DATAFLOW_OS) {
        varied.preloaded = varied.double_buffer = false;
        varied.accumulator_rows = 0;
    } else {
        varied.drain = DRAIN_SHIFT;
    }
    return varied;
}

bool dataflows_apply(const Scene *scene) {
    if (scene->has[PART_DISPATCH] || scene->array.weight_bandwidth > 0)
        return false;
    for (int dataflow = 0; dataflow < DATAFLOWS; dataflow++) {
        const ArrayDesign design = design_under(&scene->array, (Dataflow)dataflow);
        if (schedule_fold_count(&design) > MOST_FOLDS)
            return false;
    }
    return true;
}

DataflowRun *dataflows_runs(Recall *recall, const Scene *scene, const Timeline *timeline) {
    if (recall->dataflows)
        return recall->dataflows;
    recall->dataflows = memory_zeroed(DATAFLOWS, sizeof *recall->dataflows);
    for (int dataflow = 0; dataflow < DATAFLOWS; dataflow++) {
        DataflowRun *run = &recall->dataflows[dataflow];
        run->scene = *scene;
        run->scene.array = design_under(&scene->array, (Dataflow)dataflow);
        schedule_plan(&run->scene.schedule, &run->scene.array);
        timeline_init(&run->timeline, scene_build(&run->scene),
                      timeline->checkpoints.budget / DATAFLOWS);
    }
    return recall->dataflows;
}

void dataflows_free(DataflowRun *runs) {
    for (int i = 0; runs && i < DATAFLOWS; i++) {
        recall_free(&runs[i].recall);
        timeline_free(&runs[i].timeline);
    }
    free(runs);
}

int64_t dataflows_longest(const DataflowRun *runs) {
    int64_t longest = 0;
    for (int i = 0; i < DATAFLOWS; i++)
        longest = max_i64(longest, runs[i].timeline.length);
    return longest;
}

bool dataflows_seek(DataflowRun *runs, int64_t cycle) {
    bool all_there = true;
    for (int i = 0; i < DATAFLOWS; i++) {
        Timeline *timeline = &runs[i].timeline;
        bool there = false;
        for (int slice = 0; slice < SLICES_A_FRAME && !there; slice++)
            there = timeline_seek_slice(timeline, min_i64(cycle, timeline->length), NULL);
        all_there &= there;
    }
    return all_there;
}
