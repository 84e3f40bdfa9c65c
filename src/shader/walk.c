/* A wave's walk through the statements, with a lane mask and a stack of the masks around it. */
#include "base/maths.h"
#include "shader/program.h"

#include <inttypes.h>

typedef struct {
    const Program *program;
    const Lanes *lanes;
    ProgramCursor *cursor;
    Error *error;
} Walk;

static bool read_name(const void *context, int name, const int64_t *indices, Value *value,
                      Error *error) {
    (void)indices;
    (void)error;
    *value = value_int(((const int64_t *)context)[name]);
    return true;
}

static bool evaluate(const Walk *walk, const Statement *statement, int lane, Value *value) {
    const Lanes *lanes = walk->lanes;
    const int right = lane % lanes->tile_width, down = lane / lanes->tile_width;
    const int64_t names[LANE_NAMES] = {
        [NAME_X] = lanes->x + right,
        [NAME_Y] = lanes->y + down,
        [NAME_ID] = lanes->first_id + (int64_t)down * lanes->image_width + right,
        [NAME_LANE] = lane,
        [NAME_WAVE] = lanes->wave,
    };
    return expr_evaluate(statement->test, read_name, names, value, walk->error) ||
           FAIL(walk->error, (Place){walk->program->file, statement->line},
                "in lane %d of wave %" PRId64 ", %s", lane, lanes->wave, walk->error->text);
}

/* Narrows the mask to the lanes that enter an `if`, or that want more turns of a `repeat`. */
static bool keep_willing_lanes(const Walk *walk, const Statement *statement, int64_t turns) {
    ProgramCursor *cursor = walk->cursor;
    uint64_t willing = 0;
    for (uint64_t left = cursor->mask; left;) {
        const uint64_t these = statement->varies ? left & (0 - left) : left;
        Value value;
        if (!evaluate(walk, statement, __builtin_ctzll(left), &value))
            return false;
        if (statement->kind == STATEMENT_IF ? value_is_true(value)
                                            : value_number(value) > (double)turns)
            willing |= these;
        left &= ~these;
    }
    cursor->diverged |= willing && willing != cursor->mask;
    cursor->mask = willing;
    return true;
}

static bool enter_block(const Walk *walk, const Statement *statement) {
    ProgramCursor *cursor = walk->cursor;
    cursor->stack[cursor->depth++] = (BranchFrame){cursor->mask, 1, cursor->clauses};
    if (!keep_willing_lanes(walk, statement, 0))
        return false;
    cursor->pc = cursor->mask ? cursor->pc + 1 : statement->partner;
    return true;
}

static bool leave_or_loop(const Walk *walk, const Statement *end) {
    ProgramCursor *cursor = walk->cursor;
    const Statement *opener = &walk->program->statements[end->partner];
    BranchFrame *frame = &cursor->stack[cursor->depth - 1];
    /* If a turn ran no clause, no later turn will: the same tests meet the same lanes or fewer. */
    if (opener->kind == STATEMENT_REPEAT && frame->clauses != cursor->clauses) {
        frame->clauses = cursor->clauses;
        if (!keep_willing_lanes(walk, opener, frame->turns++))
            return false;
        if (cursor->mask) {
            cursor->pc = end->partner + 1;
            return true;
        }
    }
    cursor->mask = frame->outer;
    cursor->depth--;
    cursor->pc++;
    return true;
}

static bool follow_branch(const Walk *walk, const Statement *statement) {
    ProgramCursor *cursor = walk->cursor;
    if (statement->kind == STATEMENT_END)
        return leave_or_loop(walk, statement);
    if (statement->kind != STATEMENT_ELSE)
        return enter_block(walk, statement);
    cursor->mask = cursor->stack[cursor->depth - 1].outer & ~cursor->mask;
    cursor->pc = cursor->mask ? cursor->pc + 1 : statement->partner;
    return true;
}

static Clause cut_clause(const Statement *statement, int most_fetches, ProgramCursor *cursor) {
    static const ClauseKind kinds[] = {[STATEMENT_ALU] = CLAUSE_ALU,
                                       [STATEMENT_FETCH] = CLAUSE_FETCH,
                                       [STATEMENT_EXPORT] = CLAUSE_EXPORT};
    const int most = statement->slots ? CLAUSE_SLOTS / statement->slots : most_fetches;
    const Clause clause = {kinds[statement->kind], cursor->pc,
                           min_int(statement->count - cursor->taken, most), statement->slots,
                           cursor->mask};
    cursor->clauses++;
    cursor->taken += clause.count;
    if (cursor->taken == statement->count) {
        cursor->taken = 0;
        cursor->pc++;
    }
    return clause;
}

ProgramCursor program_start(const Lanes *lanes) {
    return (ProgramCursor){.mask = lanes->present};
}

bool program_next_clause(const Program *program, const Lanes *lanes, int most_fetches,
                         ProgramCursor *cursor, Clause *clause, Error *error) {
    const Walk walk = {program, lanes, cursor, error};
    while (cursor->pc < program->count) {
        const Statement *statement = &program->statements[cursor->pc];
        if (statement->count > 0) {
            *clause = cut_clause(statement, most_fetches, cursor);
            return true;
        }
        if (!follow_branch(&walk, statement))
            return false;
    }
    *clause = (Clause){.kind = CLAUSE_NONE, .pc = program->count};
    return true;
}
