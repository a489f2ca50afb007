// One box, 1 by 2 by 3, in every format and as people save it; and files that are wrong.
#include "mesh/reader.h"
#include "platform/paths.h"
#include "samples.h"
#include "simulation/parts.h"

#include <stdio.h>

static text file;  // being made
static vec3 shift; // of the box

static vec3 triangle_corner(int corner) {
    static const int of_quad[] = {0, 1, 2, 0, 2, 3};
    return vec3_add(shift, box_corner(box_faces[corner / 6][of_quad[corner % 6]]));
}

static void put_word(uint32_t word, bool big_endian) {
    for (int i = 0; i < 4; i++) {
        text_append(&file, &(char){(char)(word >> 8 * (big_endian ? 3 - i : i))}, 1);
    }
}

static void put_point(vec3 point, bool big_endian) {
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)point.at[axis]}, sizeof bits);
        put_word(bits, big_endian);
    }
}

static span text_stl(const char *start, const char *vertex, const char *line_end, const char *end) {
    file.length = 0;
    text_printf(&file, "%s%s", start, line_end);
    for (int i = 0; i < 36; i++) {
        const vec3 p = triangle_corner(i);
        text_printf(&file, "%s%s %g %g %g%s%s", i % 3 ? "" : "facet normal nan 0 0 outer loop ",
                    vertex, p.x, p.y, p.z, line_end, i % 3 < 2 ? "" : "endloop EndFacet ");
    }
    text_printf(&file, "%s%s", line_end, end);
    return span_of_text(&file);
}

static span binary_stl(const char *title, uint32_t count, const char *trailer) {
    file.length = 0;
    text_printf(&file, "%-80s", title);
    put_word(count, false);
    for (int i = 0; i < 36; i += 3) {
        for (int k = -1; k < 3; k++) {
            put_point(k < 0 ? vec3_make(0, 0, 0) : triangle_corner(i + k), false);
        }
        text_append(&file, "\0", 2);
    }
    text_printf(&file, "%s", trailer);
    return span_of_text(&file);
}

static span ply(const char *format) {
    const bool is_text = same_word(format, "ascii"), big_endian = strstr(format, "big");
    file.length = 0;
    text_printf(&file,
                "PLY\nFormat %s 1.0\ncomment made here\nelement vertex 8\nproperty float X\n"
                "property float Y\nproperty float32 Z\nelement face 6\n"
                "property list uint int vertex_index\nEnd_Header\n",
                format);
    for (int i = 0; i < 8; i++) {
        const vec3 p = vec3_add(shift, box_corner(i));
        is_text ? text_printf(&file, "%g %g %g\n", p.x, p.y, p.z) : put_point(p, big_endian);
    }
    for (int i = 0; i < 30; i++) {
        const uint32_t word = i % 5 ? (uint32_t)box_faces[i / 5][i % 5 - 1] : 4;
        is_text ? text_printf(&file, "%u%c", word, i % 5 < 4 ? ' ' : '\n')
                : put_word(word, big_endian);
    }
    return span_of_text(&file);
}

enum { GLTF_BYTES = 36 * 12 };

static void put_gltf_buffer(void) {
    for (int i = 0; i < 36; i++) {
        put_point(vec3_scale(triangle_corner(i), 0.5), false);
    }
}

// Its nodes mirror the box, scale it up and move it back.
static span gltf(const char *uri) {
    return printed(
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],\n"
        "\"nodes\": [{\"children\": [1], \"translation\": [1, 0, 0]}, {\"mesh\": 0, \"scale\": [-2, 2, 2]}],\n"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],\n"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 36, \"type\": \"VEC3\"}],\n"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %d}],\n"
        "\"buffers\": [{%s\"byteLength\": %d}]}",
        GLTF_BYTES, uri, GLTF_BYTES);
}

