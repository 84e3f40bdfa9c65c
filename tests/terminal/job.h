/* A program run as the foreground job of a pseudo-terminal, under a stand-in for the user's shell.
 *
 * Without that parent the program's process group would be an orphan, and the kernel would discard
 * Ctrl-Z. The parent also kills the program when the test ends, however it ends. */
#ifndef TESTS_TERMINAL_JOB_H
#define TESTS_TERMINAL_JOB_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    int channel; /* to the parent, which sends each wait status */
} Job;

/* Starts `argv` in the scratch folder, with `slave` as its three standard streams. */
Job job_start(int master, int slave, const char *const argv[]);

/* If the program has stopped or ended since the last call, gives its wait status. Never blocks. */
bool job_poll(const Job *job, int *status);

#endif
