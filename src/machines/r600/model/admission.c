/* From the queues to the SIMDs: a wave gets its registers and a slot here, or waits. */
#include "machines/r600/model/state.h"

static bool has_room(const Dispatcher *dispatcher, const Simd *simd, ThreadType type) {
    const DispatchDesign *design = dispatcher->design;
    const int taken = design->split_pool ? simd->registers_of[type] : simd->registers;
    const int waves = type == THREAD_COMPUTE ? workload_group_waves(design, type) : 1;
    return simd->resident + waves <= dispatcher->slots &&
           taken + (int64_t)waves * design->work[type].gprs <= workload_pool(design, type) &&
           (type != THREAD_COMPUTE || simd->groups < dispatcher->groups_on_simd);
}

/* The SIMD with the fewest waves among those with room, or −1. */
static int emptiest_with_room(const Dispatcher *dispatcher, ThreadType type) {
    const Simd *simds = state_of(dispatcher)->simds;
    int best = -1;
    for (int i = 0; i < dispatcher->design->simds; i++)
        if (has_room(dispatcher, &simds[i], type) &&
            (best < 0 || simds[i].resident < simds[best].resident))
            best = i;
    return best;
}

static void admit(Dispatcher *dispatcher, ThreadType type, int index) {
    DispatchCounts *counts = &state_of(dispatcher)->counts;
    Simd *simd = &state_of(dispatcher)->simds[index];
    WavePlace place = {index, 0};
    while (wave_at(dispatcher, place)->state != WAVE_ABSENT)
        place.slot++;
    Wave *wave = wave_at(dispatcher, place);
    *wave = (Wave){.type = type,
                   .simd = index,
                   .slot = place.slot,
                   .seat = (int)(wave - dispatcher->waves),
                   .id = counts->waves++,
                   .admitted = now_of(dispatcher)};
    wave->lanes = workload_lanes(dispatcher->design, type, counts->admitted[type]++, wave->id);
    wave->cursor = program_start(&wave->lanes);
    wave->group = type == THREAD_COMPUTE ? state_of(dispatcher)->entering.group : 0;
    values_start_wave(dispatcher, wave);
    count_wave_clocks(state_of(dispatcher), now_of(dispatcher) - 1);
    state_of(dispatcher)->resident++;
    simd->registers += dispatcher->design->work[type].gprs;
    simd->registers_of[type] += dispatcher->design->work[type].gprs;
    counts->peak_resident = max_i64(counts->peak_resident, ++simd->resident);
    wave_report(dispatcher, wave, EVENT_TRACED | EVENT_NOTABLE, "admit",
                value_text(workload_names[type]));
    wave_begin(dispatcher, wave);
}

static void open_group(Dispatcher *dispatcher, int simd) {
    DispatchState *state = state_of(dispatcher);
    const int waves = workload_group_waves(dispatcher->design, THREAD_COMPUTE);
    state->entering.group = groups_open(dispatcher, simd, waves);
    state->entering.simd = simd;
    state->entering.left = waves - 1;
}

/* The queues take turns, pixels first. One whose head does not fit is passed over. The waves of a
 * work-group follow its first, with no other between them. */
void admission_try(Dispatcher *dispatcher) {
    DispatchState *state = state_of(dispatcher);
    if (state->entering.left > 0) {
        state->entering.left--;
        admit(dispatcher, THREAD_COMPUTE, state->entering.simd);
        return;
    }
    for (int i = 0; i < THREAD_TYPES; i++) {
        const ThreadType type = (ThreadType)((THREAD_PIXEL + state->next_queue + i) % THREAD_TYPES);
        if (state->counts.admitted[type] == dispatcher->queued[type])
            continue;
        const int simd = emptiest_with_room(dispatcher, type);
        if (simd >= 0) {
            state->next_queue = (state->next_queue + i + 1) % THREAD_TYPES;
            if (type == THREAD_COMPUTE)
                open_group(dispatcher, simd);
            admit(dispatcher, type, simd);
            return;
        }
    }
    state->admission_blocked = true;
}
