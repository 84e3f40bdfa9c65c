/* One line of progress on standard error, for work that lasts and only on a terminal. */
#ifndef SYSTOLE_CLI_PROGRESS_H
#define SYSTOLE_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double began, shown_at; /* seconds */
    bool shown;
    bool of_seek; /* the line is about a seek that the Host reported */
} Progress;

Progress progress_begin(void);
/* If it is time for a new line, clears the old one, and the caller prints its own. */
bool progress_due(Progress *progress);
void progress_clear(Progress *progress);

/* "cycle 5 of 20 (25%)". `length` is 0 if it is not known. */
void progress_print_cycle(int64_t cycle, int64_t length);
/* From now on, any long seek shows on this line while it is free. NULL ends that. */
void progress_watch_seeks(Progress *progress);

/* Takes the Host's reports of progress, from the calling thread alone. */
void progress_serve_host(void);

#endif
