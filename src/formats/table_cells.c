#include "formats/table_cells.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_ROWS = 1 << 24 };

CellRow cells_begin_row(const Cells *cells, int line) {
    return (CellRow){.start = (uint32_t)cells->used, .line = line};
}

void cells_add(Cells *cells, CellRow *row, const char *text, size_t length) {
    memcpy(cells->text + cells->used, text, length);
    cells->text[cells->used + length] = '\0';
    cells->used += length + 1;
    row->count++;
}

bool cells_end_row(Cells *cells, CellRow row, Error *error) {
    cells->total += (size_t)row.count;
    if (cells->count == MOST_ROWS || cells->total > TABLE_MOST_NUMBERS)
        return FAIL(error, cells_place(cells, &row),
                    "this is past the limit of %d rows or %d cells; use a smaller matrix",
                    MOST_ROWS, TABLE_MOST_NUMBERS);
    cells->rows = memory_grow(cells->rows, (size_t)cells->count, sizeof row);
    cells->rows[cells->count++] = row;
    return true;
}

const char *cells_first(const Cells *cells, const CellRow *row) {
    return cells->text + row->start;
}

const char *cells_next(const char *cell) {
    return cell + strlen(cell) + 1;
}

Place cells_place(const Cells *cells, const CellRow *row) {
    return (Place){cells->name, row->line};
}

Error *cells_warning(const Cells *cells) {
    Table *table = cells->table;
    table->warning_count += table->warning_count < TABLE_MOST_WARNINGS;
    return &table->warnings[table->warning_count - 1];
}

void cells_free(Cells *cells) {
    free(cells->text);
    free(cells->rows);
}
