/* Shader programs in the clause language, and a wave's walk through one.
 *
 * The language describes timing, not values. The dispatcher asks only for a wave's next clause;
 * branches and loops are resolved here, lane by lane, and cost no bundle.
 */
#ifndef SYSTOLE_SHADER_PROGRAM_H
#define SYSTOLE_SHADER_PROGRAM_H

#include "base/expr.h"

enum { PROGRAM_MAX_DEPTH = 16, PROGRAM_MAX_LINES = 100000, BUNDLE_SLOTS = 5, CLAUSE_SLOTS = 128 };

typedef enum {
    STATEMENT_ALU,
    STATEMENT_FETCH,
    STATEMENT_EXPORT,
    STATEMENT_IF,
    STATEMENT_ELSE,
    STATEMENT_REPEAT,
    STATEMENT_END,
} StatementKind;

typedef enum { NAME_X, NAME_Y, NAME_ID, NAME_LANE, NAME_WAVE, LANE_NAMES } LaneName;

typedef struct {
    StatementKind kind;
    int line, depth;
    char *text;
    int count; /* bundles or fetches */
    int slots;
    Expr *test;
    bool varies; /* the test uses a name, so lanes may differ */
    int partner; /* if: its else or end. else, repeat: its end. end: its if or repeat */
} Statement;

typedef struct {
    const char *file;
    Statement *statements;
    int count;
} Program;

/* `start` is where the text begins. With `one_line`, all of it stands on that line of the file. */
bool program_parse(Program *program, const char *text, Place start, bool one_line, Error *error);
void program_free(Program *program);

/* The items that a wave carries. */
typedef struct {
    int64_t wave, first_id;
    int x, y;        /* of lane 0 */
    int tile_width;  /* lanes run in rows of this length */
    int image_width; /* so that id = y × width + x */
    uint64_t present;
} Lanes;

typedef struct {
    uint64_t outer; /* the mask to return to */
    int64_t turns;  /* repeat: iterations begun */
    int64_t clauses;
} BranchFrame;

/* A wave's place in its program. Plain memory. */
typedef struct {
    int pc;
    int taken; /* of the statement's count, in earlier clauses */
    int depth;
    bool diverged;
    uint64_t mask;
    int64_t clauses;
    BranchFrame stack[PROGRAM_MAX_DEPTH];
} ProgramCursor;

typedef enum { CLAUSE_ALU, CLAUSE_FETCH, CLAUSE_EXPORT, CLAUSE_NONE } ClauseKind;

typedef struct {
    ClauseKind kind;
    int pc;
    int count, slots;
    uint64_t mask;
} Clause;

ProgramCursor program_start(const Lanes *lanes);
/* False if a test cannot be evaluated for some lane. CLAUSE_NONE ends the program. */
bool program_next_clause(const Program *program, const Lanes *lanes, int most_fetches,
                         ProgramCursor *cursor, Clause *clause, Error *error);

#endif
