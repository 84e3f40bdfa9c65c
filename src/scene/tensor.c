#include "scene/tensor.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"
#include "scene/keys.h"

#include <math.h>

enum { MAX_FILE_BYTES = 64 << 20, MAX_LISTED = 1 << 25 };

typedef struct {
    int seed;
} RandomKeys;

const Key random_keys[] = {
    {"random", KEY_NODE, .example = "[4, 4]"},
    {"seed", KEY_INT, offsetof(RandomKeys, seed), 0, INT32_MAX, .example = "1"},
    {"range", KEY_NODE, .example = "[0, 9]"},
    {0},
};

/* Listed numbers, gathered before the operand exists because quantising needs the largest. */
typedef struct {
    const TensorRequest *request;
    Shape shape;
    double *values;
    size_t count;
    double largest;
    Error *error;
} Gathering;

bool tensor_allocate(Operand *operand, double rows, double cols, const TensorRequest *request,
                     Place place, Error *error) {
    if (rows * cols > TENSOR_MAX_ELEMENTS)
        return FAIL(error, place,
                    "`%s` would be %.0f x %.0f, over the limit of %d elements; make it "
                    "smaller",
                    request->name, rows, cols, TENSOR_MAX_ELEMENTS);
    return operand_create(operand, (int)rows, (int)cols, request->type, request->keep_exact) ||
           FAIL(error, place, "there is not the memory for `%s`; make it smaller", request->name);
}

static bool check_fits(const TensorRequest *request, double number, Place place, Error *error) {
    const NumberFormat *format = &number_formats[request->type];
    const char *type = number_type_names[request->type];
    if (request->quantise)
        return number >= 0 || format->low < 0 ||
               FAIL(error, place, "%g is negative, which uint8 cannot hold; use type: int8",
                    number);
    if (number < format->low || number > format->high)
        return FAIL(error, place, "%.15g in `%s` is outside %s (%g to %g); change it%s", number,
                    request->name, type, format->low, format->high,
                    format->real ? "" : ", choose a wider `type`, or set quantise: true");
    return format->real || number == floor(number) ||
           FAIL(error, place,
                "%.15g in `%s` is a fraction, and the type is %s; round it, set "
                "quantise: true, or use type: bf16",
                number, request->name, type);
}

static void choose_scale(const TensorRequest *request, double largest, Operand *operand) {
    const double high = number_formats[request->type].high;
    if (request->quantise && request->scale > 0)
        operand->scale = request->scale;
    else if (request->quantise && largest / high > 0)
        operand->scale = largest / high;
    operand->largest = fmin(ceil(largest / operand->scale), high + 1);
}

static void store(Operand *operand, size_t index, double number) {
    const NumberFormat *format = &number_formats[operand->type];
    double scaled = number;
    if (operand->scale != 1 || !format->real)
        scaled = fmax(format->low, fmin(number / operand->scale, format->high));
    operand_store(operand, index, number_encode(operand->type, scaled));
    if (operand->exact)
        operand->exact[index] = number;
}

static bool add_number(Gathering *gathering, double number, Place place) {
    if (gathering->count == MAX_LISTED)
        return FAIL(gathering->error, place, "`%s` lists over %d numbers; make it smaller",
                    gathering->request->name, MAX_LISTED);
    gathering->values = memory_grow(gathering->values, gathering->count, sizeof(double));
    gathering->values[gathering->count++] = number;
    gathering->largest = fmax(gathering->largest, fabs(number));
    return check_fits(gathering->request, number, place, gathering->error);
}

static bool uneven(const Gathering *gathering, Place place) {
    return FAIL(gathering->error, place,
                "the brackets of `%s` nest unevenly or too deep; write a "
                "matrix as [[1, 2], [3, 4]]",
                gathering->request->name);
}