static span glb(void) {
    const span json = gltf("");
    const uint32_t padded = ((uint32_t)json.length + 3) / 4 * 4;
    file.length = 0;
    text_printf(&file, "glTF");
    put_word(2, false);
    put_word(28 + padded + GLTF_BYTES, false);
    put_word(padded, false);
    text_printf(&file, "JSON%-*s", (int)padded, json.start);
    put_word(GLTF_BYTES, false);
    text_append(&file, "BIN", 4);
    put_gltf_buffer();
    return span_of_text(&file);
}

static void assert_holds_the_box(shoal_scene *scene) {
    const shoal_solid *solid = shoal_scene_solid_at(scene, 0);
    assert_int_equal(solid->triangles, 12);
    assert_near(solid->volume, 6, 1e-12);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(solid->center[axis], (axis + 1) / 2.0, 1e-12);
    }
    assert_null(shoal_scene_warning_at(scene, 0));
    shoal_scene_destroy(scene);
}

static void assert_is_the_box(const char *name, span bytes) {
    scratch_file(name, bytes);
    assert_holds_the_box(scratch_scene(scene_with_mesh(3, name, "", "")));
}

static const char *refusal_of(const char *name, span bytes) {
    scratch_file(name, bytes);
    return scratch_refusal(scene_with_mesh(3, name, "", ""));
}

static void text_stl_in_any_spelling(void **state) {
    (void)state;
    assert_is_the_box("a.STL", text_stl("SOLID", "VERTEX", "\n", "ENDSOLID"));
    assert_is_the_box("a.stl",
                      text_stl("\n  solid vertex 1", "\tVertex", "\n", "end solid vertex"));
    assert_is_the_box("a.stl", text_stl("solid a", "vertex", " ", "endsolid a"));
    assert_is_the_box("a.stl",
                      text_stl("solid a\nendsolid a\nsolid b", "vertex", "\n", "endsolid\n"));
    assert_is_the_box("a.stl", text_stl("solid W\xFCrfel", "vertex", "\n", "endsolid\n\x1A"));
    for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
        assert_is_the_box("a.stl", saved(text_stl("solid", "vertex", "\n", "endsolid").start, way));
    }
}

static void binary_stl_with_any_title_and_trailer(void **state) {
    (void)state;
    assert_is_the_box("a.stl", binary_stl("", 12, ""));
    assert_is_the_box("a.stl", binary_stl("solid part\n", 12, "\n"));
    assert_is_the_box("a.stl", binary_stl("no count", 0, ""));
    binary_stl("", 12, "A remark that is as long as a facet is, and then a little longer.\r\n");
    text_append(&file, (char[512]){0}, 512);
    assert_is_the_box("a.stl", span_of_text(&file));
    assert_contains(refusal_of("a.stl", binary_stl("", 11, "")),
                    "announces 11 triangles and holds 12");
    assert_contains(refusal_of("a.stl", binary_stl("", 6, "\n")),
                    "announces 6 triangles and holds 12");
    const span streamed = binary_stl("no count", 0, "");
    assert_contains(refusal_of("a.stl", (span){streamed.start, streamed.length - 9}), "cut short");
}

static void obj_with_all_its_extras(void **state) {
    (void)state;
    static const char obj[] =
        "# a box\nmtllib missing.mtl\no box\nV 0 0 0 1 0 0\nv 1,0 0 0\n"
        "v 0 2 0#here\nv\t1 2 0\nv 0 0 3\nv 1 0 3\nv 0 \\\n2 3\nvt 0 0\nvn 0 1 0\n"
        "usemtl red\ns off\nf 1/1/1 5/1/1 7/1/1 3/1/1\nF 2//1 4//1 8//1 6//1\n"
        "v 1 2 3e0\nv 9 9 9\nl 1 9\ng rest\nf 1 2 6 5 # floor\nf -7 -3 -2 -6\n"
        "f 1 3 4 2\nf 5 6 8 7";
    for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
        assert_is_the_box("a b.Obj", saved(obj, way));
    }
}

static void ply_as_text_and_in_both_byte_orders(void **state) {
    (void)state;
    assert_is_the_box("a.ply", ply("binary_little_endian"));
    assert_is_the_box("a.ply", ply("binary_big_endian"));
    for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
        assert_is_the_box("a.ply", saved(ply("ascii").start, way));
    }
}

