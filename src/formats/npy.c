#include "formats/npy.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MAGIC_BYTES = 6, LENGTH_AT = 8, MOST_HEADER_BYTES = 1 << 16 };

typedef struct {
    Place place;
    bool big_endian, fortran_order;
    size_t first_item; /* its offset in the file */
} Layout;

static uint64_t read_bits(const char *bytes, int count, bool big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < count; i++)
        bits = bits << 8 | (uint8_t)bytes[big_endian ? i : count - 1 - i];
    return bits;
}

static bool damaged(const Layout *layout, Error *error) {
    return FAIL(error, layout->place,
                "the .npy header is damaged or cut short; save it again with numpy.save");
}

/* The header is a Python dictionary, as text. The caller frees it. */
static bool copy_header(FileData data, Layout *layout, char **header, Error *error) {
    if (data.size >= 2 && memcmp(data.bytes, "PK", 2) == 0)
        return FAIL(error, layout->place,
                    "this is a .npz archive; save the one array with numpy.save");
    if (data.size < LENGTH_AT || memcmp(data.bytes, "\x93NUMPY", MAGIC_BYTES) != 0)
        return FAIL(error, layout->place, "this is not a .npy file; write it with numpy.save");
    const int version = (uint8_t)data.bytes[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return FAIL(error, layout->place,
                    "version %d of the .npy format is unknown; save it as version 1, 2 or 3",
                    version);
    const int length_bytes = version == 1 ? 2 : 4;
    const size_t start = LENGTH_AT + (size_t)length_bytes;
    if (data.size < start)
        return damaged(layout, error);
    const size_t length = read_bits(data.bytes + LENGTH_AT, length_bytes, false);
    if (length > data.size - start || length > MOST_HEADER_BYTES)
        return damaged(layout, error);
    *header = memory_copy_text(data.bytes + start, length);
    layout->first_item = start + length;
    return true;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool is_quote(char character) {
    return character == '\'' || character == '"';
}

/* Where the key's value begins; "" if there is no such key. */
static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    if (!found || !is_quote(found[strlen(key)]))
        return "";
    const char *colon = skip_spaces(found + strlen(key) + 1);
    return *colon == ':' ? skip_spaces(colon + 1) : "";
}

static bool is_readable_type(char kind, int bytes) {
    const bool wide = bytes == 2 || bytes == 4 || bytes == 8;
    return (bytes == 1 && strchr("biu", kind)) || (wide && strchr("iuf", kind));
}

static const char *name_kind(char kind) {
    return kind == 'O'           ? "Python objects"
           : kind == 'c'         ? "complex numbers"
           : strchr("SUa", kind) ? "strings"
           : strchr("Mm", kind)  ? "dates or times"
                                 : "items of an unusual type";
}

static bool read_type(const char *text, Npy *npy, Layout *layout, Error *error) {
    if (*text == '[')
        return FAIL(error, layout->place,
                    "this is a structured array; save one of its fields by itself");
    if (!is_quote(*text++))
        return damaged(layout, error);
    layout->big_endian = *text == '>';
    text += strspn(text, "<>|=");
    if (!*text || !text[1])
        return damaged(layout, error);
    npy->kind = text[0];
    npy->item_bytes = is_quote(text[2]) ? text[1] - '0' : 0;
    return is_readable_type(npy->kind, npy->item_bytes) ||
           FAIL(error, layout->place,
                "this array holds %s; convert it to plain numbers, as with .astype('float32')",
                name_kind(npy->kind));
}

static bool read_shape(const char *text, Npy *npy, const Layout *layout, Error *error) {
    if (*text != '(')
        return damaged(layout, error);
    for (text = skip_spaces(text + 1); *text != ')';) {
        if (*text < '0' || *text > '9')
            return damaged(layout, error);
        if (npy->rank == NPY_MOST_AXES)
            return FAIL(error, layout->place, "this array has over %d dimensions; reshape it",
                        NPY_MOST_AXES);
        char *end = NULL;
        npy->shape[npy->rank++] = strtoll(text, &end, 10);
        text = skip_spaces(end + (*end == 'L')); /* as Python 2 wrote long integers */
        if (*text != ',' && *text != ')')
            return damaged(layout, error);
        text = skip_spaces(text + (*text == ','));
    }
    return true;
}

static bool read_header(const char *header, Npy *npy, Layout *layout, Error *error) {
    const char *order = value_of(header, "fortran_order");
    layout->fortran_order = *order == 'T';
    return read_type(value_of(header, "descr"), npy, layout, error) &&
           (*order == 'T' || *order == 'F' || damaged(layout, error)) &&
           read_shape(value_of(header, "shape"), npy, layout, error);
}

/* The product is taken in floating point, where an absurd shape cannot overflow. */
static bool count_items(Npy *npy, const Layout *layout, size_t file_size, Error *error) {
    const size_t present = (file_size - layout->first_item) / (size_t)npy->item_bytes;
    double count = 1;
    for (int axis = 0; axis < npy->rank; axis++)
        count *= (double)npy->shape[axis];
    if (count > (double)present)
        return FAIL(error, layout->place,
                    "the file is cut short: it holds %zu of the %.15g items in its shape; save it "
                    "again",
                    present, count);
    npy->count = (int64_t)count;
    return count <= NPY_MOST_ITEMS ||
           FAIL(error, layout->place, "this array has over %d items; use a smaller one",
                NPY_MOST_ITEMS);
}

static double from_half(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    const double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

static double from_float(uint64_t bits, int bytes) {
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return bytes == 2 ? from_half(bits) : bytes == 4 ? narrow.value : wide.value;
}

static double read_item(const Npy *npy, const char *bytes, bool big_endian) {
    const uint64_t bits = read_bits(bytes, npy->item_bytes, big_endian);
    if (npy->kind == 'f')
        return from_float(bits, npy->item_bytes);
    if (npy->kind == 'b')
        return bits != 0;
    const uint64_t sign = npy->kind == 'i' ? (uint64_t)1 << (8 * npy->item_bytes - 1) : 0;
    return bits & sign ? -(double)((~bits & (sign - 1)) + 1) : (double)bits;
}

/* Where the item that is at `index` in C order lies in Fortran order. */
static int64_t fortran_index(const Npy *npy, int64_t index) {
    int64_t stored = 0;
    for (int axis = npy->rank - 1; axis >= 0; axis--) {
        stored = stored * npy->shape[axis] + index % npy->shape[axis];
        index /= npy->shape[axis];
    }
    return stored;
}

bool npy_recognise(FileData data, const char *name) {
    return text_ends_with(name, ".npy") || strncmp(data.bytes, "\x93NUMPY", MAGIC_BYTES) == 0;
}

bool npy_parse(Npy *npy, FileData data, const char *name, Error *error) {
    Layout layout = {.place = {name, 0}};
    char *header = NULL;
    *npy = (Npy){0};
    const bool good = copy_header(data, &layout, &header, error) &&
                      read_header(header, npy, &layout, error) &&
                      count_items(npy, &layout, data.size, error);
    free(header);
    if (!good)
        return false;
    npy->values = calloc((size_t)npy->count + 1, sizeof(double));
    if (!npy->values)
        return FAIL(error, layout.place, "there is no memory for this array; use a smaller one");
    const char *items = data.bytes + layout.first_item;
    for (int64_t i = 0; i < npy->count; i++) {
        const int64_t stored = layout.fortran_order ? fortran_index(npy, i) : i;
        npy->values[i] = read_item(npy, items + stored * npy->item_bytes, layout.big_endian);
    }
    return true;
}

void npy_free(Npy *npy) {
    free(npy->values);
    *npy = (Npy){0};
}
