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
};

typedef enum { THREAD_VERTEX, THREAD_GEOMETRY, THREAD_PIXEL, THREAD_TYPES } ThreadType;
typedef enum { POLICY_OLDEST, POLICY_ROUND_ROBIN, POLICY_GREEDY, POLICY_RANDOM } Policy;

extern const char *const workload_names[]; /* by ThreadType; ends with NULL */

/* A queue's work. Vertices and primitives are an image one item high. */
typedef struct {
    int width, height; /* 0 when the scene has none */
    int gprs;
    Program program;
} Workload;

typedef struct {
    const char *chip;
    int simds, wave_size, waves_per_simd, gpr_pool;
    Policy policy;
    int seed;
    int clause_switch, fetch_latency, fetch_clause, samples_per_clock;
    bool early_warning, caches;
    double clock;
    double max_cycles;
    Workload work[THREAD_TYPES];
} DispatchDesign;

int64_t workload_waves(const DispatchDesign *design, ThreadType type);
int64_t workload_all_waves(const DispatchDesign *design);
/* The items of the `index`-th wave of a queue, which is wave number `wave` of the chip. */
Lanes workload_lanes(const DispatchDesign *design, ThreadType type, int64_t index, int64_t wave);
/* A formula: how many waves of this type a SIMD can hold. */
int workload_residency(const DispatchDesign *design, ThreadType type);
/* The most waves that a SIMD could ever hold in this scene. */
int workload_slots(const DispatchDesign *design);

#endif
