#include "study/fresh.h"

#include "base/maths.h"
#include "base/memory.h"
#include "scene/lookup.h"
#include "study/sweep.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LISTED = 4096 };

/* Overrides, each ended by a NUL. */
typedef struct {
    const Scene *given;
    uint64_t seed, draws;
    FILE *out;
    char *text;
    size_t size;
} Changes;

static uint64_t draw(Changes *changes, uint64_t bound) {
    return random_below(random_at(changes->seed, changes->draws++), bound);
}

/* Whether the user has set this key, one inside it, or one that holds it. */
static bool is_pinned(const Changes *changes, const char *key) {
    for (int i = 0; i < changes->given->override_count; i++) {
        const char *other = changes->given->overrides[i];
        const size_t length = strcspn(other, "="), own = strlen(key);
        if (length <= own ? strncmp(key, other, length) == 0 && strchr(".", key[length])
                          : strncmp(key, other, own) == 0 && other[own] == '.')
            return true;
    }
    return false;
}

/* As YAML on one line. */
static void write_node(const Node *node, FILE *out) {
    if (node->kind == NODE_SCALAR) {
        fputc('"', out);
        for (const char *text = node->text; *text; text++)
            fprintf(out, "%s%c", strchr("\"\\\n", *text) ? "\\" : "", *text == '\n' ? 'n' : *text);
        fputc('"', out);
        return;
    }
    const bool map = node->kind == NODE_MAP;
    fputc(map ? '{' : '[', out);
    for (int i = 0; i < node->count; i++) {
        fputs(i == 0 ? "" : map && i % 2 ? ": " : ", ", out);
        write_node(node->items[i], out);
    }
    fputc(map ? '}' : ']', out);
}

static double element(const Operand *operand, int index) {
    const uint32_t word = operand_word(operand, index / operand->cols, index % operand->cols);
    return value_number(number_value(operand->type, word)) * operand->scale;
}

/* Whole numbers come from the matrix's range. Fractions are drawn from its own elements, so that
 * they are no harder to work with. */
static void list_matrix(Changes *changes, const char *key, const Operand *operand, int rows) {
    const int count = operand->rows * operand->cols;
    double low = INFINITY, high = -INFINITY;
    bool whole = true;
    for (int i = 0; i < count; i++) {
        const double number = element(operand, i);
        low = fmin(low, number);
        high = fmax(high, number);
        whole &= number == floor(number) && fabs(number) <= INT16_MAX + 1;
    }
    fprintf(changes->out, "%s=[[", key);
    for (int i = 0; i < rows * operand->cols; i++)
        fprintf(changes->out, "%s%.9g",
                i == 0              ? ""
                : i % operand->cols ? ", "
                                    : "], [",
                whole ? low + (double)draw(changes, (uint64_t)(high - low) + 1)
                      : element(operand, (int)draw(changes, (uint64_t)count)));
    fprintf(changes->out, "]]%c", 0);
}

static bool is_random(const Scene *scene, const char *key) {
    return document_get(lookup_node(scene, key), "random") != NULL;
}

static void pick_batch(Changes *changes, const Node *value) {
    const ArrayDesign *design = &changes->given->array;
    int64_t rows = 0;
    if (is_pinned(changes, "array.a.random.0") || is_pinned(changes, "array.a.0"))
        return;
    if (is_random(changes->given, "array.a"))
        fprintf(changes->out, "array.a.random.0=%s%c", value->text, 0);
    else if (text_to_int(value->text, &rows) && rows > 0 && rows <= MOST_LISTED &&
             design->a.cols > 0 && rows * design->a.cols <= MOST_LISTED)
        list_matrix(changes, "array.a", &design->a, (int)rows);
    else
        fprintf(changes->out, "array.a={random: [%s, %d]}%c", value->text, design->a.cols, 0);
}

static void pick_settings(Changes *changes) {
    const Node *worksheet = lookup_node(changes->given, "worksheet");
    for (int i = 0; worksheet && i < worksheet->count; i += 2) {
        const char *key = worksheet->items[i]->text;
        const Node *values = worksheet->items[i + 1];
        const Node *value = values->items[draw(changes, (uint64_t)values->count)];
        if (strcmp(key, SWEEP_BATCH_KEY) == 0) {
            pick_batch(changes, value);
        } else if (!is_pinned(changes, key)) {
            fprintf(changes->out, "%s=", key);
            write_node(value, changes->out);
            fputc(0, changes->out);
        }
    }
}

/* `listed` is NULL where a matrix that is not random is to stay. */
static void renew_matrix(Changes *changes, const Scene *scene, const char *key,
                         const Operand *listed) {
    const Word seed = text_word("%s.seed", key);
    if (is_random(scene, key)) {
        if (!is_pinned(changes, seed.text))
            fprintf(changes->out, "%s=%" PRIu64 "%c", seed.text, draw(changes, INT32_MAX), 0);
    } else if (listed && lookup_node(scene, key) && !is_pinned(changes, key) &&
               listed->rows * listed->cols <= MOST_LISTED) {
        list_matrix(changes, key, listed, listed->rows);
    }
}

static void renew_matrices(Changes *changes, const Scene *scene, bool keep_listed) {
    const ArrayDesign *design = &scene->array;
    renew_matrix(changes, scene, "array.a", keep_listed ? NULL : &design->a);
    renew_matrix(changes, scene, "array.b", keep_listed ? NULL : &design->layers[0].b);
    for (int i = 0; i < design->layer_count; i++)
        renew_matrix(changes, scene, text_word("array.layers.%d.b", i).text,
                     keep_listed ? NULL : &design->layers[i].b);
    renew_matrix(changes, scene, "array.conv.image", NULL);
    renew_matrix(changes, scene, "array.conv.filters", NULL);
}

static Scene *apply(Changes *changes, Error *error) {
    const char **items = NULL;
    int count = 0;
    fflush(changes->out);
    for (size_t at = 0; at < changes->size; at += strlen(changes->text + at) + 1) {
        items = memory_grow(items, (size_t)count, sizeof *items);
        items[count++] = changes->text + at;
    }
    Scene *scene = scene_vary_all(changes->given, (Overrides){items, count}, error);
    free(items);
    return scene;
}

Scene *fresh_scene(const Scene *scene, uint64_t seed, bool keep_listed, Error *error) {
    Changes changes = {.given = scene, .seed = seed};
    changes.out = memory_stream(&changes.text, &changes.size);
    pick_settings(&changes);
    Scene *fresh = apply(&changes, error);
    /* The settings come first, since they may change the matrices' shapes. */
    if (fresh && fresh->has[PART_ARRAY]) {
        renew_matrices(&changes, fresh, keep_listed);
        scene_free(fresh);
        fresh = apply(&changes, error);
    }
    fclose(changes.out);
    free(changes.text);
    return fresh;
}
