/* An array of numbers read from NumPy's .npy format. */
#ifndef SYSTOLE_FORMATS_NPY_H
#define SYSTOLE_FORMATS_NPY_H

#include "base/file.h"

#include <stdint.h>

enum { NPY_MOST_AXES = 8, NPY_MOST_ITEMS = 1 << 26 };

typedef struct {
    int rank; /* 0 for a single number */
    int64_t shape[NPY_MOST_AXES];
    int64_t count; /* may be 0 */
    char kind;     /* 'i', 'u', 'f' or 'b' */
    int item_bytes;
    double *values; /* in C order; 64-bit integers beyond 2^53 are rounded */
} Npy;

/* By its name, or by how it begins. */
bool npy_recognise(FileData data, const char *name);
/* After a failure there is nothing to free. */
bool npy_parse(Npy *npy, FileData data, const char *name, Error *error);
void npy_free(Npy *npy);

#endif
