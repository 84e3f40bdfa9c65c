#include "support/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "support/test.h"

static const char *current_folder;

void scratch_use(const char *folder) {
    current_folder = folder;
}

const char *scratch_path(const char *name) {
    return test_format("%s/%s", current_folder, name);
}

const char *scratch_write(const char *name, const char *text) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    if (!file)
        test_fail("cannot create %s: %s", path, strerror(errno));
    bool written = fputs(text, file) != EOF;
    if (fclose(file) != 0 || !written)
        test_fail("cannot write %s: %s", path, strerror(errno));
    return path;
}

const char *scratch_read(const char *name) {
    return test_read_file(scratch_path(name));
}
