/* The `dispatch` section of a scene. */
#include "dispatch/policy.h"
#include "scene/sections.h"

#include <math.h>

enum { MAX_ITEMS = 1 << 28, MAX_SIDE = 16384, MAX_REGISTERS = 1 << 20, MAX_DELAY = 10000000 };

static const char *const chip_names[] = {"r600",  "rv670",   "rv630", "rv610",
                                         "rv770", "cypress", NULL};

/* The pool is the register file less eight clause temporaries; a SIMD's slots are its share of
 * the chip's threads, rounded down. */
static const struct {
    const char *title;
    int simds, wave_size, registers, threads, fetch_clause;
    int pixel_share, vertex_share; /* of a split pool, as Mesa sets it */
} chips[] = {
    {"R600", 4, 64, 256, 192, 8, 192, 56},    {"RV670", 4, 64, 192, 192, 8, 144, 40},
    {"RV630", 3, 32, 128, 192, 8, 84, 36},    {"RV610", 2, 16, 128, 192, 8, 84, 36},
    {"RV770", 10, 64, 256, 248, 16, 130, 56}, {"Cypress", 20, 64, 256, 496, 16, 0, 0},
};

static const char *const order_names[] = {"reorder", "in-order", NULL};
static const char *const memory_names[] = {"board", "host", NULL};

// clang-format off
#define CACHE_KEY(name, id, size) \
    {name, KEY_QUANTITY, FIELD(memory.cache_bytes[id]), LINE_BYTES, 16 << 20, .unit = "B", .example = (size)}
#define SHARE_KEY(name, type) \
    {name, KEY_INT, FIELD(work[type].gpr_share), 0, MAX_REGISTERS, .example = "128"}
#define WORK_KEYS \
    {"gprs", KEY_INT, offsetof(Workload, gprs), 1, MAX_REGISTERS, .example = "4"}, \
    {"program", KEY_NODE, .example = "alu 4"}, \
    {"priority", KEY_INT, offsetof(Workload, priority), -100, 100, .example = "1"}, \
    {"memory", KEY_CHOICE, offsetof(Workload, memory), .choices = memory_names}
// clang-format on
#define FIELD(name) offsetof(DispatchDesign, name)

const Key dispatch_keys[] = {
    {"pixel", KEY_NODE, .example = "{size: [8, 8], program: alu 4}"},
    {"vertex", KEY_NODE, .example = "{count: 64, program: alu 4}"},
    {"geometry", KEY_NODE, .example = "{count: 64, program: alu 4}"},
    {"chip", KEY_NODE, .example = "r600"},
    {"simds", KEY_INT, FIELD(simds), 1, DISPATCH_MAX_SIMDS, .example = "4"},
    {"waves_per_simd", KEY_INT, FIELD(waves_per_simd), 1, DISPATCH_MAX_SLOTS, .example = "48"},
    {"gpr_pool", KEY_INT, FIELD(gpr_pool), 1, MAX_REGISTERS, .example = "248"},
    {"gpr_split", KEY_NODE, .example = "{pixel: 192, vertex: 56}"},
    {"policy", KEY_CHOICE, FIELD(policy), .choices = policy_names},
    {"seed", KEY_INT, FIELD(seed), 0, INT32_MAX, .example = "1"},
    {"clause_switch", KEY_INT, FIELD(clause_switch), 0, MAX_DELAY, .example = "40"},
    {"early_warning", KEY_BOOL, FIELD(early_warning), .example = "true"},
    {"caches", KEY_BOOL, FIELD(caches), .example = "true"},
    {"fetch_latency", KEY_INT, FIELD(fetch_latency), 1, MAX_DELAY, .example = "400"},
    {"samples_per_clock", KEY_INT, FIELD(samples_per_clock), 1, 64, .example = "16"},
    {"demotion", KEY_BOOL, FIELD(demotion), .example = "true"},
    {"demotion_clocks", KEY_INT, FIELD(demotion_clocks), 1, MAX_DELAY, .example = "512"},
    CACHE_KEY("instruction_cache", CACHE_INSTRUCTION, "16KiB"),
    CACHE_KEY("constant_cache", CACHE_CONSTANT, "8KiB"),
    CACHE_KEY("texture_cache", CACHE_TEXTURE, "32KiB"),
    CACHE_KEY("vertex_cache", CACHE_VERTEX, "32KiB"),
    CACHE_KEY("l2_cache", CACHE_L2, "256KiB"),
    {"pinning", KEY_BOOL, FIELD(memory.pinning), .example = "true"},
    {"filter_latency", KEY_INT, FIELD(memory.filter_latency), 0, MAX_DELAY, .example = "60"},
    {"l2_latency", KEY_INT, FIELD(memory.l2_latency), 1, MAX_DELAY, .example = "60"},
    {"memory_order", KEY_CHOICE, FIELD(memory.order), .choices = order_names},
    {"memory_queue", KEY_INT, FIELD(memory.queue), 1, MEMORY_MAX_QUEUE, .example = "64"},
    {"memory_banks", KEY_INT, FIELD(memory.banks), 1, MEMORY_MAX_BANKS, .example = "16"},
    {"page_miss", KEY_INT, FIELD(memory.page_miss), 0, MAX_DELAY, .example = "24"},
    {"memory_latency", KEY_INT, FIELD(memory.latency[MEMORY_BOARD]), 0, MAX_DELAY,
     .example = "250"},
    {"memory_bandwidth", KEY_QUANTITY, FIELD(memory.bandwidth[MEMORY_BOARD]), 1e3, 1e15,
     .unit = "B/s", .example = "105.6GB/s"},
    {"host_latency", KEY_INT, FIELD(memory.latency[MEMORY_HOST]), 0, MAX_DELAY, .example = "1000"},
    {"host_bandwidth", KEY_QUANTITY, FIELD(memory.bandwidth[MEMORY_HOST]), 1e3, 1e15, .unit = "B/s",
     .example = "4GB/s"},
    {"clock", KEY_QUANTITY, FIELD(clock), 1, 1e12, .unit = "Hz", .example = "742MHz"},
    {"max_cycles", KEY_QUANTITY, FIELD(max_cycles), 1, 1e15, .unit = "", .example = "1G"},
    {0},
};

