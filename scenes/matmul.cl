/* c = a × b, with an item for each element of c. Every multiply costs two fetches, where the
 * systolic array passes each number from neighbour to neighbour.
 *
 * a is M×K, b is K×N and c is M×N, all by rows. Launch N × M items. */
__kernel void matmul(__global int *c, __global const int *a, __global const int *b, uint K,
                     uint N) {
    const uint column = get_global_id(0), row = get_global_id(1);
    int sum = 0;
    for (uint k = 0; k < K; k++)
        sum += a[row * K + k] * b[k * N + column];
    c[row * N + column] = sum;
}
