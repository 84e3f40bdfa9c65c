/* What has no twin on the host: textures, exports, kills and the four-slot operations. */
#include "base/maths.h"
#include "isa/runner.h"
#include "isa/toolchain.h"
#include "machines/r600/isa/scalar.h"
#include "support/test.h"

enum { SIDE = 8, ITEMS = SIDE * SIDE, TEXTURE_WIDTH = 5, TEXTURE_HEIGHT = 3 };

static const char *const chips[] = {"r600", "rv770", "cypress"};

/* A texel is (its column, its row, 10, 20). */
static const uint32_t *draw(FileData object) {
    float *texels = test_allocate(sizeof(float[TEXTURE_HEIGHT][TEXTURE_WIDTH][4]));
    for (int y = 0, at = 0; y < TEXTURE_HEIGHT; y++)
        for (int x = 0; x < TEXTURE_WIDTH; x++) {
            texels[at++] = (float)x;
            texels[at++] = (float)y;
            texels[at++] = 10;
            texels[at++] = 20;
        }
    const Trial trial = {.items = ITEMS,
                         .group = SIDE,
                         .texture = texture_from_rgba(TEXTURE_WIDTH, TEXTURE_HEIGHT, texels),
                         .output = test_allocate(sizeof(uint32_t[ITEMS][4]))};
    Error error;
    if (!run_kernel(object, &trial, &error))
        test_fail("%s", error.text);
    return trial.output;
}

static const uint32_t *draw_with(const char *stage, const char *chip, const char *body) {
    const char *text = test_format("#include \"gpu.h\"\nvoid shader(float4 p%s) {%s}\n",
                                   stage[0] == 'p' ? "" : ", float4 row", body);
    return draw(toolchain_shader(scratch_write("k.c", text), stage, chip, "-O2"));
}

static const char *shown(const uint32_t *image, int x, int y) {
    const uint32_t *item = image + 4 * (y * SIDE + x);
    return test_format("%g %g %g %g", (double)scalar_real(item[0]), (double)scalar_real(item[1]),
                       (double)scalar_real(item[2]), (double)scalar_real(item[3]));
}

TEST(samples_are_nearest_and_wrap) {
    for (int i = 0; i < COUNT_OF(chips); i++) {
        const uint32_t *image =
            draw_with("ps", chips[i],
                      "float4 plain = tex(p.yxzw - 1.25f, 0, 0, 0, 7, 2, 0, 0, 0, 0);"
                      "float4 scaled = tex(p / 8, 0, 0, 0, 0, 0, 1, 1, 1, 1);"
                      "float4 moved = tex(p, -4, 2, 0, 0, 0, 0, 0, 0, 0);"
                      "float4 lit = texc((float4){p.x, 0, 0, 2.5f}, 0, 0, 0, 0, 0, 0, 0, 0, 0);"
                      "export_to((float4){plain.x * plain.z + plain.y, scaled.x * 10 + scaled.y,"
                      "                   moved.x * 10 + moved.y, lit.x + moved.w}, 0, 0);");
        assert_string_equal(shown(image, 0, 0), "31 0 31 20");
        assert_string_equal(shown(image, 4, 7), "2 22 22 21");
    }
}

TEST(texels_sizes_and_slopes_are_fetched) {
#define REST ", i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0)\n"
#define TYPES ", i32, i32, i32, i32, i32, i32, i32, i32, i32)\n"
    /* llc 14 selects only `tex` and `texc`, so the others are made by changing the opcode. */
    FileData object = toolchain_assemble(
        "declare <4 x float> @llvm.r600.tex(<4 x float>" TYPES
        "declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)\n"
        "define amdgpu_ps void @shader(<4 x float> inreg %p) {\n"
        "  %q = fmul <4 x float> %p, <float 2.0, float 0x36A0000000000000, float 2.0, float 2.0>\n"
        "  %t = call <4 x float> @llvm.r600.tex(<4 x float> %q" REST
        "  call void @llvm.r600.store.swizzle(<4 x float> %t, i32 0, i32 0)\n"
        "  ret void\n}\n",
        "rv770", "-O2");
    char *opcode = toolchain_instruction(object, "TEX_SAMPLE");
    *opcode = 0x03; /* y, times the least float, has the bits of the integer */
    assert_string_equal(shown(draw(object), 0, 5), "0 2 10 20");
    *opcode = 0x07;
    assert_string_equal(shown(draw(object), 3, 5), "2 0 0 0");
    *opcode = 0x08;
    assert_int_equal(draw(object)[1], 1);
    *opcode = 0x04;
    assert_int_equal(draw(object)[0], TEXTURE_WIDTH);
    assert_int_equal(draw(object)[1], TEXTURE_HEIGHT);
}

TEST(a_killed_pixel_exports_nothing_and_only_colour_0_is_kept) {
    for (int i = 0; i < COUNT_OF(chips); i++) {
        const uint32_t *image = draw_with("ps", chips[i],
                                          "for (int n = 0; n < p.y; n++) kill_if_negative(p.x - n);"
                                          "export_to((float4){p.y, 1, p.y, 0}, 0, 0);"
                                          "export_to(p + 9, 1, 0);");
        assert_string_equal(shown(image, 2, 3), "3 1 3 0");
        assert_string_equal(shown(image, 2, 4), "0 0 0 0");
        assert_string_equal(shown(image, 7, 7), "7 1 7 0");
    }
}

TEST(dot_products_and_cube_faces_use_four_slots) {
    for (int i = 0; i < COUNT_OF(chips); i++) {
        const uint32_t *image =
            draw_with("ps", chips[i],
                      "float4 face = cube((float4){p.x - 4, p.y - 4, 2, 0});"
                      "face.w += 10 * dot4(p + 1, (float4){1, 2, 3, 4}); export_to(face, 0, 0);");
        assert_string_equal(shown(image, 0, 3), "1 2 -8 201");
        assert_string_equal(shown(image, 5, 7), "2 1 6 332");
        assert_string_equal(shown(image, 3, 5), "-1 -1 4 274");
    }
}

TEST(a_vertex_keeps_its_position_or_else_its_first_output) {
    for (int i = 0; i < COUNT_OF(chips); i++) {
        const char *both = "export_to(row, 0, 2); export_to(row * p.x, 60, 1);";
        assert_string_equal(shown(draw_with("vs", chips[i], both), 3, 0), "3 6 9 12");
        const char *streams = "stream_to(row, 0, 1, 15); stream_to(row + p.x, 4, 0, 5);";
        assert_string_equal(shown(draw_with("gs", chips[i], streams), 3, 0), "4 0 6 0");
    }
    const char *parameters = "export_to(p, 1, 2); export_to(row.wzyx, 0, 2);";
    assert_string_equal(shown(draw_with("vs", "rv670", parameters), 3, 0), "4 3 2 1");
}

TEST(output_modifiers_scale_and_then_clamp) {
    const char *text = "#include \"gpu.h\"\n"
                       "void shader(float4 p) { export_to((float4){p.x - 1.5f, 0, 0, 0}, 0, 0); }";
    const FileData object = toolchain_shader(scratch_write("k.c", text), "ps", "rv770", "-O2");
    unsigned char *add = (unsigned char *)toolchain_instruction(object, "ADD ");
    add[4] |= 3 << 5;
    assert_string_equal(shown(draw(object), 7, 0), "2.75 0 0 0");
    add[7] |= 0x80;
    assert_string_equal(shown(draw(object), 7, 0), "1 0 0 0");
    assert_string_equal(shown(draw(object), 2, 0), "0.25 0 0 0");
    assert_string_equal(shown(draw(object), 0, 0), "0 0 0 0");
}
