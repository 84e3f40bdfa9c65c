/* The texture unit: the nearest texel, wrapping at the edges. */
#include "isa/scalar.h"
#include "isa/wave.h"

#include <math.h>

static uint32_t wrap(int64_t texel, int size) {
    if (texel >= 0 && texel < size)
        return (uint32_t)texel;
    const int64_t rest = texel % size;
    return (uint32_t)(rest < 0 ? rest + size : rest);
}

static uint32_t coordinate(const Execution *run, const Fetch *fetch, int axis, int size, int lane) {
    const uint32_t word = wave_select(run, fetch->source, fetch->from[axis], lane);
    const float plain = scalar_real(word);
    if (fetch->kind != FETCH_TEXEL && !fetch->normalised[axis] && !fetch->half_texels[axis] &&
        plain >= 0 && plain < (float)size)
        return (uint32_t)(int32_t)plain; /* the usual case, and much the quickest */
    double place = fetch->normalised[axis] ? scalar_real(word) * (float)size : scalar_real(word);
    if (fetch->kind == FETCH_TEXEL)
        place = (int32_t)word;
    if (!(fabs(place) < 0x1p40))
        place = isfinite(place) ? fmod(place, size) : 0;
    place += 0.5 * fetch->half_texels[axis];
    const int64_t truncated = (int64_t)place;
    return wrap(truncated - ((double)truncated > place), size);
}

ReadPlace wave_texel_place(const Execution *run, const Fetch *fetch, int lane) {
    const Texture *texture = &run->launch->texture;
    if (texture->width == 0 || fetch->kind > FETCH_TEXEL)
        return (ReadPlace){.texture = true};
    return (ReadPlace){.texture = true,
                       .x = coordinate(run, fetch, 0, texture->width, lane),
                       .y = coordinate(run, fetch, 1, texture->height, lane)};
}

/* The difference across the lane's quad of 2×2 pixels. */
static float slope(const Execution *run, const Fetch *fetch, int channel, int lane) {
    const int row = run->launch->tile_width ? run->launch->tile_width : 8;
    const int step = fetch->kind == FETCH_SLOPE_X ? 1 : row % CODE_LANES;
    const int selector = fetch->from[channel];
    return scalar_real(wave_select(run, fetch->source, selector, lane | step)) -
           scalar_real(wave_select(run, fetch->source, selector, lane & ~step));
}

static void sample_lane(const Execution *run, const Fetch *fetch, int lane,
                        Row values[CODE_CHANNELS]) {
    const Texture *texture = &run->launch->texture;
    const ReadPlace place = wave_texel_place(run, fetch, lane);
    const float *texel =
        &texture->texels[CODE_CHANNELS * ((size_t)place.y * (size_t)texture->width + place.x)];
    const uint32_t size[] = {(uint32_t)texture->width, (uint32_t)texture->height, 1, 1};
    for (int i = 0; i < CODE_CHANNELS; i++)
        values[i][lane] = fetch->kind == FETCH_SIZE ? size[i] : scalar_bits(texel[i]);
    if (fetch->kind != FETCH_SHADOW)
        return;
    const float depth = scalar_real(wave_select(run, fetch->source, fetch->from[3], lane));
    for (int i = 0; i < CODE_CHANNELS; i++)
        values[i][lane] = depth <= texel[0] ? SCALAR_ONE : 0;
}

bool wave_sample(const Site *site, const Fetch *fetch, Row values[CODE_CHANNELS]) {
    const Execution *run = site->run;
    for (uint64_t lanes = run->flow->active; lanes;) {
        const int lane = wave_next_lane(&lanes);
        if (fetch->kind >= FETCH_SLOPE_X)
            for (int i = 0; i < CODE_CHANNELS; i++)
                values[i][lane] = scalar_bits(slope(run, fetch, i, lane));
        else if (run->launch->texture.width == 0)
            return FAULT(site, lane, "samples a texture, and there is none; add `texture`");
        else
            sample_lane(run, fetch, lane, values);
    }
    return true;
}
