/* A first scene for a CUDA source or some PTX, with guesses at its launch. */
#include "base/memory.h"
#include "machines/simt/kind.h"
#include "machines/simt/ptx/kernel.h"
#include "machines/simt/ptx/names.h"
#include "machines/simt/scene/code.h"
#include "output/json_text.h"

#include <strings.h>

enum { SIDE = 32, ELEMENTS = SIDE * SIDE };

static bool has_word(const char *words, const char *word) {
    return strstr(text_word("%s ", words).text, text_word(" %s ", word).text) != NULL;
}

/* The source's word for it, if there is one. */
static ItemType type_of(const PtxParameter *parameter, ItemType otherwise) {
    static const struct {
        const char *word;
        ItemType plain, if_unsigned;
    } types[] = {{"float", ITEM_F32, ITEM_F32}, {"double", ITEM_F64, ITEM_F64},
                 {"char", ITEM_I8, ITEM_U8},    {"uint8_t", ITEM_U8, ITEM_U8},
                 {"bool", ITEM_U8, ITEM_U8},    {"short", ITEM_I16, ITEM_U16},
                 {"long", ITEM_I64, ITEM_U64},  {"size_t", ITEM_U64, ITEM_U64},
                 {"int", ITEM_I32, ITEM_U32},   {"unsigned", ITEM_U32, ITEM_U32}};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (has_word(parameter->declared.text, types[i].word))
            return has_word(parameter->declared.text, "unsigned") ? types[i].if_unsigned
                                                                  : types[i].plain;
    return otherwise;
}

static ItemType scalar_type(PtxType type) {
    if (type.kind == PTX_REAL)
        return type.bits == 32 ? ITEM_F32 : ITEM_F64;
    return type.bits == 64   ? ITEM_I64
           : type.bits == 32 ? ITEM_I32
           : type.bits == 16 ? ITEM_I16
                             : ITEM_U8;
}

/* `extent` is the threads along one axis of the launch. */
static int guess_number(const char *name, int extent) {
    static const char *const small[] = {"stride", "step", "offset", "radius",
                                        "iter",   "pad",  "shift"};
    for (int i = 0; i < COUNT_OF(small); i++)
        if (strncasecmp(name, small[i], strlen(small[i])) == 0)
            return 1;
    return extent;
}

static void write_argument(const PtxKernel *kernel, const PtxParameter *parameter, int extent,
                           FILE *out) {
    const PtxUse *use = ptx_use_of_parameter(&kernel->pointers, parameter->offset);
    const bool points = parameter->is_pointer || (parameter->type.bits == 64 &&
                                                  parameter->type.kind != PTX_REAL && use->escapes);
    const ItemType type = type_of(parameter, !points        ? scalar_type(parameter->type)
                                             : use->is_used ? use->type
                                                            : ITEM_F32);
    const char *name = parameter->name.text, *spelt = item_type_names[type];
    if (parameter->is_structure)
        fprintf(out, "    # %s is a structure of %d bytes: give its members here, in order\n", name,
                parameter->bytes);
    else if (points && use->is_written && !use->is_read)
        fprintf(out, "    - {name: %s, type: %s, count: %d}\n", name, spelt, ELEMENTS);
    else if (points)
        fprintf(out, "    - {name: %s, type: %s, random: %d, range: [0, 9]}\n", name, spelt,
                ELEMENTS);
    else
        fprintf(out, "    - {name: %s, type: %s, value: %d}\n", name, spelt,
                item_is_real(type) || item_bytes(type) == 1 ? 1 : guess_number(name, extent));
}

static bool reads_special(const SimtProgram *program, int special) {
    for (int pc = 0; pc < program->count; pc++) {
        const PtxOperand *source = program->ptx->operations[pc].sources;
        if (source->kind == PTX_SPECIAL && source->value == (uint64_t)special)
            return true;
    }
    return false;
}

static bool uses_second_axis(const SimtProgram *program) {
    return reads_special(program, PTX_TID + 1) || reads_special(program, PTX_NTID + 1) ||
           reads_special(program, PTX_CTAID + 1) || reads_special(program, PTX_NCTAID + 1);
}

/* Blocks that cannot tell themselves apart would all write the same elements. */
static bool reads_block_index(const SimtProgram *program) {
    return reads_special(program, PTX_CTAID) || reads_special(program, PTX_CTAID + 1) ||
           reads_special(program, PTX_CTAID + 2);
}

