#include "scene/open.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/memory.h"
#include "scene/script_lines.h"
#include "scene/trial.h"

#include <string.h>

enum { SCENE_FORMAT = 1, MAX_SCENE_BYTES = 32 << 20 };

static const Key common_keys[] = {
    {"title", KEY_TEXT, offsetof(Scene, title), .example = "The ripple"},
    {"about", KEY_TEXT, offsetof(Scene, about), .example = "Why the inputs are skewed"},
    {"view", KEY_TEXT, offsetof(Scene, view), .example = "chip"},
    {"speed", KEY_QUANTITY, offsetof(Scene, speed), 0.25, 1e9, .unit = "", .example = "200"},
    {"script", KEY_NODE, .example = "[say Watch the diagonal, play to 14]"},
    {"worksheet", KEY_NODE, .example = "{array.rows: [3, 4, 5]}"},
    {"version", KEY_NODE, .example = "1"},
    {0},
};

_Static_assert(KIND_MOST + COUNT_OF(common_keys) <= SCENE_MOST_TOP_KEYS, "each key needs a row");

const Key *scene_top_keys(Key keys[SCENE_MOST_TOP_KEYS]) {
    Key *key = keys;
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        *key++ =
            (Key){(*kind)->ops->name, KEY_NODE, .example = (*kind)->example, .keys = (*kind)->keys};
    memcpy(key, common_keys, sizeof common_keys);
    return keys;
}

/* Checked first, since a later format may have keys that this one would call mistakes. */
static bool check_version(const Node *node, Error *error) {
    int64_t version = 0;
    return !node || (text_to_int(node->text, &version) && version == SCENE_FORMAT) ||
           FAIL(error, node->place, "this systole reads scene format %d, and the version is %s; %s",
                SCENE_FORMAT, document_describe(node).text,
                version > SCENE_FORMAT ? "use a newer systole" : "write `version: 1`");
}

static bool check_worksheet(const Node *node, Error *error) {
    if (node && node->kind != NODE_MAP && (node->kind == NODE_LIST || node->text[0]))
        return FAIL(error, node->place,
                    "`worksheet` is %s; give keys and their values, as in {array.rows: [3, 4, 5]}",
                    document_describe(node).text);
    for (int i = 0; node && i < node->count; i += 2)
        if (node->items[i + 1]->kind != NODE_LIST || node->items[i + 1]->count == 0)
            return FAIL(error, node->items[i + 1]->place,
                        "`worksheet` has no values for `%.60s`; list some, as in [3, 4, 5]",
                        node->items[i]->text);
    return true;
}

static const char *section_with(const char *name) {
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        if (keys_find((*kind)->keys, name))
            return (*kind)->ops->name;
    return NULL;
}

/* The usual slips: a section's key left at the top, and a matrix given as the scene. */
static bool check_top(const Scene *scene, const Node *root, Error *error) {
    if (text_ends_with(scene->name, ".csv"))
        return FAIL(
            error, root->place,
            "this is a matrix, not a scene; name it in one, as in `array: {a: a.csv, b: b.csv}`");
    for (int i = 0; root->kind == NODE_MAP && i < root->count; i += 2) {
        const Node *key = root->items[i];
        const char *section = section_with(key->text);
        if (section)
            return FAIL(error, key->place, "the scene has no key `%s`; %s %s%s%s", key->text,
                        key->from_set ? "write" : "indent it under", section,
                        key->from_set ? "." : ":", key->from_set ? key->text : "");
    }
    return true;
}

static bool find_machines(Scene *scene, const Node *root, Error *error) {
    char names[KIND_MOST * sizeof(Word)] = "";
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++) {
        const Node *section = document_get(root, (*kind)->ops->name);
        TEXT_ADD(names, "%s`%s`",
                 kind == machine_kinds ? ""
                 : kind[1]             ? ", "
                                       : " or ",
                 (*kind)->ops->name);
        if (section && scene->machine_count == SYSTEM_MOST_MACHINES)
            return FAIL(error, section->place, "a scene may have %d machines; remove this one",
                        SYSTEM_MOST_MACHINES);
        if (section)
            scene->machines[scene->machine_count++] =
                (SceneMachine){*kind, memory_zeroed(1, (*kind)->design_size)};
    }
    return scene->machine_count > 0 ||
           FAIL(error, root->place, "the scene has no machine; add %s", names);
}

