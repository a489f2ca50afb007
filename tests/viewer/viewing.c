// The viewer's arithmetic, which needs neither a display nor a device.
#include "controls/suited_count.h"
#include "studio/color_range.h"
#include "support/check.h"
#include "window/frame_clock.h"
#include "window/pacing.h"

// Plays ten seconds on a device that simulates at most `ability` seconds a second.
static pacing play(double frame_rate, double ability) {
    const double step = 0.002;
    pacing pace = pacing_start(0, 100);
    double simulated = 0;
    for (int frame = 1; frame <= 10 * frame_rate; frame++) {
        const double wanted = pacing_tick(&pace, 100 + frame / frame_rate, 1);
        simulated = fmin(step * ceil(wanted / step), simulated + ability / frame_rate);
        pacing_settle(&pace, simulated, 1);
        assert_true(pace.shown <= simulated);
    }
    return pace;
}

static void time_follows_the_clock_at_any_frame_rate(void **state) {
    (void)state;
    const double rates[] = {5, 30, 144, 1000};
    for (size_t i = 0; i < 4; i++) {
        const pacing pace = play(rates[i], 3);
        assert_near(pace.shown, 10, 1e-6);
        assert_false(pacing_is_slow(&pace));
    }
}

static void a_slow_device_reports_its_share_and_runs_up_no_debt(void **state) {
    (void)state;
    const pacing pace = play(30, 0.25);
    assert_true(pacing_is_slow(&pace));
    assert_near(pacing_share(&pace), 0.25, 0.01);
    assert_between(pace.wanted, 2.5, 2.7);
}

// With a software renderer the next turn has begun by the time that the share is shown.
static void the_share_holds_while_a_long_turn_is_under_way(void **state) {
    (void)state;
    pacing pace = play(2, 0.15);
    pacing_tick(&pace, pace.wall + 0.5, 1);
    assert_near(pacing_share(&pace), 0.15, 0.01);
}

static void steps_always_get_time_and_keep_sixty_frames_where_drawing_allows(void **state) {
    (void)state;
    const pacing pace = play(30, 0.5);
    for (int ms = 0; ms < 200; ms++) {
        const double drawing = ms / 1e3;
        assert_between(pacing_budget(&pace, drawing, false), 0.003,
                       ms <= 10 ? 0.015 - drawing : drawing);
        assert_between(pacing_budget(&pace, drawing, true), 0.003,
                       ms <= 10 ? 1.0 / 60 - drawing : drawing);
    }
}

static void deep_slow_motion_keeps_thirty_frames_where_drawing_allows(void **state) {
    (void)state;
    const pacing pace = play(30, 0.05);
    for (int ms = 0; ms < 29; ms++) {
        assert_between(pacing_budget(&pace, ms / 1e3, false), 1e-4, 1.0 / 30 - ms / 1e3);
    }
}

static void drawing_is_blamed_for_steady_cost_and_not_for_a_stall(void **state) {
    (void)state;
    frame_clock frames = {0};
    for (int frame = 0; frame < 60; frame++) {
        frames.current.drawing = frame == 20 ? 0.5 : frame < 40 ? 0.002 : 0.012;
        frame_clock_tick(&frames, frames.current.drawing + 0.01);
        assert_true(frame > 40 || !frame_clock_blames_drawing(&frames));
    }
    assert_true(frame_clock_blames_drawing(&frames));
}

static void a_framed_box_fills_the_picture_and_stays_inside(void **state) {
    (void)state;
    const box subject = {{{-0.9F, 0.1F, -0.3F}}, {{0.7F, 0.6F, 0.2F}}};
    for (int i = 0; i < 60; i++) {
        const float aspect = 0.4F + 0.05F * (float)i;
        camera cam = {.yaw = (float)i, .pitch = 0.025F * (float)i, .field_of_view = 0.6F};
        cam.orthographic = i % 5 == 0;
        camera_frame(&cam, subject, aspect);
        const viewpoint from = camera_viewpoint(&cam, aspect);
        float farthest = 0;
        for (int corner = 0; corner < 8; corner++) {
            const vec4s clip =
                glms_mat4_mulv(from.clip_from_stage, glms_vec4(box_corner(subject, corner), 1));
            farthest = fmaxf(farthest, fmaxf(fabsf(clip.x), fabsf(clip.y)) / clip.w);
        }
        assert_between(farthest, 0.85, 0.97);
    }
}

static void the_pointers_ray_passes_under_the_pointer(void **state) {
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        const camera cam = {{{0, 0.3F, 0}}, 0.7F, 0.4F, 3, 0.6F, flat};
        const viewpoint from = camera_viewpoint(&cam, 2);
        const ray line = viewpoint_ray(&from, (vec2s){{0.6F, -0.2F}});
        const vec4s clip = glms_mat4_mulv(from.clip_from_stage,
                                          glms_vec4(moved(line.origin, line.direction, 2), 1));
        assert_near(clip.x / clip.w, 0.6, 1e-5);
        assert_near(clip.y / clip.w, -0.4, 1e-5);
    }
}

static survey values(float mean, float deviation, float lowest, float highest) {
    return (survey){
        .mean.w = mean, .deviation.w = deviation, .lowest.w = lowest, .highest.w = highest};
}

static void the_colour_range_is_round_steady_and_ignores_outliers(void **state) {
    (void)state;
    look dress = {.color_by = QUANTITY_PRESSURE};
    const survey found[] = {values(2500, 1000, 3, 9e5F), values(2600, 1050, 3, 9e5F)};
    for (int i = 0; i < 2; i++) {
        color_range_fit(&dress, &found[i], i > 0);
        assert_near(dress.low, 0, 0);
        assert_near(dress.high, 5000, 0);
    }
    const survey degenerate[] = {values(0, 0, 0, 0), values(1000, 0, 1000, 1000),
                                 values(NAN, NAN, NAN, NAN)};
    for (int i = 0; i < 3; i++) {
        color_range_fit(&dress, &degenerate[i], false);
        assert_between(dress.high - dress.low, 0.1, 10);
    }
}

static void the_count_grows_with_the_device_and_spares_small_scenes(void **state) {
    (void)state;
    assert_true(suited_count(100000, false, 2) < 30000);
    assert_true(suited_count(100000, true, 16) < suited_count(100000, false, 16));
    assert_true(suited_count(100000, false, 400) > 100000);
    assert_int_equal(suited_count(100, false, 400), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_follows_the_clock_at_any_frame_rate),
        cmocka_unit_test(a_slow_device_reports_its_share_and_runs_up_no_debt),
        cmocka_unit_test(the_share_holds_while_a_long_turn_is_under_way),
        cmocka_unit_test(steps_always_get_time_and_keep_sixty_frames_where_drawing_allows),
        cmocka_unit_test(deep_slow_motion_keeps_thirty_frames_where_drawing_allows),
        cmocka_unit_test(drawing_is_blamed_for_steady_cost_and_not_for_a_stall),
        cmocka_unit_test(a_framed_box_fills_the_picture_and_stays_inside),
        cmocka_unit_test(the_pointers_ray_passes_under_the_pointer),
        cmocka_unit_test(the_colour_range_is_round_steady_and_ignores_outliers),
        cmocka_unit_test(the_count_grows_with_the_device_and_spares_small_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
