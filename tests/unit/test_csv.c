/* The forms in which spreadsheets and scripts write a matrix. */
#include "unit/refusal.h"
#include "unit/stage.h"

#define SCENE "array: {type: fp32, a: m.csv, b: [[1, 0], [0, 1]]}"

TEST(every_common_form_reads_as_the_same_matrix) {
    static const char *const forms[] = {
        "1,-2\n3.5,4\n",
        "1,-2\n3.5,4",
        "1,-2\r\n3.5,4\r\n",
        "1,-2\r3.5,4\r",
        "\uFEFF1,-2\n3.5,4\n",
        " 1 , -2 \n\n 3.5 , 4 \n\n",
        "1\t-2\n3.5\t4\n",
        "  1   -2\n3.5    4\n",
        "1;-2\n3,5;4\n",
        "\"1\",\"-2\"\n\"3.5\",\"4\"\n",
        "1,-2,\n3.5,4,\n,,\n",
        "# weights\n1,-2 # first\n3.5,4\n",
        "1.000e+00 -2.000e+00\n3.500e+00 +4\n",
        "1,−2\n3.5,4\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        scratch_write("m.csv", forms[i]);
        assert_string_equal(stage_output(stage_run(SCENE)), "1 -2; 3.5 4");
    }
}

static void refused(const char *csv, int line, const char *cause, const char *cure) {
    scratch_write("s.yaml", SCENE);
    scratch_write("m.csv", csv);
    refusal_check(run_systole("run", "s.yaml", NULL), test_format("m.csv:%d: ", line), cause, cure);
}

TEST(a_mistake_is_placed_in_the_csv_file) {
    refused("", 1, "no numbers", "one row on each line");
    refused("x,y\n1,2\n", 1, "`x` in column 1", "#");
    refused("# note\n1,2\n\n3\n", 4, "line 2 has 2", "same length");
    refused("1,2\r\n,4\r\n", 2, "column 1 is empty", "write 0");
    refused("1,2\n3,inf\n", 2, "`inf` in column 2", "numbers");
    refused("1,2\n\n3,1e60\n", 3, "outside fp32", "change it");
}

TEST(a_spreadsheets_failed_cell_is_not_taken_for_a_comment) {
    static const char *const files[] = {"1,2\n#N/A,3\n", "1,#DIV/0!\n3,#DIV/0!\n"};
    scratch_write("s.yaml", "array: {a: a.csv, b: [[1], [1]]}");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        scratch_write("a.csv", files[i]);
        const Run *run = run_systole("run", "s.yaml", NULL);
        assert_int_equal(run->status, 2);
        assert_contains(run->err, "is not a number");
    }
}
