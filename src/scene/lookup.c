#include "scene/lookup.h"

#include "scene/keys.h"

#include <string.h>

const Node *lookup_node(const Scene *scene, const char *path) {
    const Node *node = scene->document.root;
    while (node && *path) {
        const size_t length = strcspn(path, ".");
        const Word name = text_word("%.*s", (int)length, path);
        int64_t index = 0;
        if (node->kind == NODE_LIST && text_to_int(name.text, &index))
            node = index >= 0 && index < node->count ? node->items[index] : NULL;
        else
            node = document_get(node, name.text);
        path += length + (path[length] == '.');
    }
    return node;
}

static Word spell_node(const Node *node) {
    if (node->kind != NODE_LIST)
        return text_word("%s", node->text);
    Word list = text_word("[");
    for (int i = 0; i < node->count; i++)
        TEXT_ADD(list.text, "%s%s", i ? "," : "", node->items[i]->text);
    TEXT_ADD(list.text, "]");
    return list;
}

static Word spell_number(const Key *key, double number) {
    if (key->unlimited && number == 0)
        return text_word("unlimited");
    if (key->kind == KEY_INT)
        return text_word("%.0f", number);
    return strcmp(key->unit, "B") == 0 ? text_bytes((int64_t)number)
                                       : text_quantity(number, key->unit);
}

static Word spell_field(const Key *key, const void *field) {
    switch (key->kind) {
    case KEY_INT: return spell_number(key, *(const int *)field);
    case KEY_QUANTITY: return spell_number(key, *(const double *)field);
    case KEY_BOOL: return text_word(*(const bool *)field ? "true" : "false");
    case KEY_CHOICE: return text_word("%s", key->choices[*(const int *)field]);
    case KEY_TEXT:
    case KEY_NODE: break;
    }
    return (Word){""};
}

static bool find_default(const char *path, const char *section, const Key *keys, const void *target,
                         Word *value) {
    for (const Key *key = keys; key->name; key++) {
        if (strcmp(path, text_word("%s.%s", section, key->name).text) == 0) {
            *value = spell_field(key, (const char *)target + key->offset);
            return true;
        }
    }
    return false;
}

Word lookup_key(const Scene *scene, const char *path) {
    const Node *node = lookup_node(scene, path);
    Word value = {""};
    if (node)
        return spell_node(node);
    bool found = find_default(path, "array", array_keys, scene, &value) ||
                 find_default(path, "dispatch", dispatch_keys, &scene->dispatch, &value);
    /* The keys that have defaults are the same for every kind of work. */
    for (int type = 0; !found && type < THREAD_TYPES; type++)
        found = find_default(path, text_word("dispatch.%s", workload_names[type]).text, pixel_keys,
                             &scene->dispatch.work[type], &value);
    return value;
}
