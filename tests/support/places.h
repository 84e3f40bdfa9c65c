/* Where the repository and the program under test are, as absolute paths. */
#ifndef TESTS_SUPPORT_PLACES_H
#define TESTS_SUPPORT_PLACES_H

#include <stdbool.h>

/* The repository is the working directory, and systole lies beside the test binary. */
bool places_find(const char *test_binary);

const char *places_repo(void);
const char *places_systole(void);

#endif
