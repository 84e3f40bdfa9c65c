/* The VCD reader, and cutting a dump into clock cycles. */
#include "base/maths.h"
#include "check/sampler.h"
#include "support/test.h"

#define HEAD                                                                                       \
    "$timescale 1 ns $end $scope module tb $end $var wire 1 ! clk $end\n"                          \
    "$var reg 8 $ a [7:0] $end $scope begin g[1] $end $var wire 8 $ \\alias[7:0] $end\n"           \
    "$var real 64 r0 level $end $var wire 70 b wide $end $upscope $end $upscope $end\n"            \
    "$enddefinitions $end\n"

/* Everything in a dump, as words; or the error. */
static const char *read_all(const char *text) {
    Error error = {""};
    VcdReader *reader = vcd_open(scratch_write("d.vcd", text), &error);
    const char *items = "";
    VcdItem item;
    for (VcdItemKind kind; reader && (kind = vcd_next(reader, &item, &error)) < VCD_END;)
        items = kind == VCD_TIME   ? test_format("%s#%d ", items, (int)item.time)
                : item.value.known ? test_format("%s%d=%llx ", items, item.signal,
                                                 (unsigned long long)item.value.bits)
                                   : test_format("%s%d=x ", items, item.signal);
    vcd_close(reader);
    return *error.text ? test_format("%s", error.text) : items;
}

TEST(names_have_scopes_and_share_signals) {
    Error error;
    VcdReader *reader = vcd_open(scratch_write("d.vcd", HEAD), &error);
    const VcdHeader *header = vcd_header(reader);
    assert_int_equal(header->variable_count, 5);
    assert_int_equal(header->signal_count, 4);
    assert_string_equal(header->variables[2].name, "tb.g[1].alias");
    assert_string_equal(header->variables[2].leaf, "alias");
    assert_int_equal(header->variables[2].signal, header->variables[1].signal);
    assert_string_equal(header->timescale.text, "1ns");
    vcd_close(reader);
}

TEST(every_form_of_value_is_read) {
    assert_string_equal(
        read_all(
            HEAD
            "#0 $dumpvars x! bz $ $end $comment b1 $ $end\r\n#7 1! B101 $ b1x $ r2 r0 b11 b\n"),
        "#0 0=x 1=x #7 0=1 1=5 1=x 2=4000000000000000 3=3 ");
}

TEST(a_word_that_may_be_cut_short_is_not_read) {
    assert_string_equal(read_all(HEAD "#1 b11 $ r1 r"), "#1 1=3 ");
    assert_string_equal(read_all(HEAD "#10 #2"), "#10 ");
}

TEST(a_word_may_cross_the_end_of_a_read) {
    assert_string_equal(read_all(test_format(HEAD "%*sb%070000d b 1!\n", 65000, "", 101)),
                        "3=5 0=1 ");
}

TEST(a_bad_dump_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {HEAD "b12 $\n", ":5: `b12` is not a value"},
        {HEAD "\n1?\n", ":6: `?` is a code that no $var declares"},
        {HEAD "#5\n#4\n", ":6: `#4` is earlier"},
        {HEAD "#-1\n", ":5: `#-1` is not a time"},
        {HEAD "b100000000 $\n", ":5: `$` is given more bits"},
        {HEAD "r1.5 $\n", ":5: `$` is given a real"},
        {"$upscope $end\n", ":1: this $upscope closes no scope"},
        {"$var wire wide ! a $end\n", ":1: this $var cannot be read"},
        {"$scope module tb $end\n$var wire", "ends before $enddefinitions"},
        {"row,col\n", ":1: `row,col` is not a VCD declaration"},
        {"", "ends before $enddefinitions"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_all(cases[i][0]), cases[i][1]);
}

TEST(a_sample_is_the_state_before_an_edge_wherever_the_clock_is_listed) {
    Error error;
    VcdReader *reader =
        vcd_open(scratch_write("d.vcd", HEAD
                               "#0 0! b1 $ #1 b10 $ 1! #2 0! #3 1! #4 b11 $ #5 0! #6 b100 $\n"),
                 &error);
    Sampler sampler;
    const char *seen = "";
    for (sampler_begin(&sampler, reader, 0); sampler_next(&sampler, &error);)
        seen = test_format("%s%d@%d ", seen, (int)sampler.values[1].bits, (int)sampler.time);
    assert_string_equal(seen, "1@0 2@1 3@3 ");
    assert_true(sampler_end(&sampler));
    vcd_close(reader);
}

TEST(bits_are_signed_unless_the_scene_is_uint8) {
    const VcdSignal byte = {.width = 8}, half = {.width = 16}, wide = {.width = 64};
    assert_int_equal(sampler_number(&wide, 0x7FFFFFFFFE, TYPE_INT8), -2);
    assert_int_equal(sampler_number(&byte, 0x80, TYPE_INT8), -128);
    assert_int_equal(sampler_number(&byte, 0x80, TYPE_UINT8), 128);
    assert_int_equal(sampler_number(&half, 0x3F80, TYPE_BF16), number_from_float(1));
}