static void ply_holds_no_more_than_it_announces(void **state) {
    (void)state;
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    for (size_t i = 0; i < LENGTH_OF(formats); i++) {
        ply(formats[i]);
        text_printf(&file, "\r\n# a remark\n");
        assert_is_the_box("a.ply", span_of_text(&file));
        ply(formats[i]);
        strstr(file.data, "face 6")[5] = '5';
        assert_contains(refusal_of("a.ply", span_of_text(&file)), "more than its header announces");
    }
}

static void ply_faces_may_begin_with_another_list(void **state) {
    (void)state;
    assert_is_the_box("a.ply", BYTES("ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\n"
                                     "property float y\nproperty float z\nelement face 6\n"
                                     "property list uchar float texcoord\n"
                                     "property list uchar int vertex_indices\nend_header\n"
                                     "0 0 0\n1 0 0\n0 2 0\n1 2 0\n0 0 3\n1 0 3\n0 2 3\n1 2 3\n"
                                     "2 0 1 4 0 4 6 2\n2 0 1 4 1 3 7 5\n2 0 1 4 0 1 5 4\n"
                                     "2 0 1 4 2 6 7 3\n2 0 1 4 0 2 3 1\n2 0 1 4 4 5 7 6\n"));
}

static void gltf_with_its_nodes_and_its_buffer(void **state) {
    (void)state;
    assert_is_the_box("a.glb", glb());
    assert_is_the_box("misnamed.gltf", glb());
    file.length = 0;
    put_gltf_buffer();
    scratch_file("the box.bin", span_of_text(&file));
    assert_is_the_box("a.gltf", gltf("\"uri\": \"the%20box.bin\", "));
    assert_is_the_box("a.gltf", saved(gltf("\"uri\": \"the box.bin\", ").start, WITH_MARK));
    assert_contains(refusal_of("a.gltf", gltf("\"uri\": \"gone.bin\", ")), "gone.bin: ");
    scratch_file("short.bin", (span){file.data, 100});
    assert_contains(refusal_of("a.gltf", gltf("\"uri\": \"short.bin\", ")), "damaged or cut short");
}

static span replaced(span whole, const char *old, const char *new) {
    static text made;
    const char *at = strstr(whole.start, old);
    assert_non_null(at);
    made.length = 0;
    text_printf(&made, "%.*s%s%s", (int)(at - whole.start), whole.start, new, at + strlen(old));
    return span_of_text(&made);
}

static span gltf_with(const char *old, const char *new) {
    file.length = 0;
    put_gltf_buffer();
    scratch_file("b.bin", span_of_text(&file));
    return replaced(gltf("\"uri\": \"b.bin\", "), old, new);
}

static void gltf_extensions_are_harmless_or_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"Required", "KHR_materials_unlit"},
        {"Required", "KHR_texture_transform"},
        {"Required", "KHR_mesh_quantization"}, // with positions as floats
        {"Used", "ACME_remarks"},
        {"Required", "ACME_remarks", "refused"},
        {"Required", "EXT_meshopt_compression", "refused"},
        {"Used", "EXT_mesh_gpu_instancing", "refused"},
        {"Used", "CESIUM_RTC", "refused"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        char start[128];
        snprintf(start, sizeof start, "{\"extensions%s\": [\"%s\"], ", cases[i][0], cases[i][1]);
        if (cases[i][2]) {
            assert_contains(refusal_of("a.gltf", gltf_with("{", start)), cases[i][1]);
        } else {
            assert_is_the_box("a.gltf", gltf_with("{", start));
        }
    }
    assert_contains(refusal_of("a.gltf", gltf_with("5126", "5123")), "KHR_mesh_quantization");
}

// The first warning, or the refusal.
static void assert_says_precision_is_lost(const char *name, span bytes) {
    const span yaml =
        scene_with_mesh(3, scratch_file(name, bytes), "position: [-5e5, 0, -5.4e6]", "");
    shoal_scene *scene = NULL;
    const bool loads =
        shoal_scene_parse("s", yaml.start, yaml.length, &scene, &last_error) == SHOAL_OK;
    assert_contains(loads ? shoal_scene_warning_at(scene, 0) : last_error.message,
                    "lost precision");
    shoal_scene_destroy(scene);
}

