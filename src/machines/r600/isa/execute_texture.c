/* The texture unit: the nearest texel, wrapping at the edges. */
#include "machines/r600/isa/scalar.h"
#include "machines/r600/isa/wave_storage.h"

#include <math.h>
#include <string.h>

/* Up to twice this, a float counts texels exactly, with bits to spare. */
#define NEAR 0x1p20F
enum { NEAR_BITS = (127 + 20) << 23 };

static uint32_t wrap(int64_t texel, int size) {
    const int64_t rest = texel % size;
    return (uint32_t)(rest < 0 ? rest + size : rest);
}

static uint32_t coordinate(const Fetch *fetch, int axis, int size, uint32_t word) {
    double place = fetch->normalised[axis] ? scalar_real(word) * (float)size : scalar_real(word);
    if (fetch->kind == FETCH_TEXEL)
        place = (int32_t)word;
    if (!(fabs(place) < 0x1p40))
        place = isfinite(place) ? fmod(place, size) : 0;
    place += 0.5 * fetch->half_texels[axis];
    const int64_t truncated = (int64_t)place;
    return wrap(truncated - ((double)truncated > place), size);
}

/* Wraps without dividing integers, which vector units cannot do. This near, the rounded quotient
 * is wrong only at a multiple of the size, so the rest is never more than one size out. */
static void wrap_near(Row texels, int size) {
    const float inverse = 1 / (float)size;
    for (int lane = 0; lane < CODE_LANES; lane++) {
        const float texel = (float)(int32_t)texels[lane];
        const int32_t rest = (int32_t)(texel - (float)(int32_t)(texel * inverse) * (float)size);
        const uint32_t raised = (uint32_t)rest + (scalar_mask(rest < 0) & (uint32_t)size);
        texels[lane] = raised & scalar_mask(rest != size);
    }
}

/* The usual case: no lane is below 0, and none is across an edge from the first. So moving all as
 * the first must move wraps them. False if it is not that case. */
static bool place_together(const uint32_t *restrict words, float scale, int size,
                           uint32_t *restrict to) {
    const float first = scalar_real(words[0]) * scale;
    if (!(first >= 0 && first + (float)size < NEAR / 2))
        return false;
    const uint32_t moved = (uint32_t)((int32_t)(first * (1 / (float)size)) * size);
    uint32_t last = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < CODE_LANES; lane++) {
        const uint32_t scaled = scalar_bits(scalar_real(words[lane]) * scale);
        to[lane] = (uint32_t)(int32_t)scalar_real(scaled < NEAR_BITS ? scaled : NEAR_BITS) - moved;
        last = to[lane] > last ? to[lane] : last;
    }
    return last < (uint32_t)size;
}

/* Still in loops that the compiler can vectorise. False if any lane is far out. */
static bool place_near(const uint32_t *restrict words, float scale, int size,
                       uint32_t *restrict to) {
    uint32_t furthest = 0;
    for (int lane = 0; lane < CODE_LANES; lane++) {
        const uint32_t scaled = scalar_bits(scalar_real(words[lane]) * scale);
        const uint32_t distance = scaled & ~SCALAR_SIGN;
        const float place = scalar_real(scaled & scalar_mask((int32_t)distance < NEAR_BITS));
        to[lane] = (uint32_t)((int32_t)place - ((float)(int32_t)place > place));
        furthest = distance > furthest ? distance : furthest;
    }
    wrap_near(to, size);
    return furthest < NEAR_BITS;
}

static void place_along(const Execution *run, const Fetch *fetch, int axis, int size, Row to) {
    const int selector = fetch->from[axis];
    if (fetch->kind != FETCH_TEXEL && !fetch->half_texels[axis] && selector < CODE_CHANNELS) {
        const uint32_t *words = wave_channel(run, fetch->source, selector);
        const float scale = fetch->normalised[axis] ? (float)size : 1;
        if (place_together(words, scale, size, to) || place_near(words, scale, size, to))
            return;
    }
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = coordinate(fetch, axis, size, wave_select(run, fetch->source, selector, lane));
}

WIDEST_VECTORS void wave_texel_places(const Execution *run, const Fetch *fetch,
                                      ReadPlaces *places) {
    const Texture *texture = &run->launch->texture;
    if (texture->width == 0 || fetch->kind > FETCH_TEXEL) {
        memset(places, 0, sizeof *places);
        return;
    }
    place_along(run, fetch, 0, texture->width, places->x);
    place_along(run, fetch, 1, texture->height, places->y);
}

/* The difference across the lane's quad of 2×2 pixels. */
static float slope(const Execution *run, const Fetch *fetch, int channel, int lane) {
    const int row = run->launch->tile_width ? run->launch->tile_width : 8;
    const int step = fetch->kind == FETCH_SLOPE_X ? 1 : row % CODE_LANES;
    const int selector = fetch->from[channel];
    return scalar_real(wave_select(run, fetch->source, selector, lane | step)) -
           scalar_real(wave_select(run, fetch->source, selector, lane & ~step));
}

static void read_texels(const Execution *run, const Fetch *fetch, Row *values) {
    const Texture texture = run->launch->texture;
    const RowFour *texels = (const RowFour *)texture.texels;
    ReadPlaces places;
    wave_texel_places(run, fetch, &places);
    _Alignas(64) Row at;
    for (int lane = 0; lane < CODE_LANES; lane++)
        at[lane] = places.y[lane] * (uint32_t)texture.width + places.x[lane];
    for (int lane = 0; lane < CODE_LANES; lane += 4) {
        const RowSquare square = row_transpose((RowSquare){
            {texels[at[lane]], texels[at[lane + 1]], texels[at[lane + 2]], texels[at[lane + 3]]}});
#pragma GCC unroll 4
        for (int channel = 0; channel < CODE_CHANNELS; channel++)
            *(RowFour *)&values[channel][lane] = square.fours[channel];
    }
}

/* What the fetches other than a plain one give. `first` is the texel's first channel. */
static uint32_t derive(const Execution *run, const Fetch *fetch, int channel, int lane,
                       uint32_t first) {
    const Texture *texture = &run->launch->texture;
    if (fetch->kind >= FETCH_SLOPE_X)
        return scalar_bits(slope(run, fetch, channel, lane));
    if (fetch->kind == FETCH_SIZE)
        return (uint32_t)(channel == 0 ? texture->width : channel == 1 ? texture->height : 1);
    const float depth = scalar_real(wave_select(run, fetch->source, fetch->from[3], lane));
    return depth <= scalar_real(first) ? SCALAR_ONE : 0;
}

WIDEST_VECTORS bool wave_sample(const Site *site, const Fetch *fetch, Row values[CODE_CHANNELS]) {
    const Execution *run = site->run;
    if (fetch->kind < FETCH_SLOPE_X) {
        if (run->launch->texture.width == 0)
            return FAULT(site, __builtin_ctzll(run->flow->active),
                         "samples a texture, and there is none; add `texture`");
        read_texels(run, fetch, values);
        if (fetch->kind != FETCH_SIZE && fetch->kind != FETCH_SHADOW)
            return true;
    } else {
        memset(values, 0, CODE_CHANNELS * sizeof(Row));
    }
    for (uint64_t lanes = run->flow->active; lanes;) {
        const int lane = wave_next_lane(&lanes);
        const uint32_t first = values[0][lane];
        for (int i = 0; i < CODE_CHANNELS; i++)
            values[i][lane] = derive(run, fetch, i, lane, first);
    }
    return true;
}
