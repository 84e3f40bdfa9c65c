/* `systole sweep` */
#include "base/file.h"
#include "canvas/ascii.h"
#include "cli/job.h"
#include "cli/open_network.h"
#include "machines/array/network/network_sweep.h"
#include "output/chart_svg.h"
#include "output/sweep_data.h"
#include "output/sweep_table.h"
#include "output/text.h"
#include "sweep/pool.h"
#include "ui/sweep_chart.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 79, PLOT_HEIGHT = 21, PROGRESS_MILLISECONDS = 100, MOST_FAILURES_TOLD = 10 };

typedef void Writer(const Sweep *sweep, FILE *out);

static void write_svg(const Sweep *sweep, FILE *out) {
    Chart chart = sweep_chart(sweep);
    chart_svg_write(&chart, sweep->subject ? sweep->subject->title : sweep->scene->title, out);
    chart_free(&chart);
}

static Writer *writer_for(const char *path, bool json) {
    if (strcmp(path, "-") == 0)
        return json ? sweep_data_json : sweep_data_csv;
    return text_ends_with(path, ".csv")    ? sweep_data_csv
           : text_ends_with(path, ".json") ? sweep_data_json
           : text_ends_with(path, ".svg")  ? write_svg
                                           : NULL;
}

static void print_plot(const Sweep *sweep, const ViewSettings *settings) {
    Chart chart = sweep_chart(sweep);
    Canvas canvas = {0};
    canvas_reset(&canvas, WIDTH, PLOT_HEIGHT);
    chart_draw(&chart, pane_whole(&canvas));
    if (settings->ascii)
        ascii_convert(&canvas);
    putchar('\n');
    if (isatty(STDOUT_FILENO) && settings->theme != THEME_MONO)
        export_ansi(&canvas, settings->theme, stdout);
    else
        export_text(&canvas, stdout);
    canvas_free(&canvas);
    chart_free(&chart);
}

/* libuv reads the size of its pool from the environment, when it is first used. */
static bool choose_jobs(const Options *options, int *jobs, Error *error) {
    const char *given = options_value(options, OPTION_JOBS);
    int64_t number = pool_usual_jobs();
    if (given && (!text_to_int(given, &number) || number < 1 || number > POOL_MAX_JOBS))
        return FAIL(error, NOWHERE, "--jobs cannot be `%.40s`; give a number from 1 to %d", given,
                    POOL_MAX_JOBS);
    *jobs = (int)number;
    setenv("UV_THREADPOOL_SIZE", text_word("%d", *jobs).text, given != NULL);
    return true;
}

static bool measure(const Job *job, Sweep *sweep, Error *error) {
    int jobs = 1;
    Pool *pool = choose_jobs(job->options, &jobs, error) ? pool_create(sweep, jobs, error) : NULL;
    Progress progress = job->progress;
    if (!pool)
        return false;
    while (!pool_attend(pool, PROGRESS_MILLISECONDS))
        if (progress_due(&progress))
            fprintf(stderr, "%d of %s (%s), in %.0f s", sweep->done,
                    text_plural(sweep->count, "point").text,
                    text_percent(share_of(sweep->done, sweep->count)).text,
                    progress.shown_at - progress.began);
    progress_clear(&progress);
    pool_free(pool);
    return true;
}

static bool report_failures(const Sweep *sweep, Error *error) {
    int failures = 0;
    fflush(stdout);
    for (int point = 0; point < sweep->count; point++)
        if (sweep->points[point].failure && failures++ < MOST_FAILURES_TOLD)
            fprintf(stderr, "%s\n", sweep_describe_failure(sweep, point).text);
    return failures == 0 ||
           FAIL(error, NOWHERE, "%d of %s failed%s", failures,
                text_plural(sweep->count, "point").text,
                failures > MOST_FAILURES_TOLD ? "; only the first few are told of here" : "");
}

static bool any_ran(const Sweep *sweep) {
    for (int point = 0; point < sweep->count; point++)
        if (sweep->points[point].figures)
            return true;
    return false;
}

