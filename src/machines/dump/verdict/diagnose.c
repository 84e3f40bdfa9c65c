#include "machines/dump/verdict/diagnose.h"

#include "machines/dump/follow/near_misses.h"

#include <math.h>
#include <string.h>

/* A way for a PE's arithmetic to be wrong. `bits` and `high` complete it. */
typedef enum {
    SLIP_SUBTRACTS,
    SLIP_ADDS_OPERANDS,
    SLIP_ORS,
    SLIP_XORS,
    SLIP_DROPS_BASE,
    SLIP_IDLE,
    SLIP_SIGNS,        /* `bits` has one for each operand that is read the other way */
    SLIP_CUTS_PRODUCT, /* extended with its sign if `high` */
    SLIP_CUTS_SUM,
    SLIP_CUTS_OUTPUT, /* the sum that it goes on with is whole */
    SLIP_STICKS_SUM,
    SLIP_STICKS_OUTPUT,
    SLIP_STICKS_PRODUCT,
    SLIP_STICKS_A,
    SLIP_STICKS_B,
    SLIPS
} SlipKind;

typedef struct {
    SlipKind kind;
    int bits;
    bool high;
} Slip;

typedef struct {
    const Circuit *circuit;
    bool has_added;        /* so its operator is right */
    uint64_t product_bits; /* so nothing is much narrower */
    Breach breaches[OUTCOME_MOST_BREACHES];
    int count;
    Diagnosis diagnosis;
} Case;

static int64_t stuck(int64_t number, Slip slip, int width, bool is_signed) {
    const uint64_t bit = (uint64_t)1 << slip.bits;
    return rule_extend((int64_t)(slip.high ? (uint64_t)number | bit : (uint64_t)number & ~bit),
                       width, is_signed);
}

static Reading slipped_operand(const Circuit *circuit, const Breach *breach, Slip slip, Port port) {
    const Reading value = port == PORT_A ? breach->a : breach->b;
    const int width = circuit_slice(circuit, breach->pe, port).width;
    const bool is_signed = circuit->guess.rule.codings[port] == CODING_SIGNED;
    if (slip.kind == SLIP_SIGNS && slip.bits >> port & 1)
        return rule_extend(value, width, !is_signed);
    return slip.kind == SLIP_STICKS_A + port ? stuck(value, slip, width, is_signed) : value;
}

static Reading slipped_sum(const Circuit *circuit, const Breach *breach, Slip slip) {
    const Rule rule = circuit_rule(circuit, breach->pe);
    const Reading base = breach->base,
                  product = rule_product(&rule, slipped_operand(circuit, breach, slip, PORT_A),
                                         slipped_operand(circuit, breach, slip, PORT_B));
    const Reading sum = rule_sum(&rule, base, product),
                  true_sum = rule_sum(&rule, breach->true_base, product);
    const bool is_signed = rule.codings[PORT_SUM] == CODING_SIGNED;
    const int product_width = circuit_slice(circuit, breach->pe, PORT_A).width +
                              circuit_slice(circuit, breach->pe, PORT_B).width;
    switch (slip.kind) {
    case SLIP_SUBTRACTS: return rule_sum(&rule, base, (int64_t)(0 - (uint64_t)product));
    case SLIP_ADDS_OPERANDS:
        return rule_sum(&rule, base, rule_exact_sum(&rule, breach->a, breach->b));
    case SLIP_ORS: return rule_sum(&rule, 0, base | product);
    case SLIP_XORS: return rule_sum(&rule, 0, base ^ product);
    case SLIP_DROPS_BASE: return rule_sum(&rule, 0, product);
    case SLIP_IDLE: return base;
    case SLIP_CUTS_PRODUCT:
        return rule_sum(&rule, base, rule_extend(product, slip.bits, slip.high));
    case SLIP_CUTS_SUM: return rule_extend(sum, slip.bits, slip.high);
    case SLIP_CUTS_OUTPUT: return rule_extend(true_sum, slip.bits, slip.high);
    case SLIP_STICKS_SUM: return stuck(sum, slip, rule.sum_width, is_signed);
    case SLIP_STICKS_OUTPUT: return stuck(true_sum, slip, rule.sum_width, is_signed);
    case SLIP_STICKS_PRODUCT:
        return rule_sum(&rule, base,
                        stuck(product, slip, product_width < 64 ? product_width : 64, is_signed));
    default: return sum;
    }
}

