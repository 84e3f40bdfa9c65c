/* Text as editors and spreadsheets save it: its encodings, its lines and its cells. */
#ifndef SYSTOLE_FORMATS_SHEET_H
#define SYSTOLE_FORMATS_SHEET_H

#include "base/error.h"

#include <stdint.h>

enum { SHEET_MAX_CELLS = 64 };

typedef struct {
    char *text;  /* UTF-8, with every kind of space made plain; the caller frees it */
    char *rest;  /* after the last line that was taken */
    Place place; /* of that line */
} Sheet;

/* Takes UTF-8, UTF-16 or Latin-1, with or without a byte-order mark. `name` is borrowed. */
bool sheet_open(Sheet *sheet, const char *bytes, size_t size, const char *name, Error *error);
/* Whatever its line ending; NULL after the last. */
char *sheet_next_line(Sheet *sheet);

typedef struct {
    char *cells[SHEET_MAX_CELLS]; /* trimmed and unquoted; any further ones are dropped */
    int count;
} SheetRow;

/* A comma, a semicolon or a tab; a space if the line has none of those. */
char sheet_separator(const char *line);
/* The line is overwritten. A space stands for any run of them. */
SheetRow sheet_split(char *line, char separator);
/* One cell of a line of any length. It leaves `*rest` NULL after the last. */
char *sheet_take_cell(char **rest, char separator);
/* "" beyond either end of the row. */
const char *sheet_cell(const SheetRow *row, int column);

/* Whether it begins as a failed formula does, with "#N/A" or "#DIV/0!", and so is no comment. */
bool sheet_is_failure(const char *text);

/* A whole number, also as "64.0" or "1E+03". "1.000" is not one: it may mean a thousand. */
bool sheet_to_int(const char *cell, int64_t *number);

/* Writes a CSV cell that a spreadsheet will show as text, and never run as a formula. */
void sheet_write_text(const char *text, FILE *out);

#endif
