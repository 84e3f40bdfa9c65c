/* A matrix with a row on each line: its separator, its comments, and the lines that are no rows. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/matrix_cells.h"
#include "formats/numeral.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS "|;\t, "

enum { VOTING_LINES = 2000, LONGEST_GUESSED = 4096, MOST_HEADINGS = 1000 };

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* A # that fills a cell is a heading, or a spreadsheet's failure. "5 %" is a percentage. */
static bool opens_comment(const char *mark, bool first) {
    if (*mark == '%')
        return first || (mark[-1] == ' ' && isalpha((unsigned char)mark[1 + (mark[1] == ' ')]));
    if (*mark == '/')
        return mark[1] == '/' && (first || mark[-1] == ' ');
    const char after = mark[strspn(mark, "#")];
    const bool is_cell = first ? after == ',' || after == ';'
                               : strchr(",;\"", mark[-1]) && mark[1] && mark[1] != ' ';
    return !is_cell && !csv_is_failure(mark);
}

/* A comment may begin a quoted cell, since a spreadsheet quotes one that has a comma in it. */
static bool cut_comment(char *line) {
    const char *start = line + strspn(line, " \t");
    bool quoted = false;
    char *mark = line;
    for (; *(mark += strcspn(mark, "#%/\"")); mark += *mark == '#' ? strspn(mark, "#") : 1) {
        quoted ^= *mark == '"';
        if (*mark != '"' && (!quoted || mark[-1] == '"') && opens_comment(mark, mark == start))
            break;
    }
    const bool found = *mark != '\0';
    *mark = '\0';
    return found;
}

/* What a line has outside its quotes and R's labels. */
typedef struct {
    int numbers, words, commas;
    bool bar, semicolon, tab;
    bool loose_comma; /* one that cannot be decimal */
    bool gap;         /* blanks between cells, with nothing else to part them */
} Marks;

static Marks count_marks(const char *line) {
    Marks marks = {0};
    bool quoted = false, label = false;
    for (const char *at = line; *at; at++) {
        const char before = (char)(at == line ? ' ' : at[-1]);
        const bool begins = strchr(SEPARATORS "\"+-", before);
        marks.numbers += begins && !label && (is_digit(*at) || *at == '.' || *at == '\xE2');
        marks.words += begins && isalpha((unsigned char)*at);
        quoted ^= *at == '"';
        label = *at == '[' || (label && *at != ']');
        if (quoted || label)
            continue;
        marks.bar |= *at == '|';
        marks.semicolon |= *at == ';' && at[1 + strspn(at + 1, " \t")];
        marks.commas += *at == ',';
        marks.loose_comma |= *at == ',' && !(is_digit(before) && is_digit(at[1]));
        const size_t blanks = strchr(" \t,;", before) ? 0 : strspn(at, " \t");
        if (blanks > 0 && !strchr(",;", at[blanks])) {
            marks.tab |= memchr(at, '\t', blanks) != NULL;
            marks.gap |= !isalpha((unsigned char)at[blanks]) && at[blanks] != '%';
        }
    }
    return marks;
}

/* 0 if the line is one cell. */
static char separator_of(const char *line, Marks marks) {
    if (marks.bar)
        return '|';
    if (marks.semicolon ||
        (strchr(line, ';') && marks.commas < 2 && !marks.loose_comma && !marks.gap))
        return ';';
    if (marks.tab)
        return '\t';
    if (marks.loose_comma || (marks.commas && !marks.gap))
        return ',';
    return marks.gap ? ' ' : '\0';
}

/* A line of numbers outvotes all the titles, whose punctuation says nothing about the rest. */
static char choose_separator(const char *text) {
    int votes[128] = {0};
    char best = ' ', *copy = memory_copy_text(text, strlen(text)), *line = NULL;
    Csv csv = {.rest = copy};
    for (int i = 0; i < VOTING_LINES && (line = csv_next_record(&csv));) {
        i += *line != '\0';
        line[strnlen(line, LONGEST_GUESSED)] = '\0';
        cut_comment(line);
        const Marks marks = count_marks(line);
        const char choice = separator_of(line, marks);
        if (choice && marks.numbers)
            votes[(int)choice] += marks.numbers > marks.words ? VOTING_LINES + 1 : 1;
        if (votes[(int)choice] > 0 && votes[(int)choice] >= votes[(int)best])
            best = choice;
    }
    free(copy);
    return best;
}

typedef struct {
    Cells *cells;
    bool gap;         /* since the last row */
    bool has_digits;  /* in some row */
    bool has_numbers; /* some row has begun with one */
    bool octave;      /* a variable has been named, as its `save` does */
} Lines;

/* As the shell matches a file's name. */
static bool matches(const char *text, const char *pattern) {
    return strlen(text) < LONGEST_GUESSED && fnmatch(pattern, text, 0) == 0;
}

