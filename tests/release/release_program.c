// A program written against the release. It calls every public function of libshoal and clprim.
#include "support/check.h"

#include <clprim/clprim.h>
#include <shoal/shoal.h>
#include <stdio.h>
#include <stdlib.h>

static shoal_error error;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

#define OK(call) check_ok(call, __LINE__)
static void check_ok(shoal_status status, int line) {
    if (status != SHOAL_OK) {
        fail_msg("line %d: %s", line, error.message);
    }
}

static cl_mem buffer_of(const void *content, size_t size) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
    assert_int_equal(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, content, 0, NULL, NULL),
                     CL_SUCCESS);
    return buffer;
}

static void download(cl_mem buffer, void *content, size_t size) {
    assert_int_equal(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, content, 0, NULL, NULL),
                     CL_SUCCESS);
}

static void assert_begins(const char *path, const char *start) {
    char read[64] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(read, strlen(start), 1, file), 1);
    fclose(file);
    assert_string_equal(read, start);
}

// ---- libshoal

static void scenes_are_made_changed_and_described(void **state) {
    (void)state;
    const char yaml[] = "domain: {max: [4, 2, 2]}\n"
                        "flocks: [{name: a, count: 1k, radius: 0.2}]\n"
                        "solids: [{name: b, box: {min: [1, 0, 0], max: [2, 1, 0.5]}}]\n";
    shoal_scene *scene = NULL, *copy = NULL;
    OK(shoal_scene_parse("mine", yaml, strlen(yaml), &scene, &error));
    OK(shoal_scene_copy(scene, &copy, NULL));
    OK(shoal_scene_set(scene, "flocks.a.cohesion", "2", &error));
    assert_int_equal(shoal_scene_set(scene, "flocks.a.cohesoin", "2", &error), SHOAL_BAD_INPUT);
    assert_contains(error.message, "cohesoin");

    double numbers[3];
    assert_string_equal(shoal_scene_name(scene), "mine");
    assert_null(shoal_scene_warning_at(scene, 0));
    assert_int_equal(shoal_scene_numbers(scene, "domain.max", numbers, 3), 3);
    assert_true(numbers[0] == 4);
    assert_string_equal(shoal_scene_word(scene, "domain.boundary.1.0"), "wall");
    assert_int_equal(shoal_scene_length(scene, "flocks"), 1);
    char *written = NULL;
    OK(shoal_scene_yaml(scene, &written, &error));
    assert_contains(written, "cohesion");
    free(written);

    const shoal_solid *solid = shoal_scene_solid_at(scene, 0);
    assert_string_equal(solid->name, "b");
    assert_true(solid->volume == 0.5 && solid->center[0] == 1.5);
    assert_true(solid->triangles == 0 && !solid->container);
    assert_null(shoal_scene_solid_at(scene, 1));
    shoal_vertex vertices[36];
    assert_int_equal(shoal_scene_solid_surface(scene, 0, solid->center, vertices, 36), 36);
    for (const shoal_vertex *v = vertices; v < vertices + 36; v++) {
        assert_true(fabsf(v->position[0]) == 0.5F && v->position[0] * v->normal[0] >= 0);
    }

    char changes[256];
    uint64_t wanted = 0, particles = 0, bytes = 0;
    OK(shoal_parse_count("2Ki", &wanted, &error));
    OK(shoal_scene_rescale(copy, wanted, changes, sizeof changes, &error));
    OK(shoal_estimate(copy, &particles, &bytes, &error));
    assert_true(*changes && particles == 2048 && bytes > particles);
    OK(shoal_check_fit(copy, device, &error));
    OK(shoal_check_fit(copy, NULL, &error));

    shoal_key key;
    size_t i = 0;
    do {
        assert_true(shoal_scene_live_key_at(scene, i++, &key));
    } while (strcmp(key.path, "flocks.a.cohesion") != 0);
    shoal_scene_destroy(copy);
    shoal_scene_destroy(scene);
}

static void versions_devices_keys_and_scenes_are_listed(void **state) {
    (void)state;
    cl_device_id first = NULL, found = NULL;
    assert_non_null(strchr(shoal_version(), '.'));
    assert_true(shoal_device_list(&first, 1) >= 1);
    OK(shoal_device_find("0", &found, &error));
    assert_ptr_equal(found, first);

    shoal_key key;
    size_t i = 0;
    do {
        assert_true(shoal_key_at(i++, &key));
    } while (strcmp(key.path, "fluid.surface_tension") != 0);
    assert_string_equal(key.unit, "N/m");
    assert_string_equal(key.fallback, "0");
    assert_true(*key.values && *key.help && key.min == 0 && key.max > 1e6 && key.live);

    shoal_builtin builtin;
    assert_true(shoal_builtin_at(0, &builtin) && *builtin.summary && *builtin.yaml);
    shoal_scene *scene = NULL;
    OK(shoal_scene_load(builtin.name, NULL, 0, &scene, &error));
    shoal_scene_destroy(scene);
}

