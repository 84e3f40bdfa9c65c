#include "machines/simt/model/storage.h"

#include <string.h>

enum { LEAST_STRIDE = 4, MOST_KEPT_WORDS = 1 << 24, MOST_KEPT_PTX_WORDS = 1 << 21 };
enum { MOST_STACK_WORDS = 1 << 28 }; /* of all warps */

static size_t take(SimtLayout *layout, size_t words) {
    const size_t start = layout->words;
    layout->words += (words + SIMT_RECORD_WORDS - 1) / SIMT_RECORD_WORDS * SIMT_RECORD_WORDS;
    return start;
}

static void place_arrays(SimtLayout *layout, const SimtDesign *design, size_t homes, size_t seats) {
    size_t shared = take(layout, homes * layout->shared_words);
    for (int i = 0; i < design->program.array_count; i++) {
        const SimtArray *array = &design->program.arrays[i];
        const size_t count = simt_array_words(array);
        layout->arrays[i] = array->shared ? shared : take(layout, count);
        shared += array->shared ? count : 0;
        const size_t grains = array->written ? simt_grains(array) * (array->shared ? seats : 1) : 0;
        layout->stamps[i] = take(layout, SIMT_STAMP_WORDS * grains);
        layout->second_readers[i] = take(layout, SIMT_STAMP_WORDS / 2 * grains);
    }
}

/* Recursion gets as deep a stack as so many warps leave room for. */
static void size_homes(SimtLayout *layout, const SimtProgram *program, size_t warps) {
    const PtxCode *ptx = program->ptx;
    size_t words = (size_t)program->variable_words;
    if (ptx) {
        const size_t frames = MOST_STACK_WORDS / warps / PTX_LANES /
                              (size_t)max_int(1, ptx->frame_bytes / SIMT_WORD_BYTES);
        layout->most_calls = !ptx->recurses
                                 ? ptx->function_count - 1
                                 : (int)clamp_i64((int64_t)frames, ptx->function_count,
                                                  PTX_MOST_CALLS + ptx->function_count - 2);
        words += ptx_frame_at(ptx, layout->most_calls + 1) / SIMT_WORD_BYTES;
        words += words % 2; /* planes lie in pairs */
    }
    layout->home_words = words * (size_t)layout->stride;
}

SimtLayout simt_layout(const SimtDesign *design) {
    const SimtProgram *program = &design->program;
    SimtLayout layout = {.stride = program->ptx ? PTX_LANES : LEAST_STRIDE};
    while (layout.stride < design->warp_size)
        layout.stride *= 2;
    for (int i = 0; i < program->array_count; i++)
        layout.shared_words +=
            program->arrays[i].shared ? simt_array_words(&program->arrays[i]) : 0;
    const size_t warps = (size_t)simt_block_warps(design), blocks = (size_t)simt_blocks(design);
    const size_t seats = (size_t)simt_used_sms(design) * (size_t)simt_seats(design);
    size_homes(&layout, program, seats * warps);
    const size_t variables = warps * layout.home_words;
    const size_t kept = program->ptx ? MOST_KEPT_PTX_WORDS : MOST_KEPT_WORDS;
    layout.keeps_all = blocks <= seats ||
                       variables + warps * SIMT_RECORD_WORDS + layout.shared_words <= kept / blocks;
    const size_t homes = layout.keeps_all ? blocks : seats;
    /* PTX has many registers, and all warps use the same few at a time. So those lie together. */
    layout.home_step = program->ptx ? 2 * (size_t)layout.stride : layout.home_words;
    layout.pair_step = 2 * (size_t)layout.stride * (program->ptx ? homes * warps : 1);
    layout.variables = take(&layout, homes * variables);
    layout.printed = take(&layout, program->ptx ? SIMT_MOST_PRINTED / SIMT_WORD_BYTES : 0);
    layout.records = take(&layout, homes * warps * SIMT_RECORD_WORDS);
    layout.admissions = take(&layout, blocks);
    place_arrays(&layout, design, homes, seats);
    return layout;
}