/* A shared array often has an element for each thread and a few for a halo, or is a square tile
 * with a column to spare. */
static int guess_block_side(const SimtProgram *program, bool is_flat) {
    for (const SimtArray *array = program->arrays; array < program->arrays + program->array_count;
         array++)
        for (int side = is_flat ? SIDE : 2; array->shared && side <= (is_flat ? ELEMENTS : SIDE);
             side *= 2)
            if (is_flat ? array->count >= side && array->count <= side + side / 4
                        : array->count == side * side || array->count == side * (side + 1))
                return side;
    return is_flat ? 256 : 16;
}

static void write_arrays(const SimtProgram *program, FILE *out) {
    const char *heading = "  data:\n";
    for (const SimtArray *array = program->arrays; array < program->arrays + program->array_count;
         array++)
        if (array->constant && !array->hidden && !array->initial) {
            fprintf(out, "%s    %s: {type: %s, random: %d, range: [0, 9]}\n", heading,
                    array->name.text, item_type_names[array->type], array->count);
            heading = "";
        }
    if (simt_program_extern_array(program) != SIMT_NONE)
        fprintf(out, "  shared_bytes: %zu # with what is `extern __shared__`\n",
                simt_program_shared_bytes(program) + ELEMENTS * sizeof(float));
}

static void write_scene(const char *path, const PtxRoutine *routine, const PtxKernel *kernel,
                        const SimtProgram *program, FILE *out) {
    const bool is_flat = !uses_second_axis(program);
    const Word name = ptx_source_name(routine->name);
    fputs("# The host code is not run, so the sizes and the numbers here are guesses. Make them "
          "your launch's.\ntitle: ",
          out);
    json_text_write(name.text, out);
    fputs("\nsimt:\n  code: ", out);
    json_text_write(file_base_name(path), out);
    fputs("\n  kernel: ", out);
    json_text_write(strstr(name.text, "…") ? ptx_bare_name(routine->name).text : name.text, out);
    const int side = guess_block_side(program, is_flat);
    const int blocks = reads_block_index(program) ? (is_flat ? ELEMENTS : SIDE) / side : 1;
    if (is_flat)
        fprintf(out, "\n  grid: %d\n  block: %d\n", blocks, side);
    else
        fprintf(out, "\n  grid: [%d, %d]\n  block: [%d, %d]\n", blocks, blocks, side, side);
    fputs(kernel->parameter_count ? "  args:\n" : "", out);
    for (int i = 0; i < kernel->parameter_count; i++)
        write_argument(kernel, &kernel->parameters[i], blocks * side, out);
    write_arrays(program, out);
}

/* Returns the first. */
static const PtxRoutine *list_kernels(const PtxModule *module, bool is_chosen, FILE *listing) {
    const PtxRoutine *first = NULL;
    int count = 0;
    for (int i = 0; i < module->routine_count; i++) {
        const PtxRoutine *routine = &module->routines[i];
        if (!routine->is_kernel || !routine->body)
            continue;
        fprintf(listing, "%s  %s\n", count++ ? "" : "Kernels:\n",
                ptx_source_name(routine->name).text);
        first = first ? first : routine;
    }
    if (count > 1 && !is_chosen)
        fputs("This takes the first. For another, add --set simt.kernel=NAME.\n", listing);
    return first;
}

bool simt_write_starter(const char *path, const char *wanted, FILE *listing, FILE *out,
                        Error *error) {
    Scene *scene = memory_zeroed(1, sizeof *scene); /* only to gather what is read */
    SimtProgram *program = memory_zeroed(1, sizeof *program);
    SimtCode code = {.path = NULL};
    PtxKernel kernel = {.parameters = NULL};
    bool good = simt_code_read(&code, scene, &(Node){NODE_SCALAR, .from_set = true, .text = path},
                               wanted, error);
    const PtxRoutine *routine = good ? list_kernels(&code.module, wanted != NULL, listing) : NULL;
    if (good && (wanted || !routine))
        routine = ptx_choose_kernel(&code.module, wanted, NOWHERE, error);
    good =
        routine && ptx_kernel_load(&kernel, program, &code.module, &code.sources, routine, error);
    if (good)
        write_scene(path, routine, &kernel, program, out);
    ptx_kernel_free(&kernel);
    simt_program_free(program);
    simt_code_free(&code);
    scene_free(scene);
    free(program);
    return good;
}
