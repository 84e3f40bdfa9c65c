/* Numbers 64-bit keys from 0, in the order in which they are first added. */
#ifndef SYSTOLE_BASE_KEY_INDEX_H
#define SYSTOLE_BASE_KEY_INDEX_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t key;
    int number; /* plus one; 0 in an empty slot */
} KeySlot;

/* Starts as all zeros. The owner frees `slots`. */
typedef struct {
    KeySlot *slots;
    size_t capacity;
    int count;
} KeyIndex;

int key_index_add(KeyIndex *index, uint64_t key);
/* −1 if it has not been added. */
int key_index_find(const KeyIndex *index, uint64_t key);

/* Extends a key by some text. Two texts are taken to be equal if their keys are. */
uint64_t key_of_text(uint64_t key, const char *text, size_t length);

/* As key_of_text, but eight times as fast. Two pieces do not give the key of the two joined. */
uint64_t key_of_block(uint64_t key, const void *bytes, size_t size);

static inline uint64_t key_of_name(const char *name) {
    return key_of_text(0, name, strlen(name));
}

#endif
