/* What the parts of the executor share: the rows of a wave's storage, masks, and faults. */
#ifndef SYSTOLE_R600_ISA_WAVE_STORAGE_H
#define SYSTOLE_R600_ISA_WAVE_STORAGE_H

#include "machines/r600/isa/decoded.h"
#include "machines/r600/isa/execute.h"

/* The rows that follow the registers. */
enum { ROW_RESULTS = 0, ROW_INDEX = 2 * CODE_SLOTS, ROW_QUEUE, ROW_SPARE };
enum { NO_LANE = -1 };

static inline uint32_t *wave_row(const Execution *run, int row) {
    return run->storage + (size_t)row * CODE_LANES;
}

static inline uint32_t *wave_channel(const Execution *run, int number, int channel) {
    return wave_row(run, CODE_CHANNELS * number + channel);
}

/* Where a bundle of that bank keeps a unit's result. */
static inline int wave_result_row(const Code *code, int bank, int unit) {
    return CODE_CHANNELS * code->registers + ROW_RESULTS + bank * CODE_SLOTS + unit;
}

static inline uint32_t *wave_extra(const Execution *run, int row) {
    return wave_row(run, CODE_CHANNELS * run->code->registers + row);
}

/* Those in which the slot takes effect. */
static inline uint64_t wave_slot_lanes(const Flow *flow, const Slot *slot) {
    if (slot->when == WHEN_ALWAYS)
        return flow->active;
    return flow->active & (slot->when == WHEN_SET ? flow->predicate : ~flow->predicate);
}

/* Takes the lowest lane out of a mask that is not empty. */
static inline int wave_next_lane(uint64_t *lanes) {
    const int lane = __builtin_ctzll(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

/* A lane's channel of a register, or the 0 or 1 that the selector stands for. */
uint32_t wave_select(const Execution *run, int number, int selector, int lane);

/* Where something went wrong. */
typedef struct {
    const Execution *run;
    int line;
    const char *name; /* of the instruction */
    Error *error;
} Site;

void wave_fault(const Site *site, int lane, const char *format, ...) PRINTF_LIKE(3, 4);
#define FAULT(...) (wave_fault(__VA_ARGS__), false)

/* An access to local memory, with its operands. */
bool wave_access_local(const Site *site, const Operation *operation,
                       const uint32_t *const operands[3], uint64_t lanes);

/* As a fetch clause opens, while its addresses are still in the processor's cache. */
void wave_find_shapes(const Execution *run);

/* A texture fetch, before the channels are selected. */
bool wave_sample(const Site *site, const Fetch *fetch, ReadShape shape, Row values[CODE_CHANNELS]);
ReadShape wave_texel_shape(const Execution *run, const Fetch *fetch);
void wave_texel_places(const Execution *run, const Fetch *fetch, ReadPlaces *places);

#endif
