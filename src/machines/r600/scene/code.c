/* The `code` of some work: an object or a source file, and its texture, uniforms and inputs. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"
#include "machines/r600/isa/loop.h"
#include "machines/r600/scene/section.h"

#include <string.h>

static const char *const family_chips[] = {"r600", "rv770", "cypress"};
static const CodeStage stages[THREAD_TYPES] = {STAGE_VERTEX, STAGE_GEOMETRY, STAGE_PIXEL,
                                               STAGE_KERNEL};

static const char *entry_of(const Node *work) {
    const Node *entry = document_get(work, "entry");
    return entry ? entry->text : NULL;
}

static Code *load_object(Scene *scene, const Node *work, Error *error) {
    char *path = NULL;
    FileData data;
    Code *code = named_file_read(scene, document_get(work, "code"), &path, &data, error)
                     ? code_load(data, path, entry_of(work), error)
                     : NULL;
    free(data.bytes);
    free(path);
    return code;
}

static Code *compile_source(Scene *scene, ThreadType type, const Node *work, const char *chip,
                            Compiled *compiled, Error *error) {
    const Node *node = document_get(work, "code");
    if (strncmp(node->text, BUNDLED_PREFIX, strlen(BUNDLED_PREFIX)) == 0) {
        error_set(error, node->place,
                  "a built-in source cannot be compiled where it is; name its .o, or copy it out "
                  "with `systole new`");
        return NULL;
    }
    char *path = NULL;
    FileData source; /* read only so that a missing one is reported at the scene's line */
    const bool good =
        named_file_read(scene, node, &path, &source, error) &&
        compiler_run(
            &(CompileRequest){path, chip, stages[type], entry_of(work),
                              workload_group_items(&dispatcher_design_in(scene)->work[type])},
            compiled, error);
    for (int i = 0; good && i < compiled->made.include_count; i++)
        scene_note_file(scene, compiled->made.includes[i]);
    Code *code = good ? code_load(compiled->object, path, NULL, error) : NULL;
    if (code)
        loop_set_source_lines(code, compiled->loop_lines, compiled->loop_count);
    free(source.bytes);
    free(path);
    return code;
}

bool section_guess_family(Scene *scene, ThreadType type, const Node *work, CodeFamily *family) {
    const Node *node = document_get(work, "code");
    Error unused;
    Code *code = node && type != THREAD_COMPUTE && !compiler_takes(node->text)
                     ? load_object(scene, work, &unused)
                     : NULL;
    *family = code ? code->family : FAMILY_EVERGREEN;
    const bool known = code || (node && type == THREAD_COMPUTE);
    if (code)
        code_free(code);
    return known;
}

static bool check_suits(const Code *code, ThreadType type, CodeFamily family, Place place,
                        Error *error) {
    if (code->family != family)
        return FAIL(error, place,
                    "%s is for %s, whose encoding is not this chip's; write `chip: %s`, or compile "
                    "it with -mcpu=%s",
                    code->name, code->chip, family_chips[code->family], family_chips[family]);
    if ((code->stage == STAGE_KERNEL) != (type == THREAD_COMPUTE))
        return FAIL(error, place, "%s is %s; give it under `%s`", code->name,
                    type == THREAD_COMPUTE ? "a graphics shader, not a kernel" : "a kernel",
                    type == THREAD_COMPUTE ? workload_names[code->stage] : "compute");
    if (type == THREAD_PIXEL && code->stage != STAGE_PIXEL)
        return FAIL(error, place, "%s is a %s program; give it under `%s`", code->name,
                    workload_names[code->stage], workload_names[code->stage]);
    return true;
}

static float *as_floats(const Numbers *numbers, size_t count) {
    float *floats = memory_zeroed(count, sizeof *floats);
    for (size_t i = 0; i < numbers->count; i++)
        floats[i] = (float)numbers->values[i];
    return floats;
}

/* A matrix is grey, and three channels are opaque. */
static bool texture_from_numbers(Scene *scene, const Node *node, Texture *texture, Error *error) {
    Numbers numbers;
    bool good = argument_read_numbers(scene, node, ITEM_F32, &numbers, error);
    const int *sizes = numbers.shape.sizes, channels = numbers.shape.rank == 3 ? sizes[2] : 1;
    const size_t texels = (size_t)sizes[0] * (size_t)sizes[1];
    if (good && (numbers.shape.rank < 2 || channels == 2 || channels > CODE_CHANNELS ||
                 texels * (size_t)channels != numbers.count))
        good = FAIL(error, node->place,
                    "this is not the shape of a texture; give a PNG, or numbers that are "
                    "height × width × 4");
    if (good)
        *texture = (Texture){sizes[1], sizes[0], memory_zeroed(texels, 4 * sizeof(float))};
    for (size_t i = 0; good && i < texels * CODE_CHANNELS; i++) {
        const size_t texel = i / CODE_CHANNELS, channel = i % CODE_CHANNELS;
        texture->texels[i] =
            channel == 3 && channels < CODE_CHANNELS
                ? 1
                : (float)numbers.values[texel * (size_t)channels + channel % (size_t)channels];
    }
    numbers_free(&numbers);
    return good;
}

