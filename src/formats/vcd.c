/* The words of a dump, and the changes that follow its declarations. */
#include "formats/vcd_reader.h"

#include "base/maths.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Keeps the bytes from `at` on, and reads more after them. */
static bool refill(VcdReader *reader) {
    reader->filled -= reader->at;
    if (reader->at)
        memmove(reader->buffer, reader->buffer + reader->at, reader->filled);
    reader->offset += (int64_t)reader->at;
    reader->at = 0;
    if (reader->filled + VCD_CHUNK > VCD_BUFFER) {
        reader->trouble = "a word is over 4 MB long; leave so wide a signal out of the dump";
        return false;
    }
    const ssize_t got = pread(reader->file, reader->buffer + reader->filled, VCD_CHUNK,
                              (off_t)(reader->offset + (int64_t)reader->filled));
    if (got < 0)
        reader->trouble = "the file cannot be read from here on; check the disk that it is on";
    reader->filled += got > 0 ? (size_t)got : 0;
    reader->buffer[reader->filled] = '\0';
    return got > 0;
}

static bool is_gap(char byte) {
    return (unsigned char)byte <= ' ';
}

char *vcd_word(VcdReader *reader) {
    char *const buffer = reader->buffer;
    for (;; reader->at++) {
        if (reader->at == reader->filled && !refill(reader))
            return NULL;
        if (!is_gap(buffer[reader->at]))
            break;
        reader->line += buffer[reader->at] == '\n';
    }
    reader->word_line = reader->line;
    size_t length = 0;
    for (;;) {
        while (!is_gap(buffer[reader->at + length]))
            length++;
        if (reader->at + length < reader->filled)
            break;
        if (!refill(reader))
            return NULL;
    }
    char *word = buffer + reader->at;
    reader->line += word[length] == '\n';
    word[length] = '\0';
    reader->at += length + 1;
    return word;
}

bool vcd_skip_section(VcdReader *reader) {
    for (const char *word = vcd_word(reader); word; word = vcd_word(reader))
        if (strcmp(word, "$end") == 0)
            return true;
    return false;
}

Place vcd_place(const VcdReader *reader) {
    return (Place){reader->header.path, reader->word_line > INT_MAX ? 0 : (int)reader->word_line};
}

int *vcd_slot(const VcdReader *reader, const char *code) {
    uint64_t hash = 0;
    for (const char *at = code; *at; at++)
        hash = (hash + (unsigned char)*at) * 0x9E3779B97F4A7C15U;
    for (size_t index = hash >> 32;; index++) {
        int *slot = &reader->slots[index & (reader->slot_count - 1)];
        if (*slot == VCD_NO_SIGNAL || strcmp(reader->header.signals[*slot].code, code) == 0)
            return slot;
    }
}

static bool open_file(VcdReader *reader, Error *error) {
    const Place whole = {reader->header.path, 0};
    struct stat status;
    reader->file = open(whole.file, O_RDONLY | O_NONBLOCK); /* a pipe must not block the refusal */
    if (reader->file < 0 || fstat(reader->file, &status) != 0)
        return FAIL(error, whole, "cannot open it: %s; give the file that $dumpfile names",
                    strerror(errno));
    return S_ISREG(status.st_mode) ||
           FAIL(error, whole,
                "this is not a plain file, and a dump is read more than once; "
                "save the dump to a file and give that");
}

VcdReader *vcd_open(const char *path, Error *error) {
    VcdReader *reader = memory_zeroed(1, sizeof *reader);
    reader->header.path = path;
    reader->buffer = memory_zeroed(VCD_BUFFER + 1, 1);
    reader->line = 1;
    if (!open_file(reader, error) || !vcd_read_header(reader, error)) {
        vcd_close(reader);
        return NULL;
    }
    reader->body_offset = reader->offset + (int64_t)reader->at;
    reader->body_line = reader->line;
    return reader;
}

void vcd_close(VcdReader *reader) {
    if (!reader)
        return;
    for (int i = 0; i < reader->header.signal_count; i++)
        free(reader->header.signals[i].code);
    for (int i = 0; i < reader->header.variable_count; i++)
        free(reader->header.variables[i].name);
    if (reader->file >= 0)
        close(reader->file);
    free(reader->header.signals);
    free(reader->header.variables);
    free(reader->slots);
    free(reader->buffer);
    free(reader);
}