/* The first list at each depth sets that dimension, and the others must agree with it. */
static bool note_size(Gathering *gathering, int depth, int size, Place place) {
    Shape *shape = &gathering->shape;
    if (depth >= gathering->request->rank || (depth >= shape->rank && gathering->count > 0))
        return uneven(gathering, place);
    if (size == 0)
        return FAIL(gathering->error, place, "`%s` has an empty list; put numbers in it",
                    gathering->request->name);
    if (depth == shape->rank)
        shape->sizes[shape->rank++] = size;
    return shape->sizes[depth] == size ||
           FAIL(gathering->error, place,
                "this part of `%s` has %s, but the first has %d; make them "
                "the same length",
                gathering->request->name, text_plural(size, "item").text, shape->sizes[depth]);
}

static bool gather_table(Gathering *gathering, const Table *table, const char *path, int depth,
                         Place asked) {
    if (!note_size(gathering, depth, table->rows, asked) ||
        !note_size(gathering, depth + 1, table->cols, asked))
        return false;
    if (depth + 2 != gathering->shape.rank)
        return uneven(gathering, asked);
    const double *value = table->values;
    for (int row = 0; row < table->rows; row++)
        for (int col = 0; col < table->cols; col++)
            if (!add_number(gathering, *value++, (Place){path, table->lines[row]}))
                return false;
    return true;
}

void tensor_note_file(SceneFiles *files, const char *path) {
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], path) == 0)
            return;
    if (files->count < SCENE_MAX_FILES)
        files->paths[files->count++] = memory_copy_text(path, strlen(path));
}

static bool gather_file(Gathering *gathering, const Node *node, int depth) {
    char *path = file_beside(node->from_set ? NULL : gathering->request->anchor, node->text);
    tensor_note_file(gathering->request->files, path);
    FileData data = {0};
    Table table = {0};
    const bool good = file_read(path, MAX_FILE_BYTES, node->place, &data, gathering->error) &&
                      (text_ends_with(path, ".png") ? picture_parse : table_parse)(
                          &table, data, path, gathering->error) &&
                      gather_table(gathering, &table, path, depth, node->place);
    table_free(&table);
    free(data.bytes);
    free(path);
    return good;
}

static bool gather(Gathering *gathering, const Node *node, int depth) {
    double number = 0;
    if (node->kind == NODE_LIST) {
        bool good = note_size(gathering, depth, node->count, node->place);
        for (int i = 0; good && i < node->count; i++)
            good = gather(gathering, node->items[i], depth + 1);
        return good;
    }
    if (text_to_real(node->text, &number))
        return depth == gathering->shape.rank && depth >= 2
                   ? add_number(gathering, number, node->place)
                   : uneven(gathering, node->place);
    const bool room_for_a_matrix =
        depth + 2 <= gathering->request->rank && (depth == 0 || strchr(node->text, '.'));
    if (node->text[0] && room_for_a_matrix)
        return gather_file(gathering, node, depth);
    return FAIL(gathering->error, node->place, "a value in `%s` is %s; give %s",
                gathering->request->name, document_describe(node).text,
                depth ? "numbers, with commas between them"
                      : "a matrix, a file or {random: [4, 4]}");
}

static bool allocate_shape(Operand *operand, const Shape *shape, const TensorRequest *request,
                           Place place, Error *error) {
    double rows = 1;
    for (int i = 0; i < shape->rank - 1; i++)
        rows *= shape->sizes[i];
    return tensor_allocate(operand, rows, shape->sizes[shape->rank - 1], request, place, error);
}

static bool read_listed(const Node *node, const TensorRequest *request, Operand *operand,
                        Shape *shape, Error *error) {
    Gathering gathering = {.request = request, .error = error};
    const bool good = gather(&gathering, node, 0) &&
                      allocate_shape(operand, &gathering.shape, request, node->place, error);
    if (good)
        choose_scale(request, gathering.largest, operand);
    for (size_t i = 0; good && i < gathering.count; i++)
        store(operand, i, gathering.values[i]);
    *shape = gathering.shape;
    free(gathering.values);
    return good;
}