const Key pixel_keys[] = {
    {"size", KEY_NODE, .example = "[64, 64]"},
    {"tile", KEY_NODE, .example = "[8, 8]"},
    WORK_KEYS,
    {0},
};

const Key stream_keys[] = {
    {"count", KEY_INT, offsetof(Workload, width), 1, MAX_ITEMS, .example = "640"},
    WORK_KEYS,
    {0},
};

const Key split_keys[] = {
    SHARE_KEY("pixel", THREAD_PIXEL),
    SHARE_KEY("vertex", THREAD_VERTEX),
    SHARE_KEY("geometry", THREAD_GEOMETRY),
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
        .demotion = true,
        .demotion_clocks = 512,
        .memory =
            {
                .cache_bytes = {16 << 10, 8 << 10, 32 << 10, 32 << 10, 256 << 10},
                .pinning = true,
                .filter_latency = 60,
                .l2_latency = 60,
                .queue = 64,
                .banks = 16,
                .page_miss = 24,
                .latency = {250, 1000},
                .bandwidth = {105.6e9, 4e9},
            },
        .clock = 742e6,
        .max_cycles = 1e9,
    };
}

static bool read_pair(const Node *pixel, const char *name, int *width, int *height, Error *error) {
    const Key side = {name, KEY_INT, .low = 1, .high = MAX_SIDE};
    const Node *node = document_get(pixel, name);
    if (!node)
        return true;
    if (node->kind != NODE_LIST || node->count != 2)
        return FAIL(error, node->place, "`%s` needs a width and a height; write [8, 8]", name);
    return keys_read_one(node->items[0], &side, width, error) &&
           keys_read_one(node->items[1], &side, height, error);
}

