/* Fetch clauses: reads of buffers and constants, and the delivery of any read to its register. */
#include "base/maths.h"
#include "machines/r600/isa/region.h"
#include "machines/r600/isa/scalar.h"

#include <string.h>

static Region constants_at(const Execution *run, uint32_t address) {
    return (Region){.words = run->launch->constants,
                    .end = run->launch->constant_bytes,
                    .offset = (int32_t)address,
                    .title = "the constants and arguments"};
}

static uint32_t region_word(const Execution *run, const Region *region, int64_t index) {
    if (4 * index >= region->end)
        return 0;
    if (region->buffer)
        return buffer_word(region->buffer, run->changes, (size_t)index);
    return region->words ? region->words[index] : 0;
}

static uint32_t read_unaligned(const Execution *run, const Region *region, int64_t offset,
                               int bytes) {
    const int shift = 8 * (int)(offset % 4), width = bytes < 4 ? 8 * bytes : 32;
    uint32_t word = region_word(run, region, offset / 4) >> shift;
    if (shift + width > 32)
        word |= region_word(run, region, offset / 4 + 1) << (32 - shift);
    return word & UINT32_MAX >> (32 - width);
}

/* LLVM reads a vector of three as one of four, so the last quarter of a read may be missing. */
static bool may_read(const Region *region, int bytes) {
    return region_holds(region, bytes - bytes / 4);
}

static void fetch_addresses(const Execution *run, const Fetch *fetch, uint32_t *restrict to) {
    const uint32_t *indices = wave_channel(run, fetch->source, fetch->from[0]),
                   offset = fetch->offset;
    const int shift = fetch->kind == FETCH_CONSTANT ? 4 : 0; /* constants come in fours */
#pragma GCC unroll 4
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = (indices[lane] << shift) + offset;
}

/* The words of a buffer at which the lanes read. */
typedef struct {
    _Alignas(64) Row indices;
    uint32_t least, most;
    bool successive; /* each lane reads the word after its neighbour's */
} WordPlaces;

/* Lanes that are off follow the first that is on. False if an address is not a word's. */
static bool place_words(const Row addresses, uint64_t lanes, uint32_t base, WordPlaces *places) {
    row_fill(places->indices, addresses[__builtin_ctzll(lanes)]);
    row_write(places->indices, addresses, lanes);
    const uint32_t first = (places->indices[0] - base) / 4;
    uint32_t least = UINT32_MAX, most = 0, bits = 0, strays = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < CODE_LANES; lane++) {
        const uint32_t offset = places->indices[lane] - base, index = offset / 4;
        places->indices[lane] = index;
        least = index < least ? index : least;
        most = index > most ? index : most;
        bits |= offset;
        strays |= index ^ (first + lane);
    }
    places->least = least;
    places->most = most;
    places->successive = strays == 0;
    return bits % 4 == 0;
}

static void pick_words(const uint32_t *words, const WordPlaces *places, uint32_t *restrict to) {
    if (places->least == places->most) {
        row_fill(to, words[places->least]);
    } else if (places->successive) {
        row_copy(to, words + places->least);
    } else {
#pragma GCC unroll 8
        for (int lane = 0; lane < CODE_LANES; lane++)
            to[lane] = words[places->indices[lane]];
    }
}

/* Word `word` after each lane's place. */
static void gather_words(const Execution *run, const Buffer *buffer, const WordPlaces *places,
                         size_t word, uint32_t *restrict to) {
    if (buffer->initial &&
        buffer_is_untouched(buffer, run->changes, places->least + word, places->most + word)) {
        pick_words(buffer->initial + word, places, to);
        return;
    }
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = buffer_word(buffer, run->changes, places->indices[lane] + word);
}

/* The usual case: whole words, all in the first lane's buffer. False if it is not that case. */
static bool read_words(const Execution *run, const Fetch *fetch, const Row addresses,
                       Row values[CODE_CHANNELS]) {
    const uint32_t first = addresses[__builtin_ctzll(run->flow->active)];
    const Region region = region_at(run, first);
    WordPlaces places;
    if (fetch->kind != FETCH_MEMORY || fetch->bytes % 4 || !region.buffer ||
        !place_words(addresses, run->flow->active, first - (uint32_t)region.offset, &places) ||
        4 * (int64_t)places.most + fetch->bytes > region.end)
        return false;
    for (int i = 0; i < fetch->bytes / 4; i++)
        gather_words(run, region.buffer, &places, (size_t)i, values[i]);
    return true;
}

static ReadShape shape_of(const Execution *run, const Fetch *fetch) {
    if (fetch->kind != FETCH_MEMORY)
        return wave_texel_shape(run, fetch);
    const uint32_t *indices = wave_channel(run, fetch->source, fetch->from[0]);
    const uint32_t first = indices[0], step = indices[1] - first;
    uint32_t strays = step & ~4U;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < CODE_LANES; lane++)
        strays |= (indices[lane] - (4 * lane & scalar_mask(step != 0))) ^ first;
    const uint32_t address = first + fetch->offset;
    return (ReadShape){address, 0,
                       strays || address > UINT32_MAX - sizeof(Row) ? SHAPE_SCATTERED
                       : step                                       ? SHAPE_RUN
                                                                    : SHAPE_SAME};
}

