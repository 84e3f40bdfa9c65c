/* A matrix of numbers read from text: CSV and its relatives. */
#ifndef SYSTOLE_FORMATS_TABLE_H
#define SYSTOLE_FORMATS_TABLE_H

#include "base/file.h"

typedef struct {
    int rows, cols;
    double *values; /* by rows */
    int *lines;     /* on which each row stood */
} Table;

/* Takes commas, tabs, spaces or semicolons (and with semicolons, decimal commas), quotes, `#`
 * comments, blank lines and any line ending. The bytes are overwritten. */
bool table_parse(Table *table, FileData data, const char *name, Error *error);
void table_free(Table *table);

#endif
