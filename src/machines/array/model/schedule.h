/* The controller's plan: which tile runs when. It can be read without stepping a register.
 *
 *     fetch ──── arrived                      weight memory → FIFO
 *         wanted ┄┄┄┄┄┄┄ load ───┐            FIFO → array, R cycles
 *                                start ─────────── streamed ──── end
 *                                first multiply    last one      os: last sum out
 *
 * Folds run with the tile's rows changing fastest, then its columns, then (when the
 * accumulators cannot hold the whole stream) the part of the stream, then the layer.
 */
#ifndef SYSTOLE_ARRAY_MODEL_SCHEDULE_H
#define SYSTOLE_ARRAY_MODEL_SCHEDULE_H

#include "machines/array/model/design.h"

typedef enum { CAUSE_LOAD, CAUSE_ACTIVE, CAUSE_STALL, CAUSE_DRAIN, ARRAY_CAUSES } ArrayCause;

extern const char *const schedule_cause_names[ARRAY_CAUSES];

typedef struct {
    int64_t index;
    int layer;
    int row, col, step;    /* where the tile begins in the layer's Mapping */
    int rows, cols, steps; /* how much of it is not padding */

    /* Cycles, each range inclusive. `fetch` and `load` are 0 for a fold without them. */
    int64_t fetch, arrived;
    int64_t wanted; /* when the array could first have taken the tile */
    int64_t quiet;  /* the cycle after the previous fold's last row entered */
    int64_t load, start, streamed, end;

    bool requested; /* by a wave: it uses the tile that is in place, and is in no Schedule */
    int tag;
} Fold;

/* Walks the folds in order. Plain memory, so a copy is a bookmark. */
typedef struct {
    Fold fold;
    bool done;
    int64_t slot_free[ARRAY_MAX_FIFO]; /* from when each FIFO slot can take another tile */
} FoldCursor;

FoldCursor schedule_first(const ArrayDesign *design);
void schedule_next(const ArrayDesign *design, FoldCursor *cursor);
int64_t schedule_fold_count(const ArrayDesign *design);
/* The most steps whose sums the accumulators can hold at once. */
int schedule_steps_per_fold(const ArrayDesign *design, Mapping mapping);

/* The first cycle in which the fold does or waits for anything. */
int64_t schedule_fold_begins(const Fold *fold);
/* Adds the fold's load, active and stall cycles between two cycles. What is left is drain. */
void schedule_add_causes(const ArrayDesign *design, const Fold *fold, int64_t first, int64_t last,
                         int64_t causes[ARRAY_CAUSES]);

enum { SCHEDULE_BOOKMARKS = 1024 };

/* Totals of the whole run, and bookmarks into it. */
typedef struct {
    const ArrayDesign *design;
    int64_t folds, cycles, macs;
    int64_t causes[ARRAY_CAUSES];
    int64_t textbook_cycles; /* a formula: T + R + C − 1 a fold */
    int bookmark_count;
    FoldCursor bookmarks[SCHEDULE_BOOKMARKS];
} Schedule;

void schedule_plan(Schedule *schedule, const ArrayDesign *design);
/* The same, so many folds at a time, until the cursor is `done`. */
FoldCursor schedule_plan_begin(Schedule *schedule, const ArrayDesign *design);
FoldCursor schedule_plan_more(Schedule *schedule, FoldCursor at, int64_t folds);
/* The first fold that ends in `cycle` or later; past the end, the last fold. */
FoldCursor schedule_seek(const Schedule *schedule, int64_t cycle);
FoldCursor schedule_at_index(const Schedule *schedule, int64_t index);

/* The fold that covers a row, column and step of a layer's Mapping. */
Fold schedule_fold_with(const Schedule *schedule, int layer, int row, int col, int step);

#endif
