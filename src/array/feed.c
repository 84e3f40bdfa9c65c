/* The feeders: they cut skewed streams and stationary tiles out of the matrices. */
#include "array/state.h"

typedef enum { ALONG_ROWS, ALONG_COLS, ALONG_STEPS } Axis;

/* A place in the fold's tile, and how many elements to take along one axis from there. */
typedef struct {
    int row, col, step;
    Axis axis;
    int count;
} Cut;

static void gather(const Array *array, const Fold *fold, ArrayEdge edge, Cut cut, uint32_t *into,
                   ptrdiff_t spacing) {
    const ArrayDesign *design = array->design;
    const ProductIndex at = design_product_index(design, fold->row + cut.row, fold->col + cut.col,
                                                 fold->step + cut.step);
    const ProductIndex by = design_product_index(design, cut.axis == ALONG_ROWS,
                                                 cut.axis == ALONG_COLS, cut.axis == ALONG_STEPS);
    const bool from_a = (edge == EDGE_LEFT) != (design->dataflow == DATAFLOW_IS);
    if (!from_a)
        operand_gather(&design->layers[fold->layer].b, (Run2D){at.k, at.n, by.k, by.n, cut.count},
                       into, spacing);
    else if (fold->layer == 0)
        operand_gather(&design->a, (Run2D){at.m, at.k, by.m, by.k, cut.count}, into, spacing);
    else
        for (int i = 0; i < cut.count; i++)
            into[i * spacing] =
                array_output_word(array, fold->layer - 1, at.m + i * by.m, at.k + i * by.k);
}

/* Which of `count` things, the first due in cycle `due`, fall within the edges. */
static int due_within(Edges edges, int64_t due, int count, int *first) {
    *first = (int)clamp_i64(edges.first - due, 0, count);
    return (int)clamp_i64(edges.last - due + 1, 0, count) - *first;
}

void array_feed_streams(Array *array, const Fold *fold, Edges edges) {
    ArrayCounts *counts = &state_of(array)->counts;
    if (fold->start > edges.last)
        return;
    for (int row = 0; row < fold->rows; row++) {
        Cut cut = {.row = row, .axis = ALONG_STEPS};
        cut.count = due_within(edges, fold->start + row, fold->steps, &cut.step);
        if (cut.count > 0)
            gather(array, fold, EDGE_LEFT, cut,
                   across_row(array, row, fold->start + row + cut.step), -1);
        counts->left_reads += cut.count;
    }
    for (int col = 0; sums_held(array) && col < fold->cols; col++) {
        Cut cut = {.col = col, .axis = ALONG_STEPS};
        cut.count = due_within(edges, fold->start + col, fold->steps, &cut.step);
        if (cut.count > 0)
            gather(array, fold, EDGE_TOP, cut,
                   falling_row(array, 0, fold->start + col + cut.step) + col,
                   -array->layout.stride);
        counts->top_reads += cut.count;
    }
}

void array_feed_tile(Array *array, const Fold *fold, int row, int col, int count, uint32_t *into) {
    const int real = row < fold->rows ? clamp_int(fold->cols - col, 0, count) : 0;
    gather(array, fold, EDGE_TOP, (Cut){row, col, 0, ALONG_COLS, real}, into, 1);
    memset(into + real, 0, (size_t)(count - real) * sizeof *into);
    state_of(array)->counts.top_reads += real;
}

/* Column c loads c cycles late, so that it follows the last tile's first diagonal. */
void array_feed_shadows(Array *array, const Fold *fold, Edges edges) {
    const int rows = array->design->rows, cols = array->design->cols;
    if (!fold->load || fold->load > edges.last || fold->load + rows + cols <= edges.first)
        return;
    for (int push = 0; push < rows; push++) {
        int col = 0;
        const int count = due_within(edges, fold->load + push, cols, &col);
        if (count > 0)
            array_feed_tile(array, fold, rows - 1 - push, col, count,
                            shadow_row(array, fold->index, push) + col);
    }
}

uint32_t array_left_operand(const Array *array, const Fold *fold, int step, int row) {
    uint32_t word = 0;
    gather(array, fold, EDGE_LEFT, (Cut){row, 0, step, ALONG_STEPS, 1}, &word, 1);
    return word;
}

/* `row` is the step where B streams in from the top, and else the row of the tile. */
uint32_t array_top_operand(const Array *array, const Fold *fold, int row, int col) {
    uint32_t word = 0;
    const Cut cut = {sums_held(array) ? 0 : row, col, sums_held(array) ? row : 0, ALONG_COLS, 1};
    gather(array, fold, EDGE_TOP, cut, &word, 1);
    return word;
}
