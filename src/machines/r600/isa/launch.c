#include "machines/r600/isa/launch.h"

#include "base/memory.h"

Texture texture_from_rgba(int width, int height, float *rgba) {
    const size_t across = (size_t)width, pitch = 4 * across;
    float *mixed = memory_resize(NULL, pitch, sizeof *mixed);
    for (float *row = rgba; row < rgba + (size_t)height * pitch; row += pitch) {
        memcpy(mixed, row, pitch * sizeof *mixed);
        for (size_t i = 0; i < pitch; i++)
            row[i % 4 * across + i / 4] = mixed[i];
    }
    free(mixed);
    return (Texture){width, height, rgba};
}
