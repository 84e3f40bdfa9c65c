/* Numbers as a scene gives them (inline, from files, or seeded random), read into operands.
 * Up to four dimensions, for a convolution's filters. */
#ifndef SYSTOLE_ARRAY_SCENE_TENSOR_H
#define SYSTOLE_ARRAY_SCENE_TENSOR_H

#include "machines/array/model/operand.h"
#include "scene/named_file.h"

enum { TENSOR_MAX_ELEMENTS = 1 << 28 };

typedef struct {
    const char *name;
    Scene *scene;
    int rank;      /* the most dimensions that it may have */
    uint64_t seed; /* by default */
    NumberType type;
    bool quantise;
    double scale; /* with `quantise`; 0 to fit the largest magnitude */
    bool keep_exact;
    bool on_demand;   /* a random matrix takes no memory */
    double auto_rows; /* what `auto` stands for in {random: [auto, K]}; 0 if it may not be used */
} TensorRequest;

/* The operand's columns are the last dimension, and its rows all the others. */
bool tensor_read(const Node *node, const TensorRequest *request, Operand *operand, Shape *shape,
                 Error *error);
bool tensor_allocate(Operand *operand, double rows, double cols, const TensorRequest *request,
                     Place place, Error *error);

#endif
