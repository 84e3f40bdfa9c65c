#include "machines/dump/verdict/operand_sources.h"

#include "base/memory.h"
#include "machines/dump/follow/near_misses.h"

#include <math.h>

enum { MOST_PES = 4096, ENOUGH_BITS = 20 };

/* A role that operands may come through: in the PE itself, or in the one that sends to it. */
typedef struct {
    Port port;
    int role;
    bool in_sender;
} Source;

typedef struct {
    const DumpHistory *history;
    const Circuit *circuit;
    Fit *fits; /* by PE */
} Sourcing;

typedef enum { CAME_THROUGH, CAME_CHANGED, CAME_OTHERWISE } Arrival;

/* Adds to `bits` what a match proves. */
static Arrival arrival_of(const Trace *trace, Coding coding, int width, const FitMultiply *multiply,
                          Port port, double *bits, Reading *original) {
    const Reading value = multiply->values[port];
    int earlier = 0;
    while (earlier < trace->count && trace->points[earlier].cycle <= multiply->from)
        earlier++;
    Arrival arrival = CAME_OTHERWISE;
    for (int i = 0; i < earlier; i++) {
        const Reading held = rule_read(coding, trace->points[i].bits, width);
        if (held == value) {
            *bits += log2((coding == CODING_SIGNED ? 2 : 1) * fabs((double)value) / (earlier - i));
            return CAME_THROUGH;
        }
        if (held && held != READING_UNKNOWN && near_flipped_bit(held, value) >= 0) {
            *original = held;
            arrival = CAME_CHANGED;
        }
    }
    /* A register that takes the value just afterwards is a copy of the operand, and no source. */
    const bool follows =
        earlier < trace->count && rule_read(coding, trace->points[earlier].bits, width) == value;
    return follows ? CAME_OTHERWISE : arrival;
}

/* Of all a PE's operands, the worst; `breach` is the first that was changed. */
static Arrival arrivals_in(const Sourcing *sourcing, Source source, int pe, double *bits,
                           Breach *breach) {
    const Circuit *circuit = sourcing->circuit;
    const int holder = source.in_sender ? circuit_sender(circuit, pe, source.port) : pe;
    const Slice slice = circuit_role(circuit, holder, source.role),
                used = circuit_slice(circuit, pe, source.port);
    const Trace trace = history_trace(sourcing->history, slice);
    const Fit *fit = &sourcing->fits[pe];
    Arrival worst = slice.width == used.width ? CAME_THROUGH : CAME_OTHERWISE;
    for (const FitMultiply *each = fit->first;
         each < fit->first + fit->first_count && each->from < trace.end && worst != CAME_OTHERWISE;
         each++) {
        if (each > fit->first && each->values[source.port] == each[-1].values[source.port])
            continue;
        Reading original = 0;
        const Arrival arrival = arrival_of(&trace, circuit->guess.rule.codings[source.port],
                                           slice.width, each, source.port, bits, &original);
        if (arrival == CAME_CHANGED && worst == CAME_THROUGH)
            *breach = (Breach){BREACH_OPERAND,
                               pe,
                               holder,
                               source.port,
                               used,
                               each->from,
                               history_time(sourcing->history, each->from),
                               original,
                               each->values[source.port],
                               .late = false};
        worst = arrival > worst ? arrival : worst;
    }
    free(trace.points);
    return worst;
}

static bool is_broken_once(const Sourcing *sourcing, Source source, Breach *breach) {
    double bits = 0;
    int changed = 0;
    for (int pe = 0; pe < sourcing->circuit->count && changed < 2; pe++) {
        if (source.in_sender && circuit_sender(sourcing->circuit, pe, source.port) < 0)
            continue;
        const Arrival arrival = arrivals_in(sourcing, source, pe, &bits, breach);
        changed += arrival == CAME_OTHERWISE ? 2 : arrival == CAME_CHANGED;
    }
    return changed == 1 && bits >= ENOUGH_BITS;
}

/* The links between moving operands have their own judge, so only weights are traced further. */
static bool search(const Sourcing *sourcing, Breach *breach) {
    const Circuit *circuit = sourcing->circuit;
    for (int way = 0; way < 2 + circuit->guess.rule.passes_sums; way++)
        for (int role = 0; role < circuit->table->upright_roles; role++)
            if (guess_role_is_whole(circuit->table, role) &&
                is_broken_once(sourcing, (Source){way ? PORT_B : PORT_A, role, way == 2}, breach))
                return true;
    return false;
}

/* Whether a trace held, up to a cycle, an operand that makes the breach's sum right. */
static bool held_a_fitting_operand(const Trace *trace, int width, const Rule *rule, Port port,
                                   const Breach *breach) {
    enum { RECENT_VALUES = 2 };
    int end = 0;
    while (end < trace->count && trace->points[end].cycle <= breach->cycle)
        end++;
    for (int i = end - 1; i >= 0 && i >= end - RECENT_VALUES; i--) {
        const Reading held = rule_read(rule->codings[port], trace->points[i].bits, width);
        const Reading product = rule_product(rule, port == PORT_A ? held : breach->a,
                                             port == PORT_B ? held : breach->b);
        if (product && rule_agrees(rule, breach->found, breach->base, product))
            return true;
    }
    return false;
}

bool operand_sources_excuse(const DumpHistory *history, const Circuit *circuit,
                            const Breach *breach) {
    const Rule rule = circuit_rule(circuit, breach->pe);
    bool fits = false;
    for (int role = 0; role < circuit->table->upright_roles && !fits; role++) {
        const Slice slice = circuit_role(circuit, breach->pe, role);
        const Trace trace = history_trace(history, slice);
        for (Port port = PORT_A; port <= PORT_B && !fits; port++)
            fits = slice.width == circuit_slice(circuit, breach->pe, port).width &&
                   held_a_fitting_operand(&trace, slice.width, &rule, port, breach);
        free(trace.points);
    }
    return fits;
}

bool operand_sources_find(const DumpHistory *history, const Circuit *circuit, Breach *breach) {
    if (circuit->count > MOST_PES || rule_is_float(&circuit->guess.rule))
        return false;
    const Sampling sampling = {history, circuit->table, .member_count = 0};
    const Sourcing sourcing = {history, circuit,
                               memory_zeroed((size_t)circuit->count, sizeof(Fit))};
    for (int pe = 0; pe < circuit->count; pe++)
        guess_fit_member(&sampling, &circuit->guess, circuit->grid.members[pe], &sourcing.fits[pe]);
    const bool found = search(&sourcing, breach);
    free(sourcing.fits);
    return found;
}
