#include "support/registry.h"

#include <stdbool.h>
#include <string.h>

static TestCase *first;

static bool comes_before(const TestCase *one, const TestCase *other) {
    int order = strcmp(one->file, other->file);
    return order != 0 ? order < 0 : one->line < other->line;
}

void registry_add(TestCase *test) {
    TestCase **link = &first;
    while (*link && comes_before(*link, test))
        link = &(*link)->next;
    test->next = *link;
    *link = test;
}

const TestCase *registry_first(void) {
    return first;
}
