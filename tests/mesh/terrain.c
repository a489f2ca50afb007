// Terrain from grids and tables, against the planes that they sample.
#include "mesh/distance.h"
#include "mesh/samples.h"

static const double east = 512300, north = 5401200;

// It rises to the east, and more steeply to the north.
static double plane(double x, double y) {
    return 100 + 0.1 * (x - east) + 0.25 * (y - north);
}

static span scene_text(int dimensions, const char *domain, const char *keys) {
    return printed("dimensions: %d\ndomain: {%s}\nflocks: [{count: 1}]\n"
                   "solids: [{name: it, terrain: {file: ground, %s}}]",
                   dimensions, domain, keys);
}

static shoal_scene *terrain_of(span file, int dimensions, const char *domain, const char *keys) {
    scratch_file("ground", file);
    return scratch_scene(scene_text(dimensions, domain, keys));
}

static double ground_at(const shoal_scene *scene, double x, double z) {
    double low = mesh_in(scene)->bounds.min.y, high = mesh_in(scene)->bounds.max.y + 1;
    while (high - low > 1e-8) {
        const double middle = (low + high) / 2;
        *(mesh_distance(mesh_in(scene), (double[]){x, middle, z}) < 0 ? &low : &high) = middle;
    }
    return low;
}

// Of 5 by 4 cells of 2 m, with a hole.
static const char grid[] = "ncols 5\nnrows 4\nxllcorner 512300\nyllcorner 5401200\ncellsize 2\n"
                           "NODATA_value -32768\n"
                           "101.85 102.05 102.25 102.45 102.65\n"
                           "101.35 101.55 -32768 -32768 102.15\n"
                           "100.85 101.05 -32768 101.45 101.65\n"
                           "100.35 100.55 100.75 100.95 101.15\n";

// The survey's point (east, north) lies at x and z of the scene.
static void assert_is_the_plane(shoal_scene *scene, double x, double z, double datum) {
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        const double along = draw(&seed, 1.5, 8.5), across = draw(&seed, 1.5, 6.5);
        assert_near(ground_at(scene, x + along, z - across),
                    plane(east + along, north + across) - datum, 1e-6);
    }
    shoal_scene_destroy(scene);
}

#define IN_PLACE "min: [512300, 100, -5401208], max: [512310, 104, -5401200]"
#define AT_HOME "min: [0, 100, 0], max: [10, 104, 8]"

static void a_grid_keeps_its_coordinates_with_north_toward_minus_z(void **state) {
    (void)state;
    shoal_scene *scene = terrain_of(BYTES(grid), 3, IN_PLACE, "");
    assert_near(shoal_scene_solid_at(scene, 0)->volume, 10 * 8 * 1.5, 1e-4);
    assert_contains(shoal_scene_warning_at(scene, 0), "has no data at 3 points");
    assert_null(shoal_scene_warning_at(scene, 1));
    assert_is_the_plane(scene, east, -north, 0);
    for (saved_as way = 0; way < WAYS_TO_SAVE; way++) {
        assert_is_the_plane(terrain_of(saved(grid, way), 3, IN_PLACE, ""), east, -north, 0);
    }
}

static void a_scene_with_another_up_gets_a_warning(void **state) {
    (void)state;
    shoal_scene *scene = with(terrain_of(BYTES(grid), 3, IN_PLACE, ""), "gravity=0,0,-9.81");
    assert_contains(shoal_scene_warning_at(scene, 1), "it will be no bed");
    shoal_scene_destroy(scene);
}

static void a_survey_goes_to_its_origin_or_is_centred_on_the_domain(void **state) {
    (void)state;
    assert_is_the_plane(terrain_of(BYTES(grid), 3, AT_HOME, ""), 0, 8, 0);
    assert_is_the_plane(terrain_of(BYTES(grid), 3, "max: [10, 4, 8]", "origin: [~, ~, 100]"), 0, 8,
                        100);
    assert_is_the_plane(terrain_of(BYTES(grid), 3, AT_HOME, "origin: [512301, 5401207, 0]"), -1, 7,
                        0);

    shoal_scene *scene =
        terrain_of(BYTES(grid), 3, AT_HOME, "origin: [512300, 5401200, 0], degrees: -90");
    assert_near(ground_at(scene, 5, 2), plane(east + 2, north + 5), 1e-6);
    shoal_scene_destroy(scene);

    scene = terrain_of(BYTES(grid), 3, "min: [512300, 0, 5401200], max: [512310, 4, 5401208]", "");
    assert_contains(shoal_scene_warning_at(scene, 0), "the northing N lies at z = 10802408 - N");
    assert_contains(shoal_scene_warning_at(scene, 2), "wholly above the domain, from y = 100.35");
    shoal_scene_destroy(scene);
}