typedef struct heard {
    int warnings, rows;
    double time, first_column;
} heard;

static void hear_warning(void *user, const char *message) {
    ((heard *)user)->warnings += *message != 0;
}

static void hear_probes(void *user, double time, const double *columns, size_t column_count) {
    heard *h = user;
    assert_int_equal(column_count, 16);
    *h = (heard){h->warnings, h->rows + 1, time, columns[0]};
}

static void assert_packed_as_in(shoal_sim *sim, shoal_snapshot *snapshot) {
    static struct {
        float position[3], velocity[3], density, pressure;
        uint32_t id[2], flock, cell;
    } packed[400];
    const shoal_field fields[] = {SHOAL_POSITION, SHOAL_VELOCITY, SHOAL_DENSITY, SHOAL_PRESSURE,
                                  SHOAL_ID,       SHOAL_FLOCK,    SHOAL_CELL};
    const shoal_state *now = shoal_state_of(sim);
    cl_mem out = buffer_of(packed, sizeof packed);
    for (shoal_kind kind = SHOAL_FLUID; kind <= SHOAL_AGENTS; kind++) {
        OK(shoal_pack(sim, kind, fields, 7, out, &error));
        download(out, packed, sizeof packed);
        size_t i = 0;
        while (shoal_snapshot_at(snapshot, i)->id != packed[0].id[0]) {
            i++;
        }
        const shoal_particle *p = shoal_snapshot_at(snapshot, i);
        assert_string_equal(p->group, kind == SHOAL_FLUID ? "fluid" : "fish");
        assert_true(p->position[1] == now->origin[1] + packed[0].position[1]);
        assert_true(p->velocity[2] == packed[0].velocity[2]);
        assert_true(p->density == packed[0].density && p->pressure == packed[0].pressure);
        assert_true(packed[0].id[1] == 0 && packed[0].flock == 0);
    }
    clReleaseMemObject(out);
}

static void assert_written_and_resumed(shoal_sim *sim, shoal_snapshot *snapshot) {
    OK(shoal_export(sim, SCRATCH "/state.csv", &error));
    assert_begins(SCRATCH "/state.csv", "id,group,x,y,z,vx,vy,vz,density,pressure");
    OK(shoal_snapshot_write(snapshot, SCRATCH "/state.ply", &error));
    assert_begins(SCRATCH "/state.ply", "ply\n");
    OK(shoal_snapshot_write_solids(snapshot, SCRATCH "/solids.vtp", &error));
    assert_begins(SCRATCH "/solids.vtp", "<?xml");

    shoal_checkpoint *checkpoint = NULL;
    shoal_sim *resumed = NULL;
    uint64_t hash = 0, resumed_hash = 1;
    OK(shoal_checkpoint_write(sim, SCRATCH "/state.ckpt", "a note", &error));
    OK(shoal_checkpoint_open(SCRATCH "/state.ckpt", &checkpoint, &error));
    assert_string_equal(shoal_checkpoint_note(checkpoint), "a note");
    assert_int_equal(shoal_scene_length(shoal_checkpoint_scene(checkpoint), "solids"), 2);
    OK(shoal_resume(checkpoint, &(shoal_desc){.device = device}, &resumed, &error));
    shoal_checkpoint_close(checkpoint);
    OK(shoal_hash(sim, &hash, &error));
    OK(shoal_hash(resumed, &resumed_hash, &error));
    assert_int_equal(resumed_hash, hash);
    shoal_destroy(resumed);
}

