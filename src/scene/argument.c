#include "scene/argument.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/npy.h"
#include "scene/trial.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

enum { MOST_LOCAL_ITEMS = 1 << 20 };

#define FIELD(name) offsetof(GivenArgument, name)

const Key argument_keys[] = {
    {"type", KEY_CHOICE, FIELD(type), .choices = item_type_names, .example = "f32"},
    {"name", KEY_TEXT, FIELD(name), .example = "out"},
    {"count", KEY_INT, FIELD(count), 1, ARGUMENT_MOST_BYTES, .example = "1024"},
    {"file", KEY_NODE, .example = "x.npy"},
    {"values", KEY_NODE, .example = "[1, 2, 3]"},
    {"random", KEY_NODE, .example = "1024"},
    {"seed", KEY_INT, FIELD(seed), 0, INT32_MAX, .example = "1"},
    {"range", KEY_NODE, .example = "[0, 9]"},
    {"value", KEY_NODE, .example = "0.5"},
    {"local", KEY_INT, FIELD(local), 1, MOST_LOCAL_ITEMS, .example = "256"},
    {0},
};

bool argument_read(const Node *node, GivenArgument *argument, Error *error) {
    static const char *const sources[] = {"value", "local", "file", "values", "random"};
    if (!keys_read(node, "an argument", argument_keys, argument, error) ||
        !keys_require(node, "an argument", argument_keys, "type", error))
        return false;
    int given = 0;
    for (int i = 0; i < COUNT_OF(sources); i++)
        given += document_get(node, sources[i]) != NULL;
    argument->form = argument->local               ? GIVEN_LOCAL
                     : document_get(node, "value") ? GIVEN_VALUE
                                                   : GIVEN_BUFFER;
    const bool counted = argument->count > 0;
    if (!document_get(node, "random") &&
        (document_get(node, "seed") || document_get(node, "range")))
        return FAIL(error, node->place,
                    "`seed` and `range` belong to `random`; add it, as in `random: 1024`");
    return (argument->form == GIVEN_BUFFER ? given == 1 || (given == 0 && counted)
                                           : given == 1 && !counted) ||
           FAIL(error, node->place,
                "this argument is not clear; give a buffer one of `count`, `file`, `values` or "
                "`random`, a scalar its `value`, or local memory its size as `local`");
}

static bool encode(ItemType type, Value value, Place place, uint64_t *bits, Error *error) {
    if (item_encode(type, value, bits))
        return true;
    if (item_bytes(type) == 8 && fabs(value_number(value)) >= 0x1p53)
        return FAIL(error, place,
                    "%.15g is too large to be read exactly; give the numbers in a .bin file",
                    value_number(value));
    return FAIL(error, place, "%.15g is not a value of %s; change it, or the `type`",
                value_number(value), item_type_names[type]);
}

bool argument_read_scalar(const Node *value, ItemType type, uint64_t *bits, Error *error) {
    double number = 0;
    int64_t whole = 0;
    char *end = NULL;
    if (!text_to_real(value->text, &number))
        return FAIL(error, value->place,
                    "`value` cannot be %s; give a number, or a list of them for a vector",
                    document_describe(value).text);
    errno = 0;
    *bits = strtoull(value->text, &end, 10);
    if (type == ITEM_U64 && number >= 0 && !*end && !errno)
        return true;
    const bool is_whole = !item_is_real(type) && text_to_int(value->text, &whole);
    return encode(type, is_whole ? value_int(whole) : value_real(number), value->place, bits,
                  error);
}

static bool from_bytes(FileData data, const char *path, ItemType type, Numbers *numbers,
                       Error *error) {
    const size_t size = (size_t)item_bytes(type), count = data.size / size;
    if (data.size % size != 0 || data.size > ARGUMENT_MOST_BYTES)
        return FAIL(error, (Place){path, 0},
                    "its %zu bytes are not a buffer of %zu-byte items, up to %s; check the `type`",
                    data.size, size, text_bytes(ARGUMENT_MOST_BYTES).text);
    *numbers = (Numbers){memory_zeroed(count, sizeof(double)),
                         count,
                         {1, {(int)count}},
                         .raw = memory_copy_text(data.bytes, data.size)};
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, data.bytes + i * size, size);
        numbers->values[i] = value_number(item_value(type, bits));
    }
    return true;
}

