#include "web/files.h"

#include "base/memory.h"
#include "handout/contents.h"
#include "handout/prepared_forms.h"
#include "web/script.h"
#include "web/workers.h"

#include <errno.h>
#include <string.h>

/* Between a scene's name and that of a file that was dropped on it. No path begins with this. */
#define DROPPED "/\n"

typedef struct {
    HandoutFile file;
    bool read;
} Offer;

static Offer *offers;
static int offer_count;
static HandoutFile *files;
static int file_count;
static char *folder;

static HandoutFile *file_named(const char *name) {
    for (int i = 0; i < file_count; i++)
        if (strcmp(files[i].name, name) == 0)
            return &files[i];
    return NULL;
}

void files_put(const char *name, FileData data) {
    HandoutFile *file = file_named(name);
    if (file) {
        free(file->data.bytes);
        file->data = data;
        return;
    }
    files = memory_resize(files, (size_t)file_count + 1, sizeof *files);
    files[file_count++] = (HandoutFile){memory_copy_text(name, strlen(name)), data};
}

void files_enter(const char *scene) {
    free(folder);
    folder = memory_copy_text(scene, strlen(scene));
}

const FileData *files_find(const char *path) {
    for (int i = 0; i < offer_count; i++)
        if (strcmp(offers[i].file.name, file_base_name(path)) == 0) {
            offers[i].read = true;
            return &offers[i].file.data;
        }
    char *dropped = memory_format("%s" DROPPED "%s", folder ? folder : "", file_base_name(path));
    char *own = memory_format("%s/%s", folder ? folder : "", path);
    const HandoutFile *file = file_named(dropped) ? file_named(dropped) : file_named(own);
    free(dropped);
    free(own);
    return file ? &file->data : NULL;
}

void files_offer(const char *base_name, FileData data) {
    offers = memory_resize(offers, (size_t)offer_count + 1, sizeof *offers);
    offers[offer_count++] = (Offer){{memory_format("%s", base_name), data}, false};
}

const char *files_first_unread(void) {
    for (int i = 0; i < offer_count; i++)
        if (!offers[i].read)
            return offers[i].file.name;
    return NULL;
}

/* A scene's own text is edited, and so must not stay in front of its edits. */
void files_settle_offered(const char *scene) {
    for (; offer_count > 0; offer_count--) {
        const HandoutFile *file = &offers[offer_count - 1].file;
        char *name = memory_format("%s" DROPPED "%s", scene ? scene : "", file->name);
        if (scene && !files_is_scene(file->name))
            files_put(name, file->data);
        else
            free(file->data.bytes);
        free(name);
        free(file->name);
    }
}

bool files_is_scene(const char *name) {
    return text_ends_with(name, ".yaml") || text_ends_with(name, ".yml") ||
           text_ends_with(name, ".json");
}

static bool was_dropped_on(const HandoutFile *file, const char *scene) {
    return text_starts_with(file->name, scene) &&
           text_starts_with(file->name + strlen(scene), DROPPED);
}

bool files_were_dropped(const char *scene) {
    for (int i = 0; i < file_count; i++)
        if (was_dropped_on(&files[i], scene))
            return true;
    return false;
}

void files_forget_dropped(const char *scene) {
    for (int i = file_count - 1; i >= 0; i--)
        if (was_dropped_on(&files[i], scene)) {
            free(files[i].name);
            free(files[i].data.bytes);
            files[i] = files[--file_count];
        }
}

static FILE *open_input(const char *path) {
    const FileData *data = files_find(path);
    errno = ENOENT;
    if (!data)
        return NULL;
    /* No stream may be opened on no bytes, so an empty file is one that has been read to its end.
     */
    FILE *stream = fmemopen(data->bytes, data->size ? data->size : 1, "r");
    if (stream && !data->size)
        fgetc(stream);
    return stream;
}

static FileStatus status_of(const char *path) {
    const FileData *data = files_find(path);
    return (FileStatus){data ? FILE_PLAIN : FILE_ABSENT, .number = (uintptr_t)data};
}

static bool find_prepared(const char *name, FileData *data) {
    const HandoutFile *file = file_named(text_word("/%s", name).text);
    if (file)
        *data = (FileData){memory_copy_text(file->data.bytes, file->data.size), file->data.size};
    return file != NULL;
}

static bool decode_png(FileData png, const char *name, PictureSamples *samples, Error *error) {
    return prepared_find_png(png, samples) ||
           host_lacks("read a PNG that was not shared with it", (Place){name, 0}, error);
}

/* An output's `temporary` is the FileData that its stream fills. */
static bool open_output(Output *output) {
    FileData *data = memory_zeroed(1, sizeof *data);
    output->temporary = (char *)data;
    output->destination = memory_copy_text(output->name, strlen(output->name));
    output->stream = memory_stream(&data->bytes, &data->size);
    return true;
}

static bool keep_output(Output *output) {
    const FileData *data = (const FileData *)output->temporary;
    script_download(file_base_name(output->destination), data->bytes, data->size);
    return true;
}

static void close_output(Output *output) {
    if (!output->stream)
        return;
    fclose(output->stream);
    free(((FileData *)output->temporary)->bytes);
    free(output->temporary);
    free(output->destination);
}

const Host web_host = {
    .name = "this page",
    .open_input = open_input,
    .file_status = status_of,
    .find_prepared = find_prepared,
    .open_output = open_output,
    .keep_output = keep_output,
    .close_output = close_output,
    .decode_png = decode_png,
    .elf_read = prepared_read_elf,
    .elf_free = prepared_free_elf,
    .workers_create = copy_workers_create,
    .workers_attend = copy_workers_attend,
    .workers_free = copy_workers_free,
};