static void survey_coordinates_are_kept_or_their_loss_is_named(void **state) {
    (void)state;
    static const char *const forms[][4] = {
        {"a.obj", "", "v", "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n"
         "element face 4\nproperty list uchar int vertex_indices\nend_header\n",
         "", "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"},
        {"a.stl", "solid\n", "vertex", "endsolid\n"},
    };
    static const char *const corners[] = {"500000.1 0 5400000.1", "500000.5 0 5400000.1",
                                          "500000.1 0.3 5400000.1", "5.000001000000e5 0 5400000.3"};
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        file.length = 0;
        text_printf(&file, "%s", forms[i][1]);
        for (const char *c = i < 2 ? "0123" : "021013032123"; *c; c++) {
            text_printf(&file, "%s %s\n", forms[i][2], corners[*c - '0']);
        }
        text_printf(&file, "%s", forms[i][3]);
        scratch_file(forms[i][0], span_of_text(&file));
        shoal_scene *scene =
            scratch_scene(scene_with_mesh(3, forms[i][0], "position: [-5e5, 0, -5.4e6]", ""));
        assert_near(shoal_scene_solid_at(scene, 0)->volume, 0.4 * 0.3 * 0.2 / 6, 1e-9);
        assert_null(shoal_scene_warning_at(scene, 0));
        shoal_scene_destroy(scene);
    }
    assert_says_precision_is_lost("a.gltf", gltf_with("[1, 0, 0]", "[5e5, 0, 5.4e6]"));
    shift = vec3_make(5e5, 0, 5.4e6);
    assert_says_precision_is_lost("a.stl", binary_stl("", 12, ""));
    assert_says_precision_is_lost("a.stl", text_stl("solid", "vertex", "\n", "endsolid"));
    assert_says_precision_is_lost("a.ply", ply("binary_big_endian"));
    assert_says_precision_is_lost("a.ply", ply("ascii"));
    shift = vec3_make(1e9, 1e9, 1e9);
    assert_says_precision_is_lost("a.stl", binary_stl("", 12, ""));
    shift = vec3_make(0, 0, 0);
}

static void a_packed_scene_holds_a_mesh_and_its_buffer(void **state) {
    (void)state;
    file.length = 0;
    put_gltf_buffer();
    scratch_file("b.bin", span_of_text(&file));
    scratch_file("a.gltf", gltf("\"uri\": \"b.bin\", "));
    shoal_scene *scene = with(scratch_scene(scene_with_mesh(3, "a.gltf", "", "")), "seed=2");
    text packed = {0};
    assert_ok(scene_pack(scene, NULL, sink_of_text(&packed), &last_error));
    shoal_scene_destroy(scene);
    assert_true(file_remove(scratch_file("b.bin", BYTES(""))));
    assert_true(file_remove(scratch_file("a.gltf", BYTES(""))));
    assert_ok(scene_unpack(shoal_sections, (packed_scene){.bytes = {packed.data, packed.length}},
                           &scene, &last_error));
    assert_holds_the_box(scene);
    text_free(&packed);
}

// Stores a scene with this file, edits what is stored, and opens a copy of that stored once more.
static shoal_scene *stored_as_version(int version, const char *name, span bytes,
                                      uint8_t stl_count) {
    scratch_file(name, bytes);
    shoal_scene *scene = scratch_scene(scene_with_mesh(3, name, "", ""));
    for (int round = 0; round < 2; round++) {
        text packed = {0};
        assert_ok(scene_pack(with(scene, "seed=2"), NULL, sink_of_text(&packed), &last_error));
        shoal_scene_destroy(scene);
        if (round == 0) {
            packed.data[strlen("shoal scene ")] = (char)version;
        }
        if (stl_count) {
            packed.data[packed.length - bytes.length + 80] = (char)stl_count;
        }
        assert_ok(scene_unpack(shoal_sections,
                               (packed_scene){.bytes = {packed.data, packed.length}}, &scene,
                               &last_error));
        text_free(&packed);
    }
    return scene;
}

