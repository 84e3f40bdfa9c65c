#include "machines/array/scene/section.h"

#include "base/maths.h"
#include "machines/array/model/kernel.h"
#include "machines/array/scene/energy_keys.h"
#include "machines/array/scene/products.h"
#include "scene/trial.h"

#include <inttypes.h>

#define MAX_CYCLES 1e12
#define MAX_PASSING_RESULTS 0x1p36

static const char *const drain_names[] = {"shift", "instant", NULL};
static const char *const chip_names[] = {"tpuv1", "tpuv2", NULL};

#define FIELD(name) offsetof(ArrayDesign, name)

const Key array_keys[] = {
    {"a", KEY_NODE, .example = "[[1, 2], [3, 4]]"},
    {"b", KEY_NODE, .example = "[[5, 6], [7, 8]]"},
    {"layers", KEY_NODE, .example = "[{b: w1.csv}, {b: w2.csv}]"},
    {"conv", KEY_NODE, .example = "{image: photo.png, filters: edge.csv}", .keys = conv_keys},
    {"chip", KEY_NODE, .example = "tpuv1"},
    {"rows", KEY_INT, FIELD(rows), 1, ARRAY_MAX_SIDE, .example = "4", .label = "Rows of PEs",
     .stated = STATED_ALWAYS},
    {"cols", KEY_INT, FIELD(cols), 1, ARRAY_MAX_SIDE, .example = "4", .label = "Columns of PEs",
     .stated = STATED_ALWAYS},
    {"dataflow", KEY_CHOICE, FIELD(dataflow), .choices = design_dataflow_names, .label = "Dataflow",
     .stated = STATED_ALWAYS},
    {"type", KEY_CHOICE, FIELD(type), .choices = number_type_names, .label = "Number format",
     .stated = STATED_ALWAYS},
    {"clock", KEY_QUANTITY, FIELD(clock), 1, 1e12, .unit = "Hz", .example = "700MHz",
     .label = "Clock", .stated = STATED_ALWAYS},
    {"preloaded", KEY_BOOL, FIELD(preloaded), .example = "true",
     .label = "The first tile is already in place"},
    {"double_buffer", KEY_BOOL, FIELD(double_buffer), .example = "true",
     .label = "Double buffering"},
    {"drain", KEY_CHOICE, FIELD(drain), .choices = drain_names, .label = "How finished sums leave"},
    {"accumulator_bits", KEY_INT, FIELD(accumulator_bits), 2, 32, .example = "16",
     .label = "Bits in a sum"},
    {"quantise", KEY_NODE, .example = "true"},
    {"error", KEY_BOOL, FIELD(measures_error), .example = "true", .stated = STATED_NEVER},
    {"weight_bandwidth", KEY_QUANTITY, FIELD(weight_bandwidth), 1, 1e15, true, .unit = "B/s",
     .example = "34GB/s", .label = "Bandwidth of the weight memory"},
    {"weight_fifo", KEY_INT, FIELD(weight_fifo), 1, ARRAY_MAX_FIFO, .example = "4",
     .label = "Tiles in the weight FIFO"},
    {"unified_buffer", KEY_QUANTITY, FIELD(unified_buffer), 1, 1e15, true, .unit = "B",
     .example = "24MiB", .label = "Unified buffer"},
    {"accumulator_rows", KEY_INT, FIELD(accumulator_rows), 1, TENSOR_MAX_ELEMENTS, true,
     .example = "4096", .label = "Rows of accumulators"},
    {"buffers", KEY_NODE, .example = "{a: 64KiB, b: 64KiB, c: 64KiB}", .keys = energy_buffer_keys},
    {"costs", KEY_NODE, .example = "{mac: 0.3, dram: 162.5}", .keys = energy_cost_keys},
    {"keep_results", KEY_BOOL, FIELD(keep_results), .example = "false", .stated = STATED_NEVER},
    {"kernel", KEY_CHOICE, FIELD(kernel), .choices = kernel_names, .stated = STATED_NEVER},
    {0},
};

typedef struct {
    double a, b;
} Scales;

const Key quantise_keys[] = {
    {"a", KEY_QUANTITY, offsetof(Scales, a), 1e-12, 1e12, .unit = "", .example = "0.01"},
    {"b", KEY_QUANTITY, offsetof(Scales, b), 1e-12, 1e12, .unit = "", .example = "0.01"},
    {0},
};

static bool read_preset(Scene *scene, const Node *node, Error *error) {
    static const Key key = {"chip", KEY_CHOICE, .choices = chip_names};
    ArrayDesign *design = array_design_in(scene);
    *design = (ArrayDesign){
        .clock = 700e6, .accumulator_bits = 32, .weight_fifo = 4, .keep_results = true};
    int chip = 0;
    if (!node || !keys_read_one(node, &key, &chip, error))
        return !node;
    design->double_buffer = true;
    if (chip == 0) {
        design->chip = "TPUv1";
        design->rows = design->cols = 256;
        design->weight_bandwidth = 34e9;
        design->unified_buffer = 24 << 20;
        design->accumulator_rows = 4096;
    } else {
        design->chip = "TPUv2";
        design->rows = design->cols = 128;
        design->type = TYPE_BF16;
    }
    return true;
}

