/* All that systole asks of the system under it. The front end sets `host` once, before anything
 * else. A NULL member means "not in this build"; members in one group are set together. */
#ifndef SYSTOLE_BASE_HOST_H
#define SYSTOLE_BASE_HOST_H

#include "base/file.h"
#include "base/process.h"

struct Appearance;
struct Canvas;
struct ElfFile;
struct OnnxModel;
struct PictureSamples;

typedef struct Gif Gif;
typedef struct Workers Workers;

/* Jobs that are numbered from 0, and begun in that order. */
typedef struct {
    int count, at_once;
    void (*run)(void *context, int job);    /* on any thread */
    void (*finish)(void *context, int job); /* after that, on the thread that owns the workers */
    void *context;
    /* Between those two, on a host whose workers have only a copy of the memory. The result that is
     * read is empty if the job never ended. */
    void (*write_result)(void *context, int job, FILE *out);
    void (*read_result)(void *context, int job, FileData result);
} HostJobs;

typedef struct {
    const char *name; /* for errors about what it lacks; NULL for "this build of systole" */

    /* Files, for base/file.c. A failure leaves its cause in errno. */
    FILE *(*open_input)(const char *path);
    FileStatus (*file_status)(const char *path);
    char *(*full_path)(const char *path);
    bool (*make_folder)(const char *path); /* true if it is there already */

    /* How far some work on a file, such as "reading", has got; `path` is NULL when that is over. */
    void (*report_progress)(const char *activity, const char *path, double share);
    /* After each slice of a seek. `length` is 0 if it is not known. */
    void (*report_seek)(int64_t cycle, int64_t length, bool arrived);

    /* For base/prepared.c. The page has the first, and `share` sets the second. */
    bool (*find_prepared)(const char *name, FileData *data);
    void (*keep_prepared)(const char *name, FileData data);

    /* Opens `output->name`. What is written takes that name only if it is kept. */
    bool (*open_output)(Output *output);
    bool (*keep_output)(Output *output);
    void (*close_output)(Output *output); /* even after a failure to open */

    /* Pictures. A failure to write is left in the stream, for whoever closes it to report. */
    bool (*decode_png)(FileData png, const char *name, struct PictureSamples *samples,
                       Error *error);
    bool (*encode_png)(const uint8_t *rgba, int width, int height, Output *output, Error *error);
    bool (*draw_png)(const struct Canvas *canvas, const struct Appearance *appearance, FILE *out,
                     Error *error);
    bool (*draw_svg)(const struct Canvas *canvas, const struct Appearance *appearance,
                     const char *title, FILE *out, Error *error);

    /* As in host/pictures/gif.h. */
    Gif *(*gif_open)(FILE *out, int columns, int rows, const struct Appearance *appearance,
                     Error *error);
    bool (*gif_add)(Gif *gif, const struct Canvas *canvas, int theme, int64_t milliseconds,
                    Error *error);
    bool (*gif_finish)(Gif *gif, int64_t milliseconds, Error *error);
    void (*gif_free)(Gif *gif);

    /* Reads as much as can be read. */
    void (*elf_read)(FileData bytes, struct ElfFile *file);
    void (*elf_free)(struct ElfFile *file);

    /* As in host/onnx_reader.h. */
    bool (*onnx_read)(FILE *stream, struct OnnxModel *model, Place place, Error *error);
    void (*onnx_free)(struct OnnxModel *model);

    ProcessResult (*run_process)(const ProcessRequest *request);

    /* Threads, as in host/workers.h. */
    int (*processors)(void);
    void (*take_turn)(bool begins); /* one thread at a time has it */

    /* As there, or in web/workers.h. Attending fails if no more jobs can be run; those that have
     * finished are then the first. */
    Workers *(*workers_create)(HostJobs jobs, Error *error);
    bool (*workers_attend)(Workers *workers, int milliseconds);
    void (*workers_free)(Workers *workers);
} Host;

extern Host host;

static inline void host_report_progress(const char *activity, const char *path, double share) {
    if (host.report_progress)
        host.report_progress(activity, path, share);
}

/* Always false: the error for a NULL member. `ability` is such as "read a PNG". */
static inline bool host_lacks(const char *ability, Place place, Error *error) {
    return FAIL(error, place, "%s cannot %s; use the terminal program",
                host.name ? host.name : "this build of systole", ability);
}

#endif
