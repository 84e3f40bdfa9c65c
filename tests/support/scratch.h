/* A folder of the running test's own, empty at its start and removed after it. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

/* The absolute path of `name` in the folder. The file need not exist. */
const char *scratch_path(const char *name);

/* Writes a file and returns its path. */
const char *scratch_write(const char *name, const char *text);

/* The file's text. Fails the test if there is no such file. */
const char *scratch_read(const char *name);

/* For the runner: sets this process's folder. */
void scratch_use(const char *folder);

#endif
