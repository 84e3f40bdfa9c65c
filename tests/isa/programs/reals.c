#include "twin.h"

PROGRAM(
    const float big = z * 1e8f;
    PUT_REAL(x + y); PUT_REAL(x - y); PUT_REAL(x * y); PUT_REAL(x * y + z); PUT_REAL(z - x * z);
    PUT_REAL(-x); PUT_REAL(__builtin_fabsf(x)); PUT_REAL(-__builtin_fabsf(x) * __builtin_fabsf(y));
    PUT_REAL(x * 0.5f); PUT_REAL(x + 1); PUT_REAL(x * 3.25f - 1e-3f);
    PUT_REAL(__builtin_copysignf(z, y));
    PUT_REAL(__builtin_floorf(x)); PUT_REAL(__builtin_ceilf(x)); PUT_REAL(__builtin_truncf(x));
    PUT_REAL(__builtin_rintf(x)); PUT_REAL(x - __builtin_floorf(x));
    PUT_REAL(__builtin_floorf(z)); PUT_REAL(__builtin_rintf(big));
    PUT_REAL(__builtin_fminf(x, z)); PUT_REAL(__builtin_fmaxf(z, x));
    PUT_REAL(x < y ? x : y); PUT_REAL(x > y ? x : y);
    PUT_REAL(z < 0 ? 0 : z > 1 ? 1 : z);
    PUT(x == y); PUT(x != y); PUT(x < y); PUT(x <= y); PUT(x > y); PUT(x >= y); PUT(!(x < y));
    PUT_REAL(x == y ? 1.0f : 0.0f); PUT_REAL(x > y ? 1.0f : 0.0f);
    PUT_REAL(x >= y ? 1.0f : 0.0f); PUT_REAL(x != y ? 1.0f : 0.0f);
    PUT_REAL(x == 0 ? y : z); PUT_REAL(x > 0 ? y : z); PUT_REAL(x >= 0 ? y : z);
    PUT((int)z); PUT((int)big); PUT((uint)__builtin_fabsf(big * 2));
    PUT_REAL((float)a); PUT_REAL((float)(int)a); PUT_REAL((float)(uchar)a);

    float4 vector = {x, y, z, 7};
    vector[b & 3] = -z;
    PUT_REAL(vector[c & 3]);
)
