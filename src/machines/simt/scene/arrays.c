#include "machines/simt/scene/arrays.h"

#include "base/expr.h"
#include "base/maths.h"
#include "base/memory.h"
#include "scene/numbers.h"
#include "scene/trial.h"

#include <math.h>
#include <string.h>

enum { MOST_DATA = 1 << 25, MOST_SHARED = 1 << 18 }; /* words in all */
enum { MOST_ARRAYS = 32 };
enum { TYPE_INT32, TYPE_FP32, TYPE_UNSAID };

typedef struct {
    int count, seed, type;
    const char *fill;
} Form;

static const char *const type_names[] = {"int32", "fp32", NULL};

const Key simt_array_keys[] = {
    {"count", KEY_INT, offsetof(Form, count), 1, MOST_DATA, .example = "128"},
    {"fill", KEY_TEXT, offsetof(Form, fill), .example = "i % 4"},
    {"values", KEY_NODE, .example = "[1, 2, 3]"},
    {"random", KEY_NODE, .example = "128"},
    {"seed", KEY_INT, offsetof(Form, seed), 0, INT32_MAX, .example = "1"},
    {"range", KEY_NODE, .example = "[0, 9]"},
    {"type", KEY_CHOICE, offsetof(Form, type), .choices = type_names, .example = "fp32"},
    {0},
};

static bool check_room(const SimtProgram *program, bool shared, double count, Place place,
                       Error *error) {
    const int most = shared ? MOST_SHARED : MOST_DATA;
    for (int i = 0; i < program->array_count; i++)
        count += program->arrays[i].shared == shared ? program->arrays[i].count : 0;
    return count <= most || FAIL(error, place, "`%s` comes to over %d elements; make it smaller",
                                 shared ? "shared" : "data", most);
}

static bool count_random(const Node *node, double *count, Error *error) {
    static const Key size = {"random", KEY_INT, .low = 1, .high = MOST_DATA};
    const bool listed = node->kind == NODE_LIST && node->count > 0;
    *count = 1;
    for (int i = 0, each = 0; i < (listed ? node->count : 1); i++) {
        if (!keys_read_one(listed ? node->items[i] : node, &size, &each, error))
            return false;
        *count *= each;
    }
    return true;
}

/* As for the array's matrices, so that one seed gives both machines the same numbers. */
static bool make_random(const Form *form, const Node *given, Numbers *numbers, Error *error) {
    double range[2] = {INT8_MIN, INT8_MAX};
    if (given && !keys_read_range(given, range, error))
        return false;
    const bool pointed =
        given && (strchr(given->items[0]->text, '.') || strchr(given->items[1]->text, '.'));
    numbers->real = form->type == TYPE_UNSAID ? pointed : form->type == TYPE_FP32;
    if (numbers->real && !given)
        memcpy(range, (const double[]){-1, 1}, sizeof range);
    if (given && !numbers->real && (range[0] < INT32_MIN || range[1] > INT32_MAX))
        return FAIL(error, given->place, "this range is outside int32; narrow it");
    for (size_t i = 0; i < numbers->count; i++)
        numbers->values[i] = random_in_range((uint64_t)form->seed, i, range, numbers->real);
    return true;
}

static bool bind_index(const void *context, const char *pattern, int *name, Error *error) {
    (void)context;
    *name = 0;
    return strcmp(pattern, "i") == 0 ||
           FAIL(error, NOWHERE, "there is no `%s`; an element's index is `i`", pattern);
}

static bool read_index(const void *context, int name, const int64_t *indices, Value *value,
                       Error *error) {
    (void)name;
    (void)indices;
    (void)error;
    *value = value_int((int64_t) * (const size_t *)context);
    return true;
}

static bool fill(const Node *node, Numbers *numbers, Error *error) {
    Expr *expr = expr_parse(node->text, bind_index, NULL, error);
    bool good = expr != NULL;
    for (size_t i = 0; good && i < numbers->count; i++) {
        Value value;
        good =
            expr_evaluate(expr, read_index, &i, &value, error) &&
            (value.kind != VALUE_TEXT || FAIL(error, NOWHERE, "a word has no value; use numbers"));
        numbers->real |= good && value.kind == VALUE_REAL;
        numbers->values[i] = good ? value_number(value) : 0;
    }
    expr_free(expr);
    return good || FAIL(error, node->place, "in `fill`, %s", error->text);
}

static bool check_form(const Node *node, const Form *form, Error *error) {
    const bool random = document_get(node, "random");
    if (!random && (document_get(node, "seed") || document_get(node, "range")))
        return FAIL(error, node->place,
                    "`seed` and `range` belong to `random`; add it, as in `random: 128`");
    return (random + (form->count > 0) + (document_get(node, "values") != NULL) == 1 &&
            (!form->fill || form->count)) ||
           FAIL(error, node->place,
                "this array is not clear; give one of `count`, `values` and `random`, and `fill` "
                "only with `count`");
}

