/* The `dispatch` section of a scene. */
#include "dispatch/policy.h"
#include "scene/sections.h"

enum { MAX_ITEMS = 1 << 28, MAX_SIDE = 16384, MAX_REGISTERS = 1 << 20, MAX_DELAY = 10000000 };

static const char *const chip_names[] = {"r600",  "rv670",   "rv630", "rv610",
                                         "rv770", "cypress", NULL};

/* The pool is the register file less eight clause temporaries; a SIMD's slots are its share of
 * the chip's threads, rounded down. */
static const struct {
    const char *title;
    int simds, wave_size, registers, threads, fetch_clause;
} chips[] = {
    {"R600", 4, 64, 256, 192, 8},    {"RV670", 4, 64, 192, 192, 8},
    {"RV630", 3, 32, 128, 192, 8},   {"RV610", 2, 16, 128, 192, 8},
    {"RV770", 10, 64, 256, 248, 16}, {"Cypress", 20, 64, 256, 496, 16},
};

#define FIELD(name) offsetof(DispatchDesign, name)

const Key dispatch_keys[] = {
    {"pixel", KEY_NODE, .example = "{size: [8, 8], program: alu 4}"},
    {"vertex", KEY_NODE, .example = "{count: 64, program: alu 4}"},
    {"geometry", KEY_NODE, .example = "{count: 64, program: alu 4}"},
    {"chip", KEY_NODE, .example = "r600"},
    {"simds", KEY_INT, FIELD(simds), 1, DISPATCH_MAX_SIMDS, .example = "4"},
    {"waves_per_simd", KEY_INT, FIELD(waves_per_simd), 1, DISPATCH_MAX_SLOTS, .example = "48"},
    {"gpr_pool", KEY_INT, FIELD(gpr_pool), 1, MAX_REGISTERS, .example = "248"},
    {"policy", KEY_CHOICE, FIELD(policy), .choices = policy_names},
    {"seed", KEY_INT, FIELD(seed), 0, INT32_MAX, .example = "1"},
    {"clause_switch", KEY_INT, FIELD(clause_switch), 0, MAX_DELAY, .example = "40"},
    {"early_warning", KEY_BOOL, FIELD(early_warning), .example = "true"},
    {"caches", KEY_BOOL, FIELD(caches), .example = "true"},
    {"fetch_latency", KEY_INT, FIELD(fetch_latency), 1, MAX_DELAY, .example = "400"},
    {"samples_per_clock", KEY_INT, FIELD(samples_per_clock), 1, 64, .example = "16"},
    {"clock", KEY_QUANTITY, FIELD(clock), 1, 1e12, .unit = "Hz", .example = "742MHz"},
    {"max_cycles", KEY_QUANTITY, FIELD(max_cycles), 1, 1e15, .unit = "", .example = "1G"},
    {0},
};

const Key pixel_keys[] = {
    {"size", KEY_NODE, .example = "[64, 64]"},
    {"gprs", KEY_INT, offsetof(Workload, gprs), 1, MAX_REGISTERS, .example = "4"},
    {"program", KEY_NODE, .example = "alu 4"},
    {0},
};

const Key stream_keys[] = {
    {"count", KEY_INT, offsetof(Workload, width), 1, MAX_ITEMS, .example = "640"},
    {"gprs", KEY_INT, offsetof(Workload, gprs), 1, MAX_REGISTERS, .example = "4"},
    {"program", KEY_NODE, .example = "alu 4"},
    {0},
};

static DispatchDesign preset(int chip) {
    return (DispatchDesign){
        .chip = chips[chip].title,
        .simds = chips[chip].simds,
        .wave_size = chips[chip].wave_size,
        .waves_per_simd = chips[chip].threads / chips[chip].simds,
        .gpr_pool = chips[chip].registers - 8,
        .fetch_clause = chips[chip].fetch_clause,
        .seed = 1,
        .clause_switch = 40,
        .fetch_latency = 400,
        .samples_per_clock = 16,
        .early_warning = true,
        .caches = true,
        .clock = 742e6,
        .max_cycles = 1e9,
    };
}

static bool read_size(const Node *node, Workload *work, Error *error) {
    static const Key side = {"size", KEY_INT, .low = 1, .high = MAX_SIDE};
    if (node->kind != NODE_LIST || node->count != 2)
        return FAIL(error, node->place, "`size` needs a width and a height; write [64, 64]");
    return keys_read_one(node->items[0], &side, &work->width, error) &&
           keys_read_one(node->items[1], &side, &work->height, error);
}

static bool read_program(const Node *node, Program *program, Error *error) {
    if (node->kind != NODE_SCALAR)
        return FAIL(error, node->place,
                    "`program` is %s; write `program: |` and then one statement "
                    "on each line",
                    document_describe(node).text);
    const Place start = {node->place.file, node->place.line + (node->literal && !node->from_set)};
    return program_parse(program, node->text, start, !node->literal || node->from_set, error);
}

static bool read_workload(DispatchDesign *design, ThreadType type, const Node *node, Error *error) {
    const Key *keys = type == THREAD_PIXEL ? pixel_keys : stream_keys;
    const Word section = text_word("`%s`", workload_names[type]);
    Workload *work = &design->work[type];
    *work = (Workload){.height = 1, .gprs = 4};
    if (!keys_read(node, section.text, keys, work, error) ||
        !keys_require(node, section.text, keys, keys[0].name, error) ||
        !keys_require(node, section.text, keys, "program", error) ||
        (type == THREAD_PIXEL && !read_size(document_get(node, "size"), work, error)) ||
        !read_program(document_get(node, "program"), &work->program, error))
        return false;
    return work->gprs <= design->gpr_pool ||
           FAIL(error, keys_place(node, "gprs"),
                "the %s shader needs %d registers, but a SIMD's pool "
                "has %d; lower `gprs` or raise `gpr_pool`",
                workload_names[type], work->gprs, design->gpr_pool);
}

bool section_read_dispatch(Scene *scene, const Node *node, Error *error) {
    static const Key chip_key = {"chip", KEY_CHOICE, .choices = chip_names};
    DispatchDesign *design = &scene->dispatch;
    const Node *chip_node = document_get(node, "chip");
    int chip = 0;
    if (chip_node && !keys_read_one(chip_node, &chip_key, &chip, error))
        return false;
    *design = preset(chip);
    if (!keys_read(node, "`dispatch`", dispatch_keys, design, error))
        return false;
    design->max_cycles = (double)(int64_t)design->max_cycles;
    for (int type = 0; type < THREAD_TYPES; type++) {
        const Node *work = document_get(node, workload_names[type]);
        if (work && !read_workload(design, (ThreadType)type, work, error))
            return false;
    }
    return workload_all_waves(design) > 0 ||
           FAIL(error, node->place,
                "`dispatch` has no work; add `vertex`, `geometry` or `pixel`, as "
                "in `pixel: %s`",
                dispatch_keys[0].example);
}
