/* Stores to buffers, and exports to the launch's output. */
#include "base/maths.h"
#include "machines/r600/isa/region.h"
#include "machines/r600/isa/scalar.h"

#include <string.h>

static bool store_lane(const Site *site, const Control *control, int words, int lane) {
    const Execution *run = site->run;
    const uint32_t address = wave_channel(run, control->index, 0)[lane] << control->index_shift;
    const uint32_t other = wave_channel(run, control->source, 3)[lane];
    const Region region = region_at(run, address & ~3U);
    Region changed = region;
    int bytes = 4 * words;
    if (control->update == UPDATE_MASKED && other) {
        changed.offset += __builtin_ctz(other) / 8;
        bytes -= __builtin_ctz(other) / 8 + __builtin_clz(other) / 8;
    }
    if (!region_holds(&changed, bytes))
        return region_refuse(site, lane, "writes", &changed, bytes);
    if (!region.buffer)
        return FAULT(site, lane, "writes to a __constant table; write to a buffer instead");
    for (int i = 0; i < words; i++) {
        if (control->from[i] == SELECT_NONE)
            continue;
        const size_t index = (size_t)(region.offset / 4 + i);
        uint32_t value = wave_channel(run, control->source, i)[lane];
        if (control->update != UPDATE_WRITE)
            value = update_word(control->update, buffer_word(region.buffer, run->changes, index),
                                value, other);
        buffer_set_word(region.buffer, run->changes, index, value);
    }
    return true;
}

static bool store_lanes(const Site *site, const Control *control) {
    const int words = decoded_stored_words(control);
    for (uint64_t lanes = site->run->flow->active; lanes;)
        if (!store_lane(site, control, words, wave_next_lane(&lanes)))
            return false;
    return true;
}

/* The four channels of `count` lanes, side by side as the output has them. They go in fours. */
static void join_channels(const uint32_t *const rows[CODE_CHANNELS], int first, int count,
                          uint32_t *to) {
    for (int lane = first; lane < first + count; lane += 4, to += 4 * CODE_CHANNELS) {
        const RowSquare square = row_transpose(
            (RowSquare){{*(const RowFour *)&rows[0][lane], *(const RowFour *)&rows[1][lane],
                         *(const RowFour *)&rows[2][lane], *(const RowFour *)&rows[3][lane]}});
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            ((RowFour *)to)[i] = square.fours[i];
    }
}

/* The usual export: a whole tile, joined straight into the output. False if it is not that case. */
static bool export_tile(const Execution *run, const uint32_t *const rows[CODE_CHANNELS],
                        const ExportTile *tile, int64_t limit) {
    const Buffer *output = &run->launch->output;
    if (run->flow->active != UINT64_MAX || tile->width != TILE_SIDE || output->initial ||
        tile->first < 0 ||
        tile->first + (int64_t)(TILE_SIDE - 1) * tile->stride + TILE_SIDE > limit)
        return false;
    for (int y = 0; y < TILE_SIDE; y++) {
        const size_t index = CODE_CHANNELS * (size_t)(tile->first + (int64_t)y * tile->stride);
        uint32_t joined[CODE_CHANNELS * TILE_SIDE];
        size_t room = COUNT_OF(joined);
        uint32_t *to = pages_write(run->changes, output->first_word + index, &room);
        join_channels(rows, y * TILE_SIDE, TILE_SIDE, room == COUNT_OF(joined) ? to : joined);
        if (room < COUNT_OF(joined))
            buffer_set_words(output, run->changes, index, joined, COUNT_OF(joined));
    }
    return true;
}

static void export_item(const Execution *run, const Control *control, size_t item,
                        const uint32_t words[CODE_CHANNELS]) {
    for (size_t i = 0; i < CODE_CHANNELS; i++)
        if (control->from[i] != SELECT_NONE)
            buffer_set_word(&run->launch->output, run->changes, CODE_CHANNELS * item + i, words[i]);
}

static bool export_lanes(const Site *site, const Control *control, const ExportTile *tile) {
    const Execution *run = site->run;
    const Buffer *output = &run->launch->output;
    const int64_t limit = (int64_t)(output->bytes / sizeof(float[CODE_CHANNELS]));
    const bool whole = !memchr(control->from, SELECT_NONE, CODE_CHANNELS);
    _Alignas(64) uint32_t joined[CODE_LANES][CODE_CHANNELS];
    _Alignas(64) Row fixed[CODE_CHANNELS];
    const uint32_t *rows[CODE_CHANNELS];
    for (int i = 0; i < CODE_CHANNELS; i++) {
        const int selector = control->from[i];
        rows[i] =
            selector < CODE_CHANNELS ? wave_channel(run, control->source, selector) : fixed[i];
        if (selector >= CODE_CHANNELS)
            row_fill(fixed[i], wave_select(run, control->source, selector, 0));
    }
    if (whole && export_tile(run, rows, tile, limit))
        return true;
    join_channels(rows, 0, CODE_LANES, (uint32_t *)joined);
    for (uint64_t lanes = run->flow->active; lanes;) {
        const int lane = __builtin_ctzll(lanes);
        const int across = lane & (tile->width - 1),
                  down = lane >> __builtin_ctz((unsigned)tile->width);
        const int64_t item = tile->first + (int64_t)down * tile->stride + across;
        if (item < 0 || item >= limit)
            return FAULT(site, lane,
                         "has nowhere to export to; run it as a pixel, vertex or geometry program");
        const uint64_t off = ~(lanes >> lane);
        const int successive =
            min_int(off ? __builtin_ctzll(off) : CODE_LANES, tile->width - across);
        const int count = whole ? (int)min_i64(successive, limit - item) : 1;
        if (whole)
            buffer_set_words(output, run->changes, CODE_CHANNELS * (size_t)item,
                             (const uint32_t *)joined + CODE_CHANNELS * lane,
                             CODE_CHANNELS * (size_t)count);
        else
            export_item(run, control, (size_t)item, joined[lane]);
        lanes &= ~(UINT64_MAX >> (CODE_LANES - count) << lane);
    }
    return true;
}

WIDEST_VECTORS bool execute_export(const Execution *run, const ExportTile *tile, Error *error) {
    const Control *control = &decoded_at(run->code, run->flow->line)->control;
    const Site site = {run, run->flow->line, control->name, error};
    if (control->kind == CONTROL_STORE)
        return store_lanes(&site, control);
    return !control->kept || export_lanes(&site, control, tile);
}
