/* What a byte's address points into, for reads and for stores. */
#ifndef SYSTOLE_R600_ISA_REGION_H
#define SYSTOLE_R600_ISA_REGION_H

#include "machines/r600/isa/object.h"
#include "machines/r600/isa/wave_storage.h"

/* A buffer, or words that never change. */
typedef struct {
    const Buffer *buffer;
    const uint32_t *words;
    int64_t first, end; /* the bytes that are in bounds */
    int64_t offset;     /* of the address */
    const char *title;  /* when it is not a buffer; NULL if there is nothing there */
} Region;

/* An address just below a buffer counts as that buffer's, so a negative index is named as one. */
static inline Region region_at(const Execution *run, uint32_t address) {
    const uint32_t number = (address + BUFFER_MOST_BYTES / 2) >> BUFFER_SHIFT;
    const int64_t offset = (int32_t)(address - (number << BUFFER_SHIFT));
    if (number >= 1 && number <= (uint32_t)run->launch->buffer_count) {
        const Buffer *buffer = &run->launch->buffers[number - 1];
        return (Region){.buffer = buffer, .end = (int64_t)buffer->bytes, .offset = offset};
    }
    const Decoded *decoded = run->code->decoded;
    if (number << BUFFER_SHIFT != OBJECT_TEXT_ADDRESS)
        return (Region){.offset = address};
    return (Region){.words = decoded->text,
                    .first = (int64_t)decoded->tables,
                    .end = (int64_t)decoded->text_bytes,
                    .offset = offset,
                    .title = "the __constant tables"};
}

static inline bool region_holds(const Region *region, int bytes) {
    return region->offset >= region->first && region->offset + bytes <= region->end;
}

/* Faults, for an access that the region does not hold. Returns false. */
bool region_refuse(const Site *site, int lane, const char *verb, const Region *region, int bytes);

#endif