static void a_simulation_is_run_steered_and_read(void **state) {
    (void)state;
    shoal_scene *scene = NULL;
    shoal_sim *sim = NULL;
    heard h = {0};
    OK(shoal_scene_load(HERE "/scenes/tank.yaml", (const char *[]){"seed=5"}, 1, &scene, &error));
    const shoal_desc desc = {scene, NULL,         queue,       SHOAL_SORT_RADIX,
                             NULL,  hear_warning, hear_probes, &h};
    OK(shoal_create(&desc, &sim, &error));
    shoal_scene_destroy(scene);
    const shoal_state *now = shoal_state_of(sim);
    assert_true(now->queue == queue && *now->device && *now->driver && now->seed == 5);
    assert_true(now->sort == SHOAL_SORT_RADIX && now->step == 0 && now->time == 0);
    assert_true(now->fluid == 338 && now->agents == 12 && now->device_bytes > 0);

    shoal_set_sort(sim, SHOAL_SORT_AUTO);
    shoal_time_stages(sim, true);
    OK(shoal_step(sim, 2, &error));
    assert_true(*shoal_stage_at(sim, 0)->name && shoal_stage_at(sim, 0)->ms >= 0);
    shoal_time_stages(sim, false);
    assert_false(shoal_reached(sim, UINT64_MAX, 0.02));
    OK(shoal_advance(sim, UINT64_MAX, 0.02, INFINITY, &error));
    assert_true(shoal_reached(sim, UINT64_MAX, 0.02) && now->stepping_seconds > 0);
    assert_between(now->time, 0.02 - 1e-6, 0.02 + 2 * now->time_step);
    assert_true(now->removed > 0 && now->fluid == 338 + now->emitted - now->removed);

    const shoal_column *column = shoal_column_at(sim, 0);
    assert_string_equal(column->name, "P");
    assert_true(column->min < column->mean && column->mean < column->max && column->sd > 0);
    assert_true(h.warnings == 0 && h.rows > 1 && h.time > 0.01 && h.first_column == column->last);
    uint64_t pairs = 0;
    OK(shoal_count_pairs(sim, &pairs, &error));
    assert_true(pairs > 10 * now->fluid);

    shoal_snapshot *snapshot = NULL;
    OK(shoal_snapshot_take(sim, &snapshot, &error));
    assert_packed_as_in(sim, snapshot);
    assert_written_and_resumed(sim, snapshot);
    shoal_snapshot_destroy(snapshot);

    double gravity[3];
    OK(shoal_set(sim, "gravity", "0,-2,0", &error));
    assert_int_equal(shoal_set(sim, "fluid.spacing", "0.1", NULL), SHOAL_BAD_INPUT);
    assert_true(shoal_scene_numbers(now->scene, "gravity", gravity, 3) == 3 && gravity[1] == -2);
    OK(shoal_set(sim, "emitters.tap.speed", "0", &error));
    const uint64_t emitted = now->emitted;
    OK(shoal_touch(sim, &(shoal_touch_desc){{0.1, 0.1, -1}, {0, 0, 1}, 0.1, {0.1, 0, 0}}, &error));
    OK(shoal_pour(sim, &(shoal_pour_desc){{0.2, 0.38, 0.12}, {0, -1, 0}, 0.04, 1.5}, &error));
    OK(shoal_advance(sim, UINT64_MAX, 0.06, INFINITY, &error));
    assert_true(now->emitted > emitted);
    OK(shoal_touch(sim, NULL, &error));
    OK(shoal_pour(sim, NULL, &error));
    shoal_destroy(sim);
}

// `expected` has the first two rows of the pose of each solid, and then of the domain.
static void assert_resumed_poses(const char *path, const double (*expected)[8], size_t count) {
    shoal_checkpoint *checkpoint = NULL;
    shoal_sim *sim = NULL;
    OK(shoal_checkpoint_open(path, &checkpoint, &error));
    OK(shoal_resume(checkpoint, &(shoal_desc){.queue = queue}, &sim, &error));
    shoal_checkpoint_close(checkpoint);
    for (size_t solid = 0; solid < count; solid++) {
        float pose[16];
        shoal_solid_pose(sim, solid, pose);
        for (int i = 0; i < 8; i++) {
            assert_near(pose[i % 4 * 4 + i / 4], expected[solid][i], 2e-6);
        }
    }
    shoal_destroy(sim);
}

static void stored_solids_are_where_the_release_left_them(void **state) {
    (void)state;
    static const double tank[][8] = {
        {0.999973, -0.006783, 0.002686, 0.001106, 0.006786, 0.999976, -0.001024, -0.001583},
        {0.999841, -0.017831, 0, 0.00649, 0.017831, 0.999841, 0, -0.005368},
        {1, 0, 0, 0, 0, 1, 0, 0},
    };
    static const double bowl[][8] = {
        {0.999682, -0.025222, 0, 6.4e-05, 0.025222, 0.999682, 0, -0.005044},
        {0.999999, 0.001292, 0, -0.001059, -0.001292, 0.999999, 0, -0.000869},
        {1, 0, 0, 0, 0, 1, 0, 0},
        {0.84621, -0.53285, 0, 0.108317, 0.53285, 0.84621, 0, -0.142938},
        {1, 0, 0, 0.008443, 0, 1, 0, 0},
    };
    assert_resumed_poses(HERE "/stored/tank/saved.ckpt", tank, 3);
    assert_resumed_poses(HERE "/stored/bowl/saved.ckpt", bowl, 5);
}

// ---- clprim

