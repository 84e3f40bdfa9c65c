#include "base/key_index.h"

#include "base/maths.h"
#include "base/memory.h"

static KeySlot *slot_of(const KeyIndex *index, uint64_t key) {
    for (size_t at = (size_t)random_at(key, 0);; at++) {
        KeySlot *slot = &index->slots[at & (index->capacity - 1)];
        if (!slot->number || slot->key == key)
            return slot;
    }
}

static void enlarge(KeyIndex *index) {
    KeyIndex larger = {NULL, index->capacity ? 2 * index->capacity : 16, index->count};
    larger.slots = memory_zeroed(larger.capacity, sizeof(KeySlot));
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].number)
            *slot_of(&larger, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = larger;
}

int key_index_add(KeyIndex *index, uint64_t key) {
    if (2 * (size_t)index->count >= index->capacity)
        enlarge(index);
    KeySlot *slot = slot_of(index, key);
    if (!slot->number)
        *slot = (KeySlot){key, ++index->count};
    return slot->number - 1;
}

int key_index_find(const KeyIndex *index, uint64_t key) {
    return index->count ? slot_of(index, key)->number - 1 : -1;
}

uint64_t key_of_text(uint64_t key, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        key = random_at(key, (unsigned char)text[i]);
    return key;
}

uint64_t key_of_block(uint64_t key, const void *bytes, size_t size) {
    const char *at = bytes;
    key = random_at(key, size);
    for (uint64_t word = 0; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        key = random_at(key, word);
    }
    return key_of_text(key, at, size);
}