static bool read_screen(DispatchDesign *design, const Node *node, Error *error) {
    Workload *work = &design->work[THREAD_PIXEL];
    work->tile_width = design->wave_size >= 32 ? 8 : 4;
    const int usual = work->tile_width;
    int tile_height = design->wave_size / usual;
    return read_pair(node, "size", &work->width, &work->height, error) &&
           read_pair(node, "tile", &work->tile_width, &tile_height, error) &&
           (work->tile_width * tile_height == design->wave_size ||
            FAIL(error, keys_place(node, "tile"),
                 "a %dx%d tile is not the %d pixels of a wave; use a shape "
                 "such as [%d, %d]",
                 work->tile_width, tile_height, design->wave_size, usual,
                 design->wave_size / usual));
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

static bool check_registers(const DispatchDesign *design, ThreadType type, const Node *node,
                            Error *error) {
    const int gprs = design->work[type].gprs, pool = workload_pool(design, type);
    return gprs <= pool || FAIL(error, keys_place(node, "gprs"),
                                "the %s shader needs %d registers, but %s has %d, so no wave "
                                "could start; lower `gprs` or raise `%s`",
                                workload_names[type], gprs,
                                design->split_pool ? "its share of the pool" : "a SIMD's pool",
                                pool, design->split_pool ? "gpr_split" : "gpr_pool");
}

/* A lower bound, so that a hopeless program is refused at once and not after `max_cycles`. */
static bool check_it_can_finish(const DispatchDesign *design, ThreadType type, const Node *node,
                                Error *error) {
    const double bundles = program_least_bundles(&design->work[type].program);
    const double waves = (double)workload_waves(design, type);
    const double cycles = bundles * fmax(PIPELINE_CLOCKS, TURN_CLOCKS * waves / design->simds);
    return cycles <= design->max_cycles ||
           FAIL(error, keys_place(node, "program"),
                "the %s waves need at least %.3g cycles, and `max_cycles` is "
                "%.3g; shorten the program or the work, or raise `max_cycles`",
                workload_names[type], cycles, design->max_cycles);
}

static bool read_matmuls(DispatchDesign *design, const Program *program, bool has_array,
                         Error *error) {
    for (const Statement *at = program->statements; at < program->statements + program->count;
         at++) {
        const Place place = {program->file, at->line};
        if (at->kind != STATEMENT_MATMUL)
            continue;
        if (!has_array)
            return FAIL(error, place,
                        "`matmul` needs an array, and the scene has none; add an `array` section");
        if (design->matmul_rows && design->matmul_rows != at->count)
            return FAIL(error, place,
                        "this `matmul` has %d rows and another has %d; give them all the same, "
                        "since each wave owns that many rows of `a`",
                        at->count, design->matmul_rows);
        design->matmul_rows = at->count;
    }
    return true;
}

static bool read_workload(Scene *scene, ThreadType type, const Node *node, Error *error) {
    DispatchDesign *design = &scene->dispatch;
    const Key *keys = type == THREAD_PIXEL ? pixel_keys : stream_keys;
    const Word section = text_word("`%s`", workload_names[type]);
    Workload *work = &design->work[type];
    work->height = 1;
    work->gprs = 4;
    return keys_read(node, section.text, keys, work, error) &&
           keys_require(node, section.text, keys, keys[0].name, error) &&
           keys_require(node, section.text, keys, "program", error) &&
           (type != THREAD_PIXEL || read_screen(design, node, error)) &&
           read_program(document_get(node, "program"), &work->program, error) &&
           read_matmuls(design, &work->program, scene->has[PART_ARRAY], error) &&
           check_registers(design, type, node, error) &&
           check_it_can_finish(design, type, node, error);
}

static bool read_split(DispatchDesign *design, int chip, const Node *node, Error *error) {
    static const Key flag = {"gpr_split", KEY_BOOL, .example = "true"};
    Workload *work = design->work;
    design->split_pool = node->kind == NODE_MAP;
    if (design->split_pool ? !keys_read(node, "`gpr_split`", split_keys, design, error)
                           : !keys_read_one(node, &flag, &design->split_pool, error))
        return false;
    if (node->kind != NODE_MAP) {
        work[THREAD_PIXEL].gpr_share = chips[chip].pixel_share;
        work[THREAD_VERTEX].gpr_share = chips[chip].vertex_share;
    }
    const int total = work[THREAD_PIXEL].gpr_share + work[THREAD_VERTEX].gpr_share +
                      work[THREAD_GEOMETRY].gpr_share;
    return !design->split_pool || (total > 0 && total <= design->gpr_pool) ||
           FAIL(error, node->place,
                "the shares come to %d of the pool's %d registers; give shares that fit, as "
                "in {pixel: %d, vertex: %d}",
                total, design->gpr_pool, design->gpr_pool * 3 / 4, design->gpr_pool / 4);
}

bool section_read_dispatch(Scene *scene, const Node *node, Error *error) {
    static const Key chip_key = {"chip", KEY_CHOICE, .choices = chip_names};
    DispatchDesign *design = &scene->dispatch;
    const Node *chip_node = document_get(node, "chip"), *split = document_get(node, "gpr_split");
    int chip = 0;
    if (chip_node && !keys_read_one(chip_node, &chip_key, &chip, error))
        return false;
    *design = preset(chip);
    if (!keys_read(node, "`dispatch`", dispatch_keys, design, error) ||
        (split && !read_split(design, chip, split, error)))
        return false;
    design->max_cycles = floor(design->max_cycles);
    for (int type = 0; type < THREAD_TYPES; type++) {
        const Node *work = document_get(node, workload_names[type]);
        if (work && !read_workload(scene, (ThreadType)type, work, error))
            return false;
    }
    return workload_all_waves(design) > 0 ||
           FAIL(error, node->place,
                "`dispatch` has no work; add `vertex`, `geometry` or `pixel`, as in `pixel: %s`",
                dispatch_keys[0].example);
}