static bool read_shape(const Node *node, const TensorRequest *request, Shape *shape, Error *error) {
    static const Key size = {"random", KEY_INT, .low = 1, .high = TENSOR_MAX_ELEMENTS};
    if (node->kind != NODE_LIST || node->count < 2 || node->count > request->rank)
        return FAIL(error, node->place, "`random` needs the sizes of `%s`; write {random: [4, 4]}",
                    request->name);
    shape->rank = node->count;
    const bool automatic = strcmp(node->items[0]->text, "auto") == 0;
    if (automatic && request->auto_rows == 0)
        return FAIL(error, node->place,
                    "`auto` sizes only the `a` of a shader's `matmul`; give a number");
    shape->sizes[0] = (int)fmin(request->auto_rows, TENSOR_MAX_ELEMENTS + 1.0);
    for (int i = automatic; i < node->count; i++)
        if (!keys_read_one(node->items[i], &size, &shape->sizes[i], error))
            return false;
    return true;
}

bool tensor_read_range(const Node *node, double range[2], Error *error) {
    return (node->kind == NODE_LIST && node->count == 2 &&
            text_to_real(node->items[0]->text, &range[0]) &&
            text_to_real(node->items[1]->text, &range[1]) && isfinite(range[1] - range[0]) &&
            range[0] <= range[1]) ||
           FAIL(error, node->place, "`range` needs the lowest and highest value; write [0, 9]");
}

static bool read_range(const Node *node, const TensorRequest *request, double range[2],
                       Error *error) {
    const NumberFormat *format = &number_formats[request->type];
    const bool real = format->real || request->quantise;
    range[0] = real ? fmax(-1, format->low) : format->low;
    range[1] = real ? 1 : format->high;
    if (!node)
        return true;
    return tensor_read_range(node, range, error) &&
           check_fits(request, range[0], node->place, error) &&
           check_fits(request, range[1], node->place, error);
}

static void fill_integers(Operand *operand, size_t count, uint64_t seed, const double range[2]) {

    for (size_t i = 0; i < count; i++) {
        const int64_t number = (int64_t)operand_random(seed, i, range, false);
        operand_store(operand, i, (uint32_t)number);
        if (operand->exact)
            operand->exact[i] = (double)number;
    }
}

static bool read_random(const Node *node, const TensorRequest *request, Operand *operand,
                        Shape *shape, Error *error) {
    const Word section = text_word("`%s`", request->name);
    RandomKeys keys = {(int)request->seed};
    double range[2];
    if (!keys_read(node, section.text, random_keys, &keys, error) ||
        !keys_require(node, section.text, random_keys, "random", error) ||
        !read_shape(document_get(node, "random"), request, shape, error) ||
        !read_range(document_get(node, "range"), request, range, error))
        return false;
    if (request->on_demand && shape->rank == 2) {
        *operand = (Operand){shape->sizes[0],
                             shape->sizes[1],
                             request->type,
                             .seed = (uint64_t)keys.seed,
                             .range = {range[0], range[1]},
                             .scale = 1,
                             .largest = ceil(fmax(fabs(range[0]), fabs(range[1])))};
        return true;
    }
    if (!allocate_shape(operand, shape, request, node->place, error))
        return false;
    choose_scale(request, fmax(fabs(range[0]), fabs(range[1])), operand);
    const size_t count = (size_t)operand->rows * (size_t)operand->cols;
    if (!number_formats[request->type].real && !request->quantise) {
        fill_integers(operand, count, (uint64_t)keys.seed, range);
        return true;
    }
    for (size_t i = 0; i < count; i++)
        store(operand, i, operand_random((uint64_t)keys.seed, i, range, true));
    return true;
}

bool tensor_read(const Node *node, const TensorRequest *request, Operand *operand, Shape *shape,
                 Error *error) {
    return (node->kind == NODE_MAP ? read_random : read_listed)(node, request, operand, shape,
                                                                error);
}
