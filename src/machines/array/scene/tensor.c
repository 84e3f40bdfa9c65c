#include "machines/array/scene/tensor.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/npy.h"
#include "machines/array/scene/conversion.h"
#include "scene/numbers.h"
#include "scene/trial.h"

#include <math.h>
#include <strings.h>

enum { MAX_LISTED = TABLE_MOST_NUMBERS, MAX_FILES = 1 << 16 };

/* Listed numbers, gathered before the operand exists because quantising needs the largest. */
typedef struct {
    const TensorRequest *request;
    Shape shape;
    double *values;
    Shared *table; /* the Table that has them in place of `values`, if they are one file's */
    Shared *made;  /* the Operand that has been made of that table before; or NULL */
    size_t count;
    double largest;
    size_t files, file_bytes; /* read so far */
    Error *error;
} Gathering;

bool tensor_allocate(Operand *operand, double rows, double cols, const TensorRequest *request,
                     Place place, Error *error) {
    if (rows * cols > TENSOR_MAX_ELEMENTS)
        return FAIL(error, place,
                    "`%s` would be %.0f x %.0f, over the limit of %d elements; make it "
                    "smaller",
                    request->name, rows, cols, TENSOR_MAX_ELEMENTS);
    if (!scene_trial_allows(request->scene, rows * cols, error))
        return false;
    return operand_create(operand, (int)rows, (int)cols, request->type, request->keep_exact) ||
           FAIL(error, place, "there is not the memory for `%s`; make it smaller", request->name);
}

static bool check_numbers(Gathering *gathering, const double *numbers, size_t count, Place place) {
    const TensorRequest *request = gathering->request;
    const NumberFormat format = number_formats[request->type];
    const bool integers = conversion_wants_integers(request);
    double largest = gathering->largest;
    if (count > MAX_LISTED - gathering->count)
        return FAIL(gathering->error, place, "`%s` lists over %d numbers; make it smaller",
                    request->name, MAX_LISTED);
    for (const double *number = numbers; number < numbers + count; number++) {
        const bool plainly_fits = *number >= format.low && *number <= format.high &&
                                  (!integers || *number == (int32_t)*number);
        if (!plainly_fits && !conversion_check(request, *number, place, gathering->error))
            return false;
        largest = fabs(*number) > largest ? fabs(*number) : largest;
    }
    gathering->largest = largest;
    return true;
}

