/* One matrix product on one array, written out both as a scene and as the testbenches' input. */
#ifndef TESTS_RTL_PROBLEM_H
#define TESTS_RTL_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *testbench; /* a module, in the file of that name */
    const char *parameter; /* the one of its parameters to set to 1, or NULL */
    const char *settings;  /* the same design, as keys of a scene's `array` */
    bool has_shadow;
} Design;

typedef struct {
    int rows, cols; /* of the array */
    int m, k, n;    /* A is M×K and B is K×N */
} Shape;

typedef struct {
    const Design *design;
    Shape shape;
    const int8_t *a, *b;
} Problem;

/* Draws random matrices, seeded by the shape, and writes scene.yaml, a.hex and b.hex to the
 * scratch folder. */
Problem problem_create(const Design *design, Shape shape);

/* A·B by the definition, as CSV. */
const char *problem_product(const Problem *problem);

#endif
