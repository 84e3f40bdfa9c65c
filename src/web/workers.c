#include "web/workers.h"

#include "base/memory.h"

struct Workers {
    HostJobs jobs;
    int number, finished;
    bool refused;
};

static Workers *wanted;
static bool wanted_in_this_frame;

Workers *copy_workers_create(HostJobs jobs, Error *error) {
    static int created;
    Workers *workers = memory_zeroed(1, sizeof *workers);
    (void)error;
    *workers = (Workers){jobs, .number = ++created};
    return workers;
}

bool copy_workers_attend(Workers *workers, int milliseconds) {
    (void)milliseconds;
    if (!wanted && !workers->refused && workers->finished < workers->jobs.count)
        wanted = workers;
    wanted_in_this_frame |= wanted == workers;
    return !workers->refused;
}

void copy_workers_free(Workers *workers) {
    wanted = wanted == workers ? NULL : wanted;
    free(workers);
}

void copy_workers_end_frame(void) {
    wanted = wanted_in_this_frame ? wanted : NULL;
    wanted_in_this_frame = false;
}

int copy_workers_wanted(void) {
    return wanted ? wanted->number : 0;
}

static void finish_next(void) {
    wanted->jobs.finish(wanted->jobs.context, wanted->finished++);
    wanted = wanted->finished < wanted->jobs.count ? wanted : NULL;
}

const FileData *copy_workers_run_job(void) {
    static FileData result;
    if (!wanted)
        return NULL;
    free(result.bytes);
    FILE *out = memory_stream(&result.bytes, &result.size);
    wanted->jobs.run(wanted->jobs.context, wanted->finished);
    wanted->jobs.write_result(wanted->jobs.context, wanted->finished, out);
    fclose(out);
    finish_next();
    return &result;
}

void copy_workers_finish_job(char *bytes, size_t size) {
    wanted->jobs.read_result(wanted->jobs.context, wanted->finished, (FileData){bytes, size});
    free(bytes);
    finish_next();
}

void copy_workers_refuse(void) {
    wanted->refused = true;
    wanted = NULL;
}
