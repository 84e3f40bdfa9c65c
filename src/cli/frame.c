/* `systole frame` */
#include "base/file.h"
#include "cli/job.h"
#include "export/text.h"

#include <stdlib.h>

static bool read_size(const char *text, Viewer *viewer, Error *error) {
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' || *rest == 'X' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest || width < 1 || height < 1 || width > CANVAS_MAX_SIDE || height > CANVAS_MAX_SIDE)
        return FAIL(error, NOWHERE,
                    "--size cannot be `%.40s`; give columns and rows from 1 to %d, as "
                    "in 80x24",
                    text, CANVAS_MAX_SIDE);
    viewer->width = (int)width;
    viewer->height = (int)height;
    return true;
}

static bool draw(Job *job, Error *error) {
    const char *size = options_value(job->options, OPTION_SIZE);

    const char *path = options_value(job->options, OPTION_OUTPUT);
    path = path ? path : "-";
    const bool coloured = text_ends_with(path, ".ans");
    if (!coloured && !text_ends_with(path, ".txt") && strcmp(path, "-") != 0)
        return FAIL(error, (Place){path, 0},
                    "a frame cannot be written in this format; end the name in "
                    ".txt or .ans");
    Output output;
    /* At the cycle first, so that a command such as `select wave 3` acts on what is shown. */
    if ((size && !read_size(size, job->viewer, error)) || !job_go_to_start(job, error) ||
        !job_first_commands(job, error))
        return false;
    job_draw(job);
    if (!output_open(&output, path, error))
        return false;
    if (coloured)
        export_ansi(&job->viewer->canvas, job->viewer->settings.theme, output.stream);
    else
        export_text(&job->viewer->canvas, output.stream);
    return output_commit(&output, error) && job_check_fault(job, error);
}

int cli_frame(const Options *options, Error *error) {
    return job_run(options, true, draw, error);
}
