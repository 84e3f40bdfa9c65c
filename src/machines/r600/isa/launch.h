/* What machine code runs on: its buffers, constants and texture, as they are at cycle 0.
 *
 * A run keeps only its changes, as the exclusive-or of each word with what it was, so that
 * checkpoints share all the memory that has not been written. */
#ifndef SYSTOLE_R600_ISA_LAUNCH_H
#define SYSTOLE_R600_ISA_LAUNCH_H

#include "base/item.h"
#include "sim/copy_on_write.h"

#include <string.h>

/* Buffer n is at address (n + 1) << BUFFER_SHIFT, so a stray access lands in a gap. */
enum { MOST_BUFFERS = 30, BUFFER_SHIFT = 27, BUFFER_MOST_BYTES = 1 << 26, CONSTANT_WORDS = 1024 };
/* A kernel's constants: the groups, the global size and the local size, and then its arguments.
 * libclc reads four more words after those: the number of dimensions, and the global offset. */
enum { CONSTANT_GROUPS = 0, CONSTANT_GLOBAL = 3, CONSTANT_LOCAL = 6, CONSTANT_ARGUMENTS = 9 };

typedef struct {
    Word name;
    ItemType type;
    size_t bytes;
    uint32_t *initial; /* little-endian, padded to whole words; NULL for zeros */
    size_t first_word; /* of its changes, in the machine's pages */
} Buffer;

typedef struct {
    int width, height; /* 0 when there is none */
    float *texels;     /* by rows; each has its red, then its green, its blue and its alpha */
} Texture;

/* Takes over texels whose channels lie side by side. */
Texture texture_from_rgba(int width, int height, float *rgba);

typedef struct {
    Buffer buffers[MOST_BUFFERS];
    int buffer_count;
    uint32_t constants[CONSTANT_WORDS];
    int constant_bytes;
    Texture texture;
    int tile_width;  /* of a pixel wave, whose lanes go by rows; 0 means 8 */
    Buffer output;   /* of a pixel, vertex or geometry program: four floats for each item */
    int local_bytes; /* of a work-group: the code's own, and then that of its arguments */
} Launch;

static inline uint32_t buffer_word(const Buffer *buffer, const Pages *changes, size_t index) {
    return (buffer->initial ? buffer->initial[index] : 0) ^
           pages_read(changes, buffer->first_word + index);
}

static inline void buffer_set_word(const Buffer *buffer, Pages *changes, size_t index,
                                   uint32_t word) {
    size_t one = 1;
    *pages_write(changes, buffer->first_word + index, &one) =
        word ^ (buffer->initial ? buffer->initial[index] : 0);
}

static inline void buffer_set_words(const Buffer *buffer, Pages *changes, size_t index,
                                    const uint32_t *words, size_t count) {
    for (size_t done = 0, part = 0; done < count; done += part) {
        part = count - done;
        uint32_t *to = pages_write(changes, buffer->first_word + index + done, &part);
        memcpy(to, words + done, part * sizeof *to);
        for (size_t i = 0; buffer->initial && i < part; i++)
            to[i] ^= buffer->initial[index + done + i];
    }
}

/* Whether nothing has been written to the pages that hold the words from `first` to `last`. Where
 * they are too many to be worth a look, it says no. */
static inline bool buffer_is_untouched(const Buffer *buffer, const Pages *changes, size_t first,
                                       size_t last) {
    enum { MOST_PAGES = 64 };
    const size_t low = (buffer->first_word + first) / PAGE_WORDS;
    const size_t high = (buffer->first_word + last) / PAGE_WORDS;
    bool untouched = high - low < MOST_PAGES;
    for (size_t page = low; untouched && page <= high; page++)
        untouched = !changes->table[page];
    return untouched;
}

#endif
