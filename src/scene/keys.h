/* Tables of scene keys, and the one reader that checks a YAML map against a table. */
#ifndef SYSTOLE_SCENE_KEYS_H
#define SYSTOLE_SCENE_KEYS_H

#include "scene/document.h"

typedef enum {
    KEY_INT,      /* an int */
    KEY_BOOL,     /* a bool */
    KEY_CHOICE,   /* an enum: the index in `choices` */
    KEY_QUANTITY, /* a double, with a prefix and `unit`: "700MHz" */
    KEY_TEXT,     /* a const char *, borrowed from the document */
    KEY_NODE,     /* anything: the section reads it itself */
} KeyKind;

typedef struct {
    const char *name;
    KeyKind kind;
    unsigned offset; /* of its field */
    double low, high;
    bool unlimited; /* the word "unlimited" is allowed, and stored as 0 */
    bool any_case;  /* the text is a name, and is put in lower case */
    const char *const *choices;
    const char *unit;
    const char *example;
} Key;

/* Every table, for the test that each key is documented. Each ends with a row without a name. */
extern const Key scene_keys[], array_keys[], layer_keys[], conv_keys[], random_keys[],
    quantise_keys[], dispatch_keys[], pixel_keys[], stream_keys[], compute_keys[], argument_keys[],
    split_keys[];

/* Refuses unknown and repeated keys, and stores the others in the fields of `target`. */
bool keys_read(const Node *map, const char *section, const Key *keys, void *target, Error *error);
bool keys_read_one(const Node *value, const Key *key, void *field, Error *error);
/* Fails, with the key's example, unless the map has it. */
bool keys_require(const Node *map, const char *section, const Key *keys, const char *name,
                  Error *error);
/* The place of a key's value, or failing that of the map. */
Place keys_place(const Node *map, const char *name);

#endif