/* The file is opened first, so that a mistake in its name is not found after a long sweep. */
static bool measure_into_file(const Job *job, Sweep *sweep, const char *path, Error *error) {
    Writer *write_sweep = writer_for(path, options_value(job->options, OPTION_JSON));
    Output output;
    if (!write_sweep)
        return FAIL(error, (Place){path, 0},
                    "a sweep cannot be written in this format; end the name in .csv, .json or "
                    ".svg");
    if (!output_open(&output, path, error))
        return false;
    const bool measured = measure(job, sweep, error);
    if (!measured || !any_ran(sweep)) {
        output_abandon(&output);
        return measured;
    }
    write_sweep(sweep, output.stream);
    return output_commit(&output, error);
}

static void print_results(const Job *job, const Sweep *sweep, const char *path) {
    if (options_value(job->options, OPTION_JSON) && !(path && strcmp(path, "-") == 0)) {
        sweep_data_json(sweep, stdout);
    } else if (!path) {
        sweep_table_write(sweep, WIDTH, stdout);
        if (sweep->count > 1 && sweep_count_failures(sweep) < sweep->count)
            print_plot(sweep, &job->app->session.screen.settings);
    }
}

static bool run(Job *job, Error *error) {
    const Options *options = job->options;
    const char *path = options_value(options, OPTION_OUTPUT);
    const NetworkLayer *layer = network_layer_of(job->scene);
    const SweepSubject subject = layer ? network_sweep_subject(layer->network) : (SweepSubject){0};
    SweepRequest request = {
        .varied = {options->given[OPTION_VARY].values, options->given[OPTION_VARY].count},
        .plot = options_value(options, OPTION_PLOT),
        .subject = layer ? &subject : NULL};
    if (options_value(options, OPTION_MEMORY) &&
        !job_read_bytes(options, OPTION_MEMORY, &request.memory, error))
        return false;
    if (options_value(options, OPTION_MEMORY) && request.memory == 0)
        return FAIL(error, NOWHERE, "--memory cannot be 0; give a size such as 256MiB");
    if (request.memory && layer)
        fputs(
            "systole: note: --memory is ignored, since a network is counted without its matrices\n",
            stderr);
    Sweep *sweep = sweep_create(job->scene, &request, error);
    bool good =
        sweep && (path ? measure_into_file(job, sweep, path, error) : measure(job, sweep, error));
    if (good && any_ran(sweep))
        print_results(job, sweep, path);
    good = good && report_failures(sweep, error);
    sweep_free(sweep);
    return good;
}

static int sweep_network(const Options *options, Error *error) {
    const char *path = options_value(options, OPTION_OUTPUT);
    OpenNetwork opened;
    Scene *scene = NULL;
    if (path && file_is_same(path, options_value(options, OPTION_TOPOLOGY))) {
        error_set(error, (Place){path, 0}, "this is the topology itself; write to another file");
        return STATUS_BAD;
    }
    if (open_network(&opened, options, error))
        scene = network_sample_scene(opened.network, error);
    const int status = scene ? job_run_on(scene, options, run, error) : STATUS_BAD;
    open_network_close(&opened);
    return status;
}

static bool check_usage(const Options *options, Error *error) {
    static const Option for_networks[] = {OPTION_CONFIG, OPTION_KIND, OPTION_BATCH, OPTION_DIM};
    const bool network = options_value(options, OPTION_TOPOLOGY);
    if (network == (options->operand != NULL))
        return FAIL(error, NOWHERE, "`sweep` needs a scene, or else a network after -t; try `%s`",
                    options->subcommand->examples[0]);
    for (int i = 0; !network && i < COUNT_OF(for_networks); i++)
        if (options_value(options, for_networks[i]))
            return FAIL(error, NOWHERE, "%s is for a network; give one with -t, or remove it",
                        option_flags[for_networks[i]].name);
    return !network || !options_value(options, OPTION_ERROR) ||
           FAIL(error, NOWHERE,
                "a network is counted without values, so it has no error; remove --error");
}

int cli_sweep(const Options *options, Error *error) {
    if (!check_usage(options, error))
        return STATUS_BAD;
    if (options_value(options, OPTION_TOPOLOGY))
        return sweep_network(options, error);
    return job_run(options, false, run, error);
}
