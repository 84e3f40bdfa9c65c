#include "formats/picture.h"

#include "base/memory.h"

#include <png.h>
#include <stdint.h>

enum { MAX_SIDE = 4096 };

static bool unreadable(png_image *image, const char *name, Error *error) {
    error_set(error, (Place){name, 0}, "cannot read this PNG: %s; save it again", image->message);
    png_image_free(image);
    return false;
}

bool picture_parse(Table *table, FileData data, const char *name, Error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    *table = (Table){0};
    if (!png_image_begin_read_from_memory(&image, data.bytes, data.size))
        return unreadable(&image, name, error);
    if (image.width > MAX_SIDE || image.height > MAX_SIDE) {
        png_image_free(&image);
        return FAIL(error, (Place){name, 0}, "the picture is over %d pixels a side; scale it down",
                    MAX_SIDE);
    }
    const size_t count = (size_t)image.width * image.height;
    uint8_t *levels = memory_zeroed(count, 1); /* so transparency falls on black */
    image.format = PNG_FORMAT_GRAY;
    const bool good = png_image_finish_read(&image, NULL, levels, 0, NULL);
    if (good) {
        *table = (Table){(int)image.height, (int)image.width, memory_zeroed(count, sizeof(double)),
                         memory_zeroed(image.height, sizeof(int))};
        for (size_t i = 0; i < count; i++)
            table->values[i] = levels[i];
    }
    free(levels);
    return good || unreadable(&image, name, error);
}
