/* A YAML file as a tree in which every node knows its line, with `--set` applied to it.
 * Keys are put in lower case. */
#ifndef SYSTOLE_SCENE_DOCUMENT_H
#define SYSTOLE_SCENE_DOCUMENT_H

#include "base/text.h"
#include "scene/read_cache.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Place place;
    bool literal;         /* a `|` block, whose lines are the file's lines */
    bool from_set;        /* it came from the command line */
    bool merges;          /* it is the key `<<` */
    int count;            /* of `items`: a map has a key and a value for each entry */
    Node **items;         /* an alias is the very node that it names */
    const char *text;     /* "" unless a scalar */
    const char *spelling; /* of a key, with its capitals; or NULL if that is `text` */
    Node *older;
};

typedef struct {
    Node *root;
    Node *newest; /* its own nodes are on this list, which is how they are freed */
    Shared *base; /* the Document that has the other nodes; or NULL */
} Document;

/* `name` is for errors. The document needs freeing even after a failure. */
bool document_parse(Document *document, const char *text, size_t size, const char *name,
                    Error *error);
/* The same, through a cache. */
bool document_read(Document *document, ReadCache *cache, const char *text, size_t size,
                   const char *name, Error *error);
/* Applies "array.rows=8". The value is YAML. */
bool document_set(Document *document, const char *assignment, Error *error);
/* A key at the top, if it is there. */
void document_remove(Document *document, const char *key);
void document_free(Document *document);

/* NULL if `map` is NULL, is not a map, or lacks the key. */
const Node *document_get(const Node *map, const char *key);
/* The key of an assignment, in lower case and without blanks. */
Word document_key_of(const char *assignment);
/* Nodes that say the same have the same digest. `node` may be NULL. */
uint64_t document_digest(const Node *node);
void document_make_lower(char *text);
/* "`12`", "a list" or "a map", for errors. */
Word document_describe(const Node *node);

#endif
