/* What the subcommands share: opening the scene as the options say, and working with no screen. */
#ifndef SYSTOLE_CLI_JOB_H
#define SYSTOLE_CLI_JOB_H

#include "cli/options.h"
#include "control/viewer.h"

typedef struct {
    const Options *options;
    Scene *scene;
    Viewer *viewer;
    double began, progress_at; /* seconds */
    bool progress_shown;
} Job;

/* Opens the scene, calls `body`, tidies up and returns the exit status. Checkpoints are kept only
 * if the job `revisits` cycles or there are commands to run. */
int job_run(const Options *options, bool revisits, bool (*body)(Job *job, Error *error),
            Error *error);

/* These return when the viewer has nothing left to do. While recording, they keep its clock. */
bool job_command(Job *job, const char *lines, Error *error);
bool job_first_commands(Job *job, Error *error); /* those of -x */

bool job_go_to_start(Job *job, Error *error); /* the cycle of --at */

/* Fails if a machine has stopped short at this cycle. */
bool job_check_fault(const Job *job, Error *error);
/* Steps to the end through every cycle from here. Fails if a machine faults. */
bool job_run_to_end(Job *job, const RigListener *listener, Error *error);

int cli_live(const Options *options, Error *error);
int cli_run(const Options *options, Error *error);
int cli_frame(const Options *options, Error *error);
int cli_record(const Options *options, Error *error);
int cli_trace(const Options *options, Error *error);
int cli_debug(const Options *options, Error *error);
int cli_check(const Options *options, Error *error);
int cli_sweep(const Options *options, Error *error);
int cli_compile(const Options *options, Error *error);
int cli_disasm(const Options *options, Error *error);
int cli_list(const Options *options, Error *error);
int cli_new(const Options *options, Error *error);

#endif
