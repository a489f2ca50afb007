// Which column is what: motions, the scene's keys beside `file`, warnings, and stored tables.
#include "scene/scene.h"
#include "simulation/parts.h"
#include "support/scratch.h"

#include <stdlib.h>

static span moved_by(const char *table, const char *keys) {
    scratch_file("t.csv", span_of(table));
    return printed("{domain: {max: [1, 1, 1], motion: {file: t.csv, %s}}, flocks: {}}", keys);
}

static span spawned_from(const char *table, const char *keys) {
    scratch_file("t.csv", span_of(table));
    return printed("{dimensions: 2, domain: {min: [-9, -9], max: [9, 9]},"
                   " flocks: [{spawn: {file: t.csv, %s}}]}",
                   keys);
}

// `warning` is a part of the first, or NULL if there must be none. Destroys the scene.
static void finish(shoal_scene *scene, const char *warning) {
    const char *first = shoal_scene_warning_at(scene, 0);
    if (warning) {
        assert_contains(first ? first : "", warning);
        assert_contains(first, "t.csv");
    } else {
        assert_string_equal(first ? first : "", "");
    }
    shoal_scene_destroy(scene);
}

static void assert_last_pose(const shoal_scene *scene, scene_waypost pose) {
    const scene_motion *motion = &scene->domain.motion;
    assert_int_equal(motion->table_rows, 2);
    assert_near(motion->table[1].time, pose.time, 1e-12);
    assert_near(motion->table[1].degrees, pose.degrees, 1e-12);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(motion->table[1].offset[axis], pose.offset[axis], 1e-12);
    }
}

