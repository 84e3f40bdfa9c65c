#include "base/bundled_file.h"

#include <string.h>

const BundledFile *bundled_file(const char *name) {
    for (size_t i = 0; i < bundled_file_count; i++)
        if (strcmp(bundled_files[i].name, name) == 0)
            return &bundled_files[i];
    return NULL;
}