bool argument_read_numbers(Scene *scene, const Node *node, ItemType type, Numbers *numbers,
                           Error *error) {
    if (!text_ends_with(node->text, ".bin"))
        return numbers_read(scene, node, numbers, error);
    char *path = NULL;
    FileData data;
    *numbers = (Numbers){0};
    const bool good = named_file_read(scene, node, &path, &data, error) &&
                      (npy_recognise(data, path) || data.size == 0
                           ? numbers_read(scene, node, numbers, error)
                           : from_bytes(data, path, type, numbers, error));
    free(data.bytes);
    free(path);
    return good;
}

static bool read_random_count(const Node *node, Numbers *numbers, Error *error) {
    static const Key size = {"random", KEY_INT, .low = 1, .high = ARGUMENT_MOST_BYTES};
    const int rank = node->kind == NODE_LIST && node->count == 2 ? 2 : 1;
    double count = 1;
    for (int i = 0, each = 0; i < rank; i++) {
        if (!keys_read_one(node->count == rank ? node->items[i] : node, &size, &each, error))
            return false;
        count *= each;
    }
    numbers->count = (size_t)fmin(count, ARGUMENT_MOST_BYTES + 1.0);
    return true;
}

static bool check_size(ItemType type, size_t count, Place place, Error *error) {
    return count <= (size_t)(ARGUMENT_MOST_BYTES / item_bytes(type)) ||
           FAIL(error, place, "this buffer is over the limit of %s; make it smaller",
                text_bytes(ARGUMENT_MOST_BYTES).text);
}

/* The generator is the matrices' own, so that a kernel can be given the array's operands. */
static bool make_random(Scene *scene, const GivenArgument *argument, const Node *node,
                        Numbers *numbers, Error *error) {
    const ItemType type = argument->type;
    const bool real = item_is_real(type);
    const Node *given = document_get(node, "range");
    const double span = ldexp(1, 8 * min_int(4, item_bytes(type)));
    const double lowest = item_is_signed(type) ? -span / 2 : 0;
    double range[2] = {real ? -1 : lowest, real ? 1 : lowest + span - 1};
    uint64_t unused = 0;
    if (!read_random_count(document_get(node, "random"), numbers, error) ||
        !check_size(type, numbers->count, node->place, error) ||
        !scene_trial_allows(scene, (double)numbers->count, error) ||
        (given && (!keys_read_range(given, range, error) ||
                   !encode(type, value_real(range[0]), given->place, &unused, error) ||
                   !encode(type, value_real(range[1]), given->place, &unused, error))))
        return false;
    numbers->values = memory_zeroed(numbers->count, sizeof(double));
    for (size_t i = 0; i < numbers->count; i++)
        numbers->values[i] = random_in_range((uint64_t)argument->seed, i, range, real);
    return true;
}

static bool check_name(const char *name, Place place, Error *error) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (!*name || isdigit((unsigned char)*name) || name[strspn(name, letters)] || strlen(name) > 32)
        return FAIL(error, place,
                    "`%.40s` cannot name a buffer; use up to 32 letters, digits and _", name);
    return strcmp(name, "executed") != 0 ||
           FAIL(error, place, "`executed` is the name of a counter; rename the buffer");
}

static bool fill_buffer(GivenArgument *argument, const Numbers *numbers, Place place,
                        uint32_t **words, Error *error) {
    const size_t count = argument->count ? (size_t)argument->count : numbers->count;
    const size_t size = (size_t)item_bytes(argument->type);
    if (count < numbers->count)
        return FAIL(error, place, "`count` is %zu, but there are %zu values; raise it or remove it",
                    count, numbers->count);
    if (!check_name(argument->name, place, error) ||
        !check_size(argument->type, count, place, error))
        return false;
    argument->count = (int)count;
    *words = numbers->count ? memory_zeroed((count * size + 3) / 4, 4) : NULL;
    for (size_t i = 0; i < numbers->count; i++) {
        uint64_t bits = 0;
        if (numbers->raw)
            memcpy(&bits, numbers->raw + i * size, size);
        else if (!encode(argument->type, value_real(numbers->values[i]), place, &bits, error))
            return false;
        memcpy((char *)*words + i * size, &bits, size);
    }
    return true;
}

bool argument_read_buffer(Scene *scene, const Node *node, GivenArgument *argument, uint32_t **words,
                          Error *error) {
    const Node *file = document_get(node, "file"),
               *listed = file ? file : document_get(node, "values");
    Numbers numbers = {0};
    *words = NULL;
    const bool good =
        (listed ? argument_read_numbers(scene, listed, argument->type, &numbers, error)
                : !document_get(node, "random") ||
                      make_random(scene, argument, node, &numbers, error)) &&
        fill_buffer(argument, &numbers, node->place, words, error);
    numbers_free(&numbers);
    return good;
}
