// The window's tools, without the window.
#include "play/game.h"
#include "status.h"
#include "support/scratch.h"

static tool_use use_of(tool with, double x, double y, double radius, const char *subject) {
    tool_use use = {with, .at = {x, y}, .along = {0, 0, -1}, .up = {0, 1, 0}, .radius = radius};
    snprintf(use.subject, sizeof use.subject, "%s", subject);
    return use;
}

static void click(game *g, tool_use use) {
    player_add(&g->user, &use);
    player_act(&g->user, g->sim);
}

// For half a second of the clock, in a window that draws `frames` in that time and simulates at
// `speed`.
static void drag(game *g, tool_use use, double across, double upward, int frames, double speed) {
    const double begun = shoal_state_of(g->sim)->time;
    player_add(&g->user, &use);
    use.phase = TOOL_MOVED;
    use.seconds = 0.5 / frames;
    for (int frame = 1; frame <= frames; frame++) {
        use.at[0] += across / frames;
        use.at[1] += upward / frames;
        player_add(&g->user, &use);
        if (frame == frames) {
            use.phase = TOOL_RELEASED;
            player_add(&g->user, &use);
        }
        play_until(g, begun + frame * use.seconds * speed);
    }
}

static void a_drag_does_the_same_at_any_speed_and_frame_rate(void **state) {
    (void)state;
    static const struct {
        int frames;
        double speed;
    } windows[] = {{30, 1}, {30, 0.05}, {4, 0.2}, {70, 1}};
    double energies[LENGTH_OF(windows)];
    for (size_t i = 0; i < LENGTH_OF(windows); i++) {
        game g = game_of(scene_of(POOL));
        drag(&g, use_of(TOOL_STIR, 0.6, 0.5, 0.35, ""), 1.5, 0, windows[i].frames,
             windows[i].speed);
        play_until(&g, 0.6);
        energies[i] = column_of(g.sim, "E")->max;
        print_message("%g J/m\n", energies[i]);
        // The hand's disc holds 385 kg/m, which would have 1,730 J/m at its 3 m/s.
        assert_between(energies[i], 400, 3500);
        assert_near(energies[i], energies[0], 0.05 * energies[0]);
        end_game(&g);
    }
}

static void a_thrown_solid_flies_on_and_a_fixed_one_stays(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    drag(&g, use_of(TOOL_GRAB, 3.5, 0.9, 0, "duck"), -1, 1, 30, 1);
    assert_near(coordinate_of(g.sim, 1, 0), 2.4, 0.06);
    play_until(&g, 0.8);
    assert_near(coordinate_of(g.sim, 1, 0), 2.4 - 2 * 0.3, 0.08);
    assert_near(coordinate_of(g.sim, 1, 1), 1.9 + 2 * 0.3 - 9.81 * 0.3 * 0.3 / 2, 0.08);

    drag(&g, use_of(TOOL_GRAB, 0.2, 2.8, 0, "post"), 1, 1, 10, 1);
    play_until(&g, 1.5);
    assert_near(coordinate_of(g.sim, 0, 0), 1.2, 0.03);
    assert_near(coordinate_of(g.sim, 0, 1), 2.8, 1e-3); // under the lid
    assert_replays(g.sim);
    end_game(&g);
}

static void walls_and_joints_hold_a_grabbed_solid_back(void **state) {
    (void)state;
    game g = game_of(scene_of(
        "{dimensions: 2, domain: {max: [4, 3]}, solids: [{name: wall, box: {min: [1.9, 0], max: [2, 3]}},"
        "{name: ball, sphere: {center: [1, 0.2], radius: 0.2}, motion: free},"
        "{name: bob, sphere: {center: [3, 1.5], radius: 0.2}, motion: free}],"
        "joints: {kind: hinge, solids: [bob], at: [3, 2.2]}}"));
    drag(&g, use_of(TOOL_GRAB, 1, 0.2, 0, "ball"), 2, 0, 30, 1);
    assert_near(coordinate_of(g.sim, 1, 0), 1.7, 0.02);
    drag(&g, use_of(TOOL_GRAB, 3, 1.5, 0, "bob"), 0.7, -1, 30, 1);
    const double across = coordinate_of(g.sim, 2, 0) - 3, down = 2.2 - coordinate_of(g.sim, 2, 1);
    assert_near(hypot(across, down), 0.7, 0.005);
    assert_between(across, 0.15, 0.45); // 0.27 on the line to the pointer

    tool_use wall = use_of(TOOL_WALL, 3.5, 2.1, 0.05, "");
    wall.from[0] = 2.5, wall.from[1] = 2.1;
    click(&g, wall);
    assert_contains(g.user.refusal.message, "in the way");
    g.user.refusal = (shoal_error){0};
    wall.from[1] = wall.at[1] = 2.7;
    click(&g, wall);
    end_game(&g);
}

