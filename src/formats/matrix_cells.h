/* A matrix's text, cut into cells. matrix_lines.c or matrix_literal.c fills it, matrix_labels.c
 * finds where its numbers begin, and matrix_text.c reads them. */
#ifndef SYSTOLE_FORMATS_MATRIX_CELLS_H
#define SYSTOLE_FORMATS_MATRIX_CELLS_H

#include "base/host.h"
#include "formats/csv.h"
#include "formats/table.h"

typedef struct {
    int first, count; /* its cells, without the empty ones at its end */
    int line;
    bool indented : 1, quoted : 1; /* how the line begins */
    bool ends_bare : 1;            /* not with a quote */
    bool underlined : 1;           /* by a rule, as a Markdown header is */
    bool padded : 1;               /* it had empty cells at its end */
    bool after_gap : 1;            /* an empty row comes before it */
} CellRow;

typedef struct {
    Csv csv;
    Table *table; /* takes the warnings */
    Error *error;
    char *text; /* the cells one after another, each with its NUL */
    int *starts, used, total;
    CellRow *rows; /* those with something in them */
    CellRow open;  /* the one that is being filled */
    int count;
    char separator; /* ' ' for runs of blanks, '[' for a literal */
    char decimal;   /* if the file declares it, and else 0 */
    int power;      /* of ten, that MATLAB has taken out of every number */
    int header;     /* the row that names the columns, or -1 */
    int top, left;  /* the rows above the numbers, and the columns of labels */
    int margin;     /* empty columns that were taken off every row */
} Cells;

bool cells_add(Cells *cells, const char *text, size_t length);
/* Drops the open row if it is empty. */
void cells_end_row(Cells *cells);
/* "" beyond the end of the row. */
const char *cells_at(const Cells *cells, int row, int col);
Place cells_place(const Cells *cells, int row);
/* Where to write a warning with error_set. When there are too many, the last is replaced. */
Error *cells_warning(const Cells *cells);

#define CELLS_FAIL(cells, row, ...) FAIL((cells)->error, cells_place(cells, row), __VA_ARGS__)
#define CELLS_WARN(cells, row, ...)                                                                \
    error_set(cells_warning(cells), cells_place(cells, row), __VA_ARGS__)

bool cells_from_lines(Cells *cells);
bool cells_opens_literal(const char *line);
/* From `line`, the one last taken, to the end of the text. */
bool cells_from_literal(Cells *cells, const char *line);
/* Sets `header`, `top`, `left` and `margin`. */
bool cells_find_labels(Cells *cells);

/* Splitting the lines counts as the first half of the work, and reading numbers as the second. */
static inline void cells_report_progress(const Cells *cells, int row, double share) {
    enum { ROWS_BETWEEN = 16 };
    if (row % ROWS_BETWEEN == 0)
        host_report_progress("reading", cells->csv.place.file, share);
}

#endif
