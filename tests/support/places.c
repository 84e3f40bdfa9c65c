#include "support/places.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char repo[PATH_MAX];
static char systole[PATH_MAX];

bool places_find(const char *test_binary) {
    char binary[PATH_MAX];
    if (access("tests/main.c", F_OK) != 0 || !getcwd(repo, sizeof repo) ||
        !realpath(test_binary, binary))
        return false;
    return snprintf(systole, sizeof systole, "%s/systole", dirname(binary)) < (int)sizeof systole;
}

const char *places_repo(void) {
    return repo;
}

const char *places_systole(void) {
    return systole;
}
