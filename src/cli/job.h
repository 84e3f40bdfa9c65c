/* What the subcommands share: opening the scene as the options say, and working with no screen. */
#ifndef SYSTOLE_CLI_JOB_H
#define SYSTOLE_CLI_JOB_H

#include "app/app.h"
#include "cli/options.h"
#include "cli/progress.h"

typedef struct {
    const Options *options;
    Scene *scene;
    App *app;
    Progress progress;
    FILE *stream; /* that the run is being written to, or NULL */
} Job;

/* Opens the scene, calls `body`, tidies up and returns the exit status. Checkpoints are kept only
 * if the job `revisits` cycles or there are commands to run. */
int job_run(const Options *options, bool revisits, bool (*body)(Job *job, Error *error),
            Error *error);
/* The same for a scene that is already open, which it takes over. */
int job_run_on(Scene *scene, const Options *options, bool (*body)(Job *job, Error *error),
               Error *error);

/* The size that a flag was given, such as 256MiB. */
bool job_read_bytes(const Options *options, Option option, size_t *bytes, Error *error);

/* Whether text is to be written in ASCII. */
bool job_wants_ascii(const Options *options);

/* Runs the commands of -x and then the live view; without a terminal, prints the frame. */
bool job_show(Job *job, Error *error);

/* These return when the session has nothing left to do. While recording, they keep its clock. */
bool job_command(Job *job, const char *lines, Error *error);
bool job_first_commands(Job *job, Error *error); /* those of -x */

bool job_go_to_start(Job *job, Error *error); /* the cycle of --at, or else the machine's own */

/* Fails if the scene reads that file. `path` may be NULL. */
bool job_check_output(const Job *job, const char *path, Error *error);
/* Fails if a machine has stopped short at this cycle. */
bool job_check_fault(const Job *job, Error *error);
/* Steps to the end through every cycle from here, or until `stream` has failed. Fails if a machine
 * faults. */
bool job_run_to_end(Job *job, const SystemListener *listener, Error *error);

int cli_live(const Options *options, Error *error);
int cli_run(const Options *options, Error *error);
int cli_frame(const Options *options, Error *error);
int cli_record(const Options *options, Error *error);
int cli_trace(const Options *options, Error *error);
int cli_debug(const Options *options, Error *error);
int cli_check(const Options *options, Error *error);
int cli_net(const Options *options, Error *error);
int cli_sweep(const Options *options, Error *error);
int cli_worksheet(const Options *options, Error *error);
int cli_share(const Options *options, Error *error);
int cli_explore(const Options *options, Error *error);
int cli_verilog(const Options *options, Error *error);
int cli_compile(const Options *options, Error *error);
int cli_disasm(const Options *options, Error *error);
int cli_list(const Options *options, Error *error);
int cli_new(const Options *options, Error *error);
void job_show_progress(Job *job, int64_t cycle);

#endif
