#include "scene/named_file.h"

#include "base/key_index.h"
#include "base/memory.h"
#include "formats/picture.h"
#include "scene/trial.h"

static const BundledFile *built_in(const Scene *scene, const Node *node) {
    if (bundled_file_at(node->text))
        return bundled_file_at(node->text);
    return scene->bundled && !node->from_set ? bundled_file(node->text) : NULL;
}

char *named_file_path(Scene *scene, const Node *node, Error *error) {
    if (!node->text[0]) {
        error_set(error, node->place, "this is %s; give the name of a file",
                  document_describe(node).text);
        return NULL;
    }
    char *path = file_beside(node->from_set ? NULL : scene->name, node->text);
    if (!built_in(scene, node))
        scene_note_file(scene, path);
    return path;
}

static uint64_t table_key(FileData data, const char *path) {
    return key_of_block(key_of_text(key_of_name("table"), path, strlen(path)), data.bytes,
                        data.size);
}

/* Every file is copied and digested. Unless its table is cached, it is then parsed, and a picture
 * has many numbers for each byte. */
static bool trial_allows(Scene *scene, FileData data, const char *path, Error *error) {
    if (!scene->cache.work_left)
        return true;
    const double bytes = (double)data.size;
    if (!scene_trial_allows(scene, bytes / 32, error))
        return false;
    Shared *table = read_cache_find(&scene->cache, table_key(data, path));
    const double work = table ? 0 : text_ends_with(path, ".png") ? 16 * bytes : 2 * bytes;
    shared_drop(table);
    return scene_trial_allows(scene, work, error);
}

bool named_file_read(Scene *scene, const Node *node, char **path, FileData *data, Error *error) {
    const BundledFile *file = built_in(scene, node);
    *data = (FileData){0};
    *path = named_file_path(scene, node, error);
    if (file)
        *data = (FileData){memory_copy_text((const char *)file->bytes, file->size), file->size};
    return *path && (file || file_read(*path, SCENE_MAX_FILE_BYTES, node->place, data, error)) &&
           trial_allows(scene, *data, *path, error);
}

static void release_table(void *table) {
    table_free(table);
    free(table);
}

static void add_warnings(Scene *scene, const Table *table) {
    for (int i = 0; i < table->warning_count; i++)
        scene_add_notice(scene, table->warnings[i].text);
}

Shared *named_file_table(Scene *scene, FileData data, const char *path, Error *error) {
    const uint64_t key = table_key(data, path);
    Shared *found = read_cache_find(&scene->cache, key);
    if (found) {
        add_warnings(scene, found->data);
        return found;
    }
    Table *table = memory_zeroed(1, sizeof *table);
    const bool good =
        (text_ends_with(path, ".png") ? picture_parse : table_parse)(table, data, path, error);
    add_warnings(scene, table);
    if (!good) {
        release_table(table);
        return NULL;
    }
    const size_t bytes = (size_t)table->rows * (size_t)table->cols * sizeof *table->values;
    return read_cache_add(&scene->cache, shared_create(table, key, bytes, release_table));
}