/* The commonest case of all: a word for each lane, of a buffer that is as it began. */
static bool read_shaped(const Execution *run, const Fetch *fetch, ReadShape shape, Row values) {
    if (shape.kind == SHAPE_SCATTERED || fetch->bytes != 4 || shape.x % 4)
        return false;
    const Region region = region_at(run, shape.x);
    const int words = shape.kind == SHAPE_RUN ? CODE_LANES : 1;
    const size_t first = (size_t)region.offset / 4;
    if (!region.buffer || !region_holds(&region, 4 * words) || !region.buffer->initial ||
        !buffer_is_untouched(region.buffer, run->changes, first, first + (size_t)words - 1))
        return false;
    if (shape.kind == SHAPE_RUN)
        row_copy(values, region.buffer->initial + first);
    else
        row_fill(values, region.buffer->initial[first]);
    return true;
}

static bool read_memory(const Site *site, const Fetch *fetch, Row values[CODE_CHANNELS]) {
    const Execution *run = site->run;
    _Alignas(64) Row addresses;
    fetch_addresses(run, fetch, addresses);
    if (read_words(run, fetch, addresses, values))
        return true;
    memset(values, 0, CODE_CHANNELS * sizeof(Row));
    for (uint64_t lanes = run->flow->active; lanes;) {
        const int lane = wave_next_lane(&lanes);
        const uint32_t address = addresses[lane];
        const Region region =
            fetch->kind == FETCH_MEMORY ? region_at(run, address) : constants_at(run, address);
        if (!may_read(&region, fetch->bytes))
            return region_refuse(site, lane, "reads", &region, fetch->bytes);
        for (int i = 0; 4 * i < fetch->bytes; i++)
            values[i][lane] = read_unaligned(run, &region, region.offset + 4 * i, fetch->bytes);
    }
    return true;
}

/* A channel that lies past the end of a read is 0. */
static void deliver(const Execution *run, const Fetch *fetch, Row values[CODE_CHANNELS]) {
    const int filled = fetch->kind <= FETCH_CONSTANT ? ceil_div(fetch->bytes, 4) : CODE_CHANNELS;
    for (int channel = 0; channel < CODE_CHANNELS; channel++) {
        const int selector = fetch->to[channel];
        uint32_t *target = wave_channel(run, fetch->target, channel);
        if (selector < filled)
            row_write(target, values[selector], run->flow->active);
        else if (selector != SELECT_NONE)
            for (uint64_t lanes = run->flow->active; lanes;)
                target[wave_next_lane(&lanes)] = selector == SELECT_ONE ? SCALAR_ONE : 0;
    }
}

/* Whether it replaces all of its register with the texels just as they are. */
static bool fills_register(const Execution *run, const Fetch *fetch) {
    static const uint8_t in_order[CODE_CHANNELS] = {0, 1, 2, 3};
    return fetch->kind == FETCH_SAMPLE && run->flow->active == UINT64_MAX &&
           memcmp(fetch->to, in_order, sizeof in_order) == 0;
}

/* Whether it puts one word in one channel of every lane, and changes nothing else. */
static bool fills_first_channel(const Execution *run, const Fetch *fetch) {
    static const uint8_t first_alone[CODE_CHANNELS] = {0, SELECT_NONE, SELECT_NONE, SELECT_NONE};
    return run->flow->active == UINT64_MAX &&
           memcmp(fetch->to, first_alone, sizeof first_alone) == 0;
}

static bool execute_read(const Execution *run, int index, Error *error) {
    const Flow *flow = run->flow;
    const int line = flow->line + 1 + index;
    const Fetch *fetch = &decoded_at(run->code, line)->fetch;
    const Site site = {run, line, fetch->name, error};
    const ReadShape shape =
        fetch->source_is_fetched ? shape_of(run, fetch) : execute_read_shape(flow, index);
    uint32_t *target = wave_channel(run, fetch->target, 0);
    _Alignas(64) Row values[CODE_CHANNELS];
    run->executed[line]++;
    if (fills_register(run, fetch))
        return wave_sample(&site, fetch, shape, (Row *)target);
    if (fetch->kind == FETCH_MEMORY && fills_first_channel(run, fetch) &&
        read_shaped(run, fetch, shape, target))
        return true;
    if (!(fetch->kind <= FETCH_CONSTANT ? read_memory(&site, fetch, values)
                                        : wave_sample(&site, fetch, shape, values)))
        return false;
    deliver(run, fetch, values);
    return true;
}

WIDEST_VECTORS bool execute_fetches(const Execution *run, int first, int past, Error *error) {
    for (int index = first; index < past; index++)
        if (!execute_read(run, index, error))
            return false;
    return true;
}

WIDEST_VECTORS void wave_find_shapes(const Execution *run) {
    Flow *flow = run->flow;
    const Instruction *reads = decoded_at(run->code, flow->line + 1);
    flow->shape_count = min_int(run->code->lines[flow->line].count, EXECUTE_KEPT_SHAPES);
    for (int i = 0; i < flow->shape_count; i++)
        flow->shapes[i] = shape_of(run, &reads[i].fetch);
}

WIDEST_VECTORS bool execute_read_places(const Execution *run, int index, ReadPlaces *places) {
    const Fetch *fetch = &decoded_at(run->code, run->flow->line + 1 + index)->fetch;
    if (fetch->kind > FETCH_CONSTANT)
        wave_texel_places(run, fetch, places);
    else
        fetch_addresses(run, fetch, places->x);
    return fetch->kind > FETCH_CONSTANT;
}
