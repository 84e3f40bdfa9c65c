#include "twin.h"

PROGRAM(
    const uwide p = (uwide)a << 32 | c, q = (uwide)b << 32 | a;
    PUT_WIDE(p + q); PUT_WIDE(p - q); PUT_WIDE(p * q);
    PUT_WIDE(p << (b & 63)); PUT_WIDE(p >> (b & 63)); PUT_WIDE((wide)p >> (b & 63));
    PUT(p < q); PUT((wide)p < (wide)q); PUT(p == q);
    PUT_WIDE(p / (q >> (c & 63) | 1));
    PUT_REAL((float)p); PUT_WIDE((wide)(z * 1e12f));
)