/* Of floats, only a product's sign and the simplest slips are tried. */
static bool float_slips(const Rule *rule, const Breach *breach, Slip slip) {
    const double product = rule_number(rule, rule_product(rule, breach->a, breach->b));
    const double slipped = slip.kind == SLIP_SUBTRACTS        ? -product
                           : slip.kind == SLIP_STICKS_PRODUCT ? (slip.high ? -1 : 1) * fabs(product)
                           : slip.kind == SLIP_DROPS_BASE     ? product
                           : slip.kind == SLIP_IDLE           ? 0
                                                              : NAN;
    return rule_agrees(rule, breach->found, slip.kind == SLIP_DROPS_BASE ? 0 : breach->base,
                       rule_reading(rule, slipped));
}

static bool explains(const Case *c, Slip slip) {
    const Rule *rule = &c->circuit->guess.rule;
    for (const Breach *breach = c->breaches; breach < c->breaches + c->count; breach++)
        if (rule_is_float(rule) ? !float_slips(rule, breach, slip)
                                : slipped_sum(c->circuit, breach, slip) != breach->found)
            return false;
    return true;
}

static void name(Case *c, const char *diagnosis, const char *advice) {
    c->diagnosis = (Diagnosis){diagnosis, ""};
    TEXT_ADD(c->diagnosis.advice, "%s", advice);
}

static void name_stuck_bit(Case *c, const char *what, int bit, bool high) {
    c->diagnosis = (Diagnosis){"stuck-bit", ""};
    TEXT_ADD(c->diagnosis.advice,
             "%s of %s is always %d. Look for a mask, a constant, or a bit that is left out where "
             "it is assigned.",
             bit < 0 ? "The sign" : text_word("Bit %d", bit).text, what, high);
}

static void name_cut(Case *c, const char *diagnosis, const char *what, int bits) {
    c->diagnosis = (Diagnosis){diagnosis, ""};
    TEXT_ADD(
        c->diagnosis.advice,
        "%s keeps only its lowest %d bits. Widen it, and every wire and port that it goes through.",
        what, bits);
}

/* A product that fits its bits, and loses only its sign, was extended wrongly and not cut. */
static bool products_fit(const Case *c, int bits) {
    for (const Breach *breach = c->breaches; breach < c->breaches + c->count; breach++) {
        const Reading product = rule_product(&c->circuit->guess.rule, breach->a, breach->b);
        if (rule_extend(product, bits, true) != product)
            return false;
    }
    return true;
}

static void name_signs(Case *c, Slip slip) {
    const Port port = slip.bits & 1 ? PORT_A : PORT_B;
    if (c->circuit->guess.rule.codings[port] == CODING_UNSIGNED)
        name(c, "signed-multiply",
             "The PE treats an operand as signed, and its peers do not. Leave `signed` out of its "
             "declarations.");
    else
        name(c, "unsigned-multiply",
             "The PE treats an operand as unsigned. Declare every term of the multiply-add "
             "`signed`: one unsigned term, or a part-select, makes the whole expression unsigned.");
}

