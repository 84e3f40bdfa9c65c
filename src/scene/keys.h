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

/* When a worksheet states a key. */
typedef enum { STATED_IF_GIVEN, STATED_ALWAYS, STATED_NEVER } Stated;

typedef struct Key {
    const char *name;
    KeyKind kind;
    unsigned offset; /* of its field */
    double low, high;
    bool unlimited; /* the word "unlimited" is allowed, and stored as 0 */
    bool has_axes;  /* it may be a list instead, which the section reads itself */
    const char *const *choices;
    const char *unit;
    const char *example;
    const struct Key *keys; /* of a KEY_NODE that is a section, for completion */
    const char *label;      /* on a worksheet; without one, the key's own name */
    Stated stated;
} Key;

/* A table ends with a row without a name. NULL if it has no such key. */
const Key *keys_find(const Key *keys, const char *name);

/* Refuses unknown and repeated keys, and stores the others in the fields of `target`. */
bool keys_read(const Node *map, const char *section, const Key *keys, void *target, Error *error);
bool keys_read_one(const Node *value, const Key *key, void *field, Error *error);
/* The lowest and highest value of something random: [0, 9]. */
bool keys_read_range(const Node *node, double range[2], Error *error);
/* Fails, with the key's example, unless the map has it. */
bool keys_require(const Node *map, const char *section, const Key *keys, const char *name,
                  Error *error);
/* The place of a key's value, or failing that of the map. */
Place keys_place(const Node *map, const char *name);

#endif
