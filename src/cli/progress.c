#include "cli/progress.h"

#include "base/file.h"
#include "base/host.h"
#include "base/maths.h"
#include "base/text.h"
#include "terminal/live.h"

#include <inttypes.h>
#include <unistd.h>

#define PROGRESS_AFTER 0.5
#define PROGRESS_EVERY 0.1

Progress progress_begin(void) {
    return (Progress){.began = live_seconds()};
}

bool progress_due(Progress *progress) {
    const double now = live_seconds();
    if (now - progress->began < PROGRESS_AFTER || now - progress->shown_at < PROGRESS_EVERY)
        return false;
    progress->shown_at = now;
    progress_clear(progress);
    progress->shown = isatty(STDERR_FILENO);
    return progress->shown;
}

void progress_clear(Progress *progress) {
    if (progress->shown)
        fputs("\r\x1b[K", stderr);
    progress->shown = progress->of_seek = false;
}

void progress_print_cycle(int64_t cycle, int64_t length) {
    fprintf(stderr, "cycle %" PRId64, cycle);
    if (length)
        fprintf(stderr, " of %" PRId64 " (%s)", length, text_percent(share_of(cycle, length)).text);
}

static Progress *watching;

void progress_watch_seeks(Progress *progress) {
    if (watching && watching->of_seek)
        progress_clear(watching);
    watching = progress;
}

/* Whatever waits for a seek may print as soon as it has arrived. */
static void report_seek(int64_t cycle, int64_t length, bool arrived) {
    if (!watching || (watching->shown && !watching->of_seek))
        return;
    if (arrived) {
        progress_clear(watching);
    } else if (progress_due(watching)) {
        watching->of_seek = true;
        progress_print_cycle(cycle, length);
    }
}

/* A sweep's threads read scenes too. */
static _Thread_local bool reports;

static void report_work(const char *activity, const char *path, double share) {
    static Progress progress;
    if (!reports)
        return;
    if (!path || progress.began == 0) {
        progress_clear(&progress);
        progress = path ? progress_begin() : (Progress){0};
    } else if (progress_due(&progress)) {
        Word name = text_word("%s", file_base_name(path));
        text_make_safe(name.text);
        fprintf(stderr, "%s %s: %.0f%%", activity, name.text, 100 * share);
    }
}

void progress_serve_host(void) {
    reports = true;
    host.report_progress = report_work;
    host.report_seek = report_seek;
}
