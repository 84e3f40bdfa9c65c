/* Reads and exports that are done a tile at a time, against the same picture worked out plainly. */
#include "machines/r600/model/state.h"
#include "r600/dispatch_log.h"

#include <stdio.h>

enum { IMAGE_WIDTH = 70, IMAGE_HEIGHT = 45 };

static int grey_at(int x, int y, int width, int height) {
    return (int)(random_at((uint64_t)((x + width) % width), (uint64_t)((y + height) % height)) %
                 256);
}

static Stage *open_blur(int width, int height) {
    FILE *file = fopen(scratch_path("grey.csv"), "w");
    assert_non_null(file);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fprintf(file, "%d%c", grey_at(x, y, width, height), x + 1 < width ? ',' : '\n');
    fclose(file);
    return stage_open(dispatch_yaml(
        test_format("pixel: {size: [%d, %d], code: 'bundled:blur.o', texture: grey.csv}",
                    IMAGE_WIDTH, IMAGE_HEIGHT)));
}

static double channel_at(const Stage *stage, int x, int y, int channel) {
    const Dispatcher *dispatcher = dispatch_machine(stage);
    const Buffer *output = &dispatcher->design->work[THREAD_PIXEL].program.launch->output;
    const int index = 4 * (y * IMAGE_WIDTH + x) + channel;
    return value_number(dispatcher_item(dispatcher, output, (size_t)index));
}

static double blurred_at(int x, int y, int width, int height) {
    double sum = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            sum += (2 - down * down) * (2 - across * across) *
                   grey_at(x + across, y + down, width, height);
    return sum / 16;
}

TEST(a_blur_is_exact_however_its_tiles_cross_the_edges_of_the_texture) {
    static const int sizes[][2] = {{16, 16}, {17, 19}, {20, 18}, {64, 48}, {9, 40}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Stage *stage = open_blur(sizes[i][0], sizes[i][1]);
        while (stage_step(stage))
            continue;
        for (int y = 0; y < IMAGE_HEIGHT; y++)
            for (int x = 0; x < IMAGE_WIDTH; x++) {
                assert_within(channel_at(stage, x, y, 2),
                              blurred_at(x, y, sizes[i][0], sizes[i][1]), 0);
                assert_within(channel_at(stage, x, y, 3), 1, 0);
            }
        stage_close(stage);
    }
}

/* The first read is of (T1.x, T1.y), into T3. */
TEST(a_poke_moves_a_read_that_has_been_asked_for) {
    stage_close(open_blur(16, 16));
    scratch_write("s.yaml",
                  "dispatch: {pixel: {size: [8, 8], code: 'bundled:blur.o', texture: grey.csv}}");
    const ProgramRun *run =
        run_systole("debug", "s.yaml", "-x",
                    "break dispatch.fetches > 0; continue; poke wave[0].f[1].x[5] 12; poke "
                    "wave[0].f[1].y[5] 13; "
                    "break dispatch.bundles > 2; continue; print wave[0].f[3].x[5] + 0.5",
                    NULL);
    assert_contains(run->out, test_format("%d.5\n", grey_at(12, 13, 16, 16)));
}