static void clear(Pages *pages, size_t at, size_t words) {
    for (size_t count = words; words > 0; at += count, words -= count, count = words) {
        uint32_t *start = pages_write(pages, at, &count);
        memset(start, 0, count * sizeof *start);
    }
}

void simt_clear_block(Simt *simt, const SimtWarp *first, int warps) {
    const SimtLayout *layout = &simt->layout;
    Pages *pages = &simt->machine.bulk;
    *pages_write(pages, layout->admissions + (size_t)first->block, &(size_t){1}) =
        (uint32_t)simt_cycle(simt);
    if (layout->keeps_all)
        return;
    /* In PTX a register starts as whatever was left in it. */
    if (!simt->program->ptx)
        clear(pages, simt_plane_at(simt, first->home, 0), (size_t)warps * layout->home_words);
    for (int i = 0; i < warps; i++)
        clear(pages, layout->records + (size_t)(first->home + i) * SIMT_RECORD_WORDS,
              SIMT_ENTRY_WORDS);
    for (int i = 0; i < simt->program->array_count; i++)
        if (simt->program->arrays[i].shared)
            clear(pages, simt_array_at(simt, i, first->block_home),
                  simt_array_words(&simt->program->arrays[i]));
}

int64_t simt_admission(const Simt *simt, int block) {
    return pages_read(&simt->machine.bulk, simt->layout.admissions + (size_t)block);
}

static size_t lane_at(const Simt *simt, int home, const SimtVariable *variable, int lane) {
    return simt_plane_at(simt, home, (size_t)variable->word) +
           (size_t)(item_bytes(variable->type) > SIMT_WORD_BYTES ? 2 * lane : lane);
}

Value simt_variable_value(const Simt *simt, int home, int variable, int lane) {
    const SimtVariable *named = &simt->program->variables[variable];
    uint64_t bits = 0;
    memcpy(&bits, pages_view(&simt->machine.bulk, lane_at(simt, home, named, lane)),
           (size_t)item_bytes(named->type));
    return item_value(named->type, bits);
}

void simt_set_variable(Simt *simt, int home, int variable, int lane, uint64_t bits) {
    const SimtVariable *named = &simt->program->variables[variable];
    memcpy(pages_write(&simt->machine.bulk, lane_at(simt, home, named, lane), &(size_t){2}), &bits,
           (size_t)item_bytes(named->type));
}

static uint32_t first_word(const Simt *simt, int array, size_t word) {
    const uint32_t *initial = simt->program->arrays[array].initial;
    return initial ? initial[word] : 0;
}

static uint32_t read_word(const Simt *simt, int array, int block_home, size_t word) {
    return pages_read(&simt->machine.bulk, simt_array_at(simt, array, block_home) + word) ^
           first_word(simt, array, word);
}

uint64_t simt_read_bytes(const Simt *simt, int array, int block_home, size_t offset, int bytes) {
    const size_t word = offset / SIMT_WORD_BYTES;
    const uint64_t low = read_word(simt, array, block_home, word);
    if (bytes > SIMT_WORD_BYTES)
        return low | (uint64_t)read_word(simt, array, block_home, word + 1) << 32;
    return low >> 8 * (offset % SIMT_WORD_BYTES) & UINT64_MAX >> (64 - 8 * bytes);
}

/* What is kept is the difference, so a write changes it by the difference from what is there. */
void simt_write_bytes(Simt *simt, int array, int block_home, size_t offset, int bytes,
                      uint64_t bits) {
    const size_t at = simt_array_at(simt, array, block_home) + offset / SIMT_WORD_BYTES;
    uint64_t change = (bits ^ simt_read_bytes(simt, array, block_home, offset, bytes)) &
                      UINT64_MAX >> (64 - 8 * bytes);
    change <<= 8 * (offset % SIMT_WORD_BYTES);
    simt->state->changed[array] = true;
    for (size_t word = 0; change; word++, change >>= 32)
        *pages_write(&simt->machine.bulk, at + word, &(size_t){1}) ^= (uint32_t)change;
}