static void motions_are_read_by_header_unit_and_keys(void **state) {
    (void)state;
    static const struct {
        const char *table, *keys;
        scene_waypost pose;
        const char *warning;
    } cases[] = {
        {"time (s),x (m),y (m)\n0,0,0\n1,0.1,0.05", "", {1, {0.1, 0.05}, 0}, NULL},
        {"# time (s),angle (deg),y (m),x (m)\n0,0,0,0\n1,90,5,1", "", {1, {1, 5}, 90}, NULL},
        {"# time (s),x (mm),y (mm),z (mm)\n0,0,0,0\n1,100,50,0", "", {1, {0.1, 0.05}, 0}, NULL},
        {"time,x (\u00B5m),y (inch)\n0,0,0\n1,100,5", "", {1, {1e-4, 0.127}, 0}, NULL},
        {"time,x,y\n# s,mm,mm\n0,0,0\n1,100,5", "", {1, {0.1, 0.005}, 0}, NULL},
        {"time,x,y\nms,,\n0,0,0\n500,1,2", "", {0.5, {1, 2}, 0}, NULL},
        {"t (Sekunden),x (dm),y (yd),z (micrometres)\n0,0,0,0\n1,1,1,1",
         "",
         {1, {0.1, 0.9144, 1e-6}, 0},
         NULL},
        {"time_s,x_mm,y\n0,0,0\n1,100,5", "", {1, {0.1, 5}, 0}, "'x_mm' may be meant for 'y' too"},
        {"t,x (0.1 mm)\n0,0\n1,2", "columns: {x: 2}, scale: 1e-4", {1, {2e-4}, 0}, NULL},
        {"-2,0\n-1,0\nt,x\n0,0\n1,2", "", {1, {2}, 0}, "t.csv:1: this may be a row"},
        {"t,x\ns,m\n?,?\n0,0\n1,2", "", {1, {2}, 0}, "t.csv:3: this may be a row"},
        {"t_ms,x_mm,angle_rad\n0,0,0\n500,100,3.14159265358979", "", {0.5, {0.1}, 180}, NULL},
        {"time,x,roll\n0,0,0\n1,2,10", "", {1, {2}, 0}, "no use of 'roll'"},
        {"time,x,roll\n0,0,0\n1,2,10", "columns: {angle: roll}", {1, {2}, 10}, NULL},
        {"ticks,pt\ntime,x\n0,0\n1,2", "", {1, {2}, 0}, "t.csv:1: this mentions 'ticks,pt'"},
        {"# s pt\n# t x\n0 0\n1 2", "", {1, {2}, 0}, "t.csv:1: this mentions 's pt'"},
        {"ticks,pt\ntime,x\n0,0\n1,2", "skip: 1", {1, {2}, 0}, NULL},
        {"# piston stroke one\nt x y\n0 0 0\n1 2 0", "", {1, {2}, 0}, NULL},
        {"\"# t x\"\n0 0\n1 2", "", {1, {2}, 0}, NULL},
        {"t,x\"\n0,0\n1,2", "scale: 0.0254", {1, {0.0508}, 0}, NULL},
        {"Lengths in mm\ntime,x\n0,0\n1,2", "", {1, {2}, 0}, "t.csv:1: this mentions 'mm'"},
        {"Lengths in mm\ntime,x\n0,0\n1,2", "scale: 0.001", {1, {0.002}, 0}, NULL},
        {"# Pose (mm): t x\n0 0\n1 2", "", {1, {2}, 0}, "t.csv:1: this mentions 'mm'"},
        {"t x y (mm)\n0 0 0\n1 2 3", "scale: 0.001", {1, {0.002, 0.003}, 0}, NULL},
        {"# 1: time\n# 2: z\n\n0 0 0 0\n1 2 3 4",
         "",
         {1, {2, 3, 4}, 0},
         "t.csv:2: this is no header, so the columns are taken as 'time x y z'"},
        {"# piston wave maker motion\n0 0 0 0\n1 2 3 4", "", {1, {2, 3, 4}, 0}, "is no header"},
        {"# time x y z\n0 0 0 0 0\n1 2 3 4 5", "", {1, {2, 3, 4}, 5}, "as 'time x y z angle'"},
        {"# A piston\n0 0 0 0\n1 2 3 4", "skip: 1", {1, {2, 3, 4}, 0}, NULL},
        {"# A piston\n# t x y z in SI\n0 0 0 0\n1 2 3 4", "", {1, {2, 3, 4}, 0}, NULL},
        {"time;x\n0;0\n1;1.000", "", {1, {1}, 0}, "t.csv:3: '1.000' is ambiguous"},
        {"time;x\n0;0\n1,5;1.000", "decimal: comma", {1.5, {1000}, 0}, NULL},
        {"time\tx\n0\t0\n1\t1,000", "decimal: comma", {1, {1}, 0}, NULL},
        {"0\t1,200.5\t0\t0\n1\t1,000.5\t0\t0", "decimal: point", {1, {1000.5}, 0}, NULL},
        {"Zeit [ms];Weg [cm]\n0;0\n500;3",
         "columns: {time: Zeit, z: weg}",
         {0.5, {0, 0, 0.03}, 0},
         NULL},
        {"Zeit [ms];Weg_cm;y\n0;0;0\n500;3;1",
         "columns: {time: 1, x: 2}",
         {0.5, {0.03, 1}, 0},
         "'Weg_cm' may be meant for 'y' too"},
        {"a b c 0 0\na b c 7 1", "columns: {time: 5, angle: 4}", {1, {0}, 7}, "column 1, column 2"},
        {"Run 12 2024\n0 0\n1 2", "columns: {time: 1, y: 2}, skip: 1", {1, {0, 2}, 0}, NULL},
        {"t,x (px),angle\n0,0,0\n1,2,3", "scale: {x: -0.5, time: 60}", {60, {-1}, 3}, NULL},
        {"t,x (mm)\n0,0\n1,2", "scale: 0.001", {1, {0.002}, 0}, NULL},
        {"t,x (mm)\n0,0\n1,2", "scale: -1", {1, {-2}, 0}, "is in mm, but 'scale' takes the place"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(moved_by(cases[i].table, cases[i].keys));
        assert_last_pose(scene, cases[i].pose);
        finish(scene, cases[i].warning);
    }
}

static void a_motion_that_misses_the_run_or_the_domain_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"time,x\n1700000000,0\n1700000001,0.1", "times from 1700000000 to 1700000001 s"},
        {"time,x\n-2,0\n-1,0.1", "nothing moves"},
        {"time,x\n0,0\n1,25\n2,0", "takes the solid 24.2 m outside the domain"},
        {"time,y\n0,0\n1,-25", "takes the solid 24.6 m outside the domain"},
        {"time,x (mm)\n0,0\n1,25"},
        {"time,y\n0.5,0\n9,1.5"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scratch_file("t.csv", span_of(cases[i][0]));
        finish(scratch_scene(BYTES(
                   "{dimensions: 2, domain: {max: [1, 1]}, time: {end: 2}, flocks: {}, solids: "
                   "[{box: {min: [0.2, 0.2], max: [0.4, 0.4]}, motion: {file: t.csv}}]}")),
               cases[i][1]);
    }
    finish(scratch_scene(moved_by(cases[0][0], "")), cases[0][1]);
}

static void assert_agent(const scene_flock *flock, const double expected[4]) {
    const scene_particles *read = flock->particles;
    assert_int_equal(read->count, 1);
    for (int axis = 0; axis < 2; axis++) {
        assert_near(read->position[0][axis], expected[axis], 1e-12);
        assert_near(read->velocity ? read->velocity[0][axis] : 0, expected[2 + axis], 1e-6);
    }
}

