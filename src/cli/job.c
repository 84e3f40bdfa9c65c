#include "cli/job.h"

#include "base/file.h"
#include "base/memory.h"
#include "output/text.h"
#include "scene/course.h"
#include "scene/keys.h"
#include "session/commands.h"
#include "session/drawing.h"
#include "terminal/display.h"
#include "terminal/live.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

enum { LISTENED_SLICES = 64 };

void job_show_progress(Job *job, int64_t cycle) {
    if (!progress_due(&job->progress))
        return;
    progress_print_cycle(cycle, session_timeline(&job->app->session)->length);
    if (job->app->recorder.path)
        fprintf(stderr, ", %.0f s recorded", job->app->recorder.seconds);
}

static bool work(Job *job, Error *error) {
    App *app = job->app;
    Player *player = &app->session.player;
    if (!app_busy(app))
        return recorder_advance(&app->recorder, error);
    const bool good = app_work(app, error);
    while (player->gap && !player_travelling(player))
        player_fill_gap_slice(player);
    return good;
}

bool job_command(Job *job, const char *lines, Error *error) {
    App *app = job->app;
    const Player *player = &app->session.player;
    bool good = true;
    app_queue(app, lines);
    while (good &&
           (app_busy(app) || (!app->session.realtime && session_in_motion(&app->session)))) {
        good = work(job, error);
        if (player_travelling(player) || session_in_motion(&app->session))
            job_show_progress(job, system_cycle(player->searching ? &player->search.replay
                                                                  : session_system(&app->session)));
        else if (!job->progress.of_seek)
            progress_clear(&job->progress);
    }
    progress_clear(&job->progress);
    return good;
}

bool job_check_fault(const Job *job, Error *error) {
    const Error *fault = system_fault(session_system(&job->app->session));
    if (fault)
        *error = *fault;
    return !fault;
}

bool job_first_commands(Job *job, Error *error) {
    const int count = job->options->given[OPTION_EXECUTE].count;
    const char *const *values = job->options->given[OPTION_EXECUTE].values;
    size_t size = 1;
    for (int i = 0; i < count; i++)
        size += strlen(values[i]) + 1;
    char *all = memory_zeroed(size, 1);
    for (int i = 0; i < count; i++)
        text_add(all, size, "%s\n", values[i]);
    const bool good = job_command(job, all, error);
    free(all);
    return good || FAIL(error, (Place){"-x", 0}, "%s", error->text);
}

bool job_show(Job *job, Error *error) {
    App *app = job->app;
    const bool live = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (live) {
        display_size(&app->session.screen.width, &app->session.screen.height);
        app->session.out = NULL;
        app->session.realtime = true;
    }
    if (!job_first_commands(job, error))
        return false;
    if (live)
        return app->session.quit || live_run(app, error);
    session_draw_settled(&app->session);
    export_text(&app->session.screen.canvas, stdout);
    putchar('\n');
    return true;
}

bool job_go_to_start(Job *job, Error *error) {
    const char *cycle = options_value(job->options, OPTION_AT);
    int64_t number = 0;
    if (cycle && strcmp(cycle, "end") != 0 && (!text_to_int(cycle, &number) || number < 0))
        return FAIL(error, NOWHERE, "--at cannot be `%.40s`; give a cycle from 0, or `end`", cycle);
    const Word commands =
        cycle ? text_word("goto %s", cycle) : controls_opening(&job->app->session);
    return !*commands.text || job_command(job, commands.text, error);
}

bool job_run_to_end(Job *job, const SystemListener *listener, Error *error) {
    Timeline *timeline = session_timeline(&job->app->session);
    /* A listener that prints makes a cycle far slower than the timeline's slices allow for. */
    const int64_t slice = max_i64(1, timeline->slice / LISTENED_SLICES);
    while (!system_finished(&timeline->system) && !(job->stream && ferror(job->stream))) {
        timeline_seek_slice(timeline, job->stream ? timeline_cycle(timeline) + slice : TIMELINE_END,
                            listener);
        job_show_progress(job, timeline_cycle(timeline));
    }
    progress_clear(&job->progress);
    return job_check_fault(job, error);
}

bool job_read_bytes(const Options *options, Option option, size_t *bytes, Error *error) {
    static const Key key = {"size", KEY_QUANTITY, .high = 1e13, .unit = "B", .example = "256MiB"};
    Word text = text_word("%s", options_value(options, option));
    double number = 0;
    if (!keys_read_one(&(Node){.text = text.text}, &key, &number, error))
        return FAIL(error, NOWHERE, "%s cannot be `%s`; give a size such as 256MiB",
                    option_flags[option].name, text.text);
    *bytes = (size_t)number;
    return true;
}

static bool read_size(const char *text, App *app, Error *error) {
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' || *rest == 'X' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest || width < 1 || height < 1 || width > CANVAS_MAX_SIDE || height > CANVAS_MAX_SIDE)
        return FAIL(error, NOWHERE,
                    "--size cannot be `%.40s`; give columns and rows from 1 to %d, as in 80x24",
                    text, CANVAS_MAX_SIDE);
    app->session.screen.width = (int)width;
    app->session.screen.height = (int)height;
    return true;
}

