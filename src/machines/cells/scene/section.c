#include "machines/cells/scene/section.h"

#include "base/memory.h"
#include "machines/cells/loops/compile.h"
#include "machines/cells/loops/nest.h"
#include "machines/cells/model/wires.h"
#include "machines/cells/scene/registers.h"
#include "machines/cells/scene/step_reader.h"
#include "scene/trial.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_KEPT = 1 << 25,         /* values, in the cells and on their wires */
    MOST_RECORD_WORDS = 1 << 28, /* of what has left */
    MOST_CYCLES = 1 << 26,
    LEAST_PATIENCE = 1000,
};

// clang-format off
const Key cells_keys[] = {
    {"size", KEY_NODE, .example = "3"},
    {"shape", KEY_NODE, .example = "col >= row"},
    {"type", KEY_CHOICE, offsetof(CellsDesign, type), .choices = cells_type_names, .label = "Numbers"},
    {"registers", KEY_NODE, .example = "{w: {init: 2}, x: {moves: right, feed: [1, 2]}}"},
    {"step", KEY_NODE, .example = "y = y + w * x"},
    {"cycles", KEY_INT, offsetof(CellsDesign, cycles), 1, MOST_CYCLES, .example = "20", .label = "Cycles in the run"},
    {"loops", KEY_NODE, .example = "{for: {i: 4, k: 3}, do: \"y[i] += w[k] * x[i + k]\"}", .keys = cells_loop_keys},
    {0},
};
// clang-format on

static bool read_size(CellsDesign *design, const Node *node, Error *error) {
    static const Key side = {"size", KEY_INT, .low = 1, .high = CELLS_MOST, .example = "3"};
    design->is_line = node->kind == NODE_SCALAR;
    design->rows = 1;
    if (design->is_line)
        return keys_read_one(node, &side, &design->cols, error);
    if (node->kind != NODE_LIST || node->count != 2)
        return FAIL(error, node->place,
                    "`size` is not clear; give a number, or rows and columns such as [3, 4]");
    return keys_read_one(node->items[0], &side, &design->rows, error) &&
           keys_read_one(node->items[1], &side, &design->cols, error) &&
           ((int64_t)design->rows * design->cols <= CELLS_MOST ||
            FAIL(error, node->place, "`size` gives over %d cells; make it smaller", CELLS_MOST));
}

static bool bind_place(const void *context, const char *pattern, int *name, Error *error) {
    (void)context;
    *name = strcmp(pattern, "col") == 0;
    return *name || strcmp(pattern, "row") == 0 ||
           FAIL(error, NOWHERE, "there is no `%s`; use `row` and `col`", pattern);
}

static bool read_place(const void *context, int name, const int64_t *indices, Value *value,
                       Error *error) {
    (void)indices;
    (void)error;
    *value = value_int(((const int *)context)[name]);
    return true;
}

static bool read_shape(CellsDesign *design, const Node *node, Error *error) {
    if (node && node->kind != NODE_SCALAR)
        return FAIL(error, node->place, "`shape` is %s; write a test, such as `col >= row`",
                    document_describe(node).text);
    Error cause;
    Expr *test = expr_parse(node ? node->text : "1", bind_place, NULL, &cause);
    bool good = test != NULL;
    design->exists = memory_zeroed((size_t)cells_area(design) + CELLS_BLOCK, 1);
    for (int cell = 0; good && cell < cells_area(design); cell++) {
        Value passes;
        good =
            expr_evaluate(test, read_place, (const int[]){cell / design->cols, cell % design->cols},
                          &passes, &cause);
        design->exists[cell] = good && value_is_true(passes);
    }
    expr_free(test);
    cells_list_cells(design);
    const Place place = node ? node->place : design->place;
    return good ? design->count > 0 ||
                      FAIL(error, place, "no cell passes the test of `shape`; loosen it")
                : FAIL(error, place, "in `shape`, %s", cause.text);
}

static bool read_step(CellsDesign *design, const Node *node, Error *error) {
    const bool spans_lines = node->literal && !node->from_set;
    if (node->kind != NODE_SCALAR)
        return FAIL(error, node->place,
                    "`step` is %s; write `step: |` and then one assignment on each line",
                    document_describe(node).text);
    return cells_read_step(design, node->text,
                           (Place){node->place.file, node->place.line + spans_lines}, spans_lines,
                           error);
}

static bool read_drawn(CellsDesign *design, Scene *scene, const Node *section, Error *error) {
    return keys_require(section, "`cells`", cells_keys, "size", error) &&
           keys_require(section, "`cells`", cells_keys, "registers", error) &&
           keys_require(section, "`cells`", cells_keys, "step", error) &&
           read_size(design, document_get(section, "size"), error) &&
           scene_trial_allows(scene, 8.0 * cells_area(design), error) &&
           read_shape(design, document_get(section, "shape"), error) &&
           cells_read_registers(design, scene, document_get(section, "registers"), error) &&
           read_step(design, document_get(section, "step"), error);
}

static bool read_loops(CellsDesign *design, Scene *scene, const Node *section, Error *error) {
    static const char *const replaced[] = {"size", "shape", "registers", "step"};
    const Node *loops = document_get(section, "loops");
    for (int i = 0; i < COUNT_OF(replaced); i++)
        if (document_get(section, replaced[i]))
            return FAIL(error, keys_place(section, replaced[i]),
                        "`loops` takes the place of `%s`; keep only one of them", replaced[i]);
    return cells_read_nest(design, scene, loops, error) &&
           cells_compile_loops(design, loops, error);
}

/* A value may be copied from one register to another and so cross the array several times. */
static bool settle_length(CellsDesign *design, Error *error) {
    int64_t crossings = 0, planes = 0;
    for (int i = 0; i < design->register_count; i++) {
        CellsRegister *reg = &design->registers[i];
        design->moving |= cells_moves(reg) ? cells_bit(i) : 0;
        reg->first_exit = design->exit_count;
        design->exit_count += reg->ends;
        crossings += (int64_t)reg->most_hops * reg->delay;
        planes += cells_planes_of(reg);
    }
    design->horizon =
        design->cycles ? design->cycles : design->last_feed + 2 * crossings + LEAST_PATIENCE;
    if (!design->last_feed && !design->cycles)
        return FAIL(error, design->place,
                    "nothing is fed, so the run has no end; give a register `moves` and a `feed`, "
                    "or give `cycles`");
    if (planes * cells_area(design) > MOST_KEPT)
        return FAIL(error, design->place,
                    "the cells and their delays hold over %d values; lower `size` or a `delay`",
                    MOST_KEPT);
    return (design->horizon <= MOST_CYCLES &&
            design->horizon * design->exit_count * cells_record_words(design) <=
                MOST_RECORD_WORDS) ||
           FAIL(error, design->place,
                "%s over as many as %" PRId64
                " cycles are too much to keep; shorten the run, or lower `size`",
                text_plural(design->exit_count, "exit").text, design->horizon);
}

bool cells_section_read(void *fields, Scene *scene, const Node *section, Error *error) {
    CellsDesign *design = fields;
    design->place = section->place;
    return keys_read(section, "`cells`", cells_keys, design, error) &&
           (document_get(section, "loops") ? read_loops : read_drawn)(design, scene, section,
                                                                      error) &&
           settle_length(design, error) && cells_order_wires(design, error);
}

void cells_section_free(void *fields) {
    CellsDesign *design = fields;
    cells_nest_free(design->loops);
    cells_design_free(design);
}
