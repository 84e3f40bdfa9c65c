/* The texture unit: the nearest texel, wrapping at the edges. */
#include "base/maths.h"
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

static uint32_t wrap_quickly(float texel, int size) {
    const int32_t whole = (int32_t)texel;
    return (uint32_t)(whole < 0 ? (whole % size + size) % size : whole % size);
}

/* How far each lane's place is beyond its place in a tile, as the largest of those floats' bits.
 * So it is below the bits of 1 only if every lane is in its texel. */
static uint32_t furthest_from_tile(const uint32_t *xs, const uint32_t *ys, const float scales[2],
                                   float left, float top) {
    uint32_t furthest[TILE_SIDE] = {0}, all = 0;
#pragma GCC unroll 8
    for (int y = 0; y < TILE_SIDE; y++) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_SIDE; x++) {
            const int lane = y * TILE_SIDE + x;
            const uint32_t across =
                scalar_bits(scalar_real(xs[lane]) * scales[0] - (left + (float)x));
            const uint32_t down = scalar_bits(scalar_real(ys[lane]) * scales[1] - (top + (float)y));
            furthest[x] = across > furthest[x] ? across : furthest[x];
            furthest[x] = down > furthest[x] ? down : furthest[x];
        }
    }
    for (int x = 0; x < TILE_SIDE; x++)
        all = furthest[x] > all ? furthest[x] : all;
    return all;
}

WIDEST_VECTORS ReadShape wave_texel_shape(const Execution *run, const Fetch *fetch) {
    const Texture *texture = &run->launch->texture;
    if (fetch->kind != FETCH_SAMPLE || fetch->half_texels[0] | fetch->half_texels[1] ||
        (fetch->from[0] | fetch->from[1]) >= CODE_CHANNELS ||
        min_int(texture->width, texture->height) < 2 * TILE_SIDE ||
        max_int(texture->width, texture->height) > TILE_MOST_TEXTURE)
        return (ReadShape){.kind = SHAPE_SCATTERED};
    const uint32_t *xs = wave_channel(run, fetch->source, fetch->from[0]),
                   *ys = wave_channel(run, fetch->source, fetch->from[1]);
    const float scales[2] = {fetch->normalised[0] ? (float)texture->width : 1,
                             fetch->normalised[1] ? (float)texture->height : 1};
    const float left = floorf(scalar_real(xs[0]) * scales[0]),
                top = floorf(scalar_real(ys[0]) * scales[1]);
    if (!(fabsf(left) + fabsf(top) < NEAR) ||
        furthest_from_tile(xs, ys, scales, left, top) >= SCALAR_ONE)
        return (ReadShape){.kind = SHAPE_SCATTERED};
    return (ReadShape){wrap_quickly(left, texture->width),
                       (uint16_t)wrap_quickly(top, texture->height), SHAPE_TILE};
}

/* The difference across the lane's quad of 2×2 pixels. */
static float slope(const Execution *run, const Fetch *fetch, int channel, int lane) {
    const int row = run->launch->tile_width ? run->launch->tile_width : 8;
    const int step = fetch->kind == FETCH_SLOPE_X ? 1 : row % CODE_LANES;
    const int selector = fetch->from[channel];
    return scalar_real(wave_select(run, fetch->source, selector, lane | step)) -
           scalar_real(wave_select(run, fetch->source, selector, lane & ~step));
}

/* Of one that does not wrap from right to left. */
static void read_tile(Texture texture, ReadShape tile, Row *values) {
    typedef uint32_t TileRow __attribute__((vector_size(4 * TILE_SIDE), aligned(4), may_alias));
    const size_t width = (size_t)texture.width, pitch = CODE_CHANNELS * width;
    const float *row = texture.texels + tile.y * pitch + tile.x;
    const float *last = texture.texels + (size_t)(texture.height - 1) * pitch + tile.x;
#pragma GCC unroll 8
    for (int y = 0; y < TILE_SIDE; y++, row = row == last ? texture.texels + tile.x : row + pitch)
#pragma GCC unroll 4
        for (size_t channel = 0; channel < CODE_CHANNELS; channel++)
            ((TileRow *)values[channel])[y] = *(const TileRow *)(row + channel * width);
}

static void read_texels(const Execution *run, const Fetch *fetch, Row *values) {
    const Texture texture = run->launch->texture;
    const uint32_t width = (uint32_t)texture.width;
    ReadPlaces places;
    wave_texel_places(run, fetch, &places);
    _Alignas(64) Row at;
    for (int lane = 0; lane < CODE_LANES; lane++)
        at[lane] = places.y[lane] * CODE_CHANNELS * width + places.x[lane];
    const float *texels = texture.texels;
#pragma GCC unroll 4
    for (int lane = 0; lane < CODE_LANES; lane++)
#pragma GCC unroll 4
        for (size_t channel = 0; channel < CODE_CHANNELS; channel++)
            values[channel][lane] = scalar_bits((texels + channel * width)[at[lane]]);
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

WIDEST_VECTORS bool wave_sample(const Site *site, const Fetch *fetch, ReadShape shape,
                                Row values[CODE_CHANNELS]) {
    const Execution *run = site->run;
    if (shape.kind == SHAPE_TILE && shape.x + TILE_SIDE <= (uint32_t)run->launch->texture.width) {
        read_tile(run->launch->texture, shape, values);
        return true;
    }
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
