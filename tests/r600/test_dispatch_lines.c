/* The lines that a fetch of machine code looks up, against a plain search of its lanes' lines. */
#include "machines/r600/model/state.h"
#include "r600/dispatch_log.h"

static int first_of_each(const uint64_t of_lanes[CODE_LANES], uint64_t lanes, uint64_t *lines) {
    int count = 0;
    for (int lane = 0; lane < CODE_LANES; lane++) {
        bool wanted = lanes >> lane & 1;
        for (int i = 0; i < count; i++)
            wanted &= lines[i] != of_lanes[lane];
        if (wanted)
            lines[count++] = of_lanes[lane];
    }
    return count;
}

static void check_fetch(const Dispatcher *dispatcher, const Wave *wave, int fetch) {
    uint64_t of_lanes[CODE_LANES], wanted[PORT_LINES], found[PORT_LINES];
    Error error;
    assert_true(address_of_lanes(dispatcher, wave, fetch, of_lanes, &error));
    const int count = first_of_each(of_lanes, wave->clause.mask, wanted);
    assert_int_equal(address_of_fetch(dispatcher, wave, fetch, found, 0, &error), count);
    assert_memory_equal(found, wanted, (size_t)count * sizeof *found);
}

/* A wave that has just asked for data is tried with its own mask, and with random ones. */
static void check_scene(const char *keys) {
    Stage *stage = stage_open(dispatch_yaml(keys));
    const Dispatcher *dispatcher = dispatch_machine(stage);
    uint64_t checked = 0;
    while (stage_step(stage))
        for (Wave *wave = dispatcher->waves; wave < dispatcher->waves + seat_count(dispatcher);
             wave++) {
            if (wave->state != WAVE_ASLEEP || wave->wait != WAIT_FETCH ||
                wave->since != now_of(dispatcher))
                continue;
            const uint64_t own = wave->clause.mask;
            for (uint64_t i = 0; i < 8; i++) {
                for (int fetch = 0; fetch < wave->clause.count; fetch++)
                    check_fetch(dispatcher, wave, fetch);
                wave->clause.mask = own & random_at(checked++, i);
            }
            wave->clause.mask = own;
        }
    assert_true(checked > 0);
}

TEST(a_fetch_looks_up_each_line_once_in_the_order_of_its_lanes) {
    check_scene("pixel: {size: [70, 21], code: 'bundled:blur.o', texture: 'bundled:sunset.png'}");
    check_scene("pixel: {size: [128, 4], tile: [32, 2], code: 'bundled:blur.o', texture: "
                "'bundled:sunset.png'}");
    char ones[1024] = ""; /* its edges lie inside blocks */
    for (int i = 0; i < 18 * 19; i++)
        TEXT_ADD(ones, "1%c", i % 18 == 17 ? '\n' : ',');
    scratch_write("odd.csv", ones);
    check_scene("pixel: {size: [70, 45], code: 'bundled:blur.o', texture: odd.csv}");
    check_scene("pixel: {size: [72, 56], code: 'bundled:blur.o', texture: 'bundled:sunset.png'}");
    check_scene("compute: {code: 'bundled:matmul.o', global: [64, 2], local: [64, 1], args: "
                "[{type: i32, count: 134}, "
                "{type: i32, random: 10}, {type: i32, random: 335}, {type: u32, value: 5}, {type: "
                "u32, value: 67}]}");
    check_scene(
        "compute: {code: 'bundled:matmul.o', global: [24, 8], args: [{type: i32, count: 192}, "
        "{type: i32, random: 64}, {type: i32, random: 192}, {type: u32, value: 8}, "
        "{type: u32, value: 24}]}");
}
