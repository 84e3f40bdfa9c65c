#include "machines/simt/scene/code.h"

#include "base/bundled_file.h"
#include "base/memory.h"
#include "formats/encoding.h"
#include "machines/simt/cuda/compile.h"
#include "scene/named_file.h"

enum { MOST_PTX_BYTES = 16 << 20 };

typedef struct {
    Scene *scene;
    const Node *node;
} Search;

bool simt_code_takes(const char *path) {
    return text_ends_with(path, ".cu") || text_ends_with(path, ".ptx");
}

/* NULL on an error. The caller frees the text and `*path` either way. */
static char *read_text(Scene *scene, const Node *node, size_t most, char **path, Error *error) {
    FileData data;
    const bool good = named_file_read(scene, node, path, &data, error) &&
                      (data.size <= most ||
                       FAIL(error, (Place){*path, 0}, "this is over the limit of %s; split it",
                            text_bytes((int64_t)most).text));
    char *text = good ? encoding_to_utf8(data.bytes, data.size, *path, error) : NULL;
    free(data.bytes);
    return text;
}

/* PTX from elsewhere names folders of another machine, so only the place beside it is tried. */
static bool find_source(void *context, const char *name, char **path, char **text) {
    const Search *search = context;
    const char *own = search->node->text;
    const size_t prefix = text_starts_with(own, BUNDLED_PREFIX) ? strlen(BUNDLED_PREFIX) : 0;
    const char *base = strrchr(name, '\\') ? strrchr(name, '\\') + 1 : file_base_name(name);
    const bool is_source = text_ends_with(own, ".cu");
    char *beside =
        strcmp(name, CUDA_OWN_FILE) != 0 ? file_beside(own + prefix, is_source ? name : base)
        : is_source                      ? memory_format("%s", own + prefix)
                    : memory_format("%.*s.cu", (int)(strrchr(own, '.') - own - (ptrdiff_t)prefix),
                                    own + prefix);
    Node node = *search->node;
    char *named = memory_format("%.*s%s", (int)prefix, own, beside);
    node.text = named;
    char *full = file_beside(node.from_set ? NULL : search->scene->name, node.text);
    const bool is_there = prefix || (search->scene->bundled && !node.from_set)
                              ? bundled_file(beside) != NULL
                              : file_status(full).kind == FILE_PLAIN;
    Error unused;
    *path = NULL;
    *text = is_there ? read_text(search->scene, &node, COMPILATION_MOST_SOURCE_BYTES, path, &unused)
                     : NULL;
    if (!*text)
        free(*path);
    free(full);
    free(beside);
    free(named);
    return *text != NULL;
}

static bool compile(SimtCode *code, Scene *scene, const char *kernel, Error *error) {
    Compilation made;
    const bool good = cuda_compile(code->path, code->ptx, kernel, &made, error);
    for (int i = 0; i < made.include_count; i++)
        scene_note_file(scene, made.includes[i]);
    free(code->ptx);
    code->ptx = made.product.bytes;
    made.product.bytes = NULL;
    compilation_free(&made);
    if (good && text_starts_with(code->ptx, CUDA_NOTE)) {
        Error note;
        error_set(&note, (Place){code->path, 0}, "%.*s",
                  (int)strcspn(code->ptx + strlen(CUDA_NOTE), "\n"), code->ptx + strlen(CUDA_NOTE));
        scene_add_notice(scene, note.text);
    }
    return good;
}

bool simt_code_read(SimtCode *code, Scene *scene, const Node *node, const char *kernel,
                    Error *error) {
    const bool is_source = text_ends_with(node->text, ".cu");
    if (!simt_code_takes(node->text))
        return FAIL(error, node->place, "`code` is %s; name a .cu or a .ptx file",
                    document_describe(node).text);
    code->ptx = read_text(scene, node, is_source ? COMPILATION_MOST_SOURCE_BYTES : MOST_PTX_BYTES,
                          &code->path, error);
    if (!code->ptx || (is_source && !compile(code, scene, kernel, error)))
        return false;
    if (!ptx_module_read(&code->module, code->ptx, code->path, error))
        return false;
    ptx_sources_read(&code->sources, &code->module,
                     (PtxFinder){find_source, &(Search){scene, node}});
    return true;
}

void simt_code_free(SimtCode *code) {
    ptx_sources_free(&code->sources);
    ptx_module_free(&code->module);
    free(code->path);
    free(code->ptx);
}
