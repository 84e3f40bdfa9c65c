/* Where things lie in memory. An address here counts 64-byte lines.
 *
 * A texture is 8192×8192 texels of 4 bytes, and wraps. A line is a block of 4×4 texels, and a
 * page is 8×4 blocks. A vertex or primitive takes 16 bytes of a linear buffer. The n-th fetch of
 * any statement reads texture or buffer n. Machine code reads one texture, and bytes by address.
 */
#include "machines/r600/model/state.h"

enum { TEXTURE_SIDE = 8192, BLOCK_SIDE = 4, PAGE_ACROSS = 8, PAGE_DOWN = 4, ITEMS_IN_LINE = 4 };
enum { NO_OFFSET = INT32_MAX }; /* no lane has it */
enum { RESOURCE_SHIFT = 22, RESOURCES = 256, BYTES_SHIFT = 32, REGION_SHIFT = 40 };

/* Each thread type has a region for its fetches, one for its code and one for its constants. */
static uint64_t region_of(ThreadType type, Wait wait) {
    return (uint64_t)(1 + type * PORT_COUNT + wait) << REGION_SHIFT;
}

LineRun address_of_clause(const Wave *wave, Wait wait) {
    const Clause *clause = &wave->clause;
    const bool code = wait == WAIT_INSTRUCTION;
    const int64_t start =
        code ? clause->first_slot * SLOT_BYTES : clause->first_constant * CONSTANT_BYTES;
    const int bytes = code ? clause->words * SLOT_BYTES : clause->constants * CONSTANT_BYTES;
    const int64_t first = start / LINE_BYTES, past = ceil_div_i64(start + bytes, LINE_BYTES);
    return (LineRun){region_of(wave->type, wait) + (uint64_t)first,
                     bytes ? (int)(past - first) : 0};
}

static uint32_t block_line(uint32_t x, uint32_t y) {
    const uint32_t page =
        y / PAGE_DOWN * (TEXTURE_SIDE / BLOCK_SIDE / PAGE_ACROSS) + x / PAGE_ACROSS;
    return page * PAGE_LINES + y % PAGE_DOWN * PAGE_ACROSS + x % PAGE_ACROSS;
}

static void texel_lines(const ReadPlaces *restrict places, uint32_t *restrict to) {
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = block_line(places->x[lane] % TEXTURE_SIDE / BLOCK_SIDE,
                              places->y[lane] % TEXTURE_SIDE / BLOCK_SIDE);
}

static void item_lines(const Workload *work, const ReadPlaces *restrict places,
                       uint32_t *restrict to) {
    const uint32_t row = (uint32_t)(work->global[0] ? work->global[0] : work->width);
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] =
            (places->x[lane] + places->y[lane] * row) / ITEMS_IN_LINE % (1U << RESOURCE_SHIFT);
}

static void byte_lines(const ReadPlaces *restrict places, uint32_t *restrict to) {
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = places->x[lane] / LINE_BYTES;
}

/* Each lane's line is `start` plus an offset, which keeps a lane 32 bits wide. */
static bool locate(const Dispatcher *dispatcher, const Wave *wave, int fetch, Reading *reading,
                   uint64_t *start, Error *error) {
    const Workload *work = &dispatcher->design->work[wave->type];
    const Runner runner = dispatcher_runner(dispatcher, wave);
    if (!runner_ops(&work->program)->locate(&runner, &wave->clause, fetch, reading, error))
        return false;
    if (reading->kind == READ_OWN_KIND && wave->type == THREAD_PIXEL)
        reading->kind = READ_TEXEL;
    *start =
        (region_of(wave->type, WAIT_FETCH) | (work->memory == MEMORY_HOST ? LINE_ON_HOST : 0)) +
        ((uint64_t)(reading->resource % RESOURCES) << RESOURCE_SHIFT) +
        ((uint64_t)(reading->kind == READ_BYTE) << BYTES_SHIFT);
    return true;
}

static void find_offsets(const Dispatcher *dispatcher, const Wave *wave, const Reading *reading,
                         Row offsets) {
    if (reading->kind == READ_BYTE)
        byte_lines(&reading->places, offsets);
    else if (reading->kind == READ_TEXEL)
        texel_lines(&reading->places, offsets);
    else
        item_lines(&dispatcher->design->work[wave->type], &reading->places, offsets);
}

