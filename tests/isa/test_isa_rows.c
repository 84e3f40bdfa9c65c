/* The loops over whole rows, against the same work done a lane at a time. */
#include "base/maths.h"
#include "machines/r600/isa/wave_storage.h"
#include "support/test.h"

#include <math.h>

static void check_wrapping(int size, const float places[CODE_LANES]) {
    _Alignas(64) uint32_t storage[CODE_LANES];
    memcpy(storage, places, sizeof storage);
    static Launch launch;
    launch.texture = (Texture){size, size, NULL};
    ReadPlaces found;
    wave_texel_places(&(Execution){.launch = &launch, .storage = storage},
                      &(Fetch){.kind = FETCH_SAMPLE}, &found);
    for (int lane = 0; lane < CODE_LANES; lane++) {
        const int64_t texel = ((int64_t)floorf(places[lane]) % size + size) % size;
        if (found.x[lane] != texel)
            test_fail("%.2f in a width of %d is texel %u, not %d", (double)places[lane], size,
                      found.x[lane], (int)texel);
    }
}

/* A rounded quotient is likeliest to be wrong at a multiple of the size, and beside one. */
TEST(samples_wrap_exactly_at_every_size_and_distance) {
    for (int size = 1; size < 1 << 25; size += 1 + size / 64)
        for (int bits = 2; bits <= 26; bits++) {
            float places[CODE_LANES];
            for (int lane = 0; lane < CODE_LANES; lane++) {
                const uint64_t draw =
                    random_at((uint64_t)size, (uint64_t)bits * 64 + (uint64_t)lane);
                const int multiple = (int)(draw >> (64 - bits)) / size * size;
                places[lane] = (float)(lane % 2 ? multiple : -multiple) + (float)(lane % 5 - 2) / 2;
            }
            check_wrapping(size, places);
        }
}

TEST(lanes_that_lie_together_wrap_on_either_side_of_an_edge) {
    for (int size = 1; size < 200; size += 7)
        for (int first = -3 * size; first < 3 * size; first++) {
            float places[CODE_LANES];
            for (int lane = 0; lane < CODE_LANES; lane++)
                places[lane] = (float)first + (float)(first % 2 ? lane : -lane) / 8;
            check_wrapping(size, places);
        }
}

TEST(a_row_is_written_and_compared_lane_by_lane) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        const uint64_t lanes = seed == 0 ? 0 : seed == 1 ? UINT64_MAX : random_at(seed, 0);
        Row from, to;
        for (uint32_t lane = 0; lane < CODE_LANES; lane++)
            from[lane] = 1U << lane % 32;
        row_fill(to, 0);
        row_write(to, from, lanes);
        for (int lane = 0; lane < CODE_LANES; lane++)
            assert_int_equal(to[lane], lanes >> lane & 1 ? from[lane] : 0);
        assert_int_equal(row_lanes_set(to), lanes);
        assert_int_equal(row_differences(to, from), ~lanes);
    }
}

TEST(a_run_of_words_crosses_pages_and_touches_only_those) {
    enum { WORDS = 3 * PAGE_WORDS, FIRST = 10, AT = PAGE_WORDS - FIRST - 2 };
    uint32_t *initial = test_allocate(WORDS * sizeof *initial);
    for (uint32_t i = 0; i < WORDS; i++)
        initial[i] = i;
    const Buffer buffer = {.initial = initial, .first_word = FIRST};
    Pages changes = pages_create(FIRST + WORDS);
    assert_true(buffer_is_untouched(&buffer, &changes, 0, WORDS - 1));
    buffer_set_words(&buffer, &changes, AT, (const uint32_t[]){7, 8, 9, 10}, 4);
    const uint32_t expected[] = {AT - 1, 7, 8, 9, 10, AT + 4};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(buffer_word(&buffer, &changes, (size_t)(AT - 1 + i)), expected[i]);
    assert_false(buffer_is_untouched(&buffer, &changes, 2 * PAGE_WORDS - FIRST - 1, WORDS - 1));
    assert_true(buffer_is_untouched(&buffer, &changes, 2 * PAGE_WORDS - FIRST, WORDS - 1));
    pages_free(&changes);
}

enum { READ_WORDS = 3 * PAGE_WORDS, UNREAD = 0xAAAA };

/* Reads two words in each lane of `lanes`, from register 0's x into register 1. */
static void check_reading(const Launch *launch, Pages *changes, const Row indices, uint64_t lanes) {
    Instruction instruction = {
        .fetch = {.kind = FETCH_MEMORY, .target = 1, .to = {0, 1, 2, SELECT_NONE}, .bytes = 8}};
    _Alignas(64) Row rows[2][CODE_CHANNELS];
    for (int lane = 0; lane < CODE_LANES; lane++)
        rows[0][0][lane] = lanes >> lane & 1 ? (1U << BUFFER_SHIFT) + 4 * indices[lane] : 1;
    for (int channel = 0; channel < CODE_CHANNELS; channel++)
        row_fill(rows[1][channel], UNREAD);
    const Execution run = {.code = &(Code){.decoded = &(Decoded){.instructions = &instruction}},
                           .launch = launch,
                           .flow = &(Flow){.line = -1, .active = lanes},
                           .storage = (uint32_t *)rows,
                           .changes = changes,
                           .executed = &(int64_t){0}};
    Error error;
    assert_true(execute_fetches(&run, 0, 1, &error));
    for (int lane = 0; lane < CODE_LANES; lane++)
        for (size_t i = 0; i < 3; i++) {
            const uint32_t word =
                i < 2 ? buffer_word(launch->buffers, changes, indices[lane] + i) : 0;
            assert_int_equal(rows[1][i][lane], lanes >> lane & 1 ? word : UNREAD);
        }
}

/* One word for all, successive words, those with two lanes exchanged, and every third word. */
static void check_patterns(const Launch *launch, Pages *changes, uint32_t first, uint64_t lanes) {
    static const uint32_t steps[] = {0, 1, 1, 3};
    for (int pattern = 0; pattern < COUNT_OF(steps); pattern++) {
        Row indices;
        for (uint32_t lane = 0; lane < CODE_LANES; lane++)
            indices[lane] = first + steps[pattern] * (lane ^ (pattern == 2 && lane / 2 == 9));
        check_reading(launch, changes, indices, lanes);
    }
}

TEST(a_fetch_of_whole_rows_reads_what_each_lane_would) {
    static Launch launch = {.buffer_count = 1,
                            .buffers = {{.bytes = sizeof(uint32_t[READ_WORDS])}}};
    launch.buffers[0].initial = test_allocate(launch.buffers[0].bytes);
    for (uint32_t i = 0; i < READ_WORDS; i++)
        launch.buffers[0].initial[i] = ~i;
    Pages changes = pages_create(READ_WORDS);
    buffer_set_word(launch.buffers, &changes, PAGE_WORDS, 7);
    for (uint32_t first = PAGE_WORDS - 200; first < PAGE_WORDS + 2; first++) {
        check_patterns(&launch, &changes, first, UINT64_MAX);
        check_patterns(&launch, &changes, first, random_at(first, 0));
    }
    pages_free(&changes);
}
