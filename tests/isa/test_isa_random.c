/* Seeded random programs against the host. RANDOM_SEED=500 tries that one instead. */
#include "base/maths.h"
#include "base/memory.h"
#include "isa/twin.h"
#include "support/test.h"

enum { USUAL_SEEDS = 4, MOST_SEEDS = 1000000 };

typedef struct {
    FILE *out;
    uint64_t seed, drawn;
    bool kernel; /* it may use memory */
} Writer;

static int draw(Writer *writer, int bound) {
    return (int)random_below(random_at(writer->seed, writer->drawn++), (uint64_t)bound);
}

static void expand(Writer *writer, const char *form, int depth, bool in_loop);

/* In a form, V is a value, C a condition, B a block, L a loop's block, W a variable, K a number.
 * What is divided has no sign bit, because LLVM takes a small negative number for a small one. */
static const char *choose_value(Writer *writer, int depth) {
    static const char *const leaves[] = {"W", "W", "W", "item", "Ku"};
    static const char *const forms[] = {"(V + V)",
                                        "(V - V)",
                                        "(V * V)",
                                        "(V ^ V)",
                                        "(V & V)",
                                        "(V | V)",
                                        "(V >> K)",
                                        "(V << (V & 31))",
                                        "((V >> 1) / (V >> 1 | 1))",
                                        "((V >> 1) % (Ku + 1))",
                                        "(C ? V : V)",
                                        "(uint)((int)V >> K)",
                                        "(uint)(short)V",
                                        "(uint)((V & 0xFFFF) * 0.37f + z * z)",
                                        "in[V % 768]"};
    if (depth <= 0)
        return leaves[draw(writer, COUNT_OF(leaves))];
    return forms[draw(writer, COUNT_OF(forms) - !writer->kernel)];
}

static const char *choose_condition(Writer *writer) {
    static const char *const forms[] = {"(V >> K & 1)", "(V < V)", "((int)V >= (int)V)",
                                        "((V & 3) == 1 || V > V)", "((V & 15) - 8.0f < z)"};
    return forms[draw(writer, COUNT_OF(forms))];
}

static const char *choose_statement(Writer *writer, int depth, bool in_loop) {
    static const char *const nesting[] = {"if (C) {B}", "if (C) {B} else {B}",
                                          "for (uint n = V & 7; n > 0; n--) {W = W * 3 ^ n; L}"};
    if (depth > 0 && draw(writer, 5) < 3)
        return nesting[draw(writer, COUNT_OF(nesting))];
    if (in_loop && draw(writer, 4) == 0)
        return draw(writer, 2) ? "if (C) break;" : "if (C) continue;";
    return writer->kernel && draw(writer, 4) == 0 ? "out[768 + item] += V;" : "W += V;";
}

static void write_block(Writer *writer, int depth, bool in_loop) {
    for (int count = 1 + draw(writer, 3); count > 0; count--) {
        expand(writer, choose_statement(writer, depth, in_loop), depth, in_loop);
        fputc('\n', writer->out);
    }
}

static void expand(Writer *writer, const char *form, int depth, bool in_loop) {
    /* Within a statement, expressions start at a depth of their own. */
    const int inner = form[0] == '(' || form[1] == 'n' ? depth - 1 : 1 + draw(writer, 2);
    for (; *form; form++)
        switch (*form) {
        case 'V': expand(writer, choose_value(writer, inner), inner, false); break;
        case 'C': expand(writer, choose_condition(writer), inner, false); break;
        case 'B': write_block(writer, depth - 1, in_loop); break;
        case 'L': write_block(writer, depth - 1, true); break;
        case 'W': fputc("abc"[draw(writer, 3)], writer -> out); break;
        case 'K': fprintf(writer->out, "%d", draw(writer, 32)); break;
        default: fputc(*form, writer->out);
        }
}

static const char *write_program(int seed, bool kernel) {
    char *text = NULL;
    size_t size = 0;
    Writer writer = {memory_stream(&text, &size), (uint64_t)seed, 0, kernel};
    fputs("#include \"twin.h\"\nPROGRAM(\n", writer.out);
    expand(&writer, "BB", 3, false);
    fputs("PUT(a); PUT(b); PUT(c);)\n", writer.out);
    fclose(writer.out);
    printf("seed %d:\n%s", seed, text);
    const char *path = scratch_write("random.c", text);
    free(text);
    return path;
}

static bool is_chosen(int seed) {
    int64_t only = 0;
    const char *asked = getenv("RANDOM_SEED");
    return asked && text_to_int(asked, &only) ? seed == only : seed < USUAL_SEEDS;
}

static const char *const levels[] = {"-O2", "-O1", "-Os", "-O3"};

TEST(random_kernels_match_the_host) {
    static const char *const chips[] = {"cypress", "cedar", "barts", "redwood", "juniper"};
    for (int seed = 0; seed < MOST_SEEDS; seed++) {
        if (!is_chosen(seed))
            continue;
        const Twin twin = twin_create(write_program(seed, true));
        twin_check_kernel(&twin, chips[seed % COUNT_OF(chips)], levels[seed % COUNT_OF(levels)]);
    }
}

TEST(random_shaders_match_the_host) {
    static const char *const chips[] = {"rv670", "rv710", "cypress", "r600", "rv730"};
    for (int seed = 0; seed < MOST_SEEDS; seed++) {
        if (!is_chosen(seed))
            continue;
        const Twin twin = twin_create(write_program(seed, false));
        twin_check_shader(&twin, chips[seed % COUNT_OF(chips)], levels[seed % COUNT_OF(levels)]);
    }
}
