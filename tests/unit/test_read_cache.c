/* A scene that is made from another reuses what was slow to read, and never anything stale. */
#include "base/memory.h"
#include "scene/open.h"
#include "support/stage.h"

static Scene *open_scene(const char *yaml) {
    Error error;
    scratch_write("s.yaml", yaml);
    Scene *scene = scene_open(scratch_path("s.yaml"), (Overrides){NULL, 0}, &error);
    assert_non_null(scene);
    return scene;
}

/* Frees `scene`, so that nothing can lean on it. */
static Scene *vary(Scene *scene, const char *assignment) {
    Error error;
    Scene *varied = scene_vary(scene, assignment, &error);
    assert_non_null(varied);
    scene_free(scene);
    return varied;
}

static const Operand *a_of(const Scene *scene) {
    return &array_design_in(scene)->a;
}

TEST(a_varied_scene_makes_nothing_again_that_has_not_changed) {
    scratch_write("b.csv", "1,2\n3,4\n");
    Scene *scene = open_scene("array: {a: {random: [3, 2]}, b: b.csv}");
    const ReadCache before = read_cache_copy(&scene->cache);
    scene = vary(scene, "array.rows=1");
    assert_int_equal(before.count, 4);
    assert_int_equal(scene->cache.count, 4);
    for (int i = 0; i < before.count; i++)
        assert_ptr_equal(scene->cache.items[i], before.items[i]);
    assert_ptr_equal(a_of(scene)->owner, before.items[2]);
    ReadCache dropped = before;
    read_cache_free(&dropped);
    scene_free(scene);
}

TEST(a_varied_scene_has_the_numbers_of_one_that_is_read_afresh) {
    const char *const changes[] = {
        test_format("array.a=%s", scratch_path("a.csv")),
        "array.quantise=true",
        "array.quantise=false",
        "array.type=bf16",
        "array.a={random: [3, 2]}",
        "array.type=int16",
        "array.a.seed=9",
        "array.a.range=[0, 3]",
        "array.type=bf16",
        "array.a.random=[4, 2]",
        "array.type=int8",
        "array.quantise=true",
        "array.a={size: [4, 2]}",
        "array.quantise=false",
        "array.b={random: [2, 2]}",
        "array.a={random: [2, 2]}",
    };
    scratch_write("a.csv", "1,-2\n3,100\n");
    Scene *scene = open_scene("array: {a: {random: [3, 2]}, b: [[1], [2]]}");
    for (int i = 0; i < COUNT_OF(changes); i++) {
        Error error;
        scene = vary(scene, changes[i]);
        Scene *fresh = scene_open(scratch_path("s.yaml"), (Overrides){changes, i + 1}, &error);
        assert_non_null(fresh);
        const Operand *a = a_of(scene), *expected = a_of(fresh);
        assert_int_equal(a->rows, expected->rows);
        assert_within(a->scale, expected->scale, 0);
        assert_int_equal(a->exact != NULL, expected->exact != NULL);
        for (int k = 0; k < 2 * a->rows; k++)
            assert_int_equal(operand_word(a, k / 2, k % 2), operand_word(expected, k / 2, k % 2));
        scene_free(fresh);
    }
    assert_ptr_not_equal(a_of(scene)->data, array_design_in(scene)->layers[0].b.data);
    scene_free(scene);
}

TEST(a_matrix_file_that_has_changed_is_read_again_and_its_warnings_are_repeated) {
    scratch_write("a.csv", "1,2\n,\n3,4\n");
    Scene *scene = open_scene("array: {a: a.csv, b: [[1], [2]]}");
    const char *notice = test_format("%s", scene->notice);
    assert_true(*notice);
    scene = vary(scene, "array.rows=1");
    assert_string_equal(scene->notice, notice);
    scratch_write("a.csv", "7,2\n,\n3,4\n");
    scene = vary(scene, "array.rows=2");
    assert_int_equal(operand_word(a_of(scene), 0, 0), 7);
    scene_free(scene);
}

TEST(an_override_leaves_the_scene_that_it_came_from_as_it_was) {
    Error error;
    Scene *scene =
        open_scene("title: &name GRID\nview: *name\narray: {rows: 2, a: [[1]], b: [[2]]}");
    const uint64_t digest = document_digest(scene->document.root);
    assert_string_equal(scene->title, "GRID");
    scene_free(scene_vary(scene, "array.rows=3", &error));
    Scene *other =
        scene_vary(scene, "only.dispatch={pixel: {size: [8, 8], program: export}}", &error);
    assert_non_null(other);
    scene_free(other);
    assert_true(document_digest(scene->document.root) == digest);
    scene_free(scene);
}

static void add(ReadCache *cache, uint64_t key, size_t bytes) {
    shared_drop(read_cache_add(cache, shared_create(memory_zeroed(1, 1), key, bytes, free)));
}

static bool has(ReadCache *cache, uint64_t key) {
    Shared *found = read_cache_find(cache, key);
    const bool there = found != NULL;
    shared_drop(found);
    return there;
}

TEST(the_read_cache_drops_what_was_used_longest_ago) {
    ReadCache cache = {0};
    add(&cache, 1, READ_CACHE_MOST_BYTES / 2);
    add(&cache, 2, READ_CACHE_MOST_BYTES / 2);
    assert_true(has(&cache, 1));
    add(&cache, 3, 1);
    add(&cache, 4, (size_t)READ_CACHE_MOST_BYTES + 1);
    assert_true(has(&cache, 1) && !has(&cache, 2) && has(&cache, 3) && !has(&cache, 4));
    for (uint64_t key = 10; key < 10 + READ_CACHE_MOST_ITEMS; key++)
        add(&cache, key, 1);
    assert_true(has(&cache, 10) && !has(&cache, 3));
    assert_int_equal(cache.count, READ_CACHE_MOST_ITEMS);
    read_cache_free(&cache);
}
