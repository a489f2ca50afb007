// Past each limit there is a clear refusal. The whole program runs under caps on memory and time.
#include "input/limits.h"
#include "platform/paths.h"
#include "support/scratch.h"

#ifdef _WIN32
#define A_DEVICE "NUL"
#else
#include <sys/resource.h>
#define A_DEVICE "/dev/zero"
#endif

#define DOMAIN "domain: {max: [1, 1, 1]}\n"
#define WITH_MESH(file) BYTES(DOMAIN "flocks: {}\nsolids: {mesh: {file: " file "}}")

// Each copy of `piece` has its number in the place of a '@'.
static span repeated(const char *start, const char *piece, int count, const char *end) {
    static text made;
    const char *at = strchr(piece, '@');
    made.length = 0;
    text_printf(&made, "%s", start);
    for (int i = 0; i < count; i++) {
        at ? text_printf(&made, "%.*s%d%s", (int)(at - piece), piece, i, at + 1)
           : text_append(&made, piece, strlen(piece));
    }
    text_printf(&made, "%s", end);
    return span_of_text(&made);
}

// The zeros after `start` take no room on the disk.
static const char *sparse_file(const char *name, span start, uint64_t size) {
    const char *path = scratch_file(name, start);
    assert_true(file_truncate(path, size));
    return path;
}

static void size_and_nesting_of_a_scene(void **state) {
    (void)state;
    assert_contains(scratch_refusal(repeated("", "[", 1000000, "")), "limit of 32 levels");
    assert_contains(scratch_refusal(repeated("", "- ", 1000000, "")), "limit of 32 levels");
    assert_contains(scratch_refusal(repeated("a: [", "0,", 1000000, "]")), "limit of 10000");
    assert_contains(scratch_refusal(repeated("", "k@: 0\n", 100000, "")), "limit of 256");
    assert_contains(scratch_refusal(repeated("a: [", "&a@ 0,", 5000, "]")), "limit of 1000");
    assert_contains(scratch_refusal(repeated("", "%TAG !a@! b\n", 300000, "---")), "limit of 256");
    assert_contains(scratch_refusal(repeated("a: ", "b", 1000000, "")), "limit of 4096 bytes");
    assert_contains(scratch_refusal(repeated("flocks: {name: ", "b", 101, "}")),
                    "limit of 100 bytes");
    shoal_scene *scene = NULL;
    shoal_scene_load(sparse_file("huge.yaml", BYTES("#"), (uint64_t)1 << 33), NULL, 0, &scene,
                     &last_error);
    assert_contains(last_error.message, "larger than the limit of 16 MiB");
}

static void aliases_that_multiply(void **state) {
    (void)state;
    static const char *const doublings[] = {"- &a [*a, *a]\n", "- &a {<<: *a, k@: *a}\n"};
    for (size_t i = 0; i < LENGTH_OF(doublings); i++) {
        assert_contains(scratch_refusal(repeated("- &a {b: 0}\n", doublings[i], 30, "")),
                        "with its aliases expanded, passes the limit of 500000 values");
    }
}

static void the_longest_lists_load(void **state) {
    (void)state;
    shoal_scene *scene = scratch_scene(repeated(DOMAIN "flocks: {}\nsolids:\n",
                                                "- sphere: {center: [0, 0, 0], radius: 0.1}\n",
                                                MAX_LIST_ENTRIES, ""));
    assert_string_equal(shoal_scene_solid_at(scene, MAX_LIST_ENTRIES - 1)->name, "solid9999");
    shoal_scene_destroy(scene);
}