uint64_t simt_element(const Simt *simt, int array, int block_home, uint32_t index) {
    const int bytes = item_bytes(simt->program->arrays[array].type);
    return simt_read_bytes(simt, array, block_home, (size_t)index * (size_t)bytes, bytes);
}

Value simt_element_value(const Simt *simt, int array, int block_home, uint32_t index) {
    return item_value(simt->program->arrays[array].type,
                      simt_element(simt, array, block_home, index));
}

/* Whether its lanes ask for words in a row, and those lie on one page. */
static bool is_one_run(const SimtReach *place, size_t start) {
    return place->run &&
           (start + place->indices[0]) % PAGE_WORDS + (size_t)place->run <= PAGE_WORDS;
}

static void copy_run(uint32_t *to, const uint32_t *from, const uint32_t *initial, int count) {
    if (!initial)
        memmove(to, from, (size_t)count * sizeof *to);
    for (int i = 0; initial && i < count; i++)
        to[i] = from[i] ^ initial[i];
}

static void gather_scattered(const Simt *simt, size_t start, const SimtReach *place,
                             uint32_t *values) {
    const uint32_t *initial = simt->program->arrays[place->array].initial, *page = NULL;
    size_t open = SIZE_MAX;
    for (uint64_t left = place->mask; left; left &= left - 1) {
        const uint32_t index = place->indices[__builtin_ctzll(left)];
        if (!page || (start + index) / PAGE_WORDS != open) {
            open = (start + index) / PAGE_WORDS;
            page = pages_view(&simt->machine.bulk, open * PAGE_WORDS);
        }
        values[__builtin_ctzll(left)] =
            page[(start + index) % PAGE_WORDS] ^ (initial ? initial[index] : 0);
    }
}

static bool is_on_one_page(const SimtReach *place, size_t start) {
    return place->span && (start + place->lowest) % PAGE_WORDS + place->span <= PAGE_WORDS;
}

static void gather_whole_warp(const uint32_t *restrict words, const SimtReach *place,
                              uint32_t *restrict values) {
    const uint32_t *restrict indices = place->indices;
    const uint32_t lowest = place->lowest;
#pragma GCC unroll 8
    for (int lane = 0; lane < PTX_LANES; lane++)
        values[lane] = words[indices[lane] - lowest];
}

void simt_gather(const Simt *simt, int block_home, const SimtReach *place, uint32_t *values) {
    const uint32_t *initial = simt->program->arrays[place->array].initial,
                   *indices = place->indices;
    const size_t start = simt_array_at(simt, place->array, block_home);
    const bool is_as_it_began = initial && !simt->state->changed[place->array];
    if (is_as_it_began && place->run) {
        copy_run(values, initial + indices[0], NULL, place->run);
    } else if (is_as_it_began) {
        for (uint64_t left = place->mask; left; left &= left - 1)
            values[__builtin_ctzll(left)] = initial[indices[__builtin_ctzll(left)]];
    } else if (is_one_run(place, start)) {
        copy_run(values, pages_view(&simt->machine.bulk, start + indices[0]),
                 initial ? initial + indices[0] : NULL, place->run);
    } else if (!initial && is_on_one_page(place, start)) {
        gather_whole_warp(pages_view(&simt->machine.bulk, start + place->lowest), place, values);
    } else {
        gather_scattered(simt, start, place, values);
    }
}

void simt_scatter(Simt *simt, int block_home, const SimtReach *place, const uint32_t *values) {
    const uint32_t *initial = simt->program->arrays[place->array].initial,
                   *indices = place->indices;
    const size_t start = simt_array_at(simt, place->array, block_home);
    PageCursor cursor = {&simt->machine.bulk, 0, NULL};
    simt->state->changed[place->array] = true;
    if (is_one_run(place, start)) {
        copy_run(pages_cursor_word(&cursor, start + indices[0]), values,
                 initial ? initial + indices[0] : NULL, place->run);
        return;
    }
    for (uint64_t left = place->mask; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left);
        *pages_cursor_word(&cursor, start + indices[lane]) =
            values[lane] ^ (initial ? initial[indices[lane]] : 0);
    }
}

