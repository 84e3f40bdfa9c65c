/* The dispatcher's counters and indexed names: what reports and `print` can show. */
#include "machines/r600/model/policy.h"
#include "machines/r600/model/state.h"

#include <stddef.h>
#include <string.h>

enum { CYCLES, SECONDS, ALU_SHARE, LANE_SHARE, SLOT_SHARE, MEAN_RESIDENT };
enum {
    FIELD_STATE,
    FIELD_PC,
    FIELD_MASK,
    FIELD_SIMD,
    FIELD_BUNDLES,
    FIELD_WAIT,
    FIELD_DEMOTED,
    FIELD_LANES
};

static Value counted(const Machine *machine, int offset) {
    int64_t count = 0;
    memcpy(&count, (const char *)dispatcher_counts(dispatcher_of(machine)) + offset, sizeof count);
    return value_int(count);
}

static Value derived(const Machine *machine, int which) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    const DispatchCounts *counts = dispatcher_counts(dispatcher);
    const Tally tally = machine->ops->tally(machine);
    switch (which) {
    case CYCLES: return value_int(now_of(dispatcher));
    case SECONDS: return value_real((double)now_of(dispatcher) / dispatcher->design->clock);
    case ALU_SHARE: return value_real(share_of(tally.work, tally.capacity));
    case MEAN_RESIDENT: return value_real(share_of(counts->wave_clocks, tally.capacity));
    case LANE_SHARE:
        return value_real(share_of(counts->lanes, counts->bundles * dispatcher->design->wave_size));
    default: return value_real(share_of(counts->slots, counts->bundles * BUNDLE_SLOTS));
    }
}

static Value clocks(const Machine *machine, int cause) {
    return value_int(machine->ops->tally(machine).causes[cause]);
}

/* Without caches these are all 0, so that a report has the same keys either way. */
static Value in_memory(const Machine *machine, int offset) {
    const Memory *memory = dispatcher_of(machine)->memory;
    int64_t count = 0;
    if (memory)
        memcpy(&count, (const char *)memory + offset, sizeof count);
    return value_int(count);
}

#define MEMORY(field) in_memory, (int)offsetof(Memory, field)
#define CACHE_COUNTERS(name, id)                                                                   \
    {name ".hits", MEMORY(caches[id].hits), UNIT_COUNT, "lines that were there"},                  \
        {name ".misses", MEMORY(caches[id].misses), UNIT_COUNT,                                    \
         "lines absent or still on their way"},                                                    \
    {                                                                                              \
        name ".fills", MEMORY(caches[id].fills), UNIT_COUNT, "lines brought in"                    \
    }
#define COUNTED(field) counted, (int)offsetof(DispatchCounts, field)

