/* out = a × x + y, with an item for each element: two fetches and a store for one multiply and
 * one add, so memory sets the pace. */
__kernel void saxpy(__global float *out, __global const float *x, __global const float *y,
                    float a) {
    const uint id = get_global_id(0);
    out[id] = a * x[id] + y[id];
}
