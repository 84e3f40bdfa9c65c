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

static uint64_t start_of(const Workload *work, const Wave *wave, ReadKind kind, int resource) {
    return (region_of(wave->type, WAIT_FETCH) | (work->memory == MEMORY_HOST ? LINE_ON_HOST : 0)) +
           ((uint64_t)(resource % RESOURCES) << RESOURCE_SHIFT) +
           ((uint64_t)(kind == READ_BYTE) << BYTES_SHIFT);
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
    *start = start_of(work, wave, reading->kind, reading->resource);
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

/* Block `step` of those that one side of a tile crosses. */
static uint32_t block_along(uint32_t first, uint32_t step, int size) {
    const uint32_t at = first + step * BLOCK_SIDE;
    return (at < (uint32_t)size ? at : at - (uint32_t)size) / BLOCK_SIDE;
}

/* A side crosses two blocks, or three if it starts inside one. It may wrap only at a block's edge.
 */
static int tile_lines(uint64_t start, ReadShape tile, const Texture *texture,
                      uint64_t lines[PORT_LINES]) {
    _Static_assert(TILE_SIDE == 2 * BLOCK_SIDE && (int)TILE_MOST_TEXTURE <= TEXTURE_SIDE,
                   "a tile crosses other blocks");
    if ((texture->width % BLOCK_SIDE && tile.x + TILE_SIDE > (uint32_t)texture->width) ||
        (texture->height % BLOCK_SIDE && tile.y + TILE_SIDE > texture->height))
        return 0;
    const uint32_t across = 2 + (tile.x % BLOCK_SIDE != 0), down = 2 + (tile.y % BLOCK_SIDE != 0);
    const uint32_t left = tile.x - tile.x % BLOCK_SIDE,
                   top = (uint32_t)(tile.y - tile.y % BLOCK_SIDE);
#pragma GCC unroll 3
    for (uint32_t y = 0; y < 3; y++)
#pragma GCC unroll 3
        for (uint32_t x = 0; x < 3; x++) /* a third that is not crossed is written over, or left */
            lines[y * across + x] = start + block_line(0, block_along(top, y, texture->height)) +
                                    block_line(block_along(left, x, texture->width), 0);
    return (int)(across * down);
}

/* The same lines in the same order as `scattered_lines` would find; or 0 if the read has no shape.
 */
static int shaped_lines(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                        uint64_t lines[PORT_LINES]) {
    const Workload *work = &dispatcher->design->work[wave->type];
    const Texture *texture = &work->program.launch->texture;
    const ReadShape shape = execute_read_shape(values_of(dispatcher, wave).flow, fetch);
    if (shape.kind == SHAPE_SCATTERED)
        return 0;
    if (shape.kind == SHAPE_TILE)
        return tile_lines(start_of(work, wave, READ_TEXEL, 0), shape, texture, lines);
    const uint32_t last = shape.x + (shape.kind == SHAPE_RUN ? 4 * (CODE_LANES - 1) : 0);
    int count = 0;
    for (uint32_t line = shape.x / LINE_BYTES; line <= last / LINE_BYTES; line++)
        lines[count++] = start_of(work, wave, READ_BYTE, 0) + line;
    return count;
}

WIDEST_VECTORS static int scattered_lines(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                                          uint64_t lines[PORT_LINES], Error *error) {
    uint64_t start = 0;
    Reading reading;
    if (!locate(dispatcher, wave, fetch, &reading, &start, error))
        return -1;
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

int address_of_fetch(const Dispatcher *dispatcher, const Wave *wave, int fetch,
                     uint64_t lines[PORT_LINES], int count, Error *error) {
    const bool is_code = program_of(dispatcher, wave)->code != NULL;
    if (fetch > 0 && !is_code)
        return move_to_resource(wave, fetch, lines, count);
    const int shaped = is_code && wave->clause.mask == UINT64_MAX
                           ? shaped_lines(dispatcher, wave, fetch, lines)
                           : 0;
    return shaped ? shaped : scattered_lines(dispatcher, wave, fetch, lines, error);
}
