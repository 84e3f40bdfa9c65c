#include "scene/document.h"

#include "base/key_index.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/encoding.h"
#include "scene/yaml_events.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* libyaml's own loader is not used: it takes many seconds over deep nesting. */
enum { MAX_DEPTH = 32, MAX_VALUES = 4000000, MAX_TEXT_BYTES = 32 << 20, MAX_ANCHORS = 256 };
enum { MAX_MERGED_KEYS = 256 };

/* What there would be with every alias written out, which is what a reader of the tree meets. */
typedef struct {
    size_t values, bytes;
} Extent;

typedef struct {
    Word name;
    Node *node;
    Extent extent;
} Anchor;

typedef struct {
    Document *document;
    const char *text;
    Place origin; /* with line 0, the text is from the command line */
    Node *open[MAX_DEPTH];
    Word open_anchors[MAX_DEPTH];
    Extent extent, extent_at_open[MAX_DEPTH];
    int depth;
    Anchor anchors[MAX_ANCHORS];
    int anchor_count;
    Node *result;
    Error *error;
} Builder;

static Node *new_node(Document *document, NodeKind kind, Place place, const char *text,
                      size_t size) {
    Node *node = memory_zeroed(1, sizeof *node + size + 1);
    *node = (Node){.kind = kind, .place = place, .from_set = place.line == 0};
    node->text = memcpy(node + 1, text, size);
    node->older = document->newest;
    document->newest = node;
    return node;
}

/* Only while a node is being built may its text change. */
static char *own_text(Node *node) {
    return (char *)node->text;
}

static void append(Node *parent, Node *child) {
    parent->items = memory_grow(parent->items, (size_t)parent->count, sizeof(Node *));
    parent->items[parent->count++] = child;
}

static Place place_at(const Builder *builder, size_t line) {
    return (Place){builder->origin.file, builder->origin.line ? (int)line + 1 : 0};
}

static bool extend(Builder *builder, Extent more, Place place) {
    builder->extent.values += more.values;
    builder->extent.bytes += more.bytes;
    return (builder->extent.values <= MAX_VALUES && builder->extent.bytes <= MAX_TEXT_BYTES) ||
           FAIL(builder->error, place,
                "with its aliases written out, the scene is over the limit of %d values or %s; put "
                "large matrices in files",
                MAX_VALUES, text_bytes(MAX_TEXT_BYTES).text);
}

/* `before` is the extent as it was when the node began. */
static bool attach(Builder *builder, Node *node, const char *anchor, Extent before) {
    const Extent extent = {builder->extent.values - before.values,
                           builder->extent.bytes - before.bytes};
    if (anchor[0] && builder->anchor_count == MAX_ANCHORS)
        return FAIL(builder->error, node->place, "there are over %d anchors; use fewer",
                    MAX_ANCHORS);
    if (anchor[0])
        builder->anchors[builder->anchor_count++] = (Anchor){text_word("%s", anchor), node, extent};
    if (builder->depth > 0)
        append(builder->open[builder->depth - 1], node);
    else if (builder->result)
        return FAIL(builder->error, node->place,
                    "a second document begins here; keep one scene in "
                    "each file, or remove the `---`");
    else
        builder->result = node;
    return true;
}

