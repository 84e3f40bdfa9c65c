#include "machines/simt/model/reach.h"

#include "base/widest_vectors.h"

enum { USUAL_LANES = 32, HALF = USUAL_LANES / 2 };

/* A bit for each of 16 lanes whose index is that of the lane `back` before it. */
static uint32_t find_equal(const uint32_t *indices, int back) {
    static const uint32_t bits[HALF] = {VECTOR_FOUR_BITS(0), VECTOR_FOUR_BITS(4),
                                        VECTOR_FOUR_BITS(8), VECTOR_FOUR_BITS(12)};
    uint32_t equal = 0;
    for (int lane = 0; lane < HALF; lane++)
        equal |= -(uint32_t)(indices[lane] == indices[lane - back]) & bits[lane];
    return equal;
}

/* In a block of 16×16 threads, a lane mostly repeats its neighbour, or the lane above it. */
static void survey_whole_warp(SimtReach *place) {
    const uint32_t *indices = place->indices;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (int lane = 0; lane < USUAL_LANES; lane++) {
        lowest = indices[lane] < lowest ? indices[lane] : lowest;
        highest = indices[lane] > highest ? indices[lane] : highest;
    }
    place->lowest = lowest;
    place->span = highest - lowest + 1;
    place->repeats = find_equal(indices + 1, 1) << 1 |
                     (find_equal(indices + HALF, 1) | find_equal(indices + HALF, HALF)) << HALF;
}

static void find_run(SimtReach *place) {
    enum { WIDTH = 4 };
    const uint32_t *indices = place->indices;
    const int count = __builtin_popcountll(place->mask);
    place->run = 0;
    if (!count || place->mask & (place->mask + 1) ||
        indices[count - 1] - indices[0] != (uint32_t)count - 1)
        return;
    uint32_t departures[WIDTH] = {0};
    int lane = 0;
    for (; lane + WIDTH <= count; lane += WIDTH)
        for (int i = 0; i < WIDTH; i++)
            departures[i] |= indices[lane + i] - indices[0] - (uint32_t)(lane + i);
    for (; lane < count; lane++)
        departures[0] |= indices[lane] - indices[0] - (uint32_t)lane;
    place->run = departures[0] | departures[1] | departures[2] | departures[3] ? 0 : count;
}

WIDEST_VECTORS void simt_reach_survey(SimtReach *place) {
    find_run(place);
    place->span = 0;
    place->repeats = 0;
    if (!place->run && place->mask == UINT32_MAX)
        survey_whole_warp(place);
}

/* How many times over a unit of so many bytes holds what a lane asks for, as a shift. */
static int shift_for(int unit, const SimtReach *place) {
    return max_int(0, __builtin_ctz((unsigned)unit) - __builtin_ctz((unsigned)place->bytes));
}

int simt_sectors(const SimtDesign *design, const SimtReach *place, int *places) {
    const int shift = shift_for(design->sector_bytes, place);
    const int each = place->bytes > design->sector_bytes ? place->bytes / design->sector_bytes : 1;
    const uint32_t *indices = place->indices;
    if (place->run && !places)
        return each * (int)((indices[place->run - 1] >> shift) - (indices[0] >> shift) + 1);
    uint32_t sectors[SIMT_MOST_LANES], highest = 0;
    int count = 0;
    for (uint64_t left = place->mask; left; left &= left - 1) {
        const uint32_t sector = indices[__builtin_ctzll(left)] >> shift;
        /* Addresses usually rise with the lanes, and then nothing is searched. */
        int at = count && sector <= highest ? count - 1 : -1;
        while (at >= 0 && sectors[at] != sector)
            at--;
        if (at < 0) {
            sectors[at = count++] = sector;
            highest = sector > highest ? sector : highest;
        }
        if (places)
            places[__builtin_ctzll(left)] = at;
    }
    return each * count;
}

/* Words that lie within one turn of the banks each have their own. */
static bool lies_in_one_turn(const SimtReach *place, int shift, int banks) {
    uint32_t lowest = place->span ? place->lowest : UINT32_MAX,
             highest = place->span ? lowest + place->span - 1 : 0;
    for (uint64_t left = place->span ? 0 : place->mask; left; left &= left - 1) {
        const uint32_t index = place->indices[__builtin_ctzll(left)];
        lowest = index < lowest ? index : lowest;
        highest = index > highest ? index : highest;
    }
    return (highest >> shift) - (lowest >> shift) < (uint32_t)banks;
}

/* A lane that asks for several words takes as many banks, so those act as one wider bank. */
int simt_bank_cycles(const SimtDesign *design, const SimtReach *place, int *places) {
    const int shift = shift_for(SIMT_WORD_BYTES, place);
    const int wide = max_int(1, place->bytes / SIMT_WORD_BYTES);
    const int banks = max_int(1, design->banks / wide), each = max_int(1, wide / design->banks);
    if (!places && ((place->run && place->run <= banks) || lies_in_one_turn(place, shift, banks)))
        return each;
    uint32_t words[SIMT_MOST_BANKS][SIMT_MOST_LANES];
    uint8_t depths[SIMT_MOST_BANKS] = {0};
    int cycles = 0;
    for (uint64_t left = place->mask; left; left &= left - 1) {
        const uint32_t word = place->indices[__builtin_ctzll(left)] >> shift;
        const uint32_t bank = word & ((uint32_t)banks - 1);
        int at = 0;
        while (at < depths[bank] && words[bank][at] != word)
            at++;
        words[bank][at] = word;
        depths[bank] = (uint8_t)(depths[bank] + (at == depths[bank]));
        cycles = max_int(cycles, at + 1);
        if (places)
            places[__builtin_ctzll(left)] = at;
    }
    return each * cycles;
}
