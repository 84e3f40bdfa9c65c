/* Decodes fetch clauses: reads of memory, and of the texture. */
#include "base/maths.h"
#include "machines/r600/isa/decode.h"
#include "machines/r600/isa/scalar.h"

enum { FETCH_WORDS = 2, BUFFER_ARGUMENTS = 3 };

typedef struct {
    const char *name;
    int number;
    FetchKind kind;
    int bytes;
} FetchForm;

/* By data format. */
static const FetchForm vertex_forms[] = {
    {"VTX_READ_8", 0x01, FETCH_MEMORY, 1},
    {"VTX_READ_16", 0x05, FETCH_MEMORY, 2},
    {"VTX_READ_32", 0x0D, FETCH_MEMORY, 4},
    {"VTX_READ_64", 0x1D, FETCH_MEMORY, 8},
    {"VTX_READ_128", 0x22, FETCH_MEMORY, 16},
    {"VTX_READ_CONST", 0x23, FETCH_CONSTANT, 16},
    {0},
};

/* By opcode. A texture has one level, so a level of detail changes nothing. */
static const FetchForm texture_forms[] = {
    {"TEX_LD", 0x03, FETCH_TEXEL, 0},
    {"TEX_GET_TEXTURE_RESINFO", 0x04, FETCH_SIZE, 0},
    {"TEX_GET_GRADIENTS_H", 0x07, FETCH_SLOPE_X, 0},
    {"TEX_GET_GRADIENTS_V", 0x08, FETCH_SLOPE_Y, 0},
    {"TEX_SAMPLE", 0x10, FETCH_SAMPLE, 0},
    {"TEX_SAMPLE_L", 0x11, FETCH_SAMPLE, 0},
    {"TEX_SAMPLE_LB", 0x12, FETCH_SAMPLE, 0},
    {"TEX_SAMPLE_C", 0x18, FETCH_SHADOW, 0},
    {"TEX_SAMPLE_C_L", 0x19, FETCH_SHADOW, 0},
    {"TEX_SAMPLE_C_LB", 0x1A, FETCH_SHADOW, 0},
    {0},
};

static bool find_form(const FetchForm *form, int number, Fetch *fetch) {
    while (form->name && form->number != number)
        form++;
    fetch->name = form->name;
    fetch->kind = form->kind;
    fetch->bytes = form->bytes;
    return form->name != NULL;
}

static bool decode_vertex_fetch(Decoder *decoder, int address, Fetch *fetch) {
    const uint32_t *words = &decoder->words[2 * address];
    const int format = decode_field(words[1], 22, 6);
    if (!find_form(vertex_forms, format, fetch))
        return UNKNOWN(decoder, address, "fetch format", format);
    fetch->from[0] = (uint8_t)decode_field(words[0], 24, 2);
    fetch->from[1] = fetch->from[2] = fetch->from[3] = SELECT_NONE;
    fetch->offset = scalar_field(words[2], 0, 16);
    if (fetch->kind == FETCH_MEMORY && decode_field(words[0], 8, 8) == BUFFER_ARGUMENTS) {
        fetch->kind = FETCH_ARGUMENT;
        decode_use_constants(decoder, (int)fetch->offset + fetch->bytes);
    }
    return true;
}

static bool decode_texture_fetch(const Decoder *decoder, int address, Fetch *fetch) {
    const uint32_t *words = &decoder->words[2 * address];
    const int opcode = decode_field(words[0], 0, 5);
    if (!find_form(texture_forms, opcode, fetch))
        return UNKNOWN(decoder, address, "fetch opcode", opcode);
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t offset = scalar_field(words[2], 5 * axis, 5);
        fetch->half_texels[axis] = (int32_t)scalar_extend_sign(offset, 5);
        fetch->normalised[axis] = decode_field(words[1], 28 + axis, 1);
    }
    return decode_selectors(words[2], 20, fetch->from) ||
           UNKNOWN(decoder, address, "channel selector", 6);
}

static bool decode_fetch(Decoder *decoder, int address) {
    const uint32_t *words = &decoder->words[2 * address];
    Fetch *fetch = &decode_add_line(decoder, LINE_READ, address, FETCH_WORDS)->fetch;
    fetch->source = decode_field(words[0], 16, 7);
    fetch->target = decode_field(words[1], 0, 7);
    const int highest = max_int(fetch->source, fetch->target);
    decode_use_register(decoder, highest);
    decoder->highest_moved = max_int(decoder->highest_moved, highest);
    if (!decode_selectors(words[1], 9, fetch->to))
        return UNKNOWN(decoder, address, "channel selector", 6);
    return decode_field(words[0], 0, 5) == 0 ? decode_vertex_fetch(decoder, address, fetch)
                                             : decode_texture_fetch(decoder, address, fetch);
}

bool decode_fetch_clause(Decoder *decoder, int address, int first, int count) {
    if (!decode_claim(decoder, address, first, FETCH_WORDS * count))
        return false;
    decoder->code->lines[decoder->code->line_count - 1].count = count;
    for (int i = 0; i < count; i++) {
        if (!decode_fetch(decoder, first + FETCH_WORDS * i))
            return false;
        Instruction *own = &decoder->code->decoded->instructions[decoder->code->line_count - 1];
        for (const Instruction *earlier = own - i; earlier < own; earlier++)
            own->fetch.source_is_fetched |= earlier->fetch.target == own->fetch.source;
    }
    return true;
}
