/* Reads the numbers of a matrix from its cells. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/matrix_cells.h"
#include "formats/numeral.h"

#include <string.h>

/* What the numbers that can be read only one way say about those that can be read two. */
typedef struct {
    bool point, comma; /* seen as a decimal mark */
    bool bare;         /* some number has neither */
} Evidence;

static Evidence gather_evidence(const Cells *cells) {
    Evidence evidence = {0};
    for (int row = cells->top; row < cells->count; row++) {
        for (int col = cells->left; col < cells->rows[row].count; col++) {
            const char *cell = cells_at(cells, row, col);
            evidence.bare |= !strpbrk(cell, ".,");
            const char mark =
                (char)(strpbrk(cell, evidence.point ? "," : ".,") ? numeral_decimal(cell) : '\0');
            evidence.point |= mark == '.';
            evidence.comma |= mark == ',';
        }
    }
    return evidence;
}

/* The decimal mark of a cell such as "1,234"; 0 if there is no telling. */
static char settle_decimal(char separator, Evidence evidence, const char *cell) {
    const char usual = separator == ';' ? ',' : '.';
    if (evidence.point || evidence.comma)
        return (char)(!evidence.comma ? '.' : !evidence.point ? ',' : '\0');
    /* A spreadsheet that pads "1.000" with zeros would have padded "5" too. */
    const bool grouped = strchr(";\t", separator) && evidence.bare && text_ends_with(cell, "0");
    return (char)(strchr(cell, usual) && !grouped ? usual : '\0');
}

static bool read_cell(const Cells *cells, Evidence evidence, int row, int col, double *number) {
    const char *cell = cells_at(cells, row, col);
    const int column = cells->margin + col + 1;
    const bool settled = !cells->decimal && evidence.point != evidence.comma;
    if (settled && numeral_read(cell, evidence.point ? '.' : ',', cells->power, number))
        return true;
    char decimal = (char)(cells->decimal        ? cells->decimal
                          : strpbrk(cell, ".,") ? numeral_decimal(cell)
                                                : '.');
    if (decimal == NUMERAL_EITHER && !(decimal = settle_decimal(cells->separator, evidence, cell)))
        return CELLS_FAIL(
            cells, row,
            "`%.30s` in column %d is ambiguous: its mark may be for decimals or thousands; "
            "begin the file with the line `decimal=.` or `decimal=,`",
            cell, column);
    if (!*cell)
        return CELLS_FAIL(
            cells, row,
            "column %d is empty; write 0 there, or remove the row or column if it is a heading",
            column);
    return (decimal && numeral_read(cell, decimal, cells->power, number)) ||
           CELLS_FAIL(
               cells, row,
               "`%.30s` in column %d is not a number; keep only plain numbers below the header, "
               "or start the line with #",
               cell, column);
}

/* The "000" of "1,000" and the "05" of "1,05", as opposed to a row that is all padded alike. */
static bool is_severed(const Cells *cells, int row, int col) {
    const char *first = cells_at(cells, row, 0), *cell = cells_at(cells, row, col);
    return cell[0] == '0' && cell[1] >= '0' && cell[1] <= '9' && strchr(", ", cells->separator) &&
           col > cells->left && strlen(cell) != strlen(first + (*first == '-'));
}

static bool read_row(const Cells *cells, Evidence evidence, int row, Table *table) {
    const int found = cells->rows[row].count - cells->left;
    double *values = table->values + (size_t)table->rows * (size_t)table->cols;
    for (int col = cells->left; col < cells->rows[row].count; col++) {
        if (is_severed(cells, row, col))
            return CELLS_FAIL(
                cells, row,
                "`%.30s` may be the end of the number before it; remove thousands marks "
                "and leading zeros, or part the cells with semicolons",
                cells_at(cells, row, col));
        if (!read_cell(cells, evidence, row, col, values++))
            return false;
    }
    table->lines[table->rows++] = cells->rows[row].line;
    return found == table->cols ||
           CELLS_FAIL(cells, row,
                      "this row has %s, but line %d has %d; make every row the same length",
                      text_plural(found, "number").text, table->lines[0], table->cols);
}

/* Checked before all else, since a gap in the index hides what kind of file it is. */
static bool check_complete(const Cells *cells) {
    for (int row = 0; row < cells->count; row++)
        for (int col = 0; col < cells->rows[row].count; col++)
            if (numeral_is_elision(cells_at(cells, row, col)))
                return CELLS_FAIL(
                    cells, row,
                    "`%.30s` stands for values that were left out in printing; save the whole "
                    "matrix, as with numpy.save or to_csv",
                    cells_at(cells, row, col));
    return cells->count > 0 || FAIL(cells->error, (Place){cells->csv.place.file, 1},
                                    "there are no numbers here; write one row on each line");
}

static bool read_numbers(const Cells *cells, Table *table) {
    const Evidence evidence = gather_evidence(cells);
    table->cols = cells->rows[cells->top].count - cells->left;
    table->values = memory_zeroed((size_t)cells->total, sizeof *table->values);
    table->lines = memory_zeroed((size_t)cells->count, sizeof *table->lines);
    for (int row = cells->top; row < cells->count; row++) {
        cells_report_progress(cells, row, (1 + share_of(row, cells->count)) / 2);
        if (!read_row(cells, evidence, row, table))
            return false;
    }
    return true;
}

static bool check_is_text(FileData data, Place place, Error *error) {
    static const char *const others[][2] = {
        {"PK\3\4", "a workbook or a .npz archive"}, {"\xD0\xCF\x11\xE0", "a workbook"},
        {"MATLAB 5.0 MAT", "a .mat file"},          {"MATLAB 7.3 MAT", "a .mat file"},
        {"\x1F\x8B", "a compressed file"},          {"\xFF\xD8\xFF", "a JPEG picture"}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (text_starts_with(data.bytes, others[i][0]))
            return FAIL(error, place, "this is %s; save the matrix as CSV, .npy or PNG",
                        others[i][1]);
    return data.size <= TABLE_MOST_BYTES ||
           FAIL(error, place, "this is over the limit of %s for text; save the matrix as .npy",
                text_bytes(TABLE_MOST_BYTES).text);
}

bool table_parse(Table *table, FileData data, const char *name, Error *error) {
    *table = (Table){0};
    Cells cells = {.table = table, .error = error, .header = -1};
    if (!check_is_text(data, (Place){name, 0}, error) ||
        !csv_open(&cells.csv, data.bytes, data.size, name, error))
        return false;
    cells.text = memory_zeroed(strlen(cells.csv.text) + 2, 1);
    bool good = cells_from_lines(&cells);
    free(cells.csv.text);
    good = good && check_complete(&cells) &&
           (cells.separator == '[' || cells_find_labels(&cells)) && read_numbers(&cells, table);
    host_report_progress(NULL, NULL, 0);
    free(cells.text);
    free(cells.starts);
    free(cells.rows);
    return good;
}

void table_free(Table *table) {
    free(table->values);
    free(table->lines);
    *table = (Table){0};
}
