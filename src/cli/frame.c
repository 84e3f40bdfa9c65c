/* `systole frame` */
#include "cli/job.h"
#include "export/still.h"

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
    if (!still_check_name(path, error))
        return false;
    /* At the cycle first, so that a command such as `select wave 3` acts on what is shown. */
    if ((size && !read_size(size, job->viewer, error)) || !job_go_to_start(job, error) ||
        !job_first_commands(job, error))
        return false;
    job_draw(job);
    const Appearance appearance = {.theme = job->viewer->settings.theme};
    return still_write(&job->viewer->canvas, &appearance, job->viewer->scene->title, path, error) &&
           job_check_fault(job, error);
}

int cli_frame(const Options *options, Error *error) {
    return job_run(options, true, draw, error);
}
