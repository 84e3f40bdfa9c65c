/* Drives the Verilated ws_array through one SIDE x SIDE tile, checks what comes out against a plain
 * product, and prints PE-cycles a second of CPU time. */
#include "Vws_array.h"

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <memory>
#include <random>

namespace {

constexpr int BATCH = 10000;
constexpr int STREAM_CYCLES = BATCH + 2 * SIDE - 2;

int8_t a[BATCH][SIDE], b[SIDE][SIDE];
/* The buses in each cycle, skewed, so that feeding the model costs it next to nothing. */
int8_t left[STREAM_CYCLES][SIDE];
int32_t bottom[STREAM_CYCLES][SIDE];

void make_problem() {
    std::minstd_rand random;
    for (int k = 0; k < SIDE; k++) {
        for (int n = 0; n < SIDE; n++)
            b[k][n] = static_cast<int8_t>(random());
        for (int m = 0; m < BATCH; m++)
            left[m + k][k] = a[m][k] = static_cast<int8_t>(random());
    }
}

void tick(Vws_array &array) {
    array.clock = 0;
    array.eval();
    array.clock = 1;
    array.eval();
}

void multiply(Vws_array &array) {
    array.load = 1;
    for (int row = SIDE - 1; row >= 0; row--) {
        std::memcpy(array.b_top.data(), b[row], sizeof b[row]);
        tick(array);
    }
    array.load = 0;
    for (int cycle = 0; cycle < STREAM_CYCLES; cycle++) {
        std::memcpy(array.a_left.data(), left[cycle], sizeof left[cycle]);
        tick(array);
        std::memcpy(bottom[cycle], array.psum_bottom.data(), sizeof bottom[cycle]);
    }
}

bool product_is_right() {
    for (int m = 0; m < BATCH; m++) {
        for (int n = 0; n < SIDE; n++) {
            int32_t sum = 0;
            for (int k = 0; k < SIDE; k++)
                sum += a[m][k] * b[k][n];
            if (sum != bottom[m + SIDE - 1 + n][n])
                return false;
        }
    }
    return true;
}

} // namespace

int main() {
    make_problem();
    const auto array = std::make_unique<Vws_array>();
    array->reset = 1;
    tick(*array);
    array->reset = 0;

    const std::clock_t start = std::clock();
    multiply(*array);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (!product_is_right()) {
        std::fputs("the Verilog array's result is not the product\n", stderr);
        return 1;
    }
    std::printf("%.0f\n", static_cast<double>(SIDE + STREAM_CYCLES) * SIDE * SIDE / seconds);
}