const Counter dispatcher_counters[] = {
    {"cycles", derived, CYCLES, UNIT_COUNT, "clocks"},
    {"seconds", derived, SECONDS, UNIT_SECONDS, "those cycles at the dispatcher's clock"},
    {"waves", COUNTED(waves), UNIT_COUNT, "waves admitted"},
    {"bundles", COUNTED(bundles), UNIT_COUNT, "ALU bundles issued"},
    {"grants", COUNTED(grants), UNIT_COUNT, "ALU clauses given to an arbiter"},
    {"fetches", COUNTED(fetches), UNIT_COUNT, "fetches sent to the sampler"},
    {"sleeps", COUNTED(sleeps), UNIT_COUNT, "times that a wave went to sleep"},
    {"wakes", COUNTED(wakes), UNIT_COUNT, "times that one woke"},
    {"alu_utilisation", derived, ALU_SHARE, UNIT_SHARE, "SIMD clocks spent on a bundle"},
    {"lane_utilisation", derived, LANE_SHARE, UNIT_SHARE, "lanes that were on, in those bundles"},
    {"slot_utilisation", derived, SLOT_SHARE, UNIT_SHARE, "slots that were filled, of five"},
    {"peak_resident_per_simd", COUNTED(peak_resident), UNIT_COUNT, "most waves on one SIMD"},
    {"mean_resident_per_simd", derived, MEAN_RESIDENT, UNIT_REAL, "waves on a SIMD, on average"},
    {"demotions", COUNTED(demotions), UNIT_COUNT, "times that a miss cost a wave priority"},
    {"matmuls", COUNTED(matmuls), UNIT_COUNT, "requests to the array"},
    {"divergent_waves", COUNTED(divergent_waves), UNIT_COUNT, "waves whose lanes disagreed"},
    {"refetches", MEMORY(refetches), UNIT_COUNT, "cache lines lost before use"},
    {"retired.vertex", COUNTED(retired[THREAD_VERTEX]), UNIT_COUNT, "vertex waves finished"},
    {"retired.geometry", COUNTED(retired[THREAD_GEOMETRY]), UNIT_COUNT, "geometry waves finished"},
    {"retired.pixel", COUNTED(retired[THREAD_PIXEL]), UNIT_COUNT, "pixel waves finished"},
    {"retired.compute", COUNTED(retired[THREAD_COMPUTE]), UNIT_COUNT, "compute waves finished"},
    {"breakdown.busy", clocks, CLOCK_BUSY, UNIT_COUNT, "a bundle is in the ALUs"},
    {"breakdown.asleep", clocks, CLOCK_ASLEEP, UNIT_COUNT, "the waves wait for data"},
    {"breakdown.switching", clocks, CLOCK_SWITCHING, UNIT_COUNT, "the waves are between clauses"},
    {"breakdown.turn", clocks, CLOCK_TURN, UNIT_COUNT, "a wave waits for its arbiter's turn"},
    {"breakdown.handover", clocks, CLOCK_HANDOVER, UNIT_COUNT, "a turn lost for want of warning"},
    {"breakdown.export", clocks, CLOCK_EXPORT, UNIT_COUNT, "the waves are writing results"},
    {"breakdown.empty", clocks, CLOCK_EMPTY, UNIT_COUNT, "the SIMD holds no wave"},
    CACHE_COUNTERS("instruction_cache", CACHE_INSTRUCTION),
    CACHE_COUNTERS("constant_cache", CACHE_CONSTANT),
    CACHE_COUNTERS("texture_cache", CACHE_TEXTURE),
    CACHE_COUNTERS("vertex_cache", CACHE_VERTEX),
    CACHE_COUNTERS("l2_cache", CACHE_L2),
    {"memory.board_lines", MEMORY(controller.lines[MEMORY_BOARD]), UNIT_COUNT,
     "read from the board"},
    {"memory.host_lines", MEMORY(controller.lines[MEMORY_HOST]), UNIT_COUNT, "read from the host"},
    {"memory.pages_opened", MEMORY(controller.pages_opened), UNIT_COUNT,
     "times that a bank changed page"},
    {"memory.overtakes", MEMORY(controller.overtakes), UNIT_COUNT,
     "lines served before an older one"},
    {0},
};

static Value absent_wave(const Dispatcher *dispatcher, int64_t id, int which) {
    if (which == FIELD_WAIT)
        return value_text("none");
    if (which != FIELD_STATE)
        return value_int(which == FIELD_MASK || which >= FIELD_DEMOTED ? 0 : -1);
    return value_text(id < dispatcher_counts(dispatcher)->waves ? "retired" : "queued");
}

static bool read_wave(const Machine *machine, int which, const int64_t *at, Value *value,
                      Error *error) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    if (!machine_check_index(at[0], dispatcher->all_waves, "wave", error))
        return false;
    WavePlace place;
    if (!dispatcher_find(dispatcher, at[0], &place.simd, &place.slot)) {
        *value = absent_wave(dispatcher, at[0], which);
        return true;
    }
    const Wave *wave = wave_at(dispatcher, place);
    const Code *code = program_of(dispatcher, wave)->code;
    const Value fields[] = {
        value_text(dispatcher_state_names[wave->state]),
        value_int(code ? code->lines[dispatcher_line(dispatcher, wave)].address : wave->clause.pc),
        value_int((int64_t)wave->clause.mask),
        value_int(place.simd),
        value_int(wave->bundles),
        value_text(wave->state == WAVE_ASLEEP ? dispatcher_wait_names[wave->wait] : "none"),
        value_int(policy_demoted(wave, now_of(dispatcher))),
        value_int(__builtin_popcountll(wave->clause.mask))};
    *value = fields[which];
    return true;
}

const Probe dispatcher_probes[] = {
    {"wave[].state", read_wave, FIELD_STATE},
    {"wave[].pc", read_wave, FIELD_PC},
    {"wave[].mask", read_wave, FIELD_MASK},
    {"wave[].simd", read_wave, FIELD_SIMD},
    {"wave[].bundles", read_wave, FIELD_BUNDLES},
    {"wave[].wait", read_wave, FIELD_WAIT},
    {"wave[].lanes", read_wave, FIELD_LANES},
    {"wave[].demoted", read_wave, FIELD_DEMOTED},
    {0},
};