static void other_headers_mean_the_same(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"NCOLS 2\nNROWS 2\nXLLCENTER 512301\nYLLCENTER 5401201\nDX 8\nDY 6\n"
         "101.85 102.65 100.35\n101.15\n",
         ""},
        {"ncols;2\nnrows;2\nxllcenter;512301,0\nyllcenter;5401201\ndx;8\ndy;6\n"
         "101,85;102,65\n100,35;101,15\n",
         ""},
        {"Depths in cm\nncols,2\nnrows,2\nxllcorner,512297\nyllcorner,5401198\ndx,8\ndy,6\n"
         "nodata_value,-3.4028235e+38\n-10185,-10265\n-10035,-10115\n",
         "scale: {z: -0.01}"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_is_the_plane(terrain_of(span_of(cases[i][0]), 3, IN_PLACE, cases[i][1]), east,
                            -north, 0);
    }
}

static void a_table_may_be_a_grid_or_scattered(void **state) {
    (void)state;
    for (int scattered = 0; scattered < 2; scattered++) {
        uint64_t seed = 2;
        text table = {0};
        text_printf(&table, "id,Northing (m),Easting (m),Elevation (m)\n");
        for (int i = 0; i < 11 * 9; i++) {
            const int at = i * 7 % 99, row = at / 11;
            const double x = east + at % 11 + scattered * draw(&seed, -0.4, 0.4);
            const double y = north + row + scattered * draw(&seed, -0.4, 0.4);
            text_printf(&table, "P%d,%.9f,%.9f,", i, y, x);
            text_printf(&table, at == 49 ? "NaN\n" : at == 50 ? "-9999\n" : "%.9f\n", plane(x, y));
        }
        shoal_scene *scene = terrain_of(span_of_text(&table), 3, IN_PLACE, "");
        assert_contains(shoal_scene_warning_at(scene, 0), "has no data at 2 points");
        assert_near(ground_at(scene, east + 0.01, -north - 0.01), 100, 0.2); // it fills the corner
        assert_is_the_plane(scene, east, -north, 0);
        text_free(&table);
    }
}

static void a_flat_scene_takes_a_section_or_a_profile(void **state) {
    (void)state;
    shoal_scene *scene = terrain_of(BYTES(grid), 2, "min: [0, 100], max: [10, 104]", "");
    assert_near(ground_at(scene, 4, 0), plane(east + 4, north + 4), 1e-6);
    with(scene, "solids.it.terrain.origin=[512300, 5401203, 0]");
    assert_near(ground_at(scene, 4, 0), plane(east + 4, north + 3), 1e-6);
    shoal_scene_destroy(scene);

    scene = terrain_of(BYTES("0 1.5\n10 2\n4 0.5\n4 0.7\n"), 2, "max: [10, 4]", "");
    assert_near(ground_at(scene, 7, 0), 1.3, 1e-6);
    assert_contains(shoal_scene_warning_at(scene, 0), "1 point at the place of another");
    shoal_scene_destroy(scene);
}

static void a_profile_may_have_upright_steps(void **state) {
    (void)state;
    static const char *const profiles[] = {
        "station,bed level (m AOD)\n0,1\n4,1\n4,3\n10,3\n",
        "chainage,elevation\n10,3\n4,3\n4,1\n0,1\n", "x z\n0 1\n4 1\n4 2\n4 3\n10 3\n",
        "x z\n0 1\n4 1\n4 1\n4 3\n4 3\n10 3\n", "x z\n0 1\n4 1\n4.000001 3\n10 3\n"};
    for (size_t i = 0; i < LENGTH_OF(profiles); i++) {
        shoal_scene *scene = terrain_of(span_of(profiles[i]), 2, "max: [10, 4]", "");
        assert_near(ground_at(scene, 3.999, 0), 1, 1e-6);
        assert_near(ground_at(scene, 4.001, 0), 3, 1e-6);
        assert_null(shoal_scene_warning_at(scene, 0));
        shoal_scene_destroy(scene);
    }
}

