/* A PNG picture as a matrix of grey levels, 0 to 255. */
#ifndef SYSTOLE_FORMATS_PICTURE_H
#define SYSTOLE_FORMATS_PICTURE_H

#include "formats/table.h"

/* The table's lines are all 0. */
bool picture_parse(Table *table, FileData data, const char *name, Error *error);

#endif
