// Solids that the caller moves.
#include "solids/worlds.h"

#include <stdlib.h>

static shoal_scene *channel(const char *solid) {
    return tank_of(1, 0.2, "solids: [%s]\nprobes: [{name: front, measure: min, field: x}]\n",
                   solid);
}

static const char piston[] = "{box: {min: [-0.1, -0.1], max: [0.1, 0.6]}}";

static void drive_by(shoal_sim *sim, size_t index, shoal_drive_desc desc) {
    assert_ok(shoal_drive(sim, index, &desc, &last_error));
}

static void a_driven_piston_moves_the_water_as_a_prescribed_one_does(void **state) {
    (void)state;
    shoal_sim *driven = start(channel(piston));
    shoal_sim *prescribed = start(with(channel(piston), "solids.0.motion.velocity=0.2,0"));
    drive_by(driven, 0, (shoal_drive_desc){.velocity = {0.2}});
    run_until(driven, 1);
    run_until(prescribed, 1);
    assert_near(center_of(driven, 0).x, 0.2 * shoal_state_of(driven)->time, 1e-6);
    assert_between(column_of(driven, "front")->last, 0.3, 0.3 + SPACING);
    assert_near(water_of(driven).center.x, water_of(prescribed).center.x, 0.003);
    assert_near(water_of(driven).center.y, water_of(prescribed).center.y, 0.002);
    shoal_destroy(prescribed);
    shoal_destroy(driven);
}

static void it_reaches_a_pose_on_time_and_rests_there(void **state) {
    (void)state;
    shoal_sim *sim = start(channel("{box: {min: [0.4, 0.3], max: [0.6, 0.34]}}"));
    const vec3 tip = vec3_make(0.6, 0.32, 0);
    drive_by(sim, 0,
             (shoal_drive_desc){
                 .to_pose = true, .position = {0.3, 0.25}, .rotation = {0, 0, 90}, .seconds = 0.4});
    run_until(sim, 0.2);
    assert_near(center_of(sim, 0).x, 0.5 - 0.5 * shoal_state_of(sim)->time, 1e-5);
    run_until(sim, 0.6);
    assert_near(vec3_length(vec3_sub(carried_by(sim, 0, tip), vec3_make(0.3, 0.35, 0))), 0, 1e-5);
    // The short way from 90 to 350 degrees is back through 0.
    drive_by(
        sim, 0,
        (shoal_drive_desc){
            .to_pose = true, .position = {0.3, 0.35}, .rotation = {0, 0, 350}, .seconds = 0.2});
    run_until(sim, 0.7);
    assert_between(carried_by(sim, 0, tip).x, 0.36, 0.39);
    drive_by(sim, 0, (shoal_drive_desc){.to_pose = true, .position = {0.7, 0.4}});
    assert_near(vec3_length(vec3_sub(carried_by(sim, 0, tip), vec3_make(0.8, 0.4, 0))), 0, 1e-6);
    assert_ok(shoal_drive(sim, 0, NULL, &last_error));
    run_steps(sim, 5);
    assert_near(center_of(sim, 0).x, 0.7, 1e-6);
    shoal_destroy(sim);
}

static const char ball[] = "{sphere: {center: [0.3, 0.5], radius: 0.05}, motion: free}";

static void a_free_solid_that_is_let_go_flies_on_at_its_speed_and_spin(void **state) {
    (void)state;
    shoal_sim *sim = start(with(channel(ball), "domain.max=1,2"));
    drive_by(sim, 0, (shoal_drive_desc){.velocity = {0.5, 1}, .spin = {0, 0, 180}});
    run_until(sim, 0.2);
    const double thrown = shoal_state_of(sim)->time;
    assert_near(center_of(sim, 0).y, 0.5 + thrown, 1e-5);
    assert_ok(shoal_drive(sim, 0, NULL, &last_error));
    run_until(sim, 0.5);
    const double time = shoal_state_of(sim)->time, flight = time - thrown;
    const vec3 center = center_of(sim, 0),
               arm = vec3_sub(carried_by(sim, 0, vec3_make(1.3, 0.5, 0)), center);
    assert_near(center.x, 0.3 + 0.5 * time, 1e-4);
    assert_near(center.y, 0.5 + time - GRAVITY / 2 * flight * flight,
                GRAVITY * flight * shoal_state_of(sim)->time_step);
    assert_near(atan2(arm.y, arm.x), PI * time, 1e-3);
    shoal_destroy(sim);
}

