#include "scene/numbers.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/npy.h"
#include "scene/trial.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_LISTED = 1 << 24, MOST_MADE_UP = 1 << 25 };

const Key numbers_keys[] = {
    {"random", KEY_NODE, .example = "[4, 4]"},
    {"size", KEY_NODE, .example = "[4, 4]"},
    {"seed", KEY_INT, offsetof(NumbersWanted, seed), 0, INT32_MAX, .example = "1"},
    {"range", KEY_NODE, .example = "[0, 9]"},
    {0},
};

static bool from_npy(FileData data, const char *path, Numbers *numbers, Error *error) {
    Npy npy;
    if (!npy_parse(&npy, data, path, error))
        return false;
    *numbers = (Numbers){npy.values,
                         (size_t)npy.count,
                         {min_int(npy.rank, SHAPE_MAX_RANK), {0}},
                         .real = npy.kind == 'f'};
    for (int i = 0; i < numbers->shape.rank; i++)
        numbers->shape.sizes[i] = (int)npy.shape[npy.rank - numbers->shape.rank + i];
    npy.values = NULL;
    npy_free(&npy);
    return true;
}

static bool from_table(Scene *scene, FileData data, const char *path, Numbers *numbers,
                       Error *error) {
    Shared *shared = named_file_table(scene, data, path, error);
    if (!shared)
        return false;
    const Table *table = shared->data;
    const size_t count = (size_t)table->rows * (size_t)table->cols;
    const bool allowed = scene_trial_allows(scene, (double)count, error);
    if (allowed) {
        *numbers = (Numbers){memory_resize(NULL, count, sizeof(double)),
                             count,
                             {2, {table->rows, table->cols}},
                             .raw = NULL};
        memcpy(numbers->values, table->values, count * sizeof(double));
    }
    shared_drop(shared);
    return allowed;
}

static bool from_file(Scene *scene, const Node *node, Numbers *numbers, Error *error) {
    char *path = NULL;
    FileData data;
    const bool good = named_file_read(scene, node, &path, &data, error) &&
                      (npy_recognise(data, path) ? from_npy(data, path, numbers, error)
                                                 : from_table(scene, data, path, numbers, error));
    free(data.bytes);
    free(path);
    return good;
}

/* Rows within the list are run together. */
static bool from_list(const Node *list, bool outer, Numbers *numbers, Error *error) {
    for (int i = 0; i < list->count; i++) {
        const Node *item = list->items[i];
        if (outer && item->count != list->items[0]->count)
            return FAIL(error, item->place,
                        "this row has %s, and the first has %d; make them the same length",
                        text_plural(item->count, "number").text, list->items[0]->count);
        if (outer && item->kind == NODE_LIST) {
            numbers->shape = (Shape){2, {list->count, item->count}};
            if (!from_list(item, false, numbers, error))
                return false;
            continue;
        }
        if (numbers->count == MOST_LISTED)
            return FAIL(error, list->place, "this list is too long; use a .npy file");
        numbers->values = memory_grow(numbers->values, numbers->count, sizeof(double));
        numbers->real |= strchr(item->text, '.') != NULL;
        if (!text_to_real(item->text, &numbers->values[numbers->count++]))
            return FAIL(error, item->place, "this value is %s; give numbers",
                        document_describe(item).text);
    }
    return true;
}

bool numbers_read(Scene *scene, const Node *node, Numbers *numbers, Error *error) {
    *numbers = (Numbers){0};
    const bool good = node->kind == NODE_LIST ? from_list(node, true, numbers, error)
                                              : from_file(scene, node, numbers, error);
    return good &&
           (numbers->count > 0 || FAIL(error, node->place, "there are no numbers here; give some"));
}

static bool is_gap(const Node *node) {
    return node->kind == NODE_SCALAR &&
           (strcasecmp(node->text, "null") == 0 || strcmp(node->text, "~") == 0);
}

static bool from_list_with_gaps(const Node *list, Numbers *numbers, Error *error) {
    const bool nested = list->count > 0 && list->items[0]->kind == NODE_LIST;
    const int rows = nested ? list->count : 1;
    int cols = nested ? 0 : list->count;
    for (int row = 0; nested && row < rows; row++)
        cols = max_int(cols, list->items[row]->count);
    if ((double)rows * cols > MOST_LISTED || cols == 0)
        return FAIL(error, list->place,
                    cols ? "this list is too long; use a .npy file"
                         : "there are no numbers here; give some");
    *numbers = (Numbers){memory_zeroed((size_t)rows * (size_t)cols, sizeof(double)),
                         (size_t)rows * (size_t)cols,
                         {2, {rows, cols}},
                         .raw = NULL};
    for (size_t i = 0; i < numbers->count; i++) {
        const Node *row = nested ? list->items[i / (size_t)cols] : list;
        const int col = (int)(i % (size_t)cols);
        numbers->values[i] = NAN;
        if (row->kind != NODE_LIST)
            return FAIL(error, row->place, "this row is %s; give a list",
                        document_describe(row).text);
        if (col < row->count && !is_gap(row->items[col]) &&
            !text_to_real(row->items[col]->text, &numbers->values[i]))
            return FAIL(error, row->items[col]->place,
                        "this value is %s; give numbers, and `null` for a gap",
                        document_describe(row->items[col]).text);
    }
    return true;
}

