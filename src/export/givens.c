#include "export/givens.h"

#include "base/maths.h"
#include "base/memory.h"
#include "export/markdown.h"
#include "scene/facts.h"
#include "scene/lookup.h"

enum { MOST_ROWS = 16, MOST_COLUMNS = 8 };

/* These are stated even where the scene leaves them to their defaults. */
static const struct {
    const char *key, *label;
} essentials[] = {
    {"array.rows", "Rows of PEs"},
    {"array.cols", "Columns of PEs"},
    {"array.dataflow", "Dataflow"},
    {"array.type", "Number format"},
    {"array.clock", "Clock"},
    {"array.m", "M, the rows of A"},
    {"array.k", "K, the columns of A and rows of B"},
    {"array.n", "N, the columns of B"},
    {"dispatch.simds", "SIMDs"},
    {"dispatch.wave_size", "Threads in a wave"},
    {"dispatch.waves_per_simd", "Most waves on a SIMD"},
    {"dispatch.gpr_pool", "Registers in a SIMD's pool"},
    {"dispatch.policy", "The arbiters' policy"},
    {"dispatch.clause_switch", "Clocks to switch clause"},
};

static Word label_of(const Scene *scene, const char *key) {
    for (int i = 0; i < COUNT_OF(essentials); i++)
        if (strcmp(key, essentials[i].key) == 0)
            return text_word("%s", essentials[i].label);
    for (int type = 0; type < THREAD_TYPES; type++) {
        const char *work = workload_names[type];
        if (strcmp(key, text_word("dispatch.%s.count", work).text) == 0)
            return text_word("Threads of %s work", work);
        if (strcmp(key, text_word("dispatch.%s.gprs", work).text) == 0)
            return text_word("Registers for each %s wave", work);
    }
    /* A preset settles these without the scene's writing them. */
    const bool preset = scene->array_chip && strncmp(key, "array.", strlen("array.")) == 0;
    return text_word("%s", preset || lookup_node(scene, key) ? key : "");
}

static void write_settings(const Scene *scene, FILE *out) {
    Fact facts[MOST_FACTS];
    const int count = facts_list(scene, facts);
    fputs("| Setting | Value |\n|---|---|\n", out);
    for (int i = 0; i < count; i++) {
        const char *key = facts[i].name.text;
        const Word label = label_of(scene, key), written = lookup_key(scene, key);
        if (!label.text[0])
            continue;
        fprintf(out, strcmp(label.text, key) == 0 ? "| `%s` | " : "| %s | ", label.text);
        markdown_text(written.text[0] ? written.text : value_format(facts[i].value).text, out);
        fputs(" |\n", out);
    }
    fputc('\n', out);
}

static Word element_of(const Operand *operand, int row, int col) {
    return value_format(number_value(operand->type, operand_word(operand, row, col)));
}

static void write_matrix(const char *name, const Operand *operand, FILE *out) {
    int width = 0;
    for (int i = 0; i < operand->rows * operand->cols; i++)
        width = max_int(width,
                        text_width(element_of(operand, i / operand->cols, i % operand->cols).text));
    for (int row = 0; row < operand->rows; row++) {
        fprintf(out, "%-3s", row == 0 ? name : "");
        for (int col = 0; col < operand->cols; col++)
            fprintf(out, "  %*s", width, element_of(operand, row, col).text);
        fputc('\n', out);
    }
}

bool givens_include_matrices(const Scene *scene) {
    const ArrayDesign *design = &scene->array;
    return scene->has[PART_ARRAY] && design->layer_count == 1 && design->a.rows <= MOST_ROWS &&
           design->a.cols <= MOST_COLUMNS && design->layers[0].b.cols <= MOST_COLUMNS;
}

void givens_write(const Scene *scene, FILE *out) {
    write_settings(scene, out);
    if (givens_include_matrices(scene)) {
        fputs("The array computes C = A x B. Rows and columns count from 0.\n\n```text\n", out);
        write_matrix("A =", &scene->array.a, out);
        fputc('\n', out);
        write_matrix("B =", &scene->array.layers[0].b, out);
        fputs("```\n\n", out);
    }
    for (int type = 0; type < THREAD_TYPES; type++) {
        const char *work = workload_names[type];
        const Node *program = lookup_node(scene, text_word("dispatch.%s.program", work).text);
        if (program && program->text[0]) {
            fprintf(out, "Each %s wave runs:\n\n", work);
            markdown_block(program->text, out);
        }
    }
}