/* A picture, a cast or a worksheet has its own encoding and colours: the environment has no say. */
static bool writes_picture(const Options *options) {
    const char *path = options_value(options, OPTION_OUTPUT);
    return strcmp(options->subcommand->name, "record") == 0 ||
           strcmp(options->subcommand->name, "worksheet") == 0 ||
           (path && (text_ends_with(path, ".png") || text_ends_with(path, ".svg")));
}

static bool choose_picture(App *app, const Options *options, Error *error) {
    const char *size = options_value(options, OPTION_SIZE);
    const char *scale = options_value(options, OPTION_SCALE);
    Appearance *appearance = &app->recorder.appearance;
    app->session.screen.settings.bare = options_value(options, OPTION_BARE);
    appearance->font = options_value(options, OPTION_FONT);
    if (scale && (!text_to_real(scale, &appearance->scale) || appearance->scale <= 0))
        return FAIL(error, NOWHERE, "--scale cannot be `%.40s`; give a number such as 1.5", scale);
    lesson_set_opening(&app->lesson);
    return (!size || read_size(size, app, error)) &&
           (!writes_picture(options) || recorder_check_size(&app->recorder, error));
}

static bool in_utf8(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

bool job_wants_ascii(const Options *options) {
    return options_value(options, OPTION_ASCII) || (!writes_picture(options) && !in_utf8());
}

static bool choose_look(App *app, const Options *options, Error *error) {
    const char *theme = options_value(options, OPTION_THEME), *no_colour = getenv("NO_COLOR");
    const bool picture = writes_picture(options);
    if (picture && !in_utf8())
        setlocale(LC_CTYPE, "C.UTF-8"); /* for the widths of characters */
    app->session.screen.settings.ascii = job_wants_ascii(options);
    app->session.screen.settings.theme =
        !picture && no_colour && *no_colour ? THEME_MONO : THEME_AUTO;
    if (options_value(options, OPTION_PRESENT) && !command_present(&app->session, "on", error))
        return false;
    return !theme || !*theme || command_theme(&app->session, theme, error);
}

bool job_check_output(const Job *job, const char *path, Error *error) {
    for (int i = 0; path && i < job->scene->files.count; i++)
        if (file_is_same(path, job->scene->files.paths[i]))
            return FAIL(error, (Place){path, 0}, "the scene reads this file; write to another");
    return true;
}

static bool open_job(Job *job, bool revisits, Error *error) {
    const Options *options = job->options;
    const char *overrides[OPTION_MAX_REPEATS + 1];
    int count = options->given[OPTION_SET].count;
    memcpy(overrides, options->given[OPTION_SET].values, (size_t)count * sizeof *overrides);
    if (options_value(options, OPTION_ERROR))
        overrides[count++] = "array.error=true";
    size_t budget =
        revisits || options_value(options, OPTION_EXECUTE) ? TIMELINE_DEFAULT_BUDGET : 0;
    if (options_value(options, OPTION_HISTORY) &&
        !job_read_bytes(options, OPTION_HISTORY, &budget, error))
        return false;
    if (!job->scene)
        job->scene = scene_open(options->operand ? options->operand : COURSE_TOUR,
                                (Overrides){overrides, count}, error);
    job->app = job->scene ? app_create(job->scene, budget, error) : NULL;
    if (!job->app || !job_check_output(job, options_value(options, OPTION_OUTPUT), error))
        return false;
    if (job->scene->notice[0])
        fprintf(stderr, "systole: note: %s\n", job->scene->notice);
    job->app->session.out = stdout;
    return choose_look(job->app, options, error) && choose_picture(job->app, options, error);
}

static void print_warnings(const System *system) {
    for (int i = 0; i < system->count; i++)
        for (int index = 0; machine_warning(system->machines[i], index); index++)
            fprintf(stderr, "systole: warning: %s\n",
                    machine_warning(system->machines[i], index)->text);
}

static int run(Scene *scene, const Options *options, bool revisits,
               bool (*body)(Job *job, Error *error), Error *error) {
    Job job = {.options = options, .scene = scene, .progress = progress_begin()};
    progress_watch_seeks(&job.progress);
    const bool good = open_job(&job, revisits, error) && body(&job, error) &&
                      (!job.app->recorder.path || recorder_stop(&job.app->recorder, error));
    progress_watch_seeks(NULL);
    const Error warning = job.app ? recorder_take_warning(&job.app->recorder) : (Error){""};
    if (warning.text[0])
        fprintf(stderr, "systole: warning: %s\n", warning.text);
    fflush(stdout);
    if (job.app)
        print_warnings(session_system(&job.app->session));
    const int failure = job.app && job.app->session.assertion_failed ? STATUS_FALSE : STATUS_BAD;
    app_free(job.app);
    scene_free(job.scene);
    return good ? STATUS_DONE : failure;
}

int job_run(const Options *options, bool revisits, bool (*body)(Job *job, Error *error),
            Error *error) {
    return run(NULL, options, revisits, body, error);
}

int job_run_on(Scene *scene, const Options *options, bool (*body)(Job *job, Error *error),
               Error *error) {
    return run(scene, options, true, body, error);
}