// Nothing else would hold it back, and it would stretch the line without limit.
static void a_fixed_solid_stops_at_a_line_and_slides_along_it(void **state) {
    (void)state;
    game g = game_of(scene_of(
        "{dimensions: 2, domain: {max: [4, 3]}, solids: [{name: post, box: {min: [0.8, 1.3], max: [1.2, 1.7]}},"
        "{name: bob, sphere: {center: [2, 0.4], radius: 0.2}, motion: free}],"
        "joints: {kind: line, solids: [bob], at: [[2, 0.6], [2, 3]], mass_per_length: 1, stiffness: 1e6}}"));
    drag(&g, use_of(TOOL_GRAB, 1, 1.5, 0, "post"), 2, 0.5, 30, 1);
    play_until(&g, 0.7);
    assert_between(coordinate_of(g.sim, 0, 0), 1.6, 1.8);
    assert_near(coordinate_of(g.sim, 0, 1), 2, 0.03);
    assert_near(coordinate_of(g.sim, 1, 0), 2, 1e-3);
    drag(&g, use_of(TOOL_GRAB, 1.7, 2, 0, "post"), -1, 0, 30, 1);
    play_until(&g, 1.3);
    assert_between(coordinate_of(g.sim, 0, 0), 0.6, 0.8);
    assert_replays(g.sim);
    end_game(&g);
}

static size_t water_within(shoal_sim *sim, double x, double y, double radius) {
    const particle_list water = particles_of(sim);
    size_t count = 0;
    for (size_t i = 0; i < water.count; i++) {
        count += hypot(water.items[i].position[0] - x, water.items[i].position[1] - y) < radius;
    }
    free(water.items);
    return count;
}

static void a_pull_lifts_water_out_and_a_push_clears_it_away(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    tool_use use = use_of(TOOL_PULL, 1.5, 0.6, 0.5, "");
    player_add(&g.user, &use);
    use.phase = TOOL_MOVED, use.at[1] = 2, use.seconds = 1;
    player_add(&g.user, &use);
    play_until(&g, 1.3);
    assert_between((double)water_within(g.sim, 1.5, 2, 0.5), 20, 79); // which would fill it
    end_game(&g);

    g = game_of(scene_of(POOL));
    const size_t before = water_within(g.sim, 1.5, 0.7, 0.3);
    click(&g, use_of(TOOL_PUSH, 1.5, 0.7, 0.6, ""));
    play_until(&g, 0.6);
    assert_true(before > 15 && water_within(g.sim, 1.5, 0.7, 0.3) <= before / 10);
    end_game(&g);
}

static void agents_come_to_a_lure_and_flee_a_scare(void **state) {
    (void)state;
    enum { LOOKS = 8 }; // a passing group would decide any one of them
    double near[2] = {0};
    for (int scared = 0; scared < 2; scared++) {
        game g = game_of(scene_of("{dimensions: 2, domain: {max: [4, 4], boundary: periodic}, "
                                  "flocks: {count: 400, radius: 0.1, speed: 1}}"));
        click(&g, use_of(scared ? TOOL_SCARE : TOOL_LURE, 2, 2, 1.5, ""));
        for (int look = 0; look < LOOKS; look++) {
            play_until(&g, 3 + 0.25 * look);
            near[scared] += (double)water_within(g.sim, 2, 2, 1) / LOOKS;
        }
        end_game(&g);
    }
    const double even = 400 * 3.14 / 16;
    assert_true(near[0] > 2 * even && near[1] < 0.2 * even);
}

static void things_are_dropped_on_each_other_and_erased(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    const shoal_scene *scene = shoal_state_of(g.sim)->scene;
    click(&g, use_of(TOOL_BOX, -1, 1.2, 0.25, ""));
    click(&g, use_of(TOOL_BALL, 0.25, 1.2, 0.25, ""));
    assert_near(coordinate_of(g.sim, 2, 0), 0.25, 1e-5);
    assert_between(coordinate_of(g.sim, 3, 1), 1.7, 1.85);
    click(&g, use_of(TOOL_ERASE, 0, 0, 0, "solids.ball1"));
    click(&g, use_of(TOOL_ERASE, 0, 0, 0, "solids.ball1"));
    tool_use wall = use_of(TOOL_WALL, 2, 1.5, 0.15, "");
    wall.from[0] = 2, wall.from[1] = -0.1;
    click(&g, wall);
    click(&g, use_of(TOOL_GAUGE, 2.6, 2, 0, "height"));
    click(&g, use_of(TOOL_POUR, 1.2, 1.6, 0.2, ""));
    play_until(&g, 0.6);
    assert_int_equal(shoal_scene_length(scene, "solids"), 4);
    assert_true(shoal_state_of(g.sim)->emitted > 30);
    assert_near(column_of(g.sim, "height1")->last, 0.8, 0.08); // the wall keeps that out
    assert_replays(g.sim);
    end_game(&g);
}

