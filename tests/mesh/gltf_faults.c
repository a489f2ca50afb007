// What assimp would pass over in a glTF file without a word.
#include "scene/scene.h"
#include "simulation/parts.h"
#include "support/scratch.h"

#include <string.h>

// A tetrahedron with a morph target, placed twice, and a mesh that no node uses.
static span tetrahedra(uint32_t last_index, const char *mesh_keys, const char *node_keys) {
    const struct {
        float points[12];
        uint32_t indices[12];
    } buffer = {{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1},
                {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, last_index}};
    scratch_file("b.bin", (span){(const char *)&buffer, sizeof buffer});
    scratch_file(
        "a.gltf",
        printed(
            "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"scene\": 0,"
            "\"nodes\": [{%s\"mesh\": 0, \"children\": [1]}, {%s\"mesh\": 0, \"translation\": [2, 0, 0]}],"
            "\"meshes\": [{%s\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1,"
            "\"targets\": [{\"POSITION\": 0}]}]}, {\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
            "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 4, \"type\": \"VEC3\"},"
            "{\"bufferView\": 0, \"byteOffset\": 48, \"componentType\": 5125, \"count\": 12, \"type\": \"SCALAR\"}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 96}],"
            "\"buffers\": [{\"uri\": \"b.bin\", \"byteLength\": 96}]}",
            node_keys, node_keys, mesh_keys));
    return BYTES("{domain: {max: [4, 4, 4]}, flocks: {}, solids: [{mesh: {file: a.gltf}}]}");
}

#define WEIGHT(w) "\"weights\": [" #w "], "

static void lost_faces_and_morph_weights_are_refused(void **state) {
    (void)state;
    assert_contains(scratch_refusal(tetrahedra(4, "", "")), "2 of its 8 triangles have an index");
    assert_contains(scratch_refusal(tetrahedra(3, WEIGHT(0.5), "")), "morph weights");
    assert_contains(scratch_refusal(tetrahedra(3, WEIGHT(0), WEIGHT(1))), "morph weights");
    shoal_scene *scene = scratch_scene(tetrahedra(3, WEIGHT(1), WEIGHT(0)));
    assert_near(shoal_scene_solid_at(scene, 0)->volume, 2.0 / 6, 1e-9);
    shoal_scene_destroy(scene);
}

static void a_scene_stored_by_the_first_release_still_opens(void **state) {
    (void)state;
    shoal_scene *scene = scratch_scene(tetrahedra(3, WEIGHT(0), ""));
    text packed = {0};
    assert_ok(scene_pack(scene, NULL, sink_of_text(&packed), &last_error));
    shoal_scene_destroy(scene);
    packed.data[strlen("shoal scene ")] = '1';
    char *weights = packed.data;
    while (memcmp(weights, WEIGHT(0), strlen(WEIGHT(0))) != 0) {
        weights++;
    }
    *strchr(weights, '0') = '1';
    assert_ok(scene_unpack(shoal_sections, (packed_scene){.bytes = {packed.data, packed.length}},
                           &scene, &last_error));
    assert_int_equal(shoal_scene_solid_at(scene, 0)->triangles, 8);
    shoal_scene_destroy(scene);
    text_free(&packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lost_faces_and_morph_weights_are_refused),
        cmocka_unit_test(a_scene_stored_by_the_first_release_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