static bool read_machines(Scene *scene, bool servers, Error *error) {
    for (SceneMachine *each = scene->machines; each < scene->machines + scene->machine_count;
         each++) {
        const Node *section = document_get(scene->document.root, each->kind->ops->name);
        if ((each->kind->ops->server != NULL) == servers &&
            !each->kind->read(each->design, scene, section, error))
            return false;
    }
    return true;
}

/* In a copy, since other scenes share the document. */
static bool lower_view(Scene *scene) {
    if (scene->view) {
        scene->view_name = text_word("%s", scene->view);
        document_make_lower(scene->view_name.text);
        scene->view = scene->view_name.text;
    }
    return true;
}

static bool read_scene(Scene *scene, Error *error) {
    const Node *root = scene->document.root;
    Key keys[SCENE_MOST_TOP_KEYS];
    scene->title = file_base_name(scene->name);
    scene->view_place = keys_place(root, "view");
    return check_version(document_get(root, "version"), error) && check_top(scene, root, error) &&
           keys_read(root, "the scene", scene_top_keys(keys), scene, error) && lower_view(scene) &&
           check_worksheet(document_get(root, "worksheet"), error) &&
           find_machines(scene, root, error) &&
           script_lines_read(scene, document_get(root, "script"), error) &&
           read_machines(scene, false, error) && read_machines(scene, true, error);
}

/* "only.simt={…}" puts that machine in the place of those that the scene has. */
static bool apply_override(Document *document, const char *assignment, Error *error) {
    static const char only[] = "only.";
    if (!text_starts_with(assignment, only))
        return document_set(document, assignment, error);
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        document_remove(document, (*kind)->ops->name);
    return document_set(document, assignment + strlen(only), error);
}

typedef enum { FROM_TEXT, FROM_BUNDLE, FROM_MACHINES_FILE } Source;

static const ReadCache empty_cache;

static Scene *parse(const char *text, size_t size, const char *name, Source source,
                    const ReadCache *cache, Overrides overrides, Error *error) {
    Scene *scene = memory_zeroed(1, sizeof *scene);
    scene->cache = read_cache_copy(cache);
    scene->bundled = source == FROM_BUNDLE;
    scene->stands_for_file = source == FROM_MACHINES_FILE;
    scene->name = memory_copy_text(name, strlen(name));
    scene->text = memory_copy_text(text, size);
    scene->size = size;
    scene->overrides = memory_zeroed((size_t)overrides.count, sizeof(char *));
    for (int i = 0; i < overrides.count; i++)
        scene->overrides[scene->override_count++] =
            memory_copy_text(overrides.items[i], strlen(overrides.items[i]));
    bool good = scene_trial_allows(scene, (double)size / 2, error) && /* it may list numbers */
                document_read(&scene->document, &scene->cache, text, size, name, error);
    for (int i = 0; good && i < overrides.count; i++)
        good = apply_override(&scene->document, overrides.items[i], error);
    if (good && read_scene(scene, error))
        return scene;
    /* A guess about a matrix's labels may be why the shapes do not fit. */
    if (scene->notice[0])
        TEXT_ADD(error->text, " (note: %.*s)", (int)strcspn(scene->notice, "\n"), scene->notice);
    scene_free(scene);
    return NULL;
}

Scene *scene_parse(const char *text, size_t size, const char *name, Overrides overrides,
                   Error *error) {
    return parse(text, size, name, FROM_TEXT, &empty_cache, overrides, error);
}

const BundledScene *scene_find_bundled(const char *name, Error *error) {
    Suggestion suggestion = {.given = name};
    for (size_t i = 0; i < bundled_scene_count; i++) {
        if (strcmp(bundled_scenes[i].name, name) == 0)
            return &bundled_scenes[i];
        text_consider(&suggestion, bundled_scenes[i].name);
    }
    error_set(error, (Place){name, 0}, "no file or bundled scene has this name; %s",
              suggestion.nearest ? text_advice(&suggestion)
                                 : "check the path, or see `systole list`");
    return NULL;
}