static void oil_poured_into_plain_water_floats_on_it(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    tool_use use = use_of(TOOL_POUR, 1.2, 1.3, 0.2, "oil");
    click(&g, use);
    play_until(&g, 0.5);
    use.phase = TOOL_RELEASED;
    click(&g, use);
    play_until(&g, 6);
    double heights[2] = {0}, counts[2] = {0};
    const size_t count = shoal_state_of(g.sim)->fluid;
    uint32_t groups[1000];
    float positions[1000][3];
    const shoal_array arrays[] = {{"group", count * sizeof *groups, .data = groups},
                                  {"position", count * sizeof *positions, .data = positions}};
    assert_ok(shoal_read(g.sim, SHOAL_FLUID, arrays, 2, &last_error));
    for (size_t i = 0; i < count; i++) {
        heights[groups[i]] += positions[i][1];
        counts[groups[i]]++;
    }
    assert_true(counts[1] > 30 && counts[1] == (double)shoal_state_of(g.sim)->emitted);
    assert_between(heights[1] / counts[1] - heights[0] / counts[0], 0.2, 0.55); // 0.5 in two
    // layers
    end_game(&g);
}

static void the_spout_waits_while_a_solid_is_at_its_mouth(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    tool_use use = use_of(TOOL_POUR, 3.4, 1.1, 0.2, "");
    click(&g, use);
    play_until(&g, 0.1);
    assert_int_equal(shoal_state_of(g.sim)->emitted, 0);
    use.phase = TOOL_MOVED, use.at[1] = 2;
    click(&g, use);
    play_until(&g, 0.2);
    assert_true(shoal_state_of(g.sim)->emitted > 0);
    end_game(&g);
}

static void dye_poured_into_plain_water_is_all_there(void **state) {
    (void)state;
    game g = game_of(scene_of(POOL));
    play_until(&g, 0.1);
    click(&g, use_of(TOOL_POUR, 1.2, 1.3, 0.2, "dye"));
    assert_ok(action_take(g.sim,
                          &(action){.kind = ACTION_ADD,
                                    .key = "probes",
                                    .value = "{name: all, measure: sum, field: dye}"},
                          &last_error));
    play_until(&g, 0.5);
    assert_true(shoal_state_of(g.sim)->emitted > 20);
    assert_near(column_of(g.sim, "all")->last, (double)shoal_state_of(g.sim)->emitted, 1e-3);
    assert_resumes_alike(g.sim, 10);
    end_game(&g);
}

static void a_mesh_takes_the_size_of_the_tool_and_a_bad_one_is_refused(void **state) {
    (void)state;
    game g = game_of(scene_of("{domain: {max: [4, 4, 4]}, solids: {sphere: {center: [1, 1, 1], "
                              "radius: 0.2}, motion: free}}"));
    const char *path =
        scratch_file("it's, big.obj", BYTES("v 500 0 0\nv 600 0 0\nv 500 100 0\nv 500 0 100\n"
                                            "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
    player_add_mesh(&g.user, use_of(TOOL_LOOK, 3, 3, 0.25, ""), path);
    player_act(&g.user, g.sim);
    assert_string_equal(g.user.refusal.message, "");
    const shoal_solid *mesh = shoal_scene_solid_at(shoal_state_of(g.sim)->scene, 1);
    assert_near(mesh->volume, 1.0 / 6, 1e-4);
    assert_near(mesh->center[0], 2.75, 1e-4);

    player_add_mesh(&g.user, use_of(TOOL_LOOK, 3, 3, 0.25, ""),
                    scratch_file("bad.stl", BYTES("no")));
    player_act(&g.user, g.sim);
    assert_contains(g.user.refusal.message, "bad.stl");
    g.user.refusal = (shoal_error){0};
    end_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_does_the_same_at_any_speed_and_frame_rate),
        cmocka_unit_test(a_thrown_solid_flies_on_and_a_fixed_one_stays),
        cmocka_unit_test(walls_and_joints_hold_a_grabbed_solid_back),
        cmocka_unit_test(a_fixed_solid_stops_at_a_line_and_slides_along_it),
        cmocka_unit_test(a_pull_lifts_water_out_and_a_push_clears_it_away),
        cmocka_unit_test(agents_come_to_a_lure_and_flee_a_scare),
        cmocka_unit_test(things_are_dropped_on_each_other_and_erased),
        cmocka_unit_test(oil_poured_into_plain_water_floats_on_it),
        cmocka_unit_test(the_spout_waits_while_a_solid_is_at_its_mouth),
        cmocka_unit_test(dye_poured_into_plain_water_is_all_there),
        cmocka_unit_test(a_mesh_takes_the_size_of_the_tool_and_a_bad_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