static void name_slip(Case *c, Slip slip) {
    static const char *const operators[] = {
        [SLIP_SUBTRACTS] =
            "The PE subtracts its product. Look at the operator between the sum and the product.",
        [SLIP_ADDS_OPERANDS] = "The PE adds its operands instead of multiplying them. Look at the "
                               "operator between them.",
        [SLIP_ORS] = "The PE ORs its product into the sum. Look at the operator between them.",
        [SLIP_XORS] = "The PE XORs its product into the sum. Look at the operator between them.",
        [SLIP_DROPS_BASE] = "The PE keeps its product alone, and drops the sum that it should add "
                            "to. Look at what clears it, or feeds its adder."};
    static const char *const stuck_in[] = {"the sum", "the sum's output", "the product",
                                           "a, inside the PE,", "b, inside the PE,"};
    if (slip.kind == SLIP_DROPS_BASE && c->has_added)
        name(c, "unknown",
             "The PE begins a new sum in the middle of a product. Look at when it is cleared.");
    else if (slip.kind <= SLIP_DROPS_BASE)
        name(c, "wrong-operator", operators[slip.kind]);
    else if (slip.kind == SLIP_IDLE)
        name(c, "unknown",
             "The PE has its operands, and adds nothing. Look at its clock, its enable and its "
             "multiplier.");
    else if (slip.kind == SLIP_SIGNS)
        name_signs(c, slip);
    else if (slip.kind == SLIP_CUTS_PRODUCT && !slip.high && products_fit(c, slip.bits))
        name(c, "unsigned-multiply",
             "The product is extended with zeros, so a negative one is added as a large positive "
             "one. Declare it `signed`, or repeat its top bit.");
    else if (slip.kind <= SLIP_CUTS_OUTPUT)
        name_cut(c, slip.kind == SLIP_CUTS_OUTPUT ? "truncated-result" : "overflow",
                 slip.kind == SLIP_CUTS_PRODUCT ? "The product"
                 : slip.kind == SLIP_CUTS_SUM   ? "The sum"
                                                : "The sum's output",
                 slip.bits);
    else
        name_stuck_bit(c, stuck_in[slip.kind - SLIP_STICKS_SUM],
                       rule_is_float(&c->circuit->guess.rule) ? -1 : slip.bits, slip.high);
}

static bool try_slip(Case *c, SlipKind kind) {
    const bool sticks = kind >= SLIP_STICKS_SUM, cuts = kind >= SLIP_CUTS_PRODUCT && !sticks;
    const int least = cuts ? NEAR_LEAST_KEPT : kind == SLIP_SIGNS, most = sticks || cuts       ? 63
                                                                          : kind == SLIP_SIGNS ? 3
                                                                                               : 0;
    for (int high = 0; high <= (sticks || cuts) && (!sticks || c->count > 1); high++)
        for (int bits = most; bits >= least; bits--)
            if (!(cuts && c->product_bits >> bits) && explains(c, (Slip){kind, bits, high})) {
                name_slip(c, (Slip){kind, bits, high});
                return true;
            }
    return false;
}

/* The first may come before there was anything to be late with. */
static bool is_late(const Case *c) {
    int late = 0;
    for (int i = 0; i < c->count; i++)
        late += c->breaches[i].late;
    return late > 1 ? 4 * late >= 3 * (c->count - 1)
                    : late == c->count && c->breaches->kind == BREACH_LINK;
}

static void diagnose_sums(Case *c) {
    if (c->breaches->found == READING_UNKNOWN) {
        name(c, "unknown",
             "The sum becomes x although its operands are known. Look for a wire that nothing "
             "drives, or that two things do.");
        return;
    }
    /* A PE that has added rightly is less likely to have the wrong operator. */
    for (int i = 0; i < SLIPS; i++)
        if (try_slip(c, (SlipKind)(c->has_added ? (i + SLIP_ORS) % SLIPS : i)))
            return;
    if (is_late(c))
        name(c, "late-link",
             "The PE's sum is right, but comes later than its peers'. Look for a register too many "
             "between its adder and its output.");
}

/* For values that should merely have been copied. */
static bool diagnose_copies(Case *c, const char *what, const char *cut) {
    const Breach *first = c->breaches;
    if (rule_is_float(&c->circuit->guess.rule) || first->found == READING_UNKNOWN)
        return false;
    const int bit = near_flipped_bit(first->expected, first->found);
    bool sticks = bit >= 0 && c->count > 1;
    for (const Breach *each = first; sticks && each < first + c->count; each++)
        sticks = near_flipped_bit(each->expected, each->found) == bit &&
                 !((each->found ^ first->found) >> bit & 1);
    if (sticks) {
        name_stuck_bit(c, what, bit, first->found >> bit & 1);
        return true;
    }
    for (int bits = near_kept_bits(first->expected, first->found); bits >= NEAR_LEAST_KEPT;
         bits--) {
        const Breach *each = first;
        while (each < first + c->count && near_is_cut_to(each->expected, each->found, bits))
            each++;
        if (each == first + c->count && (c->count > 1 || first->kind == BREACH_RESULT)) {
            name_cut(c, cut, first->kind == BREACH_RESULT ? "The copy" : "What it sends", bits);
            return true;
        }
    }
    return false;
}

