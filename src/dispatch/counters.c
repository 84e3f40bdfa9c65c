/* The dispatcher's counters and indexed names: what reports and `print` can show. */
#include "dispatch/state.h"

#include <stddef.h>
#include <string.h>

enum { CYCLES, SECONDS, ALU_SHARE, LANE_SHARE, SLOT_SHARE };
enum { FIELD_STATE, FIELD_PC, FIELD_MASK, FIELD_SIMD, FIELD_BUNDLES };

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
    case LANE_SHARE:
        return value_real(share_of(counts->lanes, counts->bundles * dispatcher->design->wave_size));
    default: return value_real(share_of(counts->slots, counts->bundles * BUNDLE_SLOTS));
    }
}

static Value clocks(const Machine *machine, int cause) {
    return value_int(machine->ops->tally(machine).causes[cause]);
}

#define COUNTED(field) counted, (int)offsetof(DispatchCounts, field)

const Counter dispatcher_counters[] = {
    {"cycles", UNIT_COUNT, derived, CYCLES, "clocks"},
    {"seconds", UNIT_SECONDS, derived, SECONDS, "those cycles at the scene's clock"},
    {"waves", UNIT_COUNT, COUNTED(waves), "waves admitted"},
    {"bundles", UNIT_COUNT, COUNTED(bundles), "ALU bundles issued"},
    {"grants", UNIT_COUNT, COUNTED(grants), "ALU clauses given to an arbiter"},
    {"fetches", UNIT_COUNT, COUNTED(fetches), "fetches sent to the sampler"},
    {"sleeps", UNIT_COUNT, COUNTED(sleeps), "times that a wave went to sleep"},
    {"alu_utilisation", UNIT_SHARE, derived, ALU_SHARE, "SIMD clocks spent on a bundle"},
    {"lane_utilisation", UNIT_SHARE, derived, LANE_SHARE, "lanes that were on, in those bundles"},
    {"slot_utilisation", UNIT_SHARE, derived, SLOT_SHARE, "slots that were filled, of five"},
    {"peak_resident_per_simd", UNIT_COUNT, COUNTED(peak_resident), "most waves on one SIMD"},
    {"divergent_waves", UNIT_COUNT, COUNTED(divergent_waves), "waves whose lanes disagreed"},
    {"refetches", UNIT_COUNT, COUNTED(refetches), "cache lines lost before use"},
    {"retired.vertex", UNIT_COUNT, COUNTED(retired[THREAD_VERTEX]), "vertex waves finished"},
    {"retired.geometry", UNIT_COUNT, COUNTED(retired[THREAD_GEOMETRY]), "geometry waves finished"},
    {"retired.pixel", UNIT_COUNT, COUNTED(retired[THREAD_PIXEL]), "pixel waves finished"},
    {"breakdown.busy", UNIT_COUNT, clocks, CLOCK_BUSY, "a bundle is in the ALUs"},
    {"breakdown.asleep", UNIT_COUNT, clocks, CLOCK_ASLEEP, "the waves wait for data"},
    {"breakdown.switching", UNIT_COUNT, clocks, CLOCK_SWITCHING, "the waves are between clauses"},
    {"breakdown.turn", UNIT_COUNT, clocks, CLOCK_TURN, "a wave waits for its arbiter's turn"},
    {"breakdown.handover", UNIT_COUNT, clocks, CLOCK_HANDOVER, "a turn lost for want of warning"},
    {"breakdown.export", UNIT_COUNT, clocks, CLOCK_EXPORT, "the waves are writing results"},
    {"breakdown.empty", UNIT_COUNT, clocks, CLOCK_EMPTY, "the SIMD holds no wave"},
    {0},
};

static Value absent_wave(const Dispatcher *dispatcher, int64_t id, int which) {
    if (which != FIELD_STATE)
        return value_int(which == FIELD_MASK ? 0 : -1);
    return value_text(id < dispatcher_counts(dispatcher)->waves ? "retired" : "queued");
}

static bool read_wave(const Machine *machine, int which, const int64_t *at, Value *value,
                      Error *error) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    if (!machine_check_index(at[0], dispatcher->all_waves, "wave", error))
        return false;
    Seat seat;
    if (!dispatcher_find(dispatcher, at[0], &seat.simd, &seat.slot)) {
        *value = absent_wave(dispatcher, at[0], which);
        return true;
    }
    const Wave *wave = wave_at(dispatcher, seat);
    const Value fields[] = {value_text(dispatcher_state_names[wave->state]),
                            value_int(wave->clause.pc), value_int((int64_t)wave->clause.mask),
                            value_int(seat.simd), value_int(wave->bundles)};
    *value = fields[which];
    return true;
}

const Probe dispatcher_probes[] = {
    {"wave[].state", read_wave, FIELD_STATE},     {"wave[].pc", read_wave, FIELD_PC},
    {"wave[].mask", read_wave, FIELD_MASK},       {"wave[].simd", read_wave, FIELD_SIMD},
    {"wave[].bundles", read_wave, FIELD_BUNDLES}, {0},
};