void document_make_lower(char *text) {
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

static Node *lower_key(Document *document, Node *key) {
    if (strpbrk(key->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        key->spelling =
            new_node(document, NODE_SCALAR, NOWHERE, key->text, strlen(key->text))->text;
    document_make_lower(own_text(key));
    return key;
}

static bool is_curly_quote(uint32_t character) {
    return character >= 0x2018 && character <= 0x201E;
}

/* Undoes what a word processor does to quotes around a value, and to a minus sign. */
static void straighten(Node *node) {
    enum { MARK_BYTES = 3 };
    const size_t length = strlen(node->text);
    if (length <= MARK_BYTES)
        return;
    const char *start = node->text, *end = start + length - MARK_BYTES;
    const uint32_t first = text_next(&start);
    if ((first == 0x2212 || first == 0x2013) && (isdigit((unsigned char)*start) || *start == '.')) {
        node->text += MARK_BYTES - 1;
        own_text(node)[0] = '-';
    } else if (is_curly_quote(first) && end >= start && is_curly_quote(text_next(&end))) {
        own_text(node)[length - MARK_BYTES] = '\0';
        node->text += MARK_BYTES;
    }
}

static bool expects_key(const Builder *builder) {
    const Node *parent = builder->depth > 0 ? builder->open[builder->depth - 1] : NULL;
    return parent && parent->kind == NODE_MAP && parent->count % 2 == 0;
}

static bool take_scalar(Builder *builder, const YamlEvent *event, Place place) {
    const char *text = event->text;
    if (strlen(text) != event->length)
        return FAIL(builder->error, place, "this text holds a NUL character; remove it");
    Node *node = new_node(builder->document, NODE_SCALAR, place, text, strlen(text));
    node->literal = event->kind == YAML_LITERAL;
    if (event->kind == YAML_PLAIN) {
        node->merges = expects_key(builder) && strcmp(text, "<<") == 0;
        straighten(node);
    }
    /* Anything but a name is about to be quoted in an error, so it stays as it was typed. */
    if (expects_key(builder) && isalpha((unsigned char)node->text[0]) && !strchr(node->text, ' '))
        lower_key(builder->document, node);
    const Extent before = builder->extent;
    return extend(builder, (Extent){1, strlen(text)}, place) &&
           attach(builder, node, event->anchor, before);
}

static bool take_alias(Builder *builder, const char *name, Place place) {
    for (int i = builder->anchor_count - 1; i >= 0; i--)
        if (strcmp(builder->anchors[i].name.text, name) == 0)
            return extend(builder, builder->anchors[i].extent, place) &&
                   attach(builder, builder->anchors[i].node, "", builder->extent);
    return FAIL(builder->error, place,
                "nothing above is marked &%s; add the anchor, or put the "
                "text in quotes",
                name);
}

static bool open_collection(Builder *builder, NodeKind kind, const char *anchor, Place place) {
    if (builder->depth == MAX_DEPTH)
        return FAIL(builder->error, place, "this nests more than %d deep; check the brackets",
                    MAX_DEPTH);
    builder->open_anchors[builder->depth] = text_word("%s", anchor);
    builder->extent_at_open[builder->depth] = builder->extent;
    builder->open[builder->depth++] = new_node(builder->document, kind, place, "", 0);
    return extend(builder, (Extent){1, 0}, place);
}

/* A key that the map has already wins. */
static bool merge_from(Node *map, const Node *source, Place place, Error *error) {
    if (source->kind != NODE_MAP)
        return FAIL(error, place, "`<<` cannot merge %s; give it a map, as in `<<: *first`",
                    document_describe(source).text);
    if (map->count + source->count > 2 * MAX_MERGED_KEYS)
        return FAIL(error, place, "`<<` joins over %d keys here; check what it names",
                    MAX_MERGED_KEYS);
    const int before = map->count;
    for (int i = 0; i < source->count; i += 2) {
        const Node own = {NODE_MAP, .count = before, .items = map->items};
        if (document_get(&own, source->items[i]->text))
            continue;
        append(map, source->items[i]);
        append(map, source->items[i + 1]);
    }
    return true;
}

/* YAML's merge key takes a map or a list of maps. libyaml leaves it to its caller. */
static bool apply_merges(Node *map, Error *error) {
    Node **written = map->items;
    const int count = map->count;
    bool good = true;
    map->items = NULL;
    map->count = 0;
    for (int i = 0; i < count; i++)
        if (!written[i - i % 2]->merges)
            append(map, written[i]);
    for (int i = 0; i < count; i += 2) {
        const Node *value = written[i + 1];
        const bool several = value->kind == NODE_LIST;
        for (int j = 0; good && written[i]->merges && j < (several ? value->count : 1); j++)
            good = merge_from(map, several ? value->items[j] : value, written[i]->place, error);
    }
    free(written);
    return good;
}

static bool close_collection(Builder *builder) {
    Node *node = builder->open[--builder->depth];
    return (node->kind != NODE_MAP || apply_merges(node, builder->error)) &&
           attach(builder, node, builder->open_anchors[builder->depth].text,
                  builder->extent_at_open[builder->depth]);
}

static bool take_event(void *context, const YamlEvent *event) {
    Builder *builder = context;
    const Place place = place_at(builder, event->line);
    switch (event->kind) {
    case YAML_ALIAS: return take_alias(builder, event->anchor, place);
    case YAML_LIST: return open_collection(builder, NODE_LIST, event->anchor, place);
    case YAML_MAP: return open_collection(builder, NODE_MAP, event->anchor, place);
    case YAML_CLOSE: return close_collection(builder);
    default: return take_scalar(builder, event, place);
    }
}

static const char *cure_for_line(const char *start) {
    char *line = memory_copy_text(start, strcspn(start, "\r\n"));
    const char *cure = "check the indentation, brackets and quotes";
    if (line[strspn(line, " -")] == '\t')
        cure = "indent with spaces, not tabs";
    else if (text_starts_with(line, "```"))
        cure = "remove the Markdown fence";
    else if (strstr(line, "“") || strstr(line, "‘") || strstr(line, "„"))
        cure = "use straight quotes, not curly ones";
    else if (strchr(line, '"') && strchr(line, '\\'))
        cure = "put text with backslashes in single quotes";
    free(line);
    return cure;
}

static void explain_syntax(const Builder *builder, const YamlProblem *problem) {
    const char *start = builder->text;
    for (size_t i = 0; i < problem->line && strchr(start, '\n'); i++)
        start = strchr(start, '\n') + 1;
    const bool earlier = problem->opened_line != problem->line && builder->origin.line;
    error_set(builder->error, place_at(builder, problem->line), "this is not valid YAML: %s%s; %s",
              problem->text.text,
              earlier ? text_word(" (in what begins on line %zu)", problem->opened_line + 1).text
                      : "",
              problem->of_encoding ? "save the file as plain UTF-8 text" : cure_for_line(start));
}

static uint32_t read_escape(const char *text) {
    const bool whole = text_starts_with(text, "\\u");
    const Word digits = text_word("%.4s", whole ? text + 2 : "");
    return strspn(digits.text, "0123456789abcdefABCDEF") == 4
               ? (uint32_t)strtoul(digits.text, NULL, 16)
               : 0;
}

/* JSON writes a character past U+FFFF as two escapes, and YAML as one. NULL if there is none. */
static char *join_surrogates(const char *text) {
    enum { ESCAPE = 6, HIGH = 0xD800, LOW = 0xDC00, SPAN = 0x400 };
    char *joined = NULL;
    size_t size = 0;
    FILE *out = memory_stream(&joined, &size);
    for (const char *at = text; *at;) {
        const uint32_t high = *at == '\\' ? read_escape(at) - HIGH : SPAN;
        const uint32_t low = high < SPAN ? read_escape(at + ESCAPE) - LOW : SPAN;
        const int length = low < SPAN ? 2 * ESCAPE : at[0] == '\\' && at[1] ? 2 : 1;
        if (low < SPAN)
            fprintf(out, "\\U%08" PRIX32, 0x10000 + high * SPAN + low);
        else
            fwrite(at, 1, (size_t)length, out);
        at += length;
    }
    fclose(out);
    if (size < strlen(text))
        return joined;
    free(joined);
    return NULL;
}

static bool build(Document *document, const char *text, Place origin, Node **result, Error *error) {
    Builder builder = {.document = document, .text = text, .origin = origin, .error = error};
    YamlProblem problem;
    bool good = yaml_events_read(text, take_event, &builder, &problem);
    if (*problem.text.text)
        explain_syntax(&builder, &problem);
    char *joined = strstr(problem.text.text, "Unicode") ? join_surrogates(text) : NULL;
    *result = builder.result ? builder.result : new_node(document, NODE_SCALAR, origin, "", 0);
    if (joined)
        good = build(document, joined, origin, result, error);
    free(joined);
    return good;
}

static Node *keep_text(Document *document, const char *text, size_t size) {
    return new_node(document, NODE_SCALAR, NOWHERE, text, size);
}

bool document_parse(Document *document, const char *text, size_t size, const char *name,
                    Error *error) {
    *document = (Document){0};
    char *utf8 = encoding_to_utf8(text, size, name, error);
    const Place origin = {keep_text(document, name, strlen(name))->text, 1};
    const bool good = utf8 && build(document, utf8, origin, &document->root, error);
    free(utf8);
    return good;
}

static void release_base(void *base) {
    document_free(base);
    free(base);
}

static Shared *parse_base(uint64_t key, const char *text, size_t size, const char *name,
                          Error *error) {
    Document *base = memory_zeroed(1, sizeof *base);
    if (!document_parse(base, text, size, name, error)) {
        release_base(base);
        return NULL;
    }
    size_t bytes = size;
    for (const Node *node = base->newest; node; node = node->older)
        bytes += sizeof *node;
    return shared_create(base, key, bytes, release_base);
}

bool document_read(Document *document, ReadCache *cache, const char *text, size_t size,
                   const char *name, Error *error) {
    const uint64_t key =
        key_of_block(key_of_text(key_of_name("scene"), name, strlen(name)), text, size);
    *document = (Document){.base = read_cache_find(cache, key)};
    if (!document->base) {
        document->base = parse_base(key, text, size, name, error);
        if (!document->base)
            return false;
        read_cache_add(cache, document->base);
    }
    document->root = ((const Document *)document->base->data)->root;
    return true;
}

/* Where `key` leads from `*slot`, which is first copied, since an alias or another document may
 * share it. */
static Node **descend(Document *document, Node **slot, const char *key, Place place) {
    const Node *shared = *slot;
    Node *node = *slot =
        new_node(document, shared->kind == NODE_LIST ? NODE_LIST : NODE_MAP, shared->place, "", 0);
    for (int i = 0; i < shared->count; i++)
        append(node, shared->items[i]);
    int64_t index = 0;
    if (node->kind == NODE_LIST)
        return text_to_int(key, &index) && index >= 0 && index < node->count ? &node->items[index]
                                                                             : NULL;
    for (int i = 0; i < node->count; i += 2)
        if (strcasecmp(node->items[i]->text, key) == 0)
            return &node->items[i + 1];
    append(node, lower_key(document, new_node(document, NODE_SCALAR, place, key, strlen(key))));
    append(node, new_node(document, NODE_MAP, place, "", 0));
    return &node->items[node->count - 1];
}

bool document_set(Document *document, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    const Word label = text_word("--set %.*s", (int)strcspn(assignment, "="), assignment);
    const Place place = {keep_text(document, label.text, strlen(label.text))->text, 0};
    if (!equals || equals == assignment)
        return FAIL(error, place, "this is not KEY=VALUE; write it like array.rows=8");
    Node **slot = &document->root;
    for (char *path = own_text(keep_text(document, assignment, (size_t)(equals - assignment)));
         path;) {
        char *key = text_trim(strsep(&path, "."));
        slot = descend(document, slot, key, place);
        if (!slot)
            return FAIL(error, place, "the list there has no item `%s`; give its number, from 0",
                        key);
    }
    /* YAML would fold the lines of a program into one. */
    if (strchr(equals, '\n')) {
        *slot = new_node(document, NODE_SCALAR, place, equals + 1, strlen(equals + 1));
        return true;
    }
    return build(document, equals + 1, place, slot, error);
}

void document_remove(Document *document, const char *key) {
    const Node *shared = document->root;
    if (shared->kind != NODE_MAP)
        return;
    document->root = new_node(document, NODE_MAP, shared->place, "", 0);
    for (int i = 0; i < shared->count; i++)
        if (strcasecmp(shared->items[i - i % 2]->text, key) != 0)
            append(document->root, shared->items[i]);
}

void document_free(Document *document) {
    while (document->newest) {
        Node *node = document->newest;
        document->newest = node->older;
        free(node->items);
        free(node);
    }
    shared_drop(document->base);
    *document = (Document){0};
}

const Node *document_get(const Node *map, const char *key) {
    for (int i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2)
        if (strcasecmp(map->items[i]->text, key) == 0)
            return map->items[i + 1];
    return NULL;
}

Word document_key_of(const char *assignment) {
    Word key = {""};
    for (; *assignment && *assignment != '='; assignment++)
        if (!strchr(" \t", *assignment))
            TEXT_ADD(key.text, "%c", *assignment);
    document_make_lower(key.text);
    return key;
}

uint64_t document_digest(const Node *node) {
    uint64_t digest = node ? 1 + (uint64_t)node->kind : 0;
    for (const char *at = node ? node->text : ""; *at; at++)
        digest = random_at(digest, (unsigned char)*at);
    for (int i = 0; node && i < node->count; i++)
        digest = random_at(digest, document_digest(node->items[i]));
    return digest;
}

Word document_describe(const Node *node) {
    if (node->kind != NODE_SCALAR)
        return text_word("a %s", node->kind == NODE_LIST ? "list" : "map");
    return node->text[0] ? text_word("`%.40s`", node->text) : text_word("empty");
}