static void triangles(void **state) {
    (void)state;
    char header[84] = {[80] = -1, -1, -1, -1};
    scratch_file("a.stl", (span){header, sizeof header});
    assert_contains(scratch_refusal(WITH_MESH("a.stl")),
                    "announces 4294967295 triangles and holds 0");
    sparse_file("a.stl", BYTES(""), (uint64_t)1 << 33);
    assert_contains(scratch_refusal(WITH_MESH("a.stl")), "larger than the limit of 2047 MiB");
    memcpy(header + 80, (char[]){0, 0, 0x40, 1}, 4);
    sparse_file("a.stl", (span){header, sizeof header}, 84 + (uint64_t)50 * 0x1400000);
    assert_contains(scratch_refusal(WITH_MESH("a.stl")),
                    "more triangles than the limit of 20000000");
    static const char *const counts[][3] = {
        {"3", "1e9", "more triangles than the limit"},
        {"1e15", "1", "vertex 1 of 1000000000000000: the file is cut"}};
    for (size_t i = 0; i < LENGTH_OF(counts); i++) {
        scratch_file(
            "a.ply",
            printed("ply\nformat binary_big_endian 1.0\nelement vertex %s\nproperty int x\n"
                    "property int y\nproperty int z\nelement face %s\n"
                    "property list uchar int vertex_indices\nend_header\n",
                    counts[i][0], counts[i][1]));
        assert_contains(scratch_refusal(WITH_MESH("a.ply")), counts[i][2]);
    }
    scratch_file("a.obj", repeated("v 0 0 0\nf", " 1", 100000, ""));
    assert_contains(scratch_refusal(WITH_MESH("a.obj")), "more corners than the limit of 1000");
    scratch_file("a.gltf", repeated("{\"a\": ", "[", 1000000, "}"));
    assert_contains(scratch_refusal(WITH_MESH("a.gltf")), "maximum parsing depth");
}

static void tables(void **state) {
    (void)state;
    scratch_file("a.csv", repeated("", "1,", 100000, "1"));
    assert_contains(scratch_refusal(BYTES(DOMAIN "flocks: {spawn: {file: a.csv}}")),
                    "more columns than the limit of 1000");
    assert_contains(scratch_refusal(BYTES(DOMAIN "flocks: {spawn: {file: " A_DEVICE "}}")),
                    "is a device, not a file");
}

static void particles(void **state) {
    (void)state;
    assert_contains(
        scratch_refusal(
            BYTES(DOMAIN "fluid: {spacing: 1e-7, fill: {box: {min: [0, 0, 0], max: [1, 1, 1]}}}")),
        "s.yaml:2:18: fluid.spacing: would make 1e+21 particles; the limit is 2147483648");
    assert_contains(scratch_refusal(BYTES(DOMAIN "flocks: {count: 3000G}")),
                    "at most 1099511627776");
    static const char *const scenes[] = {
        DOMAIN "flocks: {count: 3G}",
        DOMAIN "flocks: [{count: 2G}, {count: 1G}]",
        DOMAIN "fluid: {spacing: 2e-4, fill: {sphere: {center: [0, 0, 0], radius: 1}}}",
    };
    for (size_t i = 0; i < LENGTH_OF(scenes); i++) {
        shoal_scene *scene = scratch_scene(span_of(scenes[i]));
        uint64_t count = 0, bytes = 0;
        assert_int_equal(shoal_estimate(scene, &count, &bytes, &last_error), SHOAL_BAD_INPUT);
        assert_contains(last_error.message, "s.yaml:2:");
        assert_contains(last_error.message, "the limit is 2147483648");
        assert_int_equal(shoal_scene_rescale(scene, 3000000000000, NULL, 0, &last_error),
                         SHOAL_BAD_INPUT);
        assert_contains(last_error.message, "from 1 to 1099511627776");
        shoal_scene_destroy(scene);
    }
}

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

int main(void) {
// AddressSanitizer reserves terabytes.
#if !defined(_WIN32) && !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
    const rlim_t bytes = 500 << 20, cpu_seconds = 20;
    if (setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) != 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds}) != 0) {
        return 1;
    }
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_and_nesting_of_a_scene),
        cmocka_unit_test(aliases_that_multiply),
        cmocka_unit_test(the_longest_lists_load),
        cmocka_unit_test(triangles),
        cmocka_unit_test(tables),
        cmocka_unit_test(particles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