/* A setting that is on though it cannot apply is an error, unless the preset turned it on. */
static bool rule_out(Scene *scene, const Node *node, const char *key, bool on, const char *why,
                     Error *error) {
    if (!on)
        return true;
    if (document_get(node, key))
        return FAIL(error, keys_place(node, key),
                    "`%s` makes no sense here: %s; remove it, or "
                    "change that",
                    key, why);
    static const char opening[] = "this dataflow leaves out the preset's ";
    if (strstr(scene->notice, opening))
        TEXT_ADD(scene->notice, ", `%s`", key);
    else
        TEXT_ADD(scene->notice, "%s%s`%s`", scene->notice[0] ? "\n" : "", opening, key);
    return true;
}

static bool check_dataflow(Scene *scene, const Node *node, Error *error) {
    static const char no_tile[] = "the dataflow is os, which loads no stationary tile";
    ArrayDesign *design = array_design_in(scene);
    const bool os = design->dataflow == DATAFLOW_OS, ws = design->dataflow == DATAFLOW_WS;
    const bool good =
        rule_out(scene, node, "preloaded", os && design->preloaded, no_tile, error) &&
        rule_out(scene, node, "double_buffer", os && design->double_buffer, no_tile, error) &&
        rule_out(scene, node, "accumulator_rows", os && design->accumulator_rows,
                 "the dataflow is os, whose sums stay in the PEs", error) &&
        rule_out(scene, node, "drain", !os && design->drain == DRAIN_INSTANT,
                 "the dataflow is not os, so no sums are left to shift out", error) &&
        rule_out(scene, node, "weight_bandwidth", !ws && design->weight_bandwidth > 0,
                 "weight memory feeds stationary weights, and the dataflow is not ws", error);
    design->double_buffer &= !os;
    design->accumulator_rows = os ? 0 : design->accumulator_rows;
    design->weight_bandwidth = ws ? design->weight_bandwidth : 0;
    return good;
}

static bool check_combinations(Scene *scene, const Node *node, Error *error) {
    const ArrayDesign *design = array_design_in(scene);
    const bool real = number_formats[design->type].real;
    if (!kernel_find((KernelChoice)design->kernel))
        return FAIL(error, keys_place(node, "kernel"),
                    "this processor cannot run the %s kernel; use "
                    "`kernel: auto`",
                    kernel_names[design->kernel]);
    return check_dataflow(scene, node, error) &&
           rule_out(scene, node, "keep_results",
                    !design->keep_results &&
                        (design->measures_error || scene_demand(scene).rows ||
                         document_get(node, "layers") || document_get(node, "conv")),
                    "`error`, `layers`, `conv` and `matmul` all need the results", error) &&
           rule_out(scene, node, "accumulator_bits", real && design->accumulator_bits != 32,
                    "the type is floating-point, and so the sums are fp32", error) &&
           rule_out(scene, node, "quantise", real && design->quantised,
                    "it makes integers, and the type is floating-point", error) &&
           rule_out(scene, node, "weight_fifo",
                    document_get(node, "weight_fifo") && !document_get(node, "weight_bandwidth") &&
                        design->weight_bandwidth == 0,
                    "with no `weight_bandwidth`, tiles arrive at once", error);
}

/* A preset describes one chip, which had multipliers of one kind. */
static void suit_type_to_chip(Scene *scene) {
    ArrayDesign *design = array_design_in(scene);
    const char *chip = design->chip, *type = number_type_names[design->type];
    const char *gap = scene->notice[0] ? "\n" : "";
    if (!chip)
        return;
    const bool first = strcmp(chip, "TPUv1") == 0;
    if (first && design->type == TYPE_INT16) {
        design->clock /= 4;
        TEXT_ADD(scene->notice,
                 "%sthe TPUv1 multiplied 16-bit operands at a quarter of its speed, so a cycle "
                 "here is four clocks, and the array steps at %s",
                 gap, text_quantity(design->clock, "Hz").text);
    } else if (first ? number_formats[design->type].real : design->type != TYPE_BF16) {
        TEXT_ADD(scene->notice,
                 "%sthe %s preset is of %s multipliers, so these times for %s are no real chip's",
                 gap, chip, first ? "integer" : "bf16", type);
    }
}

static bool read_quantise(const Node *node, ArrayDesign *design, Scales *scales, Error *error) {
    static const Key flag = {"quantise", KEY_BOOL, .example = "true"};
    if (!node)
        return true;
    design->quantised = true;
    if (node->kind == NODE_MAP)
        return keys_read(node, "`quantise`", quantise_keys, scales, error);
    if (text_to_real(node->text, &scales->a) && scales->a > 0) {
        scales->b = scales->a;
        return true;
    }
    return keys_read_one(node, &flag, &design->quantised, error) ||
           FAIL(error, node->place,
                "`quantise` cannot be %s; write true, a scale above 0, or a "
                "scale for each matrix, as in {a: 0.01, b: 0.02}",
                document_describe(node).text);
}

