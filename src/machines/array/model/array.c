/* Building an array: where its registers lie, and which arithmetic it needs. */
#include "machines/array/model/state.h"

#include <math.h>

/* Folds begin at least R cycles apart, and requests their rows apart. Each lingers while its ripple
 * crosses the grid. */
static size_t most_live_folds(const ArrayDesign *design) {
    const int folds = (design->cols + WINDOW_SLACK) / design->rows + ARRAY_MAX_FIFO;
    const int requests =
        design->served_rows ? (design->rows + design->cols) / design->served_rows : 0;
    return (size_t)max_int(folds, requests) + 8;
}

static size_t reserve(ArrayLayout *layout, ptrdiff_t words) {
    const size_t offset = (layout->size + 63) / 64 * 64;
    layout->size = offset + (size_t)words * sizeof(uint32_t);
    return offset;
}

static ArrayLayout lay_out(const ArrayDesign *design, Arithmetic arithmetic) {
    ArrayLayout layout = {.size = sizeof(ArrayState) + most_live_folds(design) * sizeof(Fold)};
    layout.padded_cols = ceil_div(design->cols, KERNEL_COLUMNS) * KERNEL_COLUMNS;
    /* An odd number of cache lines, so that a column's registers spread over the cache's sets. */
    layout.stride = layout.padded_cols | KERNEL_COLUMNS;
    layout.across_stride = layout.stride + WINDOW_SLACK;
    const ptrdiff_t grid = design->rows * layout.stride;
    const ptrdiff_t window = grid + WINDOW_SLACK * layout.stride;
    layout.across = reserve(&layout, design->rows * layout.across_stride);
    layout.falling = reserve(&layout, window);
    layout.held = reserve(&layout, grid);
    layout.flags = reserve(&layout, arithmetic == ARITHMETIC_CHECKED ? window : 0);
    layout.shadows = reserve(&layout, design->double_buffer ? SHADOW_TILES * grid : 0);
    for (int layer = 0; layer < ARRAY_MAX_LAYERS; layer++)
        layout.results[layer + 1] =
            layout.results[layer] + (size_t)design->a.rows * (size_t)design->layers[layer].b.cols;
    /* Whole pages, so that a run of accumulators and its flags cross into new pages together. */
    size_t *flag_distance = &layout.results[ARRAY_MAX_LAYERS];
    *flag_distance = (*flag_distance + PAGE_WORDS - 1) / PAGE_WORDS * PAGE_WORDS;
    layout.delivered =
        layout.results[ARRAY_MAX_LAYERS] * (arithmetic == ARITHMETIC_CHECKED ? 2 : 1);
    return layout;
}

static Arithmetic arithmetic_for(const ArrayDesign *design) {
    const NumberFormat *format = &number_formats[design->type];
    if (format->real)
        return ARITHMETIC_REAL;
    if (design->accumulator_bits < 32)
        return ARITHMETIC_CHECKED; /* whatever the matrices hold, a poke could make a sum wrap */
    const SumRange range = number_sum_range(design->type, design->accumulator_bits);
    for (int layer = 0; layer < design->layer_count; layer++) {
        const Operand *b = &design->layers[layer].b;
        const double input = layer == 0 ? design->a.largest : fmax(-format->low, format->high);
        if (input * b->largest * b->rows > (double)(range.low + range.span))
            return ARITHMETIC_CHECKED;
    }
    return ARITHMETIC_INTEGER;
}

static Machine *create_clone(const Machine *machine) {
    return array_create(array_of(machine)->schedule);
}

static Tally tally(const Machine *machine) {
    const Array *array = array_of(machine);
    const ArrayCounts *counts = array_counts(array);
    Tally totals = {
        counts->macs, array_cycle(array) * array->design->rows * array->design->cols, {0}};
    memcpy(totals.causes, counts->causes, sizeof counts->causes);
    return totals;
}

/* Nothing is in the grid, and nothing is shifting in. */
static int64_t dormant_until(const Machine *machine) {
    const ArrayState *state = machine->state;
    int64_t until = INT64_MAX;
    for (const Fold *fold = state->live; fold < state->live + state->live_count; fold++) {
        const int64_t begins = fold->load ? fold->load : fold->start;
        if (begins <= state->clock.cycle && state->clock.cycle <= fold->end)
            return 0;
        if (begins > state->clock.cycle)
            until = min_i64(until, begins);
    }
    return until;
}

const MachineOps array_ops = {
    .span_group = "array",
    .name = "array",
    .examples = "c[0][1], pe[1][2].psum",
    .trace_columns = "row,col,a,b,psum",
    .counters = array_counters,
    .probes = array_probes,
    .advance = array_advance,
    .landing = array_landing,
    .skip = array_skip,
    .clone = create_clone,
    .tally = tally,
    .edit = array_edit,
    .digest = array_digest,
    .dormant_until = dormant_until,
    .server = &array_server,
};

Machine *array_create(const Schedule *schedule) {
    enum { SKIPPED_FOLDS_A_SLICE = 1 << 17 };
    const ArrayDesign *design = schedule->design;
    const Arithmetic arithmetic = arithmetic_for(design);
    const ArrayLayout layout = lay_out(design, arithmetic);
    const size_t bulk = layout.delivered + (size_t)(design->served_rows ? design->a.rows : 0);

    Array *array = machine_create(&array_ops, sizeof *array, layout.size, bulk);
    array->machine.length = design->served_rows ? 0 : schedule->cycles;
    array->machine.cost = (design->rows + 16) * (layout.padded_cols + 16);
    if (schedule->folds > SKIPPED_FOLDS_A_SLICE)
        array->machine.skip_span = schedule->cycles / schedule->folds * SKIPPED_FOLDS_A_SLICE;
    array->schedule = schedule;
    array->design = design;
    array->layout = layout;
    array->kernel = kernel_find((KernelChoice)design->kernel);
    array->arithmetic = arithmetic;
    array->range = number_sum_range(design->type, design->accumulator_bits);

    ArrayState *state = state_of(array);
    state->origin = WINDOW_SLACK;
    state->next = schedule_first(design);
    array_admit_folds(array, 1);
    if (design->served_rows)
        array_begin_service(array);
    for (int row = 0; design->preloaded && row < design->rows; row++)
        array_feed_tile_row(array, &state->live[0], row, held_row(array, row));
    return &array->machine;
}