/* With no values, they are all 0. */
static bool read_form(const SimtProgram *program, Scene *scene, const Node *node, Form *form,
                      Numbers *numbers, Error *error) {
    if (!keys_read(node, "an array", simt_array_keys, form, error) ||
        !check_form(node, form, error))
        return false;
    const Node *random = document_get(node, "random");
    double count = form->count;
    if (document_get(node, "values"))
        return numbers_read(scene, document_get(node, "values"), numbers, error);
    if ((random && !count_random(random, &count, error)) ||
        !check_room(program, false, count, node->place, error))
        return false;
    numbers->count = (size_t)count;
    if (!random && !form->fill)
        return true;
    if (!scene_trial_allows(scene, count, error))
        return false;
    numbers->values = memory_zeroed(numbers->count, sizeof(double));
    return random ? make_random(form, document_get(node, "range"), numbers, error)
                  : fill(document_get(node, "fill"), numbers, error);
}

static bool encode(SimtArray *array, const Numbers *numbers, Place place, Error *error) {
    for (size_t i = 0; !array->type_is_given && i < numbers->count; i++)
        array->type = numbers->values[i] != floor(numbers->values[i]) ? ITEM_F32 : array->type;
    const bool real = array->type == ITEM_F32;
    array->initial = memory_zeroed(numbers->count, sizeof(uint32_t));
    for (size_t i = 0; i < numbers->count; i++) {
        uint64_t bits = 0;
        if (!item_encode(array->type, value_real(numbers->values[i]), &bits))
            return FAIL(error, place, "%s[%zu] is %.15g, which is no %s; change it%s",
                        array->name.text, i, numbers->values[i], type_names[real],
                        real ? "" : ", or give {values: …, type: fp32}");
        array->initial[i] = (uint32_t)bits;
    }
    return true;
}

static bool read_data(SimtProgram *program, Scene *scene, const Node *node, SimtArray *array,
                      Error *error) {
    Form form = {.seed = program->array_count, .type = TYPE_UNSAID};
    Numbers numbers = {.values = NULL};
    double number = 0;
    if (text_to_real(node->text, &number))
        return FAIL(error, node->place, "`%s` is one number; write {count: %s} for so many zeros",
                    array->name.text, node->text);
    bool good = (node->kind == NODE_MAP ? read_form(program, scene, node, &form, &numbers, error)
                                        : numbers_read(scene, node, &numbers, error)) &&
                check_room(program, false, (double)numbers.count, node->place, error);
    array->type_is_given = form.type != TYPE_UNSAID;
    array->type =
        (array->type_is_given ? form.type == TYPE_FP32 : numbers.real) ? ITEM_F32 : ITEM_I32;
    array->count = good ? (int)numbers.count : 0;
    good = good && (!numbers.values || encode(array, &numbers, node->place, error));
    numbers_free(&numbers);
    return good;
}

static bool read_shared(const SimtProgram *program, const Node *node, SimtArray *array,
                        Error *error) {
    const Key size = {array->name.text, KEY_INT, .low = 1, .high = MOST_SHARED};
    const Node *count = node->count == 2 ? document_get(node, "count") : NULL;
    return keys_read_one(count ? count : node, &size, &array->count, error) &&
           check_room(program, true, 0, node->place, error);
}

static bool read_all(SimtProgram *program, Scene *scene, const Node *map, bool shared,
                     Error *error) {
    if (map && map->kind != NODE_MAP)
        return FAIL(error, map->place, "`%s` is %s; give arrays by name, as in %s",
                    shared ? "shared" : "data", document_describe(map).text,
                    shared ? "{S: 256}" : "{A: [1, 2, 3], B: {count: 3}}");
    for (int i = 0; map && i < map->count; i += 2) {
        const Node *key = map->items[i], *value = map->items[i + 1];
        const char *name = key->spelling ? key->spelling : key->text;
        if (!simt_program_check_name(name, key->place, error))
            return false;
        if (simt_program_array(program, name) != SIMT_NONE || document_get(map, name) != value)
            return FAIL(error, key->place,
                        "two arrays are called `%s`, but for capitals at most; rename one", name);
        if (program->array_count == MOST_ARRAYS)
            return FAIL(error, key->place, "there are over %d arrays; join some", MOST_ARRAYS);
        SimtArray *array = &program->arrays[program->array_count++];
        *array = (SimtArray){text_word("%s", name), ITEM_I32, .shared = shared,
                             .grain = sizeof(uint32_t)};
        if (!(shared ? read_shared(program, value, array, error)
                     : read_data(program, scene, value, array, error)))
            return false;
    }
    return true;
}

bool simt_arrays_read(SimtProgram *program, Scene *scene, const Node *data, const Node *shared,
                      Error *error) {
    return read_all(program, scene, data, false, error) &&
           read_all(program, scene, shared, true, error);
}

void simt_arrays_convert(SimtProgram *program, const bool was_real[SIMT_MOST_ARRAYS]) {
    for (int i = 0; i < program->array_count; i++) {
        const SimtArray *array = &program->arrays[i];
        for (int at = 0;
             array->initial && array->type == ITEM_F32 && !was_real[i] && at < array->count; at++)
            memcpy(&array->initial[at], &(float){(float)(int32_t)array->initial[at]},
                   sizeof(float));
    }
}
