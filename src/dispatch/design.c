#include "dispatch/design.h"

#include "base/maths.h"

const char *const workload_names[] = {"vertex", "geometry", "pixel", NULL};

static int tile_width(const DispatchDesign *design, ThreadType type) {
    return type == THREAD_PIXEL && design->work[type].width ? design->work[type].tile_width
                                                            : design->wave_size;
}

int64_t workload_waves(const DispatchDesign *design, ThreadType type) {
    const int width = tile_width(design, type);
    return (int64_t)ceil_div(design->work[type].width, width) *
           ceil_div(design->work[type].height, design->wave_size / width);
}

int64_t workload_all_waves(const DispatchDesign *design) {
    int64_t waves = 0;
    for (int type = 0; type < THREAD_TYPES; type++)
        waves += workload_waves(design, (ThreadType)type);
    return waves;
}

Lanes workload_lanes(const DispatchDesign *design, ThreadType type, int64_t index, int64_t wave) {
    const Workload *work = &design->work[type];
    const int width = tile_width(design, type), height = design->wave_size / width;
    const int across = ceil_div(work->width, width);
    Lanes lanes = {.wave = wave, .tile_width = width, .image_width = work->width};
    lanes.x = (int)(index % across) * width;
    lanes.y = (int)(index / across) * height;
    lanes.first_id = (int64_t)lanes.y * work->width + lanes.x;
    const uint64_t row = UINT64_MAX >> (64 - min_int(width, work->width - lanes.x));
    for (int down = 0; down < min_int(height, work->height - lanes.y); down++)
        lanes.present |= row << (down * width);
    return lanes;
}

int64_t workload_tile_of(const DispatchDesign *design, const Lanes *lanes) {
    const int across = ceil_div(lanes->image_width, lanes->tile_width);
    return (int64_t)(lanes->y / (design->wave_size / lanes->tile_width)) * across +
           lanes->x / lanes->tile_width;
}

int workload_pool(const DispatchDesign *design, ThreadType type) {
    return design->split_pool ? design->work[type].gpr_share : design->gpr_pool;
}

int workload_residency(const DispatchDesign *design, ThreadType type) {
    return min_int(workload_pool(design, type) / design->work[type].gprs, design->waves_per_simd);
}

int workload_slots(const DispatchDesign *design) {
    int64_t slots = 0;
    int types = 0;
    for (int type = 0; type < THREAD_TYPES; type++) {
        if (!design->work[type].width)
            continue;
        const int most = workload_residency(design, (ThreadType)type);
        slots = design->split_pool ? slots + most : max_i64(slots, most);
        types++;
    }
    /* A wave goes to the emptiest SIMD that has room, which is a fair share unless sizes differ. */
    const int64_t share = ceil_div_i64(workload_all_waves(design), types > 1 ? 1 : design->simds);
    return (int)min_i64(min_i64(slots, share), design->waves_per_simd);
}