static void a_stored_scene_has_the_mesh_that_it_ran_with(void **state) {
    (void)state;
    for (int version = '1'; version <= '2'; version++) {
        shoal_scene *scene =
            stored_as_version(version, "a.obj", BYTES("v 0 0 0\nv 0.1 0 0\nv 0 1 0\nf 1 2 3"), 0);
        assert_near(mesh_in(scene)->bounds.max.x, version == '1' ? (double)0.1F : 0.1, 0);
        shoal_scene_destroy(scene);
    }
    shoal_scene *scene = stored_as_version('1', "a.stl", binary_stl("", 12, ""), 6);
    assert_int_equal(shoal_scene_solid_at(scene, 0)->triangles, 6);
    shoal_scene_destroy(scene);
}

static double area_of_triangles(const vec3 *corners, size_t count) {
    double area = 0;
    for (const vec3 *c = corners; c < corners + 3 * count; c += 3) {
        area += vec3_length(vec3_cross(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0]))) / 2;
    }
    return area;
}

static void a_concave_face_is_covered_once_from_any_first_corner(void **state) {
    (void)state;
    static const struct {
        size_t count;
        double area, points[8][2];
    } faces[] = {
        {4, 2, {{0, 0}, {2, 1}, {4, 0}, {2, 2}}},
        {6, 3, {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}},
        {8, 7, {{0, 0}, {0, 3}, {1, 3}, {1, 1}, {2, 1}, {2, 3}, {3, 3}, {3, 0}}},
    };
    vec3 polygon[8], corners[18];
    for (size_t f = 0; f < LENGTH_OF(faces); f++) {
        for (size_t first = 0; first < faces[f].count; first++) {
            for (size_t i = 0; i < faces[f].count; i++) {
                const double *point = faces[f].points[(first + i) % faces[f].count];
                polygon[i] = vec3_make(5e5 + point[0], 1, 5.4e6 + point[1]);
            }
            triangulate(polygon, faces[f].count, false, corners);
            assert_near(area_of_triangles(corners, faces[f].count - 2), faces[f].area, 1e-9);
        }
    }
}

// Checkpoints rely on this order, which is that of assimp 5.2.5.
static void a_polygon_is_cut_as_it_always_was(void **state) {
    (void)state;
    vec3 polygon[8], corners[18];
    for (int i = 0; i < 8; i++) {
        polygon[i] = vec3_make(cos(i * PI / 4), sin(i * PI / 4), 0);
    }
    triangulate(polygon, 8, false, corners);
    for (int i = 0; i < 18; i++) {
        assert_near(vec3_length(vec3_sub(corners[i], polygon["701271723473745567"[i] - '0'])), 0,
                    0);
    }
}

static void assert_every_cut_is_refused(const char *name, span whole) {
    text kept = {0};
    text_append(&kept, whole.start, whole.length);
    for (size_t length = 0; length + 1 < kept.length; length += length < 100 ? 1 : 7) {
        assert_contains(refusal_of(name, (span){kept.data, length}), name);
    }
    text_free(&kept);
}