static void make_random(Shape shape, int seed, const double range[2], bool real, Numbers *numbers) {
    const size_t count = (size_t)shape.sizes[0] * (size_t)shape.sizes[1];
    *numbers = (Numbers){memory_resize(NULL, count, sizeof(double)), count, shape, .real = real};
    for (size_t i = 0; i < count; i++)
        numbers->values[i] = random_in_range((uint64_t)seed, i, range, real);
}

void numbers_make_up(Shape shape, int seed, Numbers *numbers) {
    make_random(shape, seed, (const double[]){1, 9}, false, numbers);
    numbers->made_up = true;
}

static bool read_shape(const Node *node, const char *name, Shape *shape, Error *error) {
    const Key size = {name, KEY_INT, .low = 1, .high = MOST_MADE_UP};
    const bool listed = node->kind == NODE_LIST;
    *shape = (Shape){2, {1, 1}};
    if (listed && (node->count < 1 || node->count > 2))
        return FAIL(error, node->place, "`%s` needs one or two sizes; write {%s: [4, 4]}", name,
                    name);
    for (int i = 0, count = listed ? node->count : 1; i < count; i++)
        if (!keys_read_one(listed ? node->items[i] : node, &size, &shape->sizes[2 - count + i],
                           error))
            return false;
    return (double)shape->sizes[0] * shape->sizes[1] <= MOST_MADE_UP ||
           FAIL(error, node->place, "that is over %d numbers; make it smaller", MOST_MADE_UP);
}

bool numbers_read_keys(const Node *map, NumbersWanted *wanted, Error *error) {
    const Word section = text_word("`%s`", wanted->name);
    if (!keys_read(map, section.text, numbers_keys, wanted, error))
        return false;
    if (!document_get(map, "size"))
        return keys_require(map, section.text, numbers_keys, "random", error);
    return (!document_get(map, "random") && !document_get(map, "range")) ||
           FAIL(error, map->place,
                "`size` gives `%s` no numbers; write {size: [4, 4]} alone, or {random: [4, 4], "
                "range: [0, 9]}",
                wanted->name);
}

static bool from_map(Scene *scene, const Node *map, NumbersWanted wanted, Numbers *numbers,
                     Error *error) {
    const Node *size = document_get(map, "size"), *range_given = document_get(map, "range");
    const Node *random = document_get(map, "random");
    double range[2] = {wanted.real ? -1 : INT8_MIN, wanted.real ? 1 : INT8_MAX};
    const bool automatic = wanted.sizes && random && strcasecmp(random->text, "auto") == 0;
    Shape shape = {2, {automatic ? wanted.sizes[0] : 1, automatic ? wanted.sizes[1] : 1}};
    if (!numbers_read_keys(map, &wanted, error) || (!size && !random))
        return false;
    if ((!automatic &&
         !read_shape(size ? size : random, size ? "size" : "random", &shape, error)) ||
        (range_given && !keys_read_range(range_given, range, error)))
        return false;
    if (range_given && !wanted.real && (range[0] < INT32_MIN || range[1] > INT32_MAX))
        return FAIL(error, range_given->place, "this range is outside int32; narrow it");
    if (!scene_trial_allows(scene, (double)shape.sizes[0] * shape.sizes[1], error))
        return false;
    if (size)
        numbers_make_up(shape, wanted.seed, numbers);
    else
        make_random(shape, wanted.seed, range, wanted.real, numbers);
    return true;
}

bool numbers_read_matrix(Scene *scene, const Node *node, NumbersWanted wanted, Numbers *numbers,
                         Error *error) {
    *numbers = (Numbers){0};
    if (node->kind == NODE_MAP)
        return from_map(scene, node, wanted, numbers, error);
    if (node->kind == NODE_LIST && wanted.gaps)
        return from_list_with_gaps(node, numbers, error);
    if (!numbers_read(scene, node, numbers, error))
        return false;
    if (numbers->shape.rank < 2)
        numbers->shape = (Shape){2, {1, (int)numbers->count}};
    for (size_t i = 0; i < numbers->count; i++)
        if (!isfinite(numbers->values[i]))
            return FAIL(error, node->place,
                        "`%s` holds NaN or an infinity; replace it, as with numpy.nan_to_num",
                        wanted.name);
    return numbers->shape.rank == 2 ||
           FAIL(error, node->place, "this array has over 2 dimensions; reshape it");
}

void numbers_free(Numbers *numbers) {
    free(numbers->values);
    free(numbers->raw);
}
