#include "twin.h"

PROGRAM(
    uint steps = 0;
    for (uint n = (a & 255) + 1; n != 1; steps++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    PUT(steps);

    uint sum = 0;
    for (uint i = 0; i < (b & 7); i++) {
        if ((a >> i & 3) == 0)
            continue;
        for (uint j = 0; j < (c & 15); j++) {
            if ((c >> j & 7) == 5)
                break;
            for (uint k = j; k < (a >> 8 & 7); k++)
                sum = sum * 3 + (k ^ i);
        }
        if (sum % 11 == 3)
            break;
    }
    PUT(sum);

    uint kind = a;
    switch (c % 5) {
    case 0: kind = a * b; break;
    case 1: kind = a / (b | 1);
    case 2: kind ^= c; break;
    case 3:
        while (kind > 100)
            kind = kind / 3 - 1;
    }
    PUT(kind);

    float u = 0, v = 0;
    int turns = 0;
    do {
        const float t = u * u - v * v + z / 8;
        v = 2 * u * v + (c & 63) / 64.0f;
        u = t;
    } while (++turns < 40 && u * u + v * v < 4);
    PUT(turns); PUT_REAL(u);
)