static void a_cut_file_is_refused_wherever_it_ends(void **state) {
    (void)state;
    assert_every_cut_is_refused("a.stl", text_stl("solid", "vertex", "\n", "endsolid"));
    assert_every_cut_is_refused("a.stl", binary_stl("solid", 12, ""));
    assert_every_cut_is_refused("a.ply", ply("ascii"));
    assert_every_cut_is_refused("a.ply", ply("binary_little_endian"));
    assert_every_cut_is_refused("a.glb", glb());
    assert_every_cut_is_refused("a.gltf", gltf(""));
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define PLY_TRIANGLE                                                                               \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"

static void a_wrong_file_is_refused_with_cause_and_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.stl", "", "a.stl is empty"},
        {"a.step", "ISO-10303-21;", "export it as one of those"},
        {"a.stl", "version https://git-lfs.example/spec/v1", "Git LFS pointer"},
        {"a.stl", "<html>Not found</html>", "is not an STL file"},
        {"a.stl", "solid\nendsolid\n", "has no faces"},
        {"a.stl", "solid\nfacet\nvertex 0 nan 0\nendsolid", "a.stl:3: 'nan' is not a coordinate"},
        {"a.stl", "solid\nfacet\nvertex 0 0 0\nendfacet\nendsolid", "a.stl:4: this facet does not"},
        {"a.obj", TRIANGLE, "has no faces"},
        {"a.obj", TRIANGLE "f 1 2 4\n", "a.obj:4: this face uses vertex 4, and the file has 3"},
        {"a.obj", TRIANGLE "f 0 1 2\n", "a.obj:4: '0' is not the number of a vertex"},
        {"a.obj", TRIANGLE "f -4 1 2\n", "a.obj:4: '-4' is not the number of a vertex"},
        {"a.obj", TRIANGLE "f 1 2", "a.obj:4: a face needs 3 corners"},
        {"a.obj", TRIANGLE "f 1 2 3\nsurf 0 1 0 1 1 2 3", "a.obj:5: 'surf' is a free-form surface"},
        {"a.obj", TRIANGLE "v 1 2", "a.obj:4: a vertex needs 3 numbers"},
        {"a.obj", TRIANGLE "v 1 1e39 2", "a.obj:4: '1e39' is not a coordinate"},
        {"a.obj", TRIANGLE "f 1 1 2\n", "no faces with any area"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no faces with any area"},
        {"a.ply", PLY_TRIANGLE "end_header\n0 0 0 1 0 0 0 1 0", "has no faces"},
        {"a.ply",
         PLY_TRIANGLE "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                      "0 0 0 1 0 0 0 1 0\n3 0 1 3",
         "a.ply: face 1 of 1: it uses vertex 3"},
        {"a.ply",
         PLY_TRIANGLE "element face 2\nproperty list uchar int vertex_indices\nend_header\n"
                      "0 0 0\n1 0 0\n3 0 1 0\n3 0 1 2",
         "a.ply: face 1 of 2: it has no corners"},
        {"a.ply", PLY_TRIANGLE "property real w\nend_header\n", "a.ply:7: cannot read the header"},
        {"a.gltf", "{}", "a.gltf is damaged"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_contains(refusal_of(cases[i][0], span_of(cases[i][1])), cases[i][2]);
        assert_contains(last_error.message, "s.yaml:4:34: solids.it.mesh.file: ");
    }
    binary_stl("", 12, "");
    memset(file.data + 84 + 50 + 12, 0xFF, 4);
    assert_contains(refusal_of("a.stl", span_of_text(&file)), "triangle 2 is not finite");
    assert_contains(scratch_refusal(scene_with_mesh(3, "builtin:hul", "", "")), "'builtin:hull'");
}

int main(void) {
    if (!enter_test_locale()) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stl_in_any_spelling),
        cmocka_unit_test(binary_stl_with_any_title_and_trailer),
        cmocka_unit_test(obj_with_all_its_extras),
        cmocka_unit_test(ply_as_text_and_in_both_byte_orders),
        cmocka_unit_test(ply_holds_no_more_than_it_announces),
        cmocka_unit_test(ply_faces_may_begin_with_another_list),
        cmocka_unit_test(gltf_with_its_nodes_and_its_buffer),
        cmocka_unit_test(gltf_extensions_are_harmless_or_refused_by_name),
        cmocka_unit_test(survey_coordinates_are_kept_or_their_loss_is_named),
        cmocka_unit_test(a_packed_scene_holds_a_mesh_and_its_buffer),
        cmocka_unit_test(a_stored_scene_has_the_mesh_that_it_ran_with),
        cmocka_unit_test(a_concave_face_is_covered_once_from_any_first_corner),
        cmocka_unit_test(a_polygon_is_cut_as_it_always_was),
        cmocka_unit_test(a_cut_file_is_refused_wherever_it_ends),
        cmocka_unit_test(a_wrong_file_is_refused_with_cause_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