const VcdHeader *vcd_header(const VcdReader *reader) {
    return &reader->header;
}

void vcd_rewind(VcdReader *reader) {
    reader->offset = reader->body_offset;
    reader->line = reader->body_line;
    reader->at = reader->filled = 0;
    reader->time = 0;
    reader->trouble = NULL;
}

/* A shortened vector is padded with 0 unless it begins with x or z, and then it is unknown anyway.
 * The other letters are the levels that VHDL simulators write. */
static bool read_bits(const char *digits, size_t count, VcdValue *value) {
    uint64_t bits = 0, unknown = 0;
    for (size_t i = 0; i < count; i++) {
        const char digit = digits[i];
        bits <<= 1;
        unknown <<= 1;
        if ((digit | 1) == '1')
            bits |= (uint64_t)(digit & 1);
        else if (strchr("xXzZuUwW-", digit))
            unknown |= 1;
        else if (strchr("hH", digit))
            bits |= 1;
        else if (!strchr("lL", digit))
            return false;
    }
    *value = (VcdValue){bits, !unknown};
    return count > 0;
}

static bool read_real(const char *text, VcdValue *value) {
    char *end = NULL;
    const double real = strtod(text, &end);
    memcpy(&value->bits, &real, sizeof real);
    value->known = true;
    return end != text && !*end;
}

static VcdItemKind refuse(const VcdReader *reader, const char *word, const char *why,
                          Error *error) {
    error_set(error, vcd_place(reader), "`%.40s` %s; write the dump again", word, why);
    return VCD_FAILED;
}

static VcdItemKind stop(const VcdReader *reader, Error *error) {
    if (!reader->trouble)
        return VCD_END;
    error_set(error, vcd_place(reader), "%s", reader->trouble);
    return VCD_FAILED;
}

static VcdItemKind read_time(VcdReader *reader, const char *word, VcdItem *item, Error *error) {
    char *end = NULL;
    errno = 0;
    item->time = strtoull(word + 1, &end, 10);
    if (word[1] < '0' || word[1] > '9' || *end || errno)
        return refuse(reader, word, "is not a time", error);
    if (item->time < reader->time)
        return refuse(reader, word, "is earlier than the time before it", error);
    reader->time = item->time;
    return VCD_TIME;
}

static VcdItemKind read_change(VcdReader *reader, const char *word, VcdItem *item, Error *error) {
    const char kind = (char)(*word | ' ');
    const bool scalar = kind != 'b' && kind != 'r' && kind != 's';
    const size_t digits = kind == 'b' ? strlen(word + 1) : 1;
    item->value = (VcdValue){0};
    if (kind == 'r' ? !read_real(word + 1, &item->value)
                    : kind != 's' && !read_bits(word + !scalar, digits, &item->value))
        return refuse(reader, word, "is not a value", error);
    const char *code = scalar && word[1] ? word + 1 : vcd_word(reader);
    if (!code)
        return stop(reader, error);
    item->signal = *vcd_slot(reader, code);
    if (item->signal == VCD_NO_SIGNAL)
        return refuse(reader, code, "is a code that no $var declares", error);
    const VcdSignal *signal = &reader->header.signals[item->signal];
    if (kind == 'r' && !signal->real)
        return refuse(reader, code, "is given a real value, but is not declared real", error);
    if (!signal->real && signal->width < 64 && item->value.bits >> signal->width)
        return refuse(reader, code, "is given more bits than its $var declares", error);
    return VCD_CHANGE;
}

VcdItemKind vcd_next(VcdReader *reader, VcdItem *item, Error *error) {
    for (const char *word = vcd_word(reader); word; word = vcd_word(reader)) {
        if (*word == '#')
            return read_time(reader, word, item, error);
        if (*word != '$')
            return read_change(reader, word, item, error);
        /* $dumpvars and its kin hold ordinary changes. */
        if (strncmp(word, "$dump", 5) != 0 && strcmp(word, "$end") != 0 &&
            !vcd_skip_section(reader))
            break;
    }
    return stop(reader, error);
}