static void a_ball_that_is_held_under_feels_its_buoyancy_and_then_rises(void **state) {
    (void)state;
    shoal_sim *sim = start(
        with(with(channel(ball), "probes=[{name: f, measure: force}]"), "output.average_from=2"));
    drive_by(sim, 0, (shoal_drive_desc){.to_pose = true, .position = {0.3, 0.1}, .seconds = 1});
    run_until(sim, 3);
    assert_near(center_of(sim, 0).y, 0.1, 1e-6);
    assert_near(column_of(sim, "f_y")->mean / (WATER * GRAVITY * PI * 0.05 * 0.05), 1, 0.15);
    assert_ok(shoal_drive(sim, 0, NULL, &last_error));
    run_until(sim, 5);
    assert_near(center_of(sim, 0).y, 0.205, 0.03);
    shoal_destroy(sim);
}

static void a_driven_tank_carries_its_water(void **state) {
    (void)state;
    shoal_sim *sim = start(channel(""));
    drive_by(sim, 0, (shoal_drive_desc){.velocity = {0, 0.2}, .seconds = 1});
    run_until(sim, 2);
    assert_near(water_of(sim).min.y, 0.2 + SPACING / 2, SPACING / 4);
    shoal_destroy(sim);
}

static void a_checkpoint_keeps_drives_to_the_bit(void **state) {
    (void)state;
    shoal_sim *sim = start(with(channel(piston), "solids.1=%s", ball));
    run_steps(sim, 5);
    drive_by(sim, 0, (shoal_drive_desc){.velocity = {0.2}, .seconds = 0.3});
    for (int round = 0; round < 2; round++) {
        assert_ok(shoal_drive(sim, 1, round == 0 ? &(shoal_drive_desc){.velocity = {0, -2}} : NULL,
                              &last_error));
        run_steps(sim, 5);
        shoal_sim *second = resumed(sim);
        run_steps(sim, 20);
        run_steps(second, 20);
        assert_true(hash_of(sim) == hash_of(second) &&
                    center_of(sim, 1).y == center_of(second, 1).y);
        shoal_destroy(second);
    }
    shoal_destroy(sim);
}

static void a_wrong_drive_is_refused_and_the_last_goes_on(void **state) {
    (void)state;
    shoal_sim *sim = start(channel(piston));
    drive_by(sim, 0, (shoal_drive_desc){.velocity = {0.1}});
    assert_refused(shoal_drive(sim, 2, NULL, &last_error), "no solid 2");
    assert_refused(shoal_drive(sim, 0, &(shoal_drive_desc){.velocity = {NAN}}, &last_error),
                   "finite");
    assert_refused(shoal_drive(sim, 0, &(shoal_drive_desc){.seconds = -1}, &last_error),
                   "at least 0");
    assert_refused(shoal_drive(sim, 0, &(shoal_drive_desc){.spin = {1}}, &last_error), "in 2-D");
    run_steps(sim, 10);
    assert_near(center_of(sim, 0).x, 0.1 * shoal_state_of(sim)->time, 1e-6);
    shoal_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driven_piston_moves_the_water_as_a_prescribed_one_does),
        cmocka_unit_test(it_reaches_a_pose_on_time_and_rests_there),
        cmocka_unit_test(a_free_solid_that_is_let_go_flies_on_at_its_speed_and_spin),
        cmocka_unit_test(a_ball_that_is_held_under_feels_its_buoyancy_and_then_rises),
        cmocka_unit_test(a_driven_tank_carries_its_water),
        cmocka_unit_test(a_checkpoint_keeps_drives_to_the_bit),
        cmocka_unit_test(a_wrong_drive_is_refused_and_the_last_goes_on),
    };
    return run_with_each_solver(tests, LENGTH_OF(tests), argc, argv);
}
