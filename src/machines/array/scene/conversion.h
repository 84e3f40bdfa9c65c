/* Converts numbers to an operand in the format that a TensorRequest asks for. */
#ifndef SYSTOLE_ARRAY_SCENE_CONVERSION_H
#define SYSTOLE_ARRAY_SCENE_CONVERSION_H

#include "machines/array/scene/tensor.h"

bool conversion_wants_integers(const TensorRequest *request);
bool conversion_check(const TensorRequest *request, double number, Place place, Error *error);

/* These fill an operand that has been allocated, from numbers or a range that have been checked. */
void conversion_store(Operand *operand, const TensorRequest *request, const double *numbers,
                      double largest);
void conversion_store_random(Operand *operand, const TensorRequest *request, uint64_t seed,
                             const double range[2]);

/* An operand's key in the scene's cache. `source` is a digest of the numbers, or of the keys that
 * make them. */
uint64_t conversion_key(uint64_t source, const TensorRequest *request);
void conversion_keep(Operand *operand, uint64_t key, const TensorRequest *request);

#endif
