/* The Mandelbrot set. Each pixel loops until its point escapes, but a wave loops until its last
 * pixel has, so on the edge of the set most lanes sit idle.
 *
 * Uniforms: 0 and 1 are the picture's width and height; 2 is the most steps to take. */
#include "shader.h"

/* From night blue through turquoise and cream to amber, as t goes from 0 to 1. */
static vec4 palette(float t) {
    vec4 colour = mix(rgb(0.02f, 0.03f, 0.18f), rgb(0.10f, 0.55f, 0.85f), smoothstep(0, 0.4f, t));
    colour = mix(colour, rgb(1, 0.98f, 0.88f), smoothstep(0.35f, 0.65f, t));
    return mix(colour, rgb(1, 0.55f, 0.05f), smoothstep(0.6f, 0.95f, t));
}

void shader(vec4 pixel) {
    const float width = uniform(0), height = uniform(1), limit = uniform(2);

    /* The point c of the complex plane that this pixel shows. */
    const float scale = max(3.0f / width, 2.4f / height);
    const float cx = (pixel.x + 0.5f - width / 2) * scale - 0.7f;
    const float cy = (pixel.y + 0.5f - height / 2) * scale;

    /* Repeat z = z² + c. Lanes leave this loop at different times. */
    float x = 0, y = 0, steps = 0;
    do {
        const float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        steps += 1;
    } while (steps < limit && x * x + y * y < 64);

    /* How far z overshot gives a fraction of a step, which removes the bands. */
    vec4 colour = rgb(0, 0, 0);
    if (x * x + y * y >= 64) {
        const float smooth = steps + 2 - log2(log2(x * x + y * y));
        colour = palette(log2(max(smooth, 1)) / log2(limit));
    }
    export_colour(colour);
}
