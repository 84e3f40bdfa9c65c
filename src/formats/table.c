#include "formats/table.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/sheet.h"

#include <string.h>

typedef struct {
    Table *table;
    size_t count;
    char separator; /* ' ' stands for any run of blanks; 0 until the first row decides */
    Place place;
    Error *error;
} Reader;

static char separator_of(const char *line) {
    for (const char *known = ";\t,"; *known; known++)
        if (strchr(line, *known))
            return *known;
    return ' ';
}

static char *unquote(char *cell) {
    const size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return cell;
    cell[length - 1] = '\0';
    return text_trim(cell + 1);
}

static bool read_cell(Reader *reader, char *cell, int column) {
    static const char minus_sign[] = "−";
    const Word typed = text_word("%.30s", cell);
    if (strncmp(cell, minus_sign, strlen(minus_sign)) == 0) {
        cell += strlen(minus_sign) - 1;
        *cell = '-';
    }
    char *comma = reader->separator == ';' ? strchr(cell, ',') : NULL;
    if (comma)
        *comma = '.';
    double number = 0;
    if (!*cell)
        return FAIL(reader->error, reader->place,
                    "column %d is empty; write 0 there, or remove "
                    "the row or column if it is a heading",
                    column);
    if (!text_to_real(cell, &number))
        return FAIL(reader->error, reader->place,
                    "`%s` in column %d is not a number; keep only "
                    "numbers in the file, or start the line with #",
                    typed.text, column);
    Table *table = reader->table;
    table->values = memory_grow(table->values, reader->count, sizeof *table->values);
    table->values[reader->count++] = number;
    return true;
}

static bool end_row(Reader *reader, int cells) {
    Table *table = reader->table;
    if (table->rows > 0 && cells != table->cols)
        return FAIL(reader->error, reader->place,
                    "this row has %s, but line %d has %d; make every "
                    "row the same length",
                    text_plural(cells, "number").text, table->lines[0], table->cols);
    table->cols = cells;
    table->lines = memory_grow(table->lines, (size_t)table->rows, sizeof *table->lines);
    table->lines[table->rows++] = reader->place.line;
    return true;
}

/* Any # that fills a cell is a spreadsheet's failure too. */
static char *comment_in(char *line) {
    char *mark = line + strcspn(line, "#");
    const bool is_cell = mark > line && strchr(",;\"", mark[-1]) && mark[0] && mark[1] != ' ';
    return is_cell || sheet_is_failure(mark) ? mark + strlen(mark) : mark;
}

static bool read_line(Reader *reader, char *line) {
    *comment_in(line) = '\0';
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t,;", line[length - 1]))
        line[--length] = '\0';
    if (length == 0)
        return true;
    if (!reader->separator)
        reader->separator = separator_of(line);
    const char separators[] = {reader->separator, reader->separator == ' ' ? '\t' : '\0', '\0'};
    int cells = 0;
    while (line) {
        char *cell = unquote(text_trim(strsep(&line, separators)));
        if ((*cell || reader->separator != ' ') && !read_cell(reader, cell, ++cells))
            return false;
    }
    return end_row(reader, cells);
}

bool table_parse(Table *table, FileData data, const char *name, Error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    *table = (Table){0};
    if (strncmp(data.bytes, "\x93NUMPY", 6) == 0)
        return FAIL(error, (Place){name, 0},
                    "NumPy files can be written but not read; save it as CSV, with numpy.savetxt");
    if (memchr(data.bytes, '\0', data.size))
        return FAIL(error, (Place){name, 1}, "this is not UTF-8 text; save it as CSV in UTF-8");
    Reader reader = {.table = table, .place = {name, 1}, .error = error};
    char *line = data.bytes + (strncmp(data.bytes, byte_order_mark, 3) == 0 ? 3 : 0);
    for (; *line; reader.place.line++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!read_line(&reader, line))
            return false;
        line = next;
    }
    return table->rows > 0 ||
           FAIL(error, (Place){name, 1}, "there are no numbers here; write one row on each line");
}

void table_free(Table *table) {
    free(table->values);
    free(table->lines);
    *table = (Table){0};
}
