#include "cli/progress.h"

#include "terminal/live.h"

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
    progress->shown = false;
}