/* Why a file with this line cannot be read row by row, and what to do; NULL if it can. */
static const char *objection_to(Lines *lines, const char *text) {
    static const char *const octave_layouts[] = {"# ndims: *", "# type: *sparse*",
                                                 "# type: *diagonal*", "# type: *range*",
                                                 "# type: *permutation*"};
    lines->octave |= matches(text, "# name: *");
    for (int i = 0; lines->octave && i < COUNT_OF(octave_layouts); i++)
        if (matches(text, octave_layouts[i]))
            return "Octave has not saved this variable row by row; write the matrix with csvwrite";
    if (lines->octave && lines->has_numbers && matches(text, "# type: *"))
        return "this file holds more than one of Octave's variables; write the matrix with "
               "csvwrite";
    if (lines->cells->csv.place.line == 1 && matches(text, "%%MatrixMarket*"))
        return "this is a Matrix Market file; save the dense matrix as CSV or .npy";
    if (matches(text, "Columns [0-9]* through *") || matches(text, "Columns [0-9]* and *") ||
        (text_ends_with(text, " \\") && !strpbrk(text, "#%/")))
        return "the matrix was printed in blocks of columns; save it as CSV, with writematrix or "
               "to_csv";
    return NULL;
}

/* Excel's "sep=;", and "decimal=," after its pattern. */
static bool take_declaration(Cells *cells, const char *text) {
    text += strspn(text, "\"# ");
    if (strncasecmp(text, "sep=", 4) == 0 && text[4])
        cells->separator = text[4];
    else if (strncasecmp(text, "decimal=", 8) == 0 && matches(text + 8, "[.,]*"))
        cells->decimal = text[8];
    else
        return false;
    return true;
}

/* MATLAB prints "1.0e+03 *" above numbers that it has scaled. */
static bool take_scale(Cells *cells, const char *text) {
    char *end = NULL;
    const long power = matches(text, "1.0[eE]*") ? strtol(text + 4, &end, 10) : 0;
    if (cells->power || !end || strcmp(end, " *") != 0 || power < -400 || power > 400)
        return false;
    cells->power = (int)power;
    error_set(cells_warning(cells), cells->csv.place,
              "MATLAB has scaled and rounded these numbers; for exact ones, use writematrix");
    return true;
}

/* A rule, a Markdown fence, or the "[2 rows x 3 columns]" under a printed frame. */
static bool take_decoration(Cells *cells, const char *text) {
    const bool rule = !text[strspn(text, "-=+|: ")] && (strstr(text, "--") || strstr(text, "==") ||
                                                        (strchr(text, '|') && strchr(text, '-')));
    if (rule && cells->count > 0)
        cells->rows[cells->count - 1].underlined = true;
    return rule || matches(text, "```*") || matches(text, "[[]* rows x* columns]");
}

static void trim_end(char *line, const char *marks) {
    for (size_t length = strlen(line); length > 0 && strchr(marks, line[length - 1]);)
        line[--length] = '\0';
}

static bool split(Cells *cells, char *line) {
    const char separator = cells->separator;
    CellRow *row = &cells->open;
    row->indented = *line == ' ';
    row->quoted = *line == '"';
    row->ends_bare = !text_ends_with(line, "\"");
    trim_end(line, separator == ';' ? "" : "; ");
    for (char *tab = line; separator == ' ' && (tab = strchr(tab, '\t'));)
        *tab = ' ';
    if (separator == '|' && line[strspn(line, " \t")] == '|')
        line = strchr(line, '|') + 1;
    while (line) {
        const char *cell = csv_take_cell(&line, separator);
        row->padded = !*cell && separator != '|';
        if (!cells_add(cells, cell, strlen(cell)))
            return false;
    }
    return true;
}

static bool take_line(Lines *lines, char *line) {
    Cells *cells = lines->cells;
    const char *text = line + strspn(line, " \t");
    /* Only for speed: most lines have nothing but numbers. */
    const bool plain = is_digit(text[*text == '-']) && !strchr(text, '\\');
    const char *objection = plain ? NULL : objection_to(lines, text);
    if (objection)
        return FAIL(cells->error, cells->csv.place, "%s", objection);
    if (!lines->has_numbers && take_declaration(cells, line))
        return true;
    const bool commented = cut_comment(line);
    trim_end(line, " ");
    text = line + strspn(line, " \t");
    if ((!plain && take_decoration(cells, text)) ||
        (!lines->has_numbers && take_scale(cells, text)))
        return true;
    lines->has_digits = lines->has_digits || strpbrk(text, "0123456789");
    if (!lines->has_digits && cells->count == MOST_HEADINGS)
        return FAIL(cells->error, cells->csv.place,
                    "there are no numbers in the first %d rows; name a file that holds a matrix",
                    MOST_HEADINGS);
    if (!split(cells, line))
        return false;
    const bool empty = cells->open.count == 0;
    cells->open.after_gap = lines->gap;
    cells_end_row(cells);
    lines->gap = empty && (lines->gap || !commented);
    if (!empty && !lines->has_numbers)
        lines->has_numbers = numeral_kind(cells_at(cells, cells->count - 1, 0)) == NUMERAL_NUMBER;
    return true;
}

bool cells_from_lines(Cells *cells) {
    Lines lines = {.cells = cells};
    cells->separator = choose_separator(cells->csv.text);
    const int64_t size = (int64_t)strlen(cells->csv.text);
    for (char *line; (line = csv_next_record(&cells->csv));) {
        cells_report_progress(cells, cells->csv.lines_taken,
                              share_of(line - cells->csv.text, size) / 2);
        if (!lines.has_numbers && cells_opens_literal(line))
            return cells_from_literal(cells, line);
        if (!take_line(&lines, line))
            return false;
    }
    return true;
}
