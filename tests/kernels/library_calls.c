// Makes the calls of the two libraries whose programs no command of shoal builds. It is meant for
// recording_driver.c, so it checks that they succeed, and not what they return.
#include "search/state.h"
#include "support/running.h"

enum { FEW = 1000, MANY = 1 << 20 }; // MANY reaches every sort's form for long arrays

static compute device;
static clprim *p;
static cl_mem in, out, other;

#define assert_called(function, ...)                                                               \
    if (function(p, &(function##_desc){__VA_ARGS__}) != CLPRIM_OK) {                               \
        fail_msg("%s", clprim_last_error(p));                                                      \
    }

static void sorts_and_sums_every_type(void **state) {
    (void)state;
    for (clprim_type type = CLPRIM_U32; type <= CLPRIM_I64; type++) {
        assert_called(clprim_sort, .keys = in, .count = FEW, .type = type,
                      .algorithm = CLPRIM_SORT_BITONIC);
        assert_called(clprim_sort, .keys = in, .values = out, .count = MANY, .type = type,
                      .nearly_sorted = true);
        assert_called(clprim_sort, .keys = in, .values = out, .count = MANY, .type = type,
                      .value_size = 8, .algorithm = CLPRIM_SORT_RADIX);
        assert_called(clprim_sort, .keys = in, .count = MANY, .type = type, .segments = other,
                      .segment_count = FEW);
        assert_called(clprim_scan, .in = in, .out = out, .count = MANY, .type = type);
        assert_called(clprim_histogram, .in = in, .counts = out, .count = MANY, .bin_count = FEW,
                      .type = type);
        for (clprim_op op = CLPRIM_SUM; op <= CLPRIM_MAX; op++) {
            assert_called(clprim_reduce, .in = in, .out = out, .count = MANY, .type = type,
                          .op = op, .segments = other, .segment_count = FEW);
        }
    }
    assert_called(clprim_sort, .keys = in, .count = MANY, .algorithm = CLPRIM_SORT_COUNTING,
                  .key_bits = 9);
    assert_called(clprim_unique, .in = in, .out = out, .count = MANY, .element_size = 3);
}

static void build_own_kernel(clprim_grid *grid) {
    const char *source = NULL;
    assert_int_equal(clprim_grid_source(p, grid, &source), CLPRIM_OK);
    text whole = {0};
    text_printf(&whole,
                "%s kernel void own(global float *sums, CLPRIM_GRID(grid)) {"
                "    CLPRIM_FOR_EACH_NEIGHBOUR (other, grid, (float3)0) {"
                "        sums[0] += other.distance_squared;"
                "    }"
                "}\n",
                source);
    compute_program_destroy(compute_build(
        &device, &(compute_program_desc){.preamble = whole.data, .files = (const char *[]){NULL}}));
    text_free(&whole);
}

static void searches_planes_and_spaces(void **state) {
    (void)state;
    for (unsigned dimensions = 2; dimensions <= 3; dimensions++) {
        const clprim_grid_desc points = {
            .points = in, .count = FEW, .dimensions = dimensions, .radius = 1, .period = {9, 9}};
        clprim_grid *grid = NULL;
        assert_int_equal(clprim_grid_build(p, &points, &grid), CLPRIM_OK);
        build_own_kernel(grid);
        assert_called(clprim_nearest, .grid = grid, .k = dimensions == 2 ? 4 : 200, .indices = out);
        // Report a crowd, as the grid's kernel would.
        compute_write(&device, grid->points.survey, offsetof(point_survey, crowd), &(u32){FEW},
                      sizeof(u32));
        assert_called(clprim_neighbours, .grid = grid, .counts = out);
        clprim_grid_destroy(grid);
    }
}

static void edits_particles(void **state) {
    (void)state;
    shoal_sim *sim =
        start(scene_of("{domain: {min: [0, 0, 0], max: [1, 1, 1]}, flocks: [{count: 9}]}"));
    float positions[9][3] = {{0}};
    const shoal_array array = {"position", .data = positions, .bytes = sizeof positions};
    assert_ok(shoal_write(sim, SHOAL_AGENTS, &array, 1, &last_error));
    shoal_destroy(sim);
}

static int open_device(void **state) {
    (void)state;
    cl_device_id id = NULL;
    cl_platform_id platform = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, NULL);
    compute_open_device(&device, id, 0);
    in = compute_buffer(&device, MANY * sizeof(u64));
    out = compute_buffer(&device, MANY * sizeof(u64));
    other = compute_buffer(&device, MANY * sizeof(u64));
    return clprim_create(device.queue, &p) != CLPRIM_OK;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorts_and_sums_every_type),
        cmocka_unit_test(searches_planes_and_spaces),
        cmocka_unit_test(edits_particles),
    };
    return cmocka_run_group_tests(tests, open_device, NULL);
}
