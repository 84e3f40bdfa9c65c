/* Branches and loops: the stack of masks that says which lanes run the next clause. */
#include "machines/r600/isa/wave_storage.h"

/* Without a clause nothing changes but the masks, which settle in far fewer turns than this. */
enum { MOST_IDLE_TURNS = 4 * EXECUTE_MAX_DEPTH };

static FlowFrame *innermost_loop(Flow *flow) {
    for (int i = flow->depth - 1; i >= 0; i--)
        if (flow->stack[i].loop)
            return &flow->stack[i];
    return NULL;
}

/* The lanes that the end of a branch does not bring back. */
static uint64_t gone(Flow *flow) {
    const FlowFrame *loop = innermost_loop(flow);
    return flow->killed | (loop ? loop->broken | loop->continued : 0);
}

static bool unbalanced(const Site *site) {
    return FAULT(site, NO_LANE,
                 "has no branch or loop to end, so the object is damaged; compile it again");
}

static bool push(const Site *site, bool loop) {
    Flow *flow = site->run->flow;
    if (flow->depth == EXECUTE_MAX_DEPTH)
        return FAULT(site, NO_LANE,
                     "overflows the stack of %d; nest branches and loops less deeply",
                     EXECUTE_MAX_DEPTH);
    flow->stack[flow->depth++] =
        (FlowFrame){.line = site->line, .loop = loop, .outer = flow->active};
    return true;
}

static bool pop(const Site *site, int count) {
    Flow *flow = site->run->flow;
    for (int i = 0; i < count; i++) {
        if (flow->depth == 0 || flow->stack[flow->depth - 1].loop)
            return unbalanced(site);
        flow->depth--;
        flow->active = flow->stack[flow->depth].outer & ~gone(flow);
    }
    return true;
}

static bool jump_if_idle(const Site *site, const Control *control, int *next) {
    if (site->run->flow->active)
        return true;
    *next = control->target;
    return pop(site, control->pops);
}

static bool take_other_side(const Site *site, const Control *control, int *next) {
    Flow *flow = site->run->flow;
    if (flow->depth == 0)
        return unbalanced(site);
    flow->active = flow->stack[flow->depth - 1].outer & ~flow->active & ~gone(flow);
    return jump_if_idle(site, control, next);
}

static bool leave_turn(const Site *site, const Control *control, int *next) {
    Flow *flow = site->run->flow;
    FlowFrame *loop = innermost_loop(flow);
    if (!loop)
        return unbalanced(site);
    *(control->kind == CONTROL_BREAK ? &loop->broken : &loop->continued) |= flow->active;
    flow->active = 0;
    if (!(loop->outer & ~gone(flow))) {
        flow->depth = (int)(loop - flow->stack) + 1;
        *next = control->target;
    }
    return true;
}

static bool end_turn(const Site *site, const Control *control, int *next) {
    Flow *flow = site->run->flow;
    if (flow->depth == 0 || !flow->stack[flow->depth - 1].loop)
        return unbalanced(site);
    FlowFrame *loop = &flow->stack[flow->depth - 1];
    loop->continued = 0;
    loop->turns++;
    flow->active = loop->outer & ~loop->broken & ~flow->killed;
    if (flow->active) {
        *next = control->target;
    } else {
        flow->active = loop->outer & ~flow->killed;
        flow->depth--;
    }
    return true;
}

/* Does what a line does to the masks, unless it opens a clause that will run. */
static bool follow(const Site *site, const Control *control, int *next) {
    switch (control->kind) {
    case CONTROL_LOOP:
        return site->run->flow->active ? push(site, true) : jump_if_idle(site, control, next);
    case CONTROL_END_LOOP: return end_turn(site, control, next);
    case CONTROL_BREAK:
    case CONTROL_CONTINUE: return leave_turn(site, control, next);
    case CONTROL_JUMP: return jump_if_idle(site, control, next);
    case CONTROL_PUSH: return push(site, false);
    case CONTROL_ELSE: return take_other_side(site, control, next);
    case CONTROL_ALU:
    case CONTROL_POP: return pop(site, control->pops);
    default: return true;
    }
}

static bool end_clause(const Execution *run, Error *error) {
    Flow *flow = run->flow;
    const Control *control = &decoded_at(run->code, flow->line)->control;
    flow->active &= ~flow->killed;
    return control->kind != CONTROL_ALU ||
           pop(&(Site){run, flow->line, control->name, error}, control->pops);
}

/* A test takes effect at its jump, not when its clause ends: LLVM sometimes schedules a fetch
 * between the two, and means every lane to make it. */
static void apply_test(Flow *flow) {
    flow->active &= flow->passing;
    flow->passing = UINT64_MAX;
}

bool execute_flow(const Execution *run, Error *error) {
    const Code *code = run->code;
    Flow *flow = run->flow;
    flow->shape_count = 0;
    if (flow->line >= code->line_count)
        return true;
    if (flow->line >= 0 && !end_clause(run, error))
        return false;
    int line = flow->line < 0 ? 0 : flow->line + 1 + code->lines[flow->line].count;
    for (int turns = 0; line < code->line_count;) {
        const Control *control = &decoded_at(code, line)->control;
        const Site site = {run, line, control->name, error};
        if (control->pushes && !push(&site, false))
            return false;
        const bool is_flow = code->lines[line].kind == LINE_FLOW;
        run->executed[line] += is_flow || flow->active;
        if (!is_flow && flow->active)
            break;
        apply_test(flow);
        int next = line + 1 + code->lines[line].count;
        if (!follow(&site, control, &next))
            return false;
        if (next <= line && ++turns > MOST_IDLE_TURNS)
            return FAULT(&site, __builtin_ctzll(flow->active),
                         "closes an endless loop that does nothing; give the loop a way out");
        line = next;
    }
    flow->line = line;
    if (line < code->line_count && code->lines[line].kind == LINE_FETCH)
        wave_find_shapes(run);
    return true;
}