static void velocities_follow_their_positions(void **state) {
    (void)state;
    static const struct {
        const char *table, *keys;
        double agent[4];
        const char *warning;
    } cases[] = {
        {"x,y,z,vx,vy,vz\n1,0,2,3,0,4", "columns: {y: z}", {1, 2, 3, 4}, NULL},
        {"x,z,u,w\n1,2,3,4", "columns: {y: 2}", {1, 2, 3, 4}, NULL},
        {"Pos.x [m];Pos.y [m];Pos.z [cm]\n1;0;200", "columns: {y: z}", {1, 2}, "'Pos.y [m]'"},
        {"1 0 2 3 0 4", "columns: {y: z}, scale: {y: -2}", {1, -4, 3, -8}, NULL},
        {"x,y,vx (m/s),vy\n1,2,3,4", "scale: -0.5", {-0.5, -1, -3, -2}, NULL},
        {"x,y,Vit X,Vit Y\n1,2,3,4", "", {1, 2}, "no use is made of 'Vit X', 'Vit Y'"},
        {"x,y,Vit X,Vit Y\n1,2,3,4", "columns: {vx: Vit X, vy: 4}", {1, 2, 3, 4}, NULL},
        {"x,y,vx,vy\n1,2,3,4", "columns: {vx: none, vy: none}", {1, 2}, NULL},
        {"x,y,v1,v2\n1,2,3,4", "", {1, 2}, "no use is made of 'v1', 'v2'"},
        {"x,y,a,b\n1,2,3,4", "columns: {vx: a}", {1, 2, 3}, "has no vy, and no use is made of 'b'"},
        {"x_cm,y_cm,vx,vy\n100,200,3,4", "", {1, 2, 3, 4}, "'y_cm' may be meant for 'vy' too"},
        {"group,x,y\nflock0,1,2\nflok0,3,4", "", {1, 2}, "the scene has no group 'flok0'"},
        {"group,x,y\nothers,1,2", "", {1, 2}, NULL},
        {"id,x,y\n0,1,2", "", {1, 2}, NULL},
        {"0,1\n1,2", "skip: 1", {1, 2}, NULL},
        {"ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float z\n"
         "property float u\nproperty float v\nend_header\n10 20 30 40",
         "columns: {y: z, vx: u, vy: v}, scale: 0.1",
         {1, 2, 3, 4},
         NULL},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        shoal_scene *scene = scratch_scene(spawned_from(cases[i].table, cases[i].keys));
        assert_agent(scene->flocks, cases[i].agent);
        finish(scene, cases[i].warning);
    }
}

static void mistakes_in_the_keys_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"columns: {angle: rol}", "t.csv:1: there is no column 'rol' among 'time', 'x', 'roll'"},
        {"columns: {angle: 4}", "there is no column '4'"},
        {"columns: {angel: 3}", "did you mean 'angle'"},
        {"scale: {x: 0}", "the scale of x cannot be 0"},
        {"scale: 1e18", "t.csv:3: '2' in column 2 is not a finite number below 1e18"},
        {"skip: 9", "has no rows of numbers"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_contains(scratch_refusal(moved_by("time,x,roll\n0,0,0\n1,2,3", cases[i][0])),
                        cases[i][1]);
    }
    assert_contains(scratch_refusal(spawned_from("x,z,u,w\n1,2,3,4", "")), "'columns: {y: z}'");
    assert_contains(scratch_refusal(spawned_from("t,x,Points:2\n1,2,3", "")), "'columns: {y: 3}'");
    assert_contains(scratch_refusal(spawned_from("x,height\n1,2", "")), "'columns: {y: 2}'");
    assert_contains(scratch_refusal(moved_by("t,x (0.1 mm)\n0,0\n1,2", "columns: {x: 2}")),
                    "no known unit of length");
    assert_contains(
        scratch_refusal(BYTES("{domain: {max: [1, 1, 1]}, flocks: {spawn: {skip: 1}}}")),
        "spawn.skip: goes with 'file'");
}

static shoal_scene *stored_and_opened(shoal_scene *scene) {
    text packed = {0};
    assert_ok(scene_pack(scene, NULL, sink_of_text(&packed), &last_error));
    shoal_scene_destroy(scene);
    assert_ok(scene_unpack(shoal_sections, (packed_scene){.bytes = {packed.data, packed.length}},
                           &scene, &last_error));
    text_free(&packed);
    return scene;
}

static void the_keys_last_through_settings_yaml_and_storing(void **state) {
    (void)state;
    shoal_scene *scene =
        scratch_scene(spawned_from("a: b,c,d\n1,2,3", "columns: {x: 'a: b', y: 2}, scale: 2"));
    assert_ok(shoal_scene_set(scene, "flocks.1", "{spawn: {file: t.csv, columns: {x: d, y: c}}}",
                              &last_error));
    assert_ok(shoal_scene_set(scene, "flocks.0.spawn.scale.y", "-1", &last_error));
    assert_ok(shoal_scene_set(scene, "flocks.0.spawn.columns.vx", "d", &last_error));
    char *yaml = NULL;
    assert_ok(shoal_scene_yaml(scene, &yaml, &last_error));
    shoal_scene_destroy(scene);
    scene = stored_and_opened(scratch_scene(span_of(yaml)));
    assert_agent(&scene->flocks[0], (double[]){2, -2, 6, 0});
    assert_agent(&scene->flocks[1], (double[]){3, 2, 0, 0});
    shoal_scene_destroy(scene);
    free(yaml);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motions_are_read_by_header_unit_and_keys),
        cmocka_unit_test(a_motion_that_misses_the_run_or_the_domain_gets_a_warning),
        cmocka_unit_test(velocities_follow_their_positions),
        cmocka_unit_test(mistakes_in_the_keys_are_named),
        cmocka_unit_test(the_keys_last_through_settings_yaml_and_storing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
