/* The readers of a scene's sections, for the files of this folder. */
#ifndef SYSTOLE_SCENE_SECTIONS_H
#define SYSTOLE_SCENE_SECTIONS_H

#include "scene/keys.h"
#include "scene/scene.h"
#include "scene/tensor.h"

bool section_read_script(Scene *scene, const Node *node, Error *error);
bool section_read_array(Scene *scene, const Node *node, Error *error);
bool section_read_dispatch(Scene *scene, const Node *node, Error *error);

/* The array's work: `a` with `b` or `layers`, or `conv`. The requests are those for `a` and `b`. */
bool section_read_products(ArrayDesign *design, const Node *array, TensorRequest for_a,
                           TensorRequest for_b, Error *error);
bool section_read_conv(ArrayDesign *design, const Node *conv, TensorRequest for_a,
                       TensorRequest for_b, Error *error);

#endif
