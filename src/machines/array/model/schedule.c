#include "machines/array/model/schedule.h"

#include "base/maths.h"

const char *const schedule_cause_names[] = {"load", "active", "stall", "drain"};

int schedule_steps_per_fold(const ArrayDesign *design, Mapping mapping) {
    const bool limited = design->accumulator_rows && design->dataflow != DATAFLOW_OS;
    return limited ? min_int(design->accumulator_rows, mapping.stream) : mapping.stream;
}

static void measure(const ArrayDesign *design, Fold *fold) {
    const Mapping mapping = design_mapping(design, fold->layer);
    fold->rows = min_int(design->rows, mapping.rows - fold->row);
    fold->cols = min_int(design->cols, mapping.cols - fold->col);
    fold->steps = min_int(schedule_steps_per_fold(design, mapping), mapping.stream - fold->step);
}

static void time_load(const ArrayDesign *design, FoldCursor *cursor, const Fold *before) {
    Fold *fold = &cursor->fold;
    /* A shadow register is free from the cycle in which its PE takes the value. But a tile of
     * inputs cannot load before the layer that makes them has ended. */
    if (design->double_buffer && (design->dataflow != DATAFLOW_IS || fold->layer == before->layer))
        fold->wanted = before->start;
    fold->load = fold->wanted;
    if (design->weight_bandwidth > 0) {
        int64_t *slot_free = &cursor->slot_free[fold->index % design->weight_fifo];
        fold->fetch = max_i64(before->arrived + 1, *slot_free);
        fold->arrived = fold->fetch + design_fetch_cycles(design) - 1;
        fold->load = max_i64(fold->wanted, fold->arrived + 1);
        *slot_free = fold->load + design->rows;
    }
    /* A layer's input is whole only when the layer before has ended. */
    const int64_t fed_from = fold->layer == before->layer ? fold->quiet : before->end + 1;
    fold->start = max_i64(fold->load + design->rows, fed_from);
}

static void time_fold(const ArrayDesign *design, FoldCursor *cursor, const Fold *before) {
    Fold *fold = &cursor->fold;
    const bool os = design->dataflow == DATAFLOW_OS;
    measure(design, fold);
    fold->fetch = fold->arrived = fold->load = 0;
    fold->quiet = before->start + before->steps;
    fold->wanted = fold->start = before->end + 1;
    if (!os && !(design->preloaded && fold->index == 0))
        time_load(design, cursor, before);
    fold->streamed = fold->start + fold->steps + design->rows + design->cols - 3;
    fold->end = fold->streamed + (os && design->drain == DRAIN_SHIFT ? design->rows : 0);
}

FoldCursor schedule_first(const ArrayDesign *design) {
    FoldCursor cursor = {.done = false};
    time_fold(design, &cursor, &(Fold){.start = 1});
    return cursor;
}

static bool count_on(int *position, int step, int limit) {
    *position = *position + step < limit ? *position + step : 0;
    return *position != 0;
}

void schedule_next(const ArrayDesign *design, FoldCursor *cursor) {
    const Fold before = cursor->fold;
    const Mapping mapping = design_mapping(design, before.layer);
    Fold *fold = &cursor->fold;
    cursor->done = !count_on(&fold->row, fold->rows, mapping.rows) &&
                   !count_on(&fold->col, fold->cols, mapping.cols) &&
                   !count_on(&fold->step, fold->steps, mapping.stream) &&
                   !count_on(&fold->layer, 1, design->layer_count);
    if (cursor->done) {
        *fold = before;
        return;
    }
    fold->index++;
    time_fold(design, cursor, &before);
}

static int64_t folds_before_layer(const ArrayDesign *design, int past) {
    int64_t count = 0;
    for (int layer = 0; layer < past; layer++) {
        const Mapping mapping = design_mapping(design, layer);
        count += (int64_t)ceil_div(mapping.rows, design->rows) *
                 ceil_div(mapping.cols, design->cols) *
                 ceil_div(mapping.stream, schedule_steps_per_fold(design, mapping));
    }
    return count;
}