static bool read_rgba(Scene *scene, const Node *node, Texture *texture, Error *error) {
    if (!node || !text_ends_with(node->text, ".png"))
        return !node || texture_from_numbers(scene, node, texture, error);
    char *path = NULL;
    FileData data;
    const bool good =
        named_file_read(scene, node, &path, &data, error) &&
        picture_parse_rgba(data, path, &texture->width, &texture->height, &texture->texels, error);
    free(data.bytes);
    free(path);
    return good;
}

static bool read_texture(Scene *scene, const Node *node, Texture *texture, Error *error) {
    if (!read_rgba(scene, node, texture, error))
        return false;
    if (node)
        *texture = texture_from_rgba(texture->width, texture->height, texture->texels);
    return true;
}

static bool read_uniforms(Scene *scene, const Node *node, Launch *launch, Error *error) {
    Numbers numbers = {0};
    const bool good =
        !node ||
        (argument_read_numbers(scene, node, ITEM_F32, &numbers, error) &&
         (numbers.count <= CONSTANT_WORDS ||
          FAIL(error, node->place, "there are over %d uniforms; use a texture", CONSTANT_WORDS)));
    for (size_t i = 0; good && i < numbers.count; i++)
        memcpy(&launch->constants[i], &(float){(float)numbers.values[i]}, sizeof(float));
    launch->constant_bytes = (int)(numbers.count * sizeof(float));
    numbers_free(&numbers);
    return good;
}

static bool read_inputs(Scene *scene, const Node *node, Workload *work, Error *error) {
    const size_t wanted = (size_t)work->width * CODE_CHANNELS;
    Numbers numbers = {0};
    const bool good =
        !node ||
        (argument_read_numbers(scene, node, ITEM_F32, &numbers, error) &&
         (numbers.count == wanted ||
          FAIL(error, node->place, "`input` has %zu numbers; give four for each of the %d items",
               numbers.count, work->width)));
    if (good && node)
        work->inputs = as_floats(&numbers, wanted);
    numbers_free(&numbers);
    return good;
}

static bool read_graphics(Scene *scene, ThreadType type, const Node *node, Error *error) {
    Workload *work = &dispatcher_design_in(scene)->work[type];
    Launch *launch = work->program.launch;
    const size_t items = (size_t)work->width * (size_t)work->height;
    launch->output = (Buffer){text_word("%s", workload_names[type]), ITEM_F32,
                              .bytes = items * CODE_CHANNELS * sizeof(float)};
    launch->tile_width = work->tile_width;
    if (launch->output.bytes > BUFFER_MOST_BYTES)
        return FAIL(error, node->place,
                    "machine code can shade up to %zu items, and this is %zu; make it smaller",
                    BUFFER_MOST_BYTES / (CODE_CHANNELS * sizeof(float)), items);
    return read_uniforms(scene, document_get(node, "uniforms"), launch, error) &&
           read_inputs(scene, document_get(node, "input"), work, error);
}

static bool check_constants(const Program *program, bool kernel, Place place, Error *error) {
    const Code *code = program->code;
    const int given = ceil_div(program->launch->constant_bytes, 4);
    const int wanted = ceil_div(code->constant_bytes, 4), first = kernel ? CONSTANT_ARGUMENTS : 0;
    return wanted <= given ||
           FAIL(error, place,
                "instruction %d of %s reads word %d of the %s, which have only %s; add what is "
                "missing to `%s`",
                code->lines[code->furthest_reader].address, code->name, wanted - first - 1,
                kernel ? "arguments" : "uniforms", text_plural(given - first, "word").text,
                kernel ? "args" : "uniforms");
}

/* More registers than the code needs is an experiment in occupancy. */
static bool settle_registers(Workload *work, const Node *node, Error *error) {
    const Node *given = document_get(node, "gprs");
    const int needed = max_int(1, work->program.code->gprs);
    if (!given)
        work->gprs = needed;
    return work->gprs >= needed ||
           FAIL(error, keys_place(node, "gprs"),
                "this code uses %d registers; remove `gprs`, or give at least that", needed);
}

bool section_read_code(Scene *scene, ThreadType type, const Node *node, ChipKind chip,
                       Error *error) {
    Workload *work = &dispatcher_design_in(scene)->work[type];
    const Node *name = document_get(node, "code");
    const bool kernel = type == THREAD_COMPUTE;
    Compiled compiled = {.parameter_count = -1};
    if (kernel && chip.family != FAMILY_EVERGREEN)
        return FAIL(error, name->place,
                    "the %s cannot store to memory, so it runs no kernels; write `chip: cypress`",
                    dispatcher_design_in(scene)->chip);
    Code *code = compiler_takes(name->text)
                     ? compile_source(scene, type, node, chip.name, &compiled, error)
                     : load_object(scene, node, error);
    if (code) {
        program_adopt(&work->program, code);
        work->program.launch->local_bytes = code->local_bytes;
    }
    const bool good =
        code && check_suits(code, type, chip.family, name->place, error) &&
        settle_registers(work, node, error) &&
        read_texture(scene, document_get(node, "texture"), &work->program.launch->texture, error) &&
        (kernel ? section_settle_group(scene, node, error) &&
                      section_read_arguments(scene, node, &compiled, error)
                : read_graphics(scene, type, node, error)) &&
        check_constants(&work->program, kernel, keys_place(node, kernel ? "args" : "uniforms"),
                        error);
    compiled_free(&compiled);
    return good;
}
