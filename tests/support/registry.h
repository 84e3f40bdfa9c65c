/* The list of all tests, which each TEST joins before main starts. */
#ifndef TESTS_SUPPORT_REGISTRY_H
#define TESTS_SUPPORT_REGISTRY_H

typedef struct TestCase {
    const char *file;
    int line;
    const char *name;
    void (*body)(void);
    struct TestCase *next;
} TestCase;

void registry_add(TestCase *test);

/* The list runs by file and line, whatever order the linker chose. */
const TestCase *registry_first(void);

#endif