int64_t schedule_fold_count(const ArrayDesign *design) {
    return folds_before_layer(design, design->layer_count);
}

int64_t schedule_fold_begins(const Fold *fold) {
    return fold->fetch ? min_i64(fold->fetch, fold->wanted) : fold->wanted;
}

static int64_t overlap(int64_t first, int64_t last, int64_t from, int64_t to) {
    return max_i64(0, min_i64(last, to) - max_i64(first, from) + 1);
}

void schedule_add_causes(const ArrayDesign *design, const Fold *fold, int64_t first, int64_t last,
                         int64_t causes[ARRAY_CAUSES]) {
    causes[CAUSE_ACTIVE] += overlap(first, last, fold->start, fold->start + fold->steps - 1);
    if (!fold->load)
        return;
    first = max_i64(first, fold->quiet); /* until then the previous fold makes it active */
    causes[CAUSE_LOAD] += overlap(first, last, fold->load, fold->load + design->rows - 1);
    causes[CAUSE_STALL] += overlap(first, last, fold->wanted, fold->load - 1);
}

FoldCursor schedule_plan_begin(Schedule *schedule, const ArrayDesign *design) {
    memset(schedule, 0, sizeof *schedule);
    schedule->design = design;
    schedule->folds = schedule_fold_count(design);
    return schedule_first(design);
}

FoldCursor schedule_plan_more(Schedule *schedule, FoldCursor at, int64_t folds) {
    const ArrayDesign *design = schedule->design;
    const int64_t spacing = ceil_div_i64(schedule->folds, SCHEDULE_BOOKMARKS);
    for (; !at.done && folds-- > 0; schedule_next(design, &at)) {
        const Fold *fold = &at.fold;
        if (fold->index == schedule->bookmark_count * spacing)
            schedule->bookmarks[schedule->bookmark_count++] = at;
        schedule->cycles = fold->end;
        schedule->macs += (int64_t)fold->rows * fold->cols * fold->steps;
        schedule->textbook_cycles += fold->steps + design->rows + design->cols - 1;
        schedule_add_causes(design, fold, 1, fold->end, schedule->causes);
    }
    int64_t *causes = schedule->causes;
    causes[CAUSE_DRAIN] =
        schedule->cycles - causes[CAUSE_LOAD] - causes[CAUSE_ACTIVE] - causes[CAUSE_STALL];
    return at;
}

void schedule_plan(Schedule *schedule, const ArrayDesign *design) {
    schedule_plan_more(schedule, schedule_plan_begin(schedule, design), INT64_MAX);
}

FoldCursor schedule_seek(const Schedule *schedule, int64_t cycle) {
    int mark = 0;
    while (mark + 1 < schedule->bookmark_count && schedule->bookmarks[mark + 1].fold.end <= cycle)
        mark++;
    FoldCursor cursor = schedule->bookmarks[mark];
    while (cursor.fold.end < cycle && cursor.fold.index + 1 < schedule->folds)
        schedule_next(schedule->design, &cursor);
    return cursor;
}

FoldCursor schedule_at_index(const Schedule *schedule, int64_t index) {
    FoldCursor cursor =
        schedule->bookmarks[index / ceil_div_i64(schedule->folds, SCHEDULE_BOOKMARKS)];
    while (cursor.fold.index < index)
        schedule_next(schedule->design, &cursor);
    return cursor;
}

Fold schedule_fold_with(const Schedule *schedule, int layer, int row, int col, int step) {
    const ArrayDesign *design = schedule->design;
    const Mapping mapping = design_mapping(design, layer);
    const int64_t column = (int64_t)(step / schedule_steps_per_fold(design, mapping)) *
                               ceil_div(mapping.cols, design->cols) +
                           col / design->cols;
    return schedule_at_index(schedule, folds_before_layer(design, layer) +
                                           column * ceil_div(mapping.rows, design->rows) +
                                           row / design->rows)
        .fold;
}
