/* What a dispatcher is built as and the work in its queues: all that a run never changes. */
#ifndef SYSTOLE_DISPATCH_DESIGN_H
#define SYSTOLE_DISPATCH_DESIGN_H

#include "shader/program.h"

enum {
    DISPATCH_MAX_SIMDS = 64,
    DISPATCH_MAX_SLOTS = 1024, /* waves on one SIMD */
    TURN_CLOCKS = 4,           /* a SIMD has a quarter of a wave's lanes */
    PIPELINE_CLOCKS = 8,       /* from a bundle's issue to its result */
    EXPORT_CLOCKS = 4,
    LINE_BYTES = 64,
    MEMORY_MAX_BANKS = 64,
    MEMORY_MAX_QUEUE = 256,
};

typedef enum { THREAD_VERTEX, THREAD_GEOMETRY, THREAD_PIXEL, THREAD_TYPES } ThreadType;
typedef enum { POLICY_OLDEST, POLICY_ROUND_ROBIN, POLICY_GREEDY, POLICY_RANDOM } Policy;

typedef enum { MEMORY_BOARD, MEMORY_HOST, MEMORY_KINDS } MemoryKind;
typedef enum { ORDER_REORDER, ORDER_IN_ORDER } MemoryOrder;
typedef enum {
    CACHE_INSTRUCTION,
    CACHE_CONSTANT,
    CACHE_TEXTURE,
    CACHE_VERTEX,
    CACHE_L2,
    CACHE_COUNT
} CacheId;

extern const char *const workload_names[]; /* by ThreadType; ends with NULL */

/* A queue's work. Vertices and primitives are an image one item high. */
typedef struct {
    int width, height; /* 0 when the scene has none */
    int tile_width;    /* pixels: a wave is a tile this wide */
    int gprs;
    int gpr_share; /* its own part of a split pool */
    int priority;
    MemoryKind memory; /* where its textures or vertices are */
    Program program;
} Workload;

typedef struct {
    double cache_bytes[CACHE_COUNT];
    bool pinning;
    int filter_latency, l2_latency;
    MemoryOrder order;
    int queue, banks, page_miss;
    int latency[MEMORY_KINDS];
    double bandwidth[MEMORY_KINDS]; /* bytes a second */
} MemoryDesign;

typedef struct {
    const char *chip;
    int simds, wave_size, waves_per_simd, gpr_pool;
    Policy policy;
    int seed;
    int demotion_clocks, clause_switch, fetch_latency, fetch_clause, samples_per_clock;
    bool early_warning, caches, demotion, split_pool;
    MemoryDesign memory;
    int matmul_rows; /* for each wave; 0 if no program uses the array */
    double clock;
    double max_cycles;
    Workload work[THREAD_TYPES];
} DispatchDesign;

int64_t workload_waves(const DispatchDesign *design, ThreadType type);
int64_t workload_all_waves(const DispatchDesign *design);
/* The items of the `index`-th wave of a queue, which is wave number `wave` of the chip. */
Lanes workload_lanes(const DispatchDesign *design, ThreadType type, int64_t index, int64_t wave);
/* Which tile of the screen, counted by rows, a pixel wave shades. */
int64_t workload_tile_of(const DispatchDesign *design, const Lanes *lanes);
/* The registers that waves of this type can draw on. */
int workload_pool(const DispatchDesign *design, ThreadType type);
/* A formula: how many waves of this type a SIMD can hold. */
int workload_residency(const DispatchDesign *design, ThreadType type);
/* The most waves that a SIMD could ever hold in this scene. */
int workload_slots(const DispatchDesign *design);

#endif
