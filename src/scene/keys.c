#include "scene/keys.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool refuse(const Node *value, const Key *key, const char *cure, Error *error) {
    return FAIL(error, value->place, "`%s` cannot be %s; %s", key->name,
                document_describe(value).text, cure);
}

static bool read_int(const Node *value, const Key *key, int *field, Error *error) {
    double number = 0;
    if (text_to_real(value->text, &number) && number == floor(number) && number >= key->low &&
        number <= key->high) {
        *field = (int)number;
        return true;
    }
    char cure[128] = "";
    TEXT_ADD(cure, "give a whole number from %.0f to %.0f%s", key->low, key->high,
             key->unlimited ? ", or `unlimited`" : "");
    return refuse(value, key, cure, error);
}

static bool read_bool(const Node *value, const Key *key, bool *field, Error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(value->text, words[i]) == 0) {
            *field = i % 2;
            return true;
        }
    }
    return refuse(value, key, "write true or false", error);
}

static bool read_choice(const Node *value, const Key *key, void *field, Error *error) {
    Suggestion suggestion = {.given = value->text};
    for (int i = 0; key->choices[i]; i++) {
        if (strcasecmp(value->text, key->choices[i]) == 0) {
            memcpy(field, &i, sizeof i);
            return true;
        }
        text_consider(&suggestion, key->choices[i]);
    }
    /* Names such as "int8" and "int16" are too alike for a guess to help. */
    return refuse(value, key, strlen(value->text) > 5 ? text_advice(&suggestion) : suggestion.all,
                  error);
}

/* What a suffix such as "MHz" or "KiB" multiplies by; 0 if it is not the unit. */
static double unit_factor(const char *suffix, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    if (!*suffix)
        return 1;
    for (int power = 0; power < COUNT_OF(prefixes); power++) {
        if (strcasecmp(suffix, text_word("%s%s", prefixes[power], unit).text) == 0)
            return pow(1000, power);
        if (power && strcasecmp(suffix, text_word("%si%s", prefixes[power], unit).text) == 0)
            return pow(1024, power);
    }
    return 0;
}

static bool read_quantity(const Node *value, const Key *key, double *field, Error *error) {
    char *suffix = NULL;
    const double number = strtod(value->text, &suffix);
    const bool bits = key->unit[0] == 'B' && strstr(suffix, "b/s"); /* Gb/s is not GB/s */
    *field = number * unit_factor(suffix + strspn(suffix, " \t"), key->unit);
    /* `clock: 700` is far more likely a missing MHz than 700 Hz. */
    const bool bare = !*suffix && strlen(key->unit) > 1 && number < 1e5;
    if (suffix != value->text && !bits && !bare && *field >= key->low && *field <= key->high)
        return true;
    char cure[256] = "";
    const char *hint = bare ? ", with its unit" : bits ? ", with a capital B for bytes" : "";
    TEXT_ADD(cure, "give %s to %s%s, as in `%s: %s`", text_quantity(key->low, key->unit).text,
             text_quantity(key->high, key->unit).text, hint, key->name, key->example);
    return refuse(value, key, cure, error);
}

bool keys_read_one(const Node *value, const Key *key, void *field, Error *error) {
    if (key->unlimited && strcasecmp(value->text, "unlimited") == 0) {
        memset(field, 0, key->kind == KEY_INT ? sizeof(int) : sizeof(double));
        return true;
    }
    switch (key->kind) {
    case KEY_INT: return read_int(value, key, field, error);
    case KEY_BOOL: return read_bool(value, key, field, error);
    case KEY_CHOICE: return read_choice(value, key, field, error);
    case KEY_QUANTITY: return read_quantity(value, key, field, error);
    case KEY_TEXT:
        *(const char **)field = value->text;
        return value->kind == NODE_SCALAR || refuse(value, key, "put the text in quotes", error);
    case KEY_NODE: break;
    }
    return true;
}

const Key *keys_find(const Key *keys, const char *name) {
    while (keys->name && strcmp(keys->name, name) != 0)
        keys++;
    return keys->name ? keys : NULL;
}

static const Key *find_key(const Node *name, const char *section, const Key *keys, Error *error) {
    Suggestion suggestion = {.given = name->text};
    for (const Key *key = keys; key->name; key++) {
        if (strcmp(key->name, name->text) == 0)
            return key;
        text_consider(&suggestion, key->name);
    }
    error_set(error, name->place, "%s has no key %s; %s", section, document_describe(name).text,
              text_advice(&suggestion));
    return NULL;
}

bool keys_read(const Node *map, const char *section, const Key *keys, void *target, Error *error) {
    if (map->kind == NODE_SCALAR && !map->from_set && strpbrk(map->text, ":="))
        return FAIL(error, map->place,
                    "%s is the text %s; put a colon and a space after each key, as in `%s: %s`",
                    section, document_describe(map).text, keys->name, keys->example);
    if (map->kind != NODE_MAP)
        return FAIL(error, map->place, "%s is %s; give it keys, such as `%s: %s`", section,
                    document_describe(map).text, keys->name, keys->example);
    for (int i = 0; i < map->count; i += 2) {
        const Key *key = find_key(map->items[i], section, keys, error);
        if (!key)
            return false;
        for (int earlier = 0; earlier < i; earlier += 2)
            if (strcmp(map->items[earlier]->text, key->name) == 0)
                return FAIL(error, map->items[i]->place, "`%s` is given on line %d too; keep one",
                            key->name, map->items[earlier]->place.line);
        if (key->kind != KEY_NODE && !(key->has_axes && map->items[i + 1]->kind == NODE_LIST) &&
            !keys_read_one(map->items[i + 1], key, (char *)target + key->offset, error))
            return false;
    }
    return true;
}

bool keys_require(const Node *map, const char *section, const Key *keys, const char *name,
                  Error *error) {
    keys = keys_find(keys, name);
    return document_get(map, name) || FAIL(error, map->place,
                                           "%s has no `%s`; add it, as in "
                                           "`%s: %s`",
                                           section, name, name, keys->example);
}

Place keys_place(const Node *map, const char *name) {
    const Node *value = document_get(map, name);
    return value ? value->place : map->place;
}

bool keys_read_range(const Node *node, double range[2], Error *error) {
    return (node->kind == NODE_LIST && node->count == 2 &&
            text_to_real(node->items[0]->text, &range[0]) &&
            text_to_real(node->items[1]->text, &range[1]) && isfinite(range[1] - range[0]) &&
            range[0] <= range[1]) ||
           FAIL(error, node->place, "`range` needs the lowest and highest value; write [0, 9]");
}
