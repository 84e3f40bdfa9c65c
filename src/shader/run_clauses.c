/* The clause language behind the runner's interface. */
#include "base/maths.h"
#include "shader/runner.h"

#include <inttypes.h>

static bool next_clause(const Runner *runner, Clause *clause, Error *error) {
    return program_next_clause(runner->program, runner->lanes, runner->most_fetches, runner->cursor,
                               clause, error);
}

static bool locate(const Runner *runner, const Clause *clause, int fetch, int lane,
                   Reading *reading, Error *error) {
    *reading = (Reading){READ_OWN_KIND, clause->first + fetch, {0, 0}};
    return program_fetch_position(runner->program, clause, runner->lanes, lane, reading->position,
                                  error);
}

static int depth(const Runner *runner) {
    return runner->cursor->depth;
}

static Level level_at(const Runner *runner, const Clause *clause, int index) {
    const ProgramCursor *cursor = runner->cursor;
    const BranchFrame *frame = &cursor->stack[index];
    const Statement *opener = &runner->program->statements[frame->pc];
    const bool in_else = opener->kind == STATEMENT_IF && clause->pc > opener->partner;
    Level level = {text_word("%s%.24s", in_else ? "else of " : "", opener->text), frame->outer,
                   index + 1 < cursor->depth ? frame[1].outer : cursor->mask};
    if (opener->kind == STATEMENT_REPEAT)
        TEXT_ADD(level.name.text, ": turn %" PRId64, frame->turns);
    return level;
}

const RunnerOps runner_of_clauses = {next_clause, NULL, NULL, locate, depth, level_at};
