#include "host/workers.h"

#include "base/maths.h"
#include "base/memory.h"

#include <pthread.h>
#include <unistd.h>
#include <uv.h>

typedef struct {
    uv_work_t work;
    Workers *workers; /* NULL while it is free */
    int job;
} Task;

struct Workers {
    HostJobs jobs;
    uv_loop_t loop;
    uv_timer_t deadline;
    int started, finished;
    Task tasks[]; /* one for each job that may run at once */
};

int workers_processors(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

Workers *workers_create(HostJobs jobs, Error *error) {
    Workers *workers = memory_zeroed(1, sizeof *workers + (size_t)jobs.at_once * sizeof(Task));
    const int status = uv_loop_init(&workers->loop);
    if (status != 0) {
        free(workers);
        error_set(error, NOWHERE, "cannot start the sweep: %s; close some files",
                  uv_strerror(status));
        return NULL;
    }
    uv_timer_init(&workers->loop, &workers->deadline);
    workers->jobs = jobs;
    return workers;
}

static void run(uv_work_t *work) {
    const Task *task = work->data;
    task->workers->jobs.run(task->workers->jobs.context, task->job);
}

static void finish(uv_work_t *work, int status) {
    Task *task = work->data;
    if (status != UV_ECANCELED)
        task->workers->jobs.finish(task->workers->jobs.context, task->job);
    task->workers->finished++;
    task->workers = NULL;
}

static void start_next(Workers *workers) {
    Task *task = workers->tasks;
    while (task->workers)
        task++;
    task->work.data = task;
    task->workers = workers;
    task->job = workers->started++;
    uv_queue_work(&workers->loop, &task->work, run, finish);
}

/* Without the stop, a timer that is due as the loop begins would leave it waiting for a job. */
static void on_deadline(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

bool workers_attend(Workers *workers, int milliseconds) {
    const HostJobs *jobs = &workers->jobs;
    uv_update_time(&workers->loop);
    uv_timer_start(&workers->deadline, on_deadline, (uint64_t)milliseconds, 0);
    while (workers->finished < jobs->count && uv_is_active((uv_handle_t *)&workers->deadline)) {
        while (workers->started < min_int(jobs->count, workers->finished + jobs->at_once))
            start_next(workers);
        uv_run(&workers->loop, UV_RUN_ONCE);
    }
    uv_timer_stop(&workers->deadline);
    return true;
}

void workers_free(Workers *workers) {
    /* One that has not begun may be queued behind another's long jobs. */
    for (Task *task = workers->tasks; task < workers->tasks + workers->jobs.at_once; task++)
        if (task->workers)
            uv_cancel((uv_req_t *)&task->work);
    uv_close((uv_handle_t *)&workers->deadline, NULL);
    uv_run(&workers->loop, UV_RUN_DEFAULT);
    uv_loop_close(&workers->loop);
    free(workers);
}

void workers_take_turn(bool begins) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    (begins ? pthread_mutex_lock : pthread_mutex_unlock)(&turn);
}