static void a_survey_that_misses_the_domain_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {grid, "origin: [512300, 5401200, 0]", "since north is toward -z"},
        {grid, "origin: [512400, 5401208, 0]", "its eastings are from 512300 to 512310"},
        {"POINT_X,POINT_Y,POINT_Z\n8.5,47.3,101\n8.501,47.3,101\n8.5,47.301,101\n", "", "degrees"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = terrain_of(span_of(cases[i][0]), 3, AT_HOME, cases[i][1]);
        assert_contains(shoal_scene_warning_at(scene, 0), cases[i][2]);
        shoal_scene_destroy(scene);
    }
}

static void a_large_grid_is_cut_to_the_domain(void **state) {
    (void)state;
    text file = {0};
    text_printf(&file, "ncols 1100 nrows 1000 xllcenter 512000 yllcenter 5401000 cellsize 1\n");
    for (int i = 0; i < 1100 * 1000; i++) {
        const int row = 999 - i / 1100;
        text_printf(&file, "%.2f\n", plane(512000 + i % 1100, 5401000 + row));
    }
    shoal_scene *scene = terrain_of(span_of_text(&file), 3, IN_PLACE, "");
    assert_in_range(mesh_in(scene)->triangle_count, 2 * 10 * 8, 600);
    assert_is_the_plane(scene, east, -north, 0);
    text_free(&file);
}

// The ground begins within the domain, and the water is filled right over it.
static void a_fill_leaves_out_just_what_is_under_the_ground(void **state) {
    (void)state;
    scratch_file("ground", BYTES("x y z\n0.5 0.5 1\n9.5 0.5 3\n0.5 7.5 1\n9.5 7.5 3\n"));
    shoal_scene *scene = scratch_scene(
        BYTES("domain: {min: [-6, 0, -8], max: [9.5, 5, 0]}\nsolids: [{terrain: {file: ground}}]\n"
              "fluid: {spacing: 0.1, fill: {box: {min: [-6, 0, -8], max: [9.5, 4, 0]}}}"));
    uint64_t particles = 0, bytes = 0;
    assert_ok(shoal_estimate(scene, &particles, &bytes, &last_error));
    assert_near((double)particles / 1000 / (8 * (15.5 * 4 - 4.5 * 1 - 9 * 2)), 1, 0.005);
    shoal_scene_destroy(scene);
}

#define HEAD "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\n"

static void a_bad_survey_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HEAD "cellsize 1\n1 2\n3\n", "it has 3 heights, and not 2 rows of 2"},
        {HEAD "cellsize 1\n1 2\n3 4\n5 6\n", "ground:8: '5' comes after the 2 rows of 2"},
        {HEAD "cellsize 1\n1 2\n3 four\n", "ground:7: 'four' is not a height"},
        {HEAD "cellsize 0\n1 2\n3 4\n", "ground:5: cellsize must be a number above 0"},
        {HEAD "1 2\n3 4\n", "ground:5: the header ends at '1', and has no cellsize"},
        {HEAD "cellsize 1\n-9999 nan\n-9999 -9999\n", "has no heights"},
        {HEAD "cellsize 0.000277\n310 320\n315 330\n", "If x and y are degrees"},
        {"ncols 1e9\nnrows 1e9\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n", "is cut short"},
        {"x,y,z\n0,0,1\n1,0,2\n2,0,2\n", "have the same y"},
        {"x,y,depth\n0,0,1\n1,0,2\n2,1,2\n", "no column 'z' among 'x', 'y', 'depth'"},
        {"x,y,z\n", "has no rows"},
        {"II*", "gdal_translate"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scratch_file("ground", span_of(cases[i][0]));
        const char *message = scratch_refusal(scene_text(3, AT_HOME, ""));
        assert_contains(message, "solids.it.terrain.file: ");
        assert_contains(message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_keeps_its_coordinates_with_north_toward_minus_z),
        cmocka_unit_test(a_scene_with_another_up_gets_a_warning),
        cmocka_unit_test(a_survey_goes_to_its_origin_or_is_centred_on_the_domain),
        cmocka_unit_test(other_headers_mean_the_same),
        cmocka_unit_test(a_table_may_be_a_grid_or_scattered),
        cmocka_unit_test(a_flat_scene_takes_a_section_or_a_profile),
        cmocka_unit_test(a_profile_may_have_upright_steps),
        cmocka_unit_test(a_survey_that_misses_the_domain_gets_a_warning),
        cmocka_unit_test(a_large_grid_is_cut_to_the_domain),
        cmocka_unit_test(a_fill_leaves_out_just_what_is_under_the_ground),
        cmocka_unit_test(a_bad_survey_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