enum { WORDS = 8 };

#define ASSERT_HOLDS(buffer, ...)                                                                  \
    assert_holds(buffer, (const cl_uint[]){__VA_ARGS__}, sizeof((const cl_uint[]){__VA_ARGS__}))
static void assert_holds(cl_mem buffer, const cl_uint *expected, size_t size) {
    cl_uint content[WORDS];
    download(buffer, content, size);
    assert_memory_equal(content, expected, size);
}

static void primitives_give_their_results(void **state) {
    (void)state;
    clprim *p = NULL;
    assert_int_equal(clprim_create_on_path(queue, CLPRIM_PATH_PORTABLE, &p), CLPRIM_OK);
    assert_int_equal(clprim_path_in_use(p), CLPRIM_PATH_PORTABLE);
    assert_int_equal(clprim_scratch_bytes(p), 0);
    clprim_destroy(p);
    assert_int_equal(clprim_create(queue, &p), CLPRIM_OK);

    const cl_uint numbers[WORDS] = {3, 0, 2, 3, 1, 0, 2, 3}, nine = 9;
    cl_mem in = buffer_of(numbers, sizeof numbers), a = buffer_of(numbers, sizeof numbers),
           b = buffer_of(numbers, sizeof numbers), c = buffer_of(numbers, sizeof numbers);
    cl_event sorted = NULL;
    const clprim_sort_desc sort = {.keys = in,
                                   .keys_out = a,
                                   .values_out = b,
                                   .count = WORDS,
                                   .algorithm = CLPRIM_SORT_RADIX,
                                   .key_bits = 2,
                                   .values_are_indices = true,
                                   .event = &sorted};
    assert_int_equal(clprim_sort_choice(p, &sort), CLPRIM_SORT_RADIX);
    assert_false(clprim_sort(p, &sort));
    ASSERT_HOLDS(b, 1, 5, 4, 2, 6, 0, 3, 7);
    assert_false(clprim_gather(p, &(clprim_gather_desc){.in = in,
                                                        .indices = b,
                                                        .out = c,
                                                        .count = WORDS,
                                                        .wait_list = &sorted,
                                                        .wait_count = 1}));
    ASSERT_HOLDS(c, 0, 0, 1, 2, 2, 3, 3, 3);
    assert_false(clprim_bounds(p, &(clprim_bounds_desc){.keys = a,
                                                        .count = WORDS,
                                                        .key_count = 4,
                                                        .lower = b,
                                                        .counts = b,
                                                        .counts_offset = 4}));
    ASSERT_HOLDS(b, 0, 2, 3, 5, 2, 1, 2, 3);
    assert_false(clprim_scan(
        p, &(clprim_scan_desc){
               .in = in, .out = a, .total = b, .count = 4, .batch = 2, .inclusive = true}));
    ASSERT_HOLDS(a, 3, 3, 5, 8, 1, 1, 3, 6);
    ASSERT_HOLDS(b, 8, 6);
    assert_false(clprim_reduce(
        p,
        &(clprim_reduce_desc){.in = in, .out = b, .count = 2, .op = CLPRIM_MAX, .in_offset = 1}));
    ASSERT_HOLDS(b, 2);
    assert_false(clprim_compact(
        p, &(clprim_compact_desc){.flags = in, .out = a, .count = WORDS, .kept = b}));
    ASSERT_HOLDS(a, 0, 2, 3, 4, 6, 7);
    ASSERT_HOLDS(b, 6);
    clprim_fill_desc fill = {.out = c, .value = &nine, .count = 2, .out_offset = 1};
    assert_false(clprim_fill(p, &fill));
    ASSERT_HOLDS(c, 0, 9, 9, 2);

    assert_string_equal(clprim_last_error(p), "");
    fill.count = WORDS;
    assert_int_equal(clprim_fill(p, &fill), CLPRIM_BUFFER_TOO_SMALL);
    assert_true(*clprim_last_error(p) && *clprim_status_string(CLPRIM_BUFFER_TOO_SMALL));
    clprim_destroy(p);
    clReleaseEvent(sorted);
    const cl_mem buffers[] = {in, a, b, c};
    for (int i = 0; i < 4; i++) {
        clReleaseMemObject(buffers[i]);
    }
}

int main(void) {
    if (shoal_device_find(NULL, &device, &error) != SHOAL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_are_made_changed_and_described),
        cmocka_unit_test(versions_devices_keys_and_scenes_are_listed),
        cmocka_unit_test(a_simulation_is_run_steered_and_read),
        cmocka_unit_test(stored_solids_are_where_the_release_left_them),
        cmocka_unit_test(primitives_give_their_results),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return failed;
}