bool address_of_lanes(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                      uint64_t lines[CODE_LANES], Error *error) {
    uint64_t start = 0;
    Reading reading;
    Row offsets;
    if (!locate(dispatcher, wave, fetch, &reading, &start, error))
        return false;
    find_offsets(dispatcher, wave, &reading, offsets);
    for (int lane = 0; lane < CODE_LANES; lane++)
        lines[lane] = start + offsets[lane];
    return true;
}

/* In the clause language each fetch reads the same places as the last, in the next resource. */
static int move_to_resource(const Wave *wave, int fetch, uint64_t lines[PORT_LINES], int count) {
    const int64_t step = (wave->clause.first + fetch) % RESOURCES ? 1 : 1 - RESOURCES;
    for (int i = 0; i < count; i++)
        lines[i] += (uint64_t)step << RESOURCE_SHIFT;
    return count;
}

/* The lanes that read the same line as the lane `distance` before them, where that one is on. */
static uint64_t repeats(const uint32_t *offsets, uint64_t lanes, int distance) {
    return lanes << distance & ~row_differences(offsets, offsets - distance);
}

/* The chosen lanes' lines, each once and in the order of the lanes. Returns how many. */
static int distinct_lines(uint64_t start, const Row offsets, uint64_t lanes,
                          uint64_t lines[PORT_LINES]) {
    int count = 0;
    for (uint64_t seen = 0; lanes; lanes &= lanes - 1) {
        const uint64_t line = start + offsets[__builtin_ctzll(lanes)];
        /* A bit for each hash saves most searches. */
        const uint64_t bit = (uint64_t)1 << (line * 0x9E3779B97F4A7C15U >> 58);
        int earlier = seen & bit ? count - 1 : -1;
        while (earlier >= 0 && lines[earlier] != line)
            earlier--;
        lines[count] = line;
        count += earlier < 0;
        seen |= bit;
    }
    return count;
}

/* Whether the texels lie just as the lanes do, as they do for a filter. */
static bool is_tile(const ReadPlaces *places, int width) {
    const int shift = __builtin_ctz((unsigned)width);
    const uint32_t left = places->x[0], top = places->y[0];
    uint32_t strays = 0;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < CODE_LANES; lane++)
        strays |= (places->x[lane] - (lane & ((uint32_t)width - 1)) - left) |
                  (places->y[lane] - (lane >> shift) - top);
    return !strays && (left | top) < TEXTURE_SIDE / 2;
}

/* The same lines in the same order as `distinct_lines` would find, from the tile's corners. */
static int tile_lines(uint64_t start, const ReadPlaces *places, uint64_t lines[PORT_LINES]) {
    const uint32_t left = places->x[0] / BLOCK_SIDE, right = places->x[CODE_LANES - 1] / BLOCK_SIDE;
    int count = 0;
    for (uint32_t y = places->y[0] / BLOCK_SIDE; y <= places->y[CODE_LANES - 1] / BLOCK_SIDE; y++)
        for (uint32_t x = left; x <= right; x++)
            lines[count++] = start + block_line(x, y);
    return count;
}

WIDEST_VECTORS int address_of_fetch(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                                    uint64_t lines[PORT_LINES], int count, Error *error) {
    if (fetch > 0 && !program_of(dispatcher, wave)->code)
        return move_to_resource(wave, fetch, lines, count);
    uint64_t start = 0;
    Reading reading;
    if (!locate(dispatcher, wave, fetch, &reading, &start, error))
        return -1;
    if (reading.kind == READ_TEXEL && wave->clause.mask == UINT64_MAX &&
        is_tile(&reading.places, wave->lanes.tile_width))
        return tile_lines(start, &reading.places, lines);
    /* A spare row comes first, so that the first lanes have something to be compared with. */
    _Alignas(64) uint32_t padded[2 * CODE_LANES];
    uint32_t *offsets = padded + CODE_LANES;
    row_fill(padded, NO_OFFSET);
    find_offsets(dispatcher, wave, &reading, offsets);
    /* Most lanes share a line with their neighbour to the left or above, and need no search. */
    const uint64_t on = wave->clause.mask;
    uint64_t lanes = on & ~repeats(offsets, on, 1);
    if (wave->lanes.tile_width < CODE_LANES)
        lanes &= ~repeats(offsets, on, wave->lanes.tile_width);
    return distinct_lines(start, offsets, lanes, lines);
}