Scene *scene_open_bundled(const BundledScene *bundled, Overrides overrides, Error *error) {
    const MachineKind *kind = bundled->path ? scene_kind_for_file(bundled->path) : NULL;
    if (kind && !bundled->size)
        return scene_open_for_file(kind, bundled->path, overrides, error);
    return parse((const char *)bundled->text, bundled->size,
                 bundled->path ? bundled->path : bundled->name,
                 kind            ? FROM_MACHINES_FILE
                 : bundled->path ? FROM_TEXT
                                 : FROM_BUNDLE,
                 &empty_cache, overrides, error);
}

Scene *scene_open_for_file(const MachineKind *kind, const char *path, Overrides overrides,
                           Error *error) {
    const Word text = text_word("%s: {}", kind->ops->name);
    Scene *scene = parse(text.text, strlen(text.text), path, FROM_MACHINES_FILE, &empty_cache,
                         overrides, error);
    if (scene)
        scene_note_file(scene, path);
    return scene;
}

const MachineKind *scene_kind_for_file(const char *path) {
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        for (const char *const *ending = (*kind)->endings; ending && *ending; ending++)
            if (text_ends_with(path, *ending))
                return *kind;
    return NULL;
}

const StarterOps *scene_starter_for(const char *path) {
    for (const MachineKind *const *kind = machine_kinds; *kind; kind++)
        if ((*kind)->starter && (*kind)->starter->takes(path))
            return (*kind)->starter;
    return NULL;
}

static Scene *open_named(const char *name, const ReadCache *cache, Overrides overrides,
                         Error *error) {
    if (scene_starter_for(name)) {
        error_set(error, (Place){name, 0},
                  "this is code, and not a scene; `systole %s` writes a scene for it", name);
        return NULL;
    }
    if (text_ends_with(name, ".v") || text_ends_with(name, ".sv")) {
        error_set(error, (Place){name, 0},
                  "this is Verilog, and systole reads its dump; simulate it with `$dumpvars`, and "
                  "give the .vcd file");
        return NULL;
    }
    if (scene_kind_for_file(name))
        return scene_open_for_file(scene_kind_for_file(name), name, overrides, error);
    if (!file_exists(name) && !strpbrk(name, "./")) {
        const BundledScene *bundled = scene_find_bundled(name, error);
        return bundled ? scene_open_bundled(bundled, overrides, error) : NULL;
    }
    FileData data;
    if (!file_read(name, MAX_SCENE_BYTES, NOWHERE, &data, error))
        return NULL;
    Scene *scene = parse(data.bytes, data.size, name, FROM_TEXT, cache, overrides, error);
    free(data.bytes);
    if (scene)
        scene_note_file(scene, name);
    return scene;
}

Scene *scene_open(const char *name, Overrides overrides, Error *error) {
    return open_named(name, &empty_cache, overrides, error);
}

static Scene *parse_again(const Scene *scene, Overrides overrides, Error *error) {
    const Source source = scene->bundled           ? FROM_BUNDLE
                          : scene->stands_for_file ? FROM_MACHINES_FILE
                                                   : FROM_TEXT;
    Scene *again =
        parse(scene->text, scene->size, scene->name, source, &scene->cache, overrides, error);
    for (int i = 0; again && i < scene->files.count; i++)
        if (strcmp(scene->files.paths[i], scene->name) == 0)
            scene_note_file(again, scene->name);
    return again;
}

Scene *scene_vary_all(const Scene *scene, Overrides more, Error *error) {
    const int count = scene->override_count + more.count;
    const char **items = memory_zeroed((size_t)count, sizeof *items);
    for (int i = 0; i < scene->override_count; i++)
        items[i] = scene->overrides[i];
    for (int i = 0; i < more.count; i++)
        items[scene->override_count + i] = more.items[i];
    Scene *varied = parse_again(scene, (Overrides){items, count}, error);
    free(items);
    return varied;
}

Scene *scene_vary(const Scene *scene, const char *assignment, Error *error) {
    return scene_vary_all(scene, (Overrides){&assignment, 1}, error);
}

Scene *scene_revert(const Scene *scene, int count, Error *error) {
    return parse_again(scene, (Overrides){(const char *const *)scene->overrides, count}, error);
}

Scene *scene_reopen(const Scene *scene, Error *error) {
    const Overrides overrides = {(const char *const *)scene->overrides, scene->override_count};
    return scene->stands_for_file ? parse_again(scene, overrides, error)
                                  : open_named(scene->name, &scene->cache, overrides, error);
}
