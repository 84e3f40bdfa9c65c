/* A dump's declarations: its scopes, variables and timescale. */
#include "formats/vcd_reader.h"

#include "base/memory.h"

#include <string.h>

enum { MAX_NAME = 2048, MAX_DEPTH = 256, MAX_VARIABLES = 1 << 23, MAX_FIELDS = 8 };

typedef struct {
    char path[MAX_NAME]; /* of the open scopes, with a dot after each */
    size_t lengths[MAX_DEPTH];
    int depth;
    char fields[MAX_FIELDS][MAX_NAME]; /* the words of one declaration */
    int field_count;
} Declaring;

static bool ended_early(const VcdReader *reader, Error *error) {
    return FAIL(error, vcd_place(reader), "%s",
                reader->trouble ? reader->trouble
                                : "the dump ends before $enddefinitions, so it holds no values; "
                                  "let the simulation run to its $finish");
}

static bool read_fields(VcdReader *reader, Declaring *state, Error *error) {
    state->field_count = 0;
    for (const char *word = vcd_word(reader); word; word = vcd_word(reader)) {
        if (strcmp(word, "$end") == 0)
            return true;
        if (state->field_count == MAX_FIELDS || strlen(word) >= MAX_NAME)
            return FAIL(error, vcd_place(reader),
                        "this declaration is too long; look for a missing $end");
        memcpy(state->fields[state->field_count++], word, strlen(word) + 1);
    }
    return ended_early(reader, error);
}

static const char *unescaped(const char *name) {
    return name + (*name == '\\');
}

static bool open_scope(const VcdReader *reader, Declaring *state, Error *error) {
    const char *name = state->field_count > 1 ? unescaped(state->fields[1]) : "";
    const size_t length = strlen(state->path);
    if (state->depth == MAX_DEPTH || length + strlen(name) + 2 > MAX_NAME)
        return FAIL(error, vcd_place(reader),
                    "the scopes are nested too deeply; dump from a scope nearer the array");
    state->lengths[state->depth++] = length;
    if (*name)
        TEXT_ADD(state->path, "%s.", name);
    return true;
}

static bool close_scope(const VcdReader *reader, Declaring *state, Error *error) {
    if (state->depth == 0)
        return FAIL(error, vcd_place(reader),
                    "this $upscope closes no scope; write the dump again");
    state->path[state->lengths[--state->depth]] = '\0';
    return true;
}

static void resize_slots(VcdReader *reader, size_t count) {
    reader->slots = memory_resize(reader->slots, count, sizeof *reader->slots);
    reader->slot_count = count;
    for (size_t i = 0; i < count; i++)
        reader->slots[i] = VCD_NO_SIGNAL;
    for (int i = 0; i < reader->header.signal_count; i++)
        *vcd_slot(reader, reader->header.signals[i].code) = i;
}

static int signal_of(VcdReader *reader, const char *code, int width, bool real) {
    VcdHeader *header = &reader->header;
    if ((size_t)header->signal_count * 2 >= reader->slot_count)
        resize_slots(reader, reader->slot_count * 2);
    int *slot = vcd_slot(reader, code);
    if (*slot == VCD_NO_SIGNAL) {
        header->signals =
            memory_grow(header->signals, (size_t)header->signal_count, sizeof *header->signals);
        *slot = header->signal_count++;
        header->signals[*slot] = (VcdSignal){memory_copy_text(code, strlen(code)), width, real};
    }
    return *slot;
}

/* An index such as [3] is part of the name; a range such as [7:0] is not. */
static char *variable_name(const Declaring *state) {
    char name[2 * MAX_NAME] = "";
    TEXT_ADD(name, "%s%s", state->path, unescaped(state->fields[3]));
    for (int i = 4; i < state->field_count; i++)
        TEXT_ADD(name, "%s", state->fields[i]);
    char *bracket = strrchr(name + strlen(state->path), '[');
    if (bracket && strchr(bracket, ':'))
        *bracket = '\0';
    text_make_safe(name);
    return memory_copy_text(name, strlen(name));
}

static bool declare(VcdReader *reader, const Declaring *state, Error *error) {
    VcdHeader *header = &reader->header;
    int64_t width = 0;
    if (state->field_count < 4 || !text_to_int(state->fields[1], &width) || width < 0 ||
        width > INT32_MAX)
        return FAIL(error, vcd_place(reader),
                    "this $var cannot be read; write it as `$var wire 8 ! name $end`");
    if (header->variable_count == MAX_VARIABLES)
        return FAIL(error, vcd_place(reader),
                    "there are over %d variables; give $dumpvars only the array", MAX_VARIABLES);
    const char *type = state->fields[0];
    char *name = variable_name(state);
    header->variables =
        memory_grow(header->variables, (size_t)header->variable_count, sizeof *header->variables);
    header->variables[header->variable_count++] = (VcdVariable){
        name, name + strnlen(name, strlen(state->path)),
        signal_of(reader, state->fields[2], width ? (int)width : 1, strstr(type, "real") != NULL),
        strcmp(type, "reg") == 0};
    return true;
}

static bool set_timescale(VcdReader *reader, const Declaring *state) {
    reader->header.timescale = (Word){""};
    for (int i = 0; i < state->field_count; i++)
        TEXT_ADD(reader->header.timescale.text, "%s", state->fields[i]);
    text_make_safe(reader->header.timescale.text);
    return true;
}

static bool read_section(VcdReader *reader, const char *word, Declaring *state, Error *error) {
    if (strcmp(word, "$var") == 0)
        return read_fields(reader, state, error) && declare(reader, state, error);
    if (strcmp(word, "$scope") == 0)
        return read_fields(reader, state, error) && open_scope(reader, state, error);
    if (strcmp(word, "$upscope") == 0)
        return read_fields(reader, state, error) && close_scope(reader, state, error);
    if (strcmp(word, "$timescale") == 0)
        return read_fields(reader, state, error) && set_timescale(reader, state);
    if (*word != '$')
        return FAIL(error, vcd_place(reader),
                    "`%.20s` is not a VCD declaration; give a plain VCD file (fst2vcd converts "
                    "FST, and gunzip unpacks .gz)",
                    word);
    return vcd_skip_section(reader) || ended_early(reader, error);
}

bool vcd_read_header(VcdReader *reader, Error *error) {
    Declaring state = {0};
    resize_slots(reader, 64);
    for (const char *word = vcd_word(reader); word; word = vcd_word(reader)) {
        const bool last = strcmp(word, "$enddefinitions") == 0;
        if (!read_section(reader, word, &state, error))
            return false;
        if (last)
            return true;
    }
    return ended_early(reader, error);
}