static void diagnose_link(Case *c) {
    const Port port = c->breaches->port;
    const char *what = port == PORT_A ? "operand a" : port == PORT_B ? "operand b" : "its sum";
    if (diagnose_copies(c, text_word("%s, as it is sent on,", what).text,
                        port == PORT_BASE ? "truncated-result" : "overflow"))
        return;
    c->diagnosis.name = is_late(c) ? "late-link" : "unknown";
    *c->diagnosis.advice = '\0';
    TEXT_ADD(c->diagnosis.advice,
             is_late(c) ? "The PE sends %s on later than its peers do, so it meets the wrong "
                          "partner. Look for a register too many on that output."
                        : "What the PE sends on as %s is not what it had. Look at that output, and "
                          "at the wire to the next PE.",
             what);
}

static void diagnose_kind(Case *c) {
    const Breach *first = c->breaches;
    switch (first->kind) {
    case BREACH_SUM: diagnose_sums(c); break;
    case BREACH_LINK: diagnose_link(c); break;
    case BREACH_START:
        name(c, "accumulator-not-cleared",
             "The PE begins a sum from what was left in it, and its peers begin from zero. Look at "
             "what clears or resets it.");
        break;
    case BREACH_UNFINISHED:
        name(c, "unknown",
             "The array stops before the PE has added its last products. Look at the count that "
             "ends the run: the far corner is the last to finish.");
        break;
    case BREACH_OVERFLOW:
        name_cut(c, "overflow", "The PE keeps the rule, but a result does not fit: the sum",
                 first->slice.width);
        break;
    case BREACH_RESULT: diagnose_copies(c, "the result", "truncated-result"); break;
    case BREACH_OPERAND:
        name_stuck_bit(c, first->port == PORT_A ? "a" : "b",
                       near_flipped_bit(first->expected, first->found),
                       first->found >> near_flipped_bit(first->expected, first->found) & 1);
        break;
    case BREACH_SKEW:
        name(c, "missing-skew",
             "All the rows are fed in step, but the array takes time to cross. Look at what feeds "
             "the edges: row i, and in an output-stationary array column i, needs i registers of "
             "delay.");
        break;
    }
}

static Diagnosis diagnose_like(const Circuit *circuit, const Outcome *outcome,
                               const Breach *breaches, int count, const Breach *first) {
    Case c = {circuit, outcome->has_added[first->pe], outcome->product_bits[first->pe], .count = 0};
    name(&c, "unknown",
         "No known fault gives these values. Start from the PE's arithmetic at this time.");
    for (const Breach *breach = first; breach < breaches + count; breach++)
        if (breach->kind == first->kind && breach->port == first->port)
            c.breaches[c.count++] = *breach;
    diagnose_kind(&c);
    return c.diagnosis;
}

/* A sum with a stuck bit also fails to clear. */
Diagnosis diagnose_breaches(const Circuit *circuit, const Outcome *outcome, const Breach *breaches,
                            int count) {
    for (int i = 1; i < count && breaches->kind == BREACH_START; i++)
        if (breaches[i].kind == BREACH_SUM) {
            const Diagnosis sums = diagnose_like(circuit, outcome, breaches, count, &breaches[i]);
            if (diagnose_is_known(&sums))
                return sums;
            break;
        }
    return diagnose_like(circuit, outcome, breaches, count, breaches);
}

bool diagnose_is_known(const Diagnosis *diagnosis) {
    return diagnosis->name && strcmp(diagnosis->name, "unknown") != 0;
}