static bool check_capacity(const ArrayDesign *design, const Node *node, Error *error) {
    double results = 0;
    for (int layer = 0; layer < design->layer_count; layer++) {
        const int64_t bytes =
            design_input_bytes(design, layer) + design_output_bytes(design, layer);
        if (design->unified_buffer > 0 && (double)bytes > design->unified_buffer)
            return FAIL(error, keys_place(node, "unified_buffer"),
                        "the input and output take %s, "
                        "but the unified buffer holds %s; use fewer rows of `a`, or raise "
                        "`unified_buffer`",
                        text_bytes(bytes).text, text_bytes((int64_t)design->unified_buffer).text);
        results += (double)design->a.rows * design->layers[layer].b.cols;
    }
    const double most = design->keep_results ? TENSOR_MAX_ELEMENTS : MAX_PASSING_RESULTS;
    if (results > most)
        return FAIL(
            error, node->place,
            "the result would have %.0f elements, over the limit of %.0f; use smaller matrices%s",
            results, most, design->keep_results ? ", or `keep_results: false`" : "");
    const int64_t folds = schedule_fold_count(design);
    if (folds > ARRAY_MAX_FOLDS)
        return FAIL(error, node->place,
                    "this takes %" PRId64 " folds, over the limit of %" PRId64
                    "; use a larger array or smaller matrices",
                    folds, ARRAY_MAX_FOLDS);
    return (double)folds * (double)design_fetch_cycles(design) <= MAX_CYCLES ||
           FAIL(error, keys_place(node, "weight_bandwidth"),
                "fetching the weights would take over "
                "%g cycles; raise `weight_bandwidth`",
                MAX_CYCLES);
}

/* What a shader's `matmul` needs of the array. */
static bool check_service(const ArrayDesign *design, double rows, const Node *node, Error *error) {
    const Operand *b = &design->layers[0].b;
    if (design->dataflow != DATAFLOW_WS)
        return FAIL(error, keys_place(node, "dataflow"),
                    "`matmul` needs `b` to stay in place; use `dataflow: ws`");
    if (!document_get(node, "b"))
        return FAIL(error, node->place, "`matmul` needs one plain product; give `a` and `b`");
    if (b->rows > design->rows || b->cols > design->cols)
        return FAIL(error, keys_place(node, "b"),
                    "`b` is %dx%d and must stay in a %dx%d array for `matmul`; make "
                    "`b` smaller or the array larger",
                    b->rows, b->cols, design->rows, design->cols);
    return design->a.rows == rows ||
           FAIL(error, keys_place(node, "a"),
                "`a` has %s, but %.0f waves of `matmul %d` need %.0f; give it that "
                "many, or write {random: [auto, %d]}",
                text_plural(design->a.rows, "row").text, rows / design->served_rows,
                design->served_rows, rows, b->rows);
}

bool array_section_read(void *plan, Scene *scene, const Node *node, Error *error) {
    ArrayDesign *design = plan;
    Scales scales = {0, 0};
    if (!read_preset(scene, document_get(node, "chip"), error) ||
        !keys_read(node, "`array`", array_keys, design, error) ||
        !read_quantise(document_get(node, "quantise"), design, &scales, error) ||
        !energy_keys_read(design, node, error) || !check_combinations(scene, node, error))
        return false;
    suit_type_to_chip(scene);
    design->served_rows = scene_demand(scene).rows;
    const double served = (double)design->served_rows * (double)scene_demand(scene).requests;
    const TensorRequest for_a = {.name = "a",
                                 .scene = scene,
                                 .rank = 2,
                                 .seed = 1,
                                 .type = design->type,
                                 .quantise = design->quantised,
                                 .scale = scales.a,
                                 .keep_exact = design->measures_error,
                                 .on_demand = !design->keep_results && !design->quantised,
                                 .auto_rows = served};
    TensorRequest for_b = for_a;
    for_b.name = "b";
    for_b.seed = 2;
    for_b.auto_rows = 0;
    for_b.scale = scales.b;
    if (!products_read(design, node, array_keys, for_a, for_b, error))
        return false;
    design->image_elements = (int64_t)design->conv.image.rows * design->conv.image.cols;

    /* Without a size, the array is as large as the first product needs. */
    const Mapping mapping = design_mapping(design, 0);
    design->rows = design->rows ? design->rows : min_int(mapping.rows, ARRAY_MAX_SIDE);
    design->cols = design->cols ? design->cols : min_int(mapping.cols, ARRAY_MAX_SIDE);
    if ((design->served_rows && !check_service(design, served, node, error)) ||
        !check_capacity(design, node, error) ||
        !scene_trial_allows(scene, 2 * (double)schedule_fold_count(design), error))
        return false;
    schedule_plan(array_schedule_in(scene), design);
    return true;
}
