/* `systole trace` */
#include "output/trace.h"
#include "base/file.h"
#include "cli/job.h"
#include "output/waveform.h"
#include "session/commands.h"

#include <string.h>

static void show_progress(void *job, int64_t cycle) {
    job_show_progress(job, cycle);
}

static bool write_waveform(Job *job, const MachineOps *machine, Output *output, Error *error) {
    waveform_write(session_timeline(&job->app->session), machine, output->stream, show_progress,
                   job);
    progress_clear(&job->progress);
    if (job_check_fault(job, error))
        return output_commit(output, error);
    output_abandon(output);
    return false;
}

static bool trace(Job *job, Error *error) {
    const char *part = options_value(job->options, OPTION_PART);
    const char *path = options_value(job->options, OPTION_OUTPUT);
    path = path ? path : "-";
    const TraceFormat format = text_ends_with(path, ".json") ? TRACE_CHROME : TRACE_CSV;
    const bool waveform = text_ends_with(path, ".vcd");
    if (format == TRACE_CSV && !waveform && !text_ends_with(path, ".csv") &&
        strcmp(path, "-") != 0 && !text_starts_with(path, "/dev/"))
        return FAIL(
            error, (Place){path, 0},
            "a trace cannot be written in this format; end the name in .csv, .json or .vcd");
    const System *system = session_system(&job->app->session);
    if (!part)
        part = system->machines[format == TRACE_CHROME ? system->count - 1 : 0]->ops->name;
    Output output;
    if (!job_first_commands(job, error) || !command_panel(&job->app->session, part, error) ||
        !output_open(&output, path, error))
        return false;
    const MachineOps *chosen = job->app->session.screen.settings.focus;
    if (waveform && !kind_of(chosen)->write_signals) {
        output_abandon(&output);
        return FAIL(error, (Place){path, 0}, "`%s` has no signals for a dump; write a .csv",
                    chosen->name);
    }
    if (waveform)
        return write_waveform(job, chosen, &output, error);
    Trace writer;
    const SystemListener listener = {
        chosen,
        trace_begin(&writer, format, system_find(session_system(&job->app->session), chosen),
                    output.stream)};
    job->stream = output.stream;
    timeline_seek(session_timeline(&job->app->session), 0);
    if (!job_run_to_end(job, &listener, error)) {
        output_abandon(&output);
        return false;
    }
    trace_end(&writer);
    return output_commit(&output, error);
}

int cli_trace(const Options *options, Error *error) {
    return job_run(options, false, trace, error);
}
