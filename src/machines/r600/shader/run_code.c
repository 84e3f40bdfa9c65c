/* Machine code behind the runner's interface. */
#include "machines/r600/shader/runner.h"

static Clause clause_at(const Code *code, int index, uint64_t mask) {
    const CodeLine *line = &code->lines[index];
    Clause clause = {.kind = line->kind == LINE_ALU     ? CLAUSE_ALU
                             : line->kind == LINE_FETCH ? CLAUSE_FETCH
                                                        : CLAUSE_EXPORT,
                     .pc = index,
                     .count = line->kind == LINE_EXPORT ? 1 : line->count,
                     .mask = mask};
    if (line->kind == LINE_ALU) {
        const CodeLine *last = line + line->count;
        clause.first_slot = line[1].address;
        clause.words = last->address + last->words - line[1].address;
        clause.first_constant = line->first_constant;
        clause.constants = line->constants;
        clause.barrier = line->barrier;
    }
    return clause;
}

static bool next_clause(const Runner *runner, Clause *clause, Error *error) {
    const Code *code = runner->program->code;
    const Flow *flow = runner->values.flow;
    if (!execute_flow(&runner->values, error))
        return false;
    runner->cursor->diverged = flow->diverged;
    *clause = flow->line < code->line_count ? clause_at(code, flow->line, flow->active)
                                            : (Clause){.kind = CLAUSE_NONE, .pc = flow->line};
    return true;
}

static bool finish(const Runner *runner, const Clause *clause, Error *error) {
    if (clause->kind != CLAUSE_EXPORT)
        return clause->kind != CLAUSE_FETCH ||
               execute_fetches(&runner->values, 0, clause->count, error);
    const Lanes *lanes = runner->lanes;
    return execute_export(&runner->values,
                          &(ExportTile){lanes->first_id, lanes->tile_width, lanes->image_width},
                          error);
}

static bool locate(const Runner *runner, const Clause *clause, int fetch, Reading *reading,
                   Error *error) {
    (void)clause;
    (void)error;
    const bool texture = execute_read_places(&runner->values, fetch, &reading->places);
    reading->kind = texture ? READ_TEXEL : READ_BYTE;
    reading->resource = 0;
    return true;
}

static int depth(const Runner *runner) {
    return runner->values.flow->depth;
}

static Level level_at(const Runner *runner, const Clause *clause, int index) {
    const Flow *flow = runner->values.flow;
    const FlowFrame *frame = &flow->stack[index];
    return (Level){text_word("the %s at %d", frame->loop ? "loop" : "branch",
                             runner->program->code->lines[frame->line].address),
                   frame->outer, index + 1 < flow->depth ? frame[1].outer : clause->mask};
}

const RunnerOps runner_of_code = {next_clause, finish, locate, depth, level_at};