void simt_expect_record(const Simt *simt, const SimtWarp *warp) {
    __builtin_prefetch(pages_view(&simt->machine.bulk,
                                  simt->layout.records + (size_t)warp->home * SIMT_RECORD_WORDS));
}

void simt_expect_variables(const Simt *simt, const SimtWarp *warp, SimtList list) {
    enum { LINE_WORDS = 16 };
    for (int i = 0; i < list.count; i++) {
        const SimtVariable *variable =
            &simt->program->variables[simt->program->lists[list.first + i]];
        const uint32_t *words = pages_view(&simt->machine.bulk,
                                           simt_plane_at(simt, warp->home, (size_t)variable->word));
        const int count =
            simt->layout.stride * (item_bytes(variable->type) > SIMT_WORD_BYTES ? 2 : 1);
        for (int word = 0; word < count; word += LINE_WORDS)
            __builtin_prefetch(words + word);
    }
}

void simt_expect_elements(const Simt *simt, const SimtWarp *warp, const SimtReach *place) {
    const size_t start = simt_array_at(simt, place->array, warp->block_home);
    const int ends[] = {__builtin_ctzll(place->mask), 63 - __builtin_clzll(place->mask)};
    for (int i = 0; i < COUNT_OF(ends); i++)
        __builtin_prefetch(pages_view(&simt->machine.bulk, start + (size_t)place->indices[ends[i]] *
                                                                       (size_t)place->bytes /
                                                                       SIMT_WORD_BYTES));
}

/* A record begins with its counts of issues, entries and lanes. Its latest entry follows, in the
 * same cache line. The rest is a ring of the earlier entries. */
static size_t earlier_entry_at(uint32_t number) {
    return (size_t)SIMT_ENTRY_WORDS * (2 + number % (SIMT_REMEMBERED - 1));
}

void simt_record_issue(Simt *simt, const SimtWarp *warp, bool enters) {
    const uint64_t mask = warp->path.mask;
    uint32_t *record = pages_write(&simt->machine.bulk,
                                   simt->layout.records + (size_t)warp->home * SIMT_RECORD_WORDS,
                                   &(size_t){SIMT_RECORD_WORDS});
    uint32_t *latest = record + SIMT_ENTRY_WORDS;
    record[0]++;
    if (enters || memcmp(latest + 2, &mask, sizeof mask) != 0)
        memcpy(record + earlier_entry_at(record[1]++), latest, SIMT_ENTRY_WORDS * sizeof *latest);
    uint64_t lanes = 0;
    memcpy(&lanes, record + 2, sizeof lanes);
    lanes += (uint64_t)simt_count_lanes(mask);
    memcpy(record + 2, &lanes, sizeof lanes);
    latest[0] = (uint32_t)simt_cycle(simt);
    latest[1] = (uint32_t)warp->issued_pc;
    memcpy(latest + 2, &mask, sizeof mask);
}

SimtRecord simt_record(const Simt *simt, int home) {
    const uint32_t *words =
        pages_view(&simt->machine.bulk, simt->layout.records + (size_t)home * SIMT_RECORD_WORDS);
    SimtRecord record = {words[0], .count = (int)min_i64(words[1], SIMT_REMEMBERED)};
    memcpy(&record.lanes, words + 2, sizeof record.lanes);
    for (int i = 0; i < record.count; i++) {
        const uint32_t later = (uint32_t)(record.count - 1 - i); /* entries that came after it */
        const uint32_t *entry =
            words + (later ? earlier_entry_at(words[1] - later) : SIMT_ENTRY_WORDS);
        record.entries[i] = (SimtEntry){entry[0], (int)entry[1], 0};
        memcpy(&record.entries[i].mask, entry + 2, sizeof(uint64_t));
    }
    return record;
}
