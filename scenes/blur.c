/* A 3×3 Gaussian blur. Neighbouring pixels read mostly the same texels, so after the first
 * misses the texture cache answers nearly every fetch.
 *
 * The texture should be as large as the picture. It wraps round at the edges. */
#include "shader.h"

/* Three texels side by side, weighted 1, 2, 1. */
static vec4 row(float x, float y) {
    return sample(x - 1, y) + 2 * sample(x, y) + sample(x + 1, y);
}

void shader(vec4 pixel) {
    const float x = pixel.x, y = pixel.y;
    export_colour((row(x, y - 1) + 2 * row(x, y) + row(x, y + 1)) / 16);
}
