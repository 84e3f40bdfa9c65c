/* Fetch clauses, stores and exports: everything that reaches the launch's buffers. */
#include "base/maths.h"
#include "machines/r600/isa/object.h"
#include "machines/r600/isa/scalar.h"
#include "machines/r600/isa/wave_storage.h"

#include <string.h>

/* What an address points into: a buffer, or words that never change. */
typedef struct {
    const Buffer *buffer;
    const uint32_t *words;
    int64_t first, end; /* the bytes that are in bounds */
    int64_t offset;     /* of the address */
    const char *title;  /* when it is not a buffer; NULL if there is nothing there */
} Region;

/* An address just below a buffer counts as that buffer's, so a negative index is named as one. */
static Region region_at(const Execution *run, uint32_t address) {
    const uint32_t number = (address + BUFFER_MOST_BYTES / 2) >> BUFFER_SHIFT;
    const int64_t offset = (int32_t)(address - (number << BUFFER_SHIFT));
    if (number >= 1 && number <= (uint32_t)run->launch->buffer_count) {
        const Buffer *buffer = &run->launch->buffers[number - 1];
        return (Region){.buffer = buffer, .end = (int64_t)buffer->bytes, .offset = offset};
    }
    const Decoded *decoded = run->code->decoded;
    if (number << BUFFER_SHIFT != OBJECT_TEXT_ADDRESS)
        return (Region){.offset = address};
    return (Region){.words = decoded->text,
                    .first = (int64_t)decoded->tables,
                    .end = (int64_t)decoded->text_bytes,
                    .offset = offset,
                    .title = "the __constant tables"};
}

static Region constants_at(const Execution *run, uint32_t address) {
    return (Region){.words = run->launch->constants,
                    .end = run->launch->constant_bytes,
                    .offset = (int32_t)address,
                    .title = "the constants and arguments"};
}

static bool holds(const Region *region, int bytes) {
    return region->offset >= region->first && region->offset + bytes <= region->end;
}

static bool out_of_bounds(const Site *site, int lane, const char *verb, const Region *region,
                          int bytes) {
    const Word amount = text_plural(bytes, "byte");
    const Word size = text_plural(region->end - region->first, "byte");
    const long long offset = region->offset - region->first;
    if (region->buffer)
        return FAULT(site, lane,
                     "%s %s at byte %lld, out of bounds of `%s`, which has %s; check the index, or "
                     "make the buffer larger",
                     verb, amount.text, offset, region->buffer->name.text, size.text);
    if (region->title)
        return FAULT(site, lane,
                     "%s %s at byte %lld, out of bounds of %s, which have %s; check the index",
                     verb, amount.text, offset, region->title, size.text);
    return FAULT(site, lane,
                 "%s address 0x%llX, out of bounds of every buffer; check the index, and that "
                 "`args` has a buffer for each pointer",
                 verb, (unsigned long long)offset);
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
    return holds(region, bytes - bytes / 4);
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
            return out_of_bounds(site, lane, "reads", &region, fetch->bytes);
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

WIDEST_VECTORS bool execute_fetch(const Execution *run, int index, Error *error) {
    const int line = run->flow->line + 1 + index;
    const Fetch *fetch = &decoded_at(run->code, line)->fetch;
    const Site site = {run, line, fetch->name, error};
    _Alignas(64) Row values[CODE_CHANNELS];
    run->executed[line]++;
    if (fills_register(run, fetch))
        return wave_sample(&site, fetch, (Row *)wave_channel(run, fetch->target, 0));
    if (!(fetch->kind <= FETCH_CONSTANT ? read_memory(&site, fetch, values)
                                        : wave_sample(&site, fetch, values)))
        return false;
    deliver(run, fetch, values);
    return true;
}

bool execute_fetches(const Execution *run, Error *error) {
    for (int index = 0; index < run->code->lines[run->flow->line].count; index++)
        if (!execute_fetch(run, index, error))
            return false;
    return true;
}

WIDEST_VECTORS bool execute_read_places(const Execution *run, int index, ReadPlaces *places) {
    const Fetch *fetch = &decoded_at(run->code, run->flow->line + 1 + index)->fetch;
    if (fetch->kind > FETCH_CONSTANT)
        wave_texel_places(run, fetch, places);
    else
        fetch_addresses(run, fetch, places->x);
    return fetch->kind > FETCH_CONSTANT;
}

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
    if (!holds(&changed, bytes))
        return out_of_bounds(site, lane, "writes", &changed, bytes);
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

/* Each lane's four channels, side by side as the output has them. */
static void join_channels(const Execution *run, const Control *control,
                          uint32_t (*restrict joined)[CODE_CHANNELS]) {
    _Alignas(64) Row rows[CODE_CHANNELS];
    for (int i = 0; i < CODE_CHANNELS; i++)
        if (control->from[i] < CODE_CHANNELS)
            row_copy(rows[i], wave_channel(run, control->source, control->from[i]));
        else
            row_fill(rows[i], wave_select(run, control->source, control->from[i], 0));
    for (int lane = 0; lane < CODE_LANES; lane += 4) {
        const RowSquare square =
            row_transpose((RowSquare){{*(RowFour *)&rows[0][lane], *(RowFour *)&rows[1][lane],
                                       *(RowFour *)&rows[2][lane], *(RowFour *)&rows[3][lane]}});
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            *(RowFour *)joined[lane + i] = square.fours[i];
    }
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
    join_channels(run, control, joined);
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