static bool add_numbers(Gathering *gathering, const double *numbers, size_t count, Place place) {
    if (!check_numbers(gathering, numbers, count, place))
        return false;
    for (size_t i = 0; !gathering->table && i < count; i++) {
        gathering->values = memory_grow(gathering->values, gathering->count + i, sizeof(double));
        gathering->values[gathering->count + i] = numbers[i];
    }
    gathering->count += count;
    return true;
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

static bool note_shape(Gathering *gathering, Shape shape, int depth, Place asked) {
    for (int i = 0; i < shape.rank; i++)
        if (!note_size(gathering, depth + i, shape.sizes[i], asked))
            return false;
    return depth + shape.rank == gathering->shape.rank || uneven(gathering, asked);
}

static bool gather_table(Gathering *gathering, FileData data, const char *path, int depth,
                         Place asked) {
    const TensorRequest *request = gathering->request;
    Shared *shared = named_file_table(request->scene, data, path, gathering->error);
    if (!shared)
        return false;
    const Table *table = shared->data;
    const size_t cols = (size_t)table->cols;
    if (depth == 0) {
        gathering->table = shared_hold(shared);
        gathering->made =
            read_cache_find(&request->scene->cache, conversion_key(shared->key, request));
    }
    bool good = note_shape(gathering, (Shape){2, {table->rows, table->cols}}, depth, asked);
    for (int row = 0; good && !gathering->made && row < table->rows; row++)
        good = add_numbers(gathering, table->values + (size_t)row * cols, cols,
                           (Place){path, table->lines[row]});
    shared_drop(shared);
    return good;
}

/* As in NumPy's own product, a vector is a row on the left and a column on the right. */
static bool shape_npy(const Gathering *gathering, const Npy *npy, int depth, Place place,
                      Shape *shape) {
    const char *name = gathering->request->name;
    const int room = gathering->request->rank - depth;
    if (npy->count == 0 || npy->count > MAX_LISTED)
        return FAIL(gathering->error, place, "this array has %s; give `%s` from 1 to %d",
                    text_plural(npy->count, "number").text, name, MAX_LISTED);
    int first = 0;
    while (npy->rank - first > room && npy->shape[first] == 1)
        first++;
    if (npy->rank - first > room)
        return FAIL(gathering->error, place,
                    "this array has %d dimensions, and `%s` takes %d here; reshape it", npy->rank,
                    name, room);
    *shape = (Shape){0, {0}};
    for (int axis = first; axis < npy->rank; axis++)
        shape->sizes[shape->rank++] = (int)npy->shape[axis];
    if (shape->rank < 2)
        *shape = strcmp(name, "b") == 0 ? (Shape){2, {(int)npy->count, 1}}
                                        : (Shape){2, {1, (int)npy->count}};
    return true;
}

static bool gather_npy(Gathering *gathering, FileData data, const char *path, int depth,
                       Place asked) {
    const Place place = {path, 0};
    Npy npy;
    Shape shape;
    if (!npy_parse(&npy, data, path, gathering->error))
        return false;
    const bool good = shape_npy(gathering, &npy, depth, place, &shape) &&
                      note_shape(gathering, shape, depth, asked) &&
                      add_numbers(gathering, npy.values, (size_t)npy.count, place);
    npy_free(&npy);
    return good;
}

static bool count_file(Gathering *gathering, size_t size, Place place) {
    gathering->file_bytes += size;
    return (++gathering->files <= MAX_FILES && gathering->file_bytes <= SCENE_MAX_FILE_BYTES) ||
           FAIL(gathering->error, place,
                "`%s` is read from over %d files or %s; put it in one .npy file",
                gathering->request->name, MAX_FILES, text_bytes(SCENE_MAX_FILE_BYTES).text);
}

static bool gather_file(Gathering *gathering, const Node *node, int depth) {
    char *path = NULL;
    FileData data;
    const bool good =
        named_file_read(gathering->request->scene, node, &path, &data, gathering->error) &&
        count_file(gathering, data.size, node->place) &&
        (npy_recognise(data, path) ? gather_npy : gather_table)(gathering, data, path, depth,
                                                                node->place);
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
                   ? add_numbers(gathering, &number, 1, node->place)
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

static bool store_gathered(const Gathering *gathering, Operand *operand, Place place) {
    const TensorRequest *request = gathering->request;
    const Table *table = gathering->table ? gathering->table->data : NULL;
    if (gathering->made) {
        *operand = operand_owned_by(shared_hold(gathering->made));
        return true;
    }
    if (!allocate_shape(operand, &gathering->shape, request, place, gathering->error))
        return false;
    conversion_store(operand, request, table ? table->values : gathering->values,
                     gathering->largest);
    if (table)
        conversion_keep(operand, conversion_key(gathering->table->key, request), request);
    return true;
}

static bool read_listed(const Node *node, const TensorRequest *request, Operand *operand,
                        Shape *shape, Error *error) {
    Gathering gathering = {.request = request, .error = error};
    const bool good =
        gather(&gathering, node, 0) && store_gathered(&gathering, operand, node->place);
    *shape = gathering.shape;
    shared_drop(gathering.made);
    shared_drop(gathering.table);
    free(gathering.values);
    return good;
}

static bool read_shape(const Node *node, const char *key, const TensorRequest *request,
                       Shape *shape, Error *error) {
    const Key size = {key, KEY_INT, .low = 1, .high = TENSOR_MAX_ELEMENTS};
    if (node->kind != NODE_LIST || node->count < 2 || node->count > request->rank)
        return FAIL(error, node->place, "`%s` needs the sizes of `%s`; write {%s: [4, 4]}", key,
                    request->name, key);
    shape->rank = node->count;
    const bool automatic = strcasecmp(node->items[0]->text, "auto") == 0;
    if (automatic && request->auto_rows == 0)
        return FAIL(error, node->place,
                    "`auto` sizes only the `a` of a shader's `matmul`; give a number");
    shape->sizes[0] = (int)fmin(request->auto_rows, TENSOR_MAX_ELEMENTS + 1.0);
    for (int i = automatic; i < node->count; i++)
        if (!keys_read_one(node->items[i], &size, &shape->sizes[i], error))
            return false;
    return true;
}

static bool read_range(const Node *node, const TensorRequest *request, double range[2],
                       Error *error) {
    const NumberFormat *format = &number_formats[request->type];
    const bool real = format->real || request->quantise;
    range[0] = real ? fmax(-1, format->low) : format->low;
    range[1] = real ? 1 : format->high;
    if (!node)
        return true;
    return keys_read_range(node, range, error) &&
           conversion_check(request, range[0], node->place, error) &&
           conversion_check(request, range[1], node->place, error);
}

static bool read_random(const Node *node, const TensorRequest *request, Operand *operand,
                        Shape *shape, Error *error) {
    const bool made_up = document_get(node, "size") != NULL;
    const char *key = made_up ? "size" : "random";
    NumbersWanted keys = {request->name, (int)request->seed, .real = false};
    double range[2] = {1, 9};
    if (!numbers_read_keys(node, &keys, error) ||
        !read_shape(document_get(node, key), key, request, shape, error) ||
        (!made_up && !read_range(document_get(node, "range"), request, range, error)))
        return false;
    if (request->on_demand && shape->rank == 2) {
        *operand = (Operand){shape->sizes[0],
                             shape->sizes[1],
                             request->type,
                             .seed = (uint64_t)keys.seed,
                             .range = {range[0], range[1]},
                             .scale = 1,
                             .made_up = made_up,
                             .largest = ceil(fmax(fabs(range[0]), fabs(range[1])))};
        return true;
    }
    const uint64_t digest = conversion_key(document_digest(node), request);
    Shared *found = read_cache_find(&request->scene->cache, digest);
    if (found) {
        *operand = operand_owned_by(found);
        return true;
    }
    if (!allocate_shape(operand, shape, request, node->place, error))
        return false;
    operand->made_up = made_up;
    conversion_store_random(operand, request, (uint64_t)keys.seed, range);
    conversion_keep(operand, digest, request);
    return true;
}

bool tensor_read(const Node *node, const TensorRequest *request, Operand *operand, Shape *shape,
                 Error *error) {
    return (node->kind == NODE_MAP ? read_random : read_listed)(node, request, operand, shape,
                                                                error);
}
