#include "twin.h"

PROGRAM(
    const float positive = __builtin_fabsf(z) + 0.01f;
    PUT_REAL((float)(int)a / positive); PUT_REAL(1 / positive);
    PUT_REAL(__builtin_sqrtf(positive)); PUT_REAL(1 / __builtin_sqrtf(positive));
    PUT_REAL(__builtin_sqrtf(a & 3));
    PUT_REAL(__builtin_exp2f(z)); PUT_REAL(__builtin_log2f(positive));
    PUT_REAL(__builtin_expf(z)); PUT_REAL(__builtin_logf(positive));
    PUT_REAL(__builtin_powf(positive, 1.7f));
    PUT_REAL(__builtin_sinf(z)); PUT_REAL(__builtin_cosf(z));
)
