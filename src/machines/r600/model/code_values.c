/* Where the values of machine code are kept, and what a wave's registers hold as it starts. */
#include "machines/r600/model/state.h"

#include <string.h>

static size_t take(char *start, size_t *used, size_t bytes, void *pointer) {
    char *place = start ? start + *used : NULL;
    memcpy(pointer, (const void *)&place, sizeof place);
    return *used += whole_lines(bytes);
}

size_t values_lay_out(Dispatcher *dispatcher, char *start) {
    const DispatchDesign *design = dispatcher->design;
    const size_t simds = (size_t)design->simds;
    size_t used = 0;
    dispatcher->groups_on_simd =
        design->work[THREAD_COMPUTE].width
            ? min_int(dispatcher->slots, workload_groups(design, THREAD_COMPUTE))
            : 0;
    dispatcher->seat_bytes = workload_seat_bytes(design);
    dispatcher->local_bytes = whole_lines((size_t)workload_local_bytes(design, THREAD_COMPUTE));
    const size_t groups = simds * (size_t)dispatcher->groups_on_simd;
    take(start, &used, groups * sizeof(Group), (void *)&dispatcher->groups);
    take(start, &used, groups * dispatcher->local_bytes, (void *)&dispatcher->locals);
    for (int type = 0; type < THREAD_TYPES; type++) {
        const Code *code = design->work[type].program.code;
        take(start, &used, code ? (size_t)code->line_count * sizeof(int64_t) : 0,
             (void *)&dispatcher->executed[type]);
    }
    return take(start, &used, simds * (size_t)dispatcher->slots * dispatcher->seat_bytes,
                (void *)&dispatcher->seats);
}

Runner dispatcher_runner(const Dispatcher *dispatcher, const Wave *wave) {
    return runner_of(dispatcher, wave);
}

static void set_register(uint32_t *storage, int number, int lane, const void *four) {
    for (int channel = 0; channel < CODE_CHANNELS; channel++)
        memcpy(&storage[execute_register_index(number, channel, lane)],
               (const uint32_t *)four + channel, sizeof *storage);
}

/* Register 0 is (x, y, 0, 1). */
static void start_items(const Workload *work, const Lanes *lanes, uint32_t *storage) {
    _Alignas(64) Row xs, ys, ones;
    const int x = lanes->x, y = lanes->y, shift = __builtin_ctz((unsigned)lanes->tile_width);
    for (int lane = 0; lane < CODE_LANES; lane++) {
        xs[lane] = scalar_bits((float)(x + (lane & ((1 << shift) - 1))));
        ys[lane] = scalar_bits((float)(y + (lane >> shift)));
    }
    row_fill(ones, SCALAR_ONE);
    row_write(storage + execute_register_index(0, 0, 0), xs, lanes->present);
    row_write(storage + execute_register_index(0, 1, 0), ys, lanes->present);
    row_write(storage + execute_register_index(0, 3, 0), ones, lanes->present);
    for (uint64_t left = work->inputs ? lanes->present : 0; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left), item = x + lane % lanes->tile_width;
        set_register(storage, 1, lane, work->inputs + (size_t)item * CODE_CHANNELS);
    }
}

static void set_ids(uint32_t *storage, int number, int lane, int64_t index, int across, int down) {
    set_register(storage, number, lane,
                 (const uint32_t[]){(uint32_t)(index % across), (uint32_t)(index / across % down),
                                    (uint32_t)(index / across / down), 0});
}

static void start_kernel(const Workload *work, const Lanes *lanes, uint32_t *storage, int lane) {
    set_ids(storage, 0, lane, lanes->first_local + lane, work->local[0], work->local[1]);
    set_ids(storage, 1, lane, lanes->group, work->global[0] / work->local[0],
            work->global[1] / work->local[1]);
}

WIDEST_VECTORS void values_start_wave(Dispatcher *dispatcher, const Wave *wave) {
    const Workload *work = &dispatcher->design->work[wave->type];
    if (!work->program.code)
        return;
    const Execution run = values_of(dispatcher, wave);
    execute_start(&run, wave->lanes.present);
    if (wave->type == THREAD_COMPUTE)
        for (uint64_t left = wave->lanes.present; left; left &= left - 1)
            start_kernel(work, &wave->lanes, run.storage, __builtin_ctzll(left));
    else
        start_items(work, &wave->lanes, run.storage);
}

uint64_t values_compute_issued(Dispatcher *dispatcher, const Wave *wave, Arbiter *arbiter) {
    DispatchState *state = state_of(dispatcher);
    const Execution run = values_of(dispatcher, wave);
    uint64_t lanes = 0;
    state->faulted |= !execute_bundles(&run, wave->issued - arbiter->uncomputed, wave->issued,
                                       &lanes, &state->fault);
    arbiter->uncomputed = 0;
    return lanes;
}

void values_compute_all(Dispatcher *dispatcher) {
    for (int index = 0; index < dispatcher->design->simds; index++) {
        Arbiter *arbiters = state_of(dispatcher)->simds[index].arbiters;
        for (Arbiter *arbiter = arbiters; arbiter < arbiters + ARBITERS; arbiter++)
            if (arbiter->uncomputed)
                values_compute_issued(
                    dispatcher, wave_at(dispatcher, (WavePlace){index, arbiter->slot}), arbiter);
    }
}

uint32_t dispatcher_register(const Dispatcher *dispatcher, const Wave *wave, int place, int lane) {
    const uint32_t *storage = dispatcher_runner(dispatcher, wave).values.storage;
    if (!storage)
        return 0;
    return storage[execute_register_index(place / CODE_CHANNELS, place % CODE_CHANNELS, lane)];
}

int64_t dispatcher_executed(const Dispatcher *dispatcher, ThreadType type, int line) {
    return dispatcher->executed[type][line];
}

static uint32_t item_bits(ItemType type, uint32_t word, size_t index) {
    const int bytes = min_int(4, item_bytes(type)); /* no buffer has wider items */
    return word >> (index * (size_t)bytes % 4 * 8) & UINT32_MAX >> (32 - 8 * bytes);
}

Value dispatcher_item(const Dispatcher *dispatcher, const Buffer *buffer, size_t index) {
    const size_t word = index * (size_t)item_bytes(buffer->type) / 4;
    return item_value(
        buffer->type,
        item_bits(buffer->type, buffer_word(buffer, &dispatcher->machine.bulk, word), index));
}

bool dispatcher_item_changed(const Dispatcher *dispatcher, const Buffer *buffer, size_t index) {
    const size_t word = buffer->first_word + index * (size_t)item_bytes(buffer->type) / 4;
    return item_bits(buffer->type, pages_read(&dispatcher->machine.bulk, word), index) != 0;
}

/* The buffers and outputs come after the tiles' bits. */
uint64_t values_digest(const Dispatcher *dispatcher) {
    const DispatchDesign *design = dispatcher->design;
    const size_t first = workload_tile_words(design);
    uint64_t digest = 0;
    for (size_t i = 0; i < design->change_words; i++)
        digest = random_at(digest, pages_read(&dispatcher->machine.bulk, first + i));
    return digest;
}
