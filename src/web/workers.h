/* The page's Workers. The script runs their jobs in order, on a copy of the core, and hands each
 * result back. It does so for one set of jobs at a time, while the screen waits for that set. */
#ifndef SYSTOLE_WEB_WORKERS_H
#define SYSTOLE_WEB_WORKERS_H

#include "base/host.h"
#include "web/script.h"

/* For the Host. */
Workers *copy_workers_create(HostJobs jobs, Error *error);
bool copy_workers_attend(Workers *workers, int milliseconds);
void copy_workers_free(Workers *workers);

/* Jobs that the frame did not attend to are no longer wanted. */
void copy_workers_end_frame(void);

/* A number for the set of jobs that the script should be running, or 0. */
FOR_SCRIPT(wantedJobs) int copy_workers_wanted(void);
/* In the copy: runs that set's next job. Its result lasts until the next call; NULL if none is
 * left. */
FOR_SCRIPT(runJob) const FileData *copy_workers_run_job(void);
/* In the page: takes that result. It is empty if the job never ended. */
FOR_SCRIPT(finishJob) void copy_workers_finish_job(char *bytes, size_t size);
/* The script can make no copy, so those who want jobs done must do them. */
FOR_SCRIPT(refuseJobs) void copy_workers_refuse(void);

#endif
