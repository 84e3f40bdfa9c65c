/* Errors as values: a place in the user's input, what is wrong there, and what to do. */
#ifndef SYSTOLE_BASE_ERROR_H
#define SYSTOLE_BASE_ERROR_H

#include <stdbool.h>
#include <stdio.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

typedef struct {
    const char *file; /* NULL when the input has no name */
    int line;         /* from 1; 0 when the whole file is meant */
} Place;

#define NOWHERE ((Place){NULL, 0})

typedef struct {
    char text[1024]; /* "FILE:LINE: what is wrong; what to do" */
} Error;

/* Control characters in the result are replaced, so quoting a user's text is safe. */
void error_set(Error *error, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* For `return FAIL(...)`. A macro, so that the analyser can see that it is always false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

#endif
