// Drawing with no display: every shader runs without an OpenGL error, and nothing is left behind.
#include "pictures/offscreen.h"
#include "status.h"
#include "studio/studio.h"
#include "support/running.h"

static const char *const scenes[] = {
    "domain: {min: [0, 0, 0], max: [0.6, 0.4, 0.2]}\n"
    "fluid: {spacing: 0.04, fill: [{box: {min: [0, 0, 0], max: [0.2, 0.24, 0.2]}}]}\n"
    "solids: [{name: step, box: {min: [0.4, 0, 0], max: [0.6, 0.12, 0.2]}}]\n"
    "flocks: [{name: fish, count: 20, radius: 0.1, look: fish, size: 6}]\n",

    "domain: {min: [0, 0, 0], max: [1, 1, 1], boundary: periodic}\n"
    "flocks: [{name: a, count: 300, radius: 0.1, size: 4},\n"
    "         {name: b, count: 5, radius: 0.1, look: bird, size: 30}]\n",

    "dimensions: 2\n"
    "domain: {min: [0, 0], max: [1, 1]}\n"
    "fluid: {spacing: 0.05, fill: [{box: {min: [0, 0], max: [0.5, 0.5]}}]}\n",

    "domain: {min: [0, 0, 0], max: [0.6, 0.4, 0.2]}\n"
    "fluid: {spacing: 0.04, solver: dfsph, tracers: [{name: dye}],\n"
    "  materials: [{name: water}, {name: sand, look: grains}],\n"
    "  fill: [{box: {min: [0, 0, 0], max: [0.2, 0.24, 0.2]}, material: sand},\n"
    "         {box: {min: [0.2, 0, 0], max: [0.6, 0.12, 0.2]}, tracers: {dye: 0.3}}]}\n",
};

static shoal_sim *sims[LENGTH_OF(scenes)];

static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 5000; name++) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) +
                 glIsFramebuffer(name) + glIsProgram(name) + glIsShader(name) + glIsQuery(name) +
                 glIsSampler(name);
    }
    return count;
}

typedef struct easel {
    studio source;
    renderer painter;
    target sheet;
} easel;

static void paint_at(easel *e, quality level, double time) {
    target_fit(&e->sheet, 96, 64, GL_RGBA8, false);
    assert_ok(studio_draw(&e->source, &e->painter, &e->sheet, level, time, &last_error));
}

static void paint(easel *e, quality level) {
    paint_at(e, level, 0);
}

static void easel_free(easel *e) {
    studio_free(&e->source);
    renderer_free(&e->painter);
    target_free(&e->sheet);
}

typedef struct picture {
    uint8_t values[96 * 64 * 3];
} picture;

static picture painted(void) {
    picture read;
    glReadPixels(0, 0, 96, 64, GL_RGB, GL_UNSIGNED_BYTE, read.values);
    return read;
}

static double mean_difference(picture a, picture b) {
    double sum = 0;
    for (size_t i = 0; i < sizeof a.values; i++) {
        sum += fabs((double)a.values[i] - b.values[i]);
    }
    return sum / (double)sizeof a.values;
}

static double mean_brightness(void) {
    return mean_difference(painted(), (picture){0});
}

static void every_look_draws_alike_at_every_quality(void **state) {
    (void)state;
    easel e = {0};
    for (size_t i = 0; i < LENGTH_OF(sims) * STYLE_COUNT; i++) {
        assert_ok(studio_update(&e.source, sims[i / STYLE_COUNT], &last_error));
        e.source.dress.style = (particle_style)(i % STYLE_COUNT);
        e.source.dress.sky = (sky_kind)(i / STYLE_COUNT == 1 ? 1 + i % 2 : 0);
        paint(&e, QUALITY_FAST);
        const double fast = mean_brightness();
        assert_between(fast, 15, 220);
        for (quality level = QUALITY_GOOD; level < QUALITY_COUNT; level++) {
            paint(&e, level);
            assert_near(mean_brightness(), fast, 0.1 * fast);
        }
        paint(&e, QUALITY_GOOD);
        const picture unhurried = painted();
        e.source.is_hurried = true;
        paint(&e, QUALITY_GOOD);
        e.source.is_hurried = false;
        assert_between(mean_difference(painted(), unhurried), 0, 3); // of 255
    }
    easel_free(&e);
}

// With points of at most two pixels, nearly every sprite of every pass has to be a quad.
static void the_limit_on_points_changes_no_picture(void **state) {
    (void)state;
    easel e = {0};
    for (size_t i = 0; i < LENGTH_OF(sims) * STYLE_COUNT; i++) {
        assert_ok(studio_update(&e.source, sims[i / STYLE_COUNT], &last_error));
        e.source.dress.style = (particle_style)(i % STYLE_COUNT);
        if (e.source.dress.style == STYLE_SURFACE) {
            e.source.set.agents.count = 0; // the limit would turn their sprites into meshes
        }
        for (int closer = 0; closer < 2; closer++) {
            paint(&e, QUALITY_BEST);
            const picture usual = painted();
            const float limit = e.source.tools.largest_point;
            e.source.tools.largest_point = 2;
            paint(&e, QUALITY_BEST);
            // Of 255. Drivers round a point's centre and a quad's corners apart, which shows at
            // rims.
            assert_between(mean_difference(painted(), usual), 0, 0.2);
            e.source.tools.largest_point = limit;
            e.source.camera_crew.now = AIM_BY_HAND;
            camera_zoom(&e.source.camera_crew.cam, 0.4F);
        }
    }
    easel_free(&e);
}

static void twenty_scene_changes_leave_no_opengl_objects(void **state) {
    (void)state;
    const int at_first = count_gl_objects();
    int after_a_round = 0;
    easel e = {0};
    for (size_t change = 1; change <= 8 * LENGTH_OF(sims); change++) {
        assert_ok(studio_update(&e.source, sims[change % LENGTH_OF(sims)], &last_error));
        e.source.dress.sky = SKY_DAY;
        paint(&e, QUALITY_FAST);
        after_a_round = change == LENGTH_OF(sims) ? count_gl_objects() : after_a_round;
    }
    assert_int_equal(count_gl_objects(), after_a_round);
    easel_free(&e);
    assert_int_equal(count_gl_objects(), at_first);
}

// ---- Foam, on a channel that is seen from above

enum { ALONG = 32, CHANNEL_COUNT = ALONG * 3 * 8 };

// The water has moved on by `shift` cells, round and round. Its first quarter may churn.
static void set_channel(easel *e, shoal_sim *sim, int shift, float unrest, double lifetimes) {
    static vec3s positions[CHANNEL_COUNT], velocities[CHANNEL_COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const int along = i % ALONG, layer = i / ALONG % 3, row = i / ALONG / 3;
        const vec3s cell = vector((float)((along + shift) % ALONG), (float)layer, (float)row);
        positions[i] = glms_vec3_scale(glms_vec3_adds(cell, 0.5F), 0.04F);
        velocities[i] = vector(0, 0, along < ALONG / 4 ? unrest * (float)draw(&seed, -1, 1) : 0);
    }
    const shoal_array arrays[] = {{"position", sizeof positions, .data = positions},
                                  {"velocity", sizeof velocities, .data = velocities}};
    assert_ok(shoal_write(sim, SHOAL_FLUID, arrays, 2, &last_error));
    assert_ok(studio_update(&e->source, sim, &last_error));
    e->source.set.time = lifetimes * foam_lifetime(&e->source.set.place);
}

// How much redder than it is without foam a quarter of the channel looks, of 255.
static double whitening(picture now, picture plain, int quarter) {
    double sum = 0;
    for (int row = 26; row < 38; row++) {
        for (int column = 14 + 18 * quarter; column < 28 + 18 * quarter; column++) {
            sum += now.values[3 * (96 * row + column)] - plain.values[3 * (96 * row + column)];
        }
    }
    return sum / (12 * 14);
}

static void foam_lingers_goes_with_the_water_and_fades(void **state) {
    (void)state;
    shoal_sim *sim = start(scene_of(
        "domain: {max: [1.28, 0.2, 0.32]}\n"
        "fluid: {spacing: 0.04, packing: 0, fill: {box: {min: [0, 0, 0], max: [1.28, 0.12, 0.32]}}}\n"
        "view: {camera: {position: [0.64, 3.2, 0.17], target: [0.64, 0.1, 0.16], field_of_view: 18}}"));
    for (quality level = QUALITY_FAST; level <= QUALITY_GOOD; level++) {
        easel e = {0};
        picture seen[4];
        const struct {
            int shift;
            float unrest;
            double lifetimes;
        } moments[] = {{0, 0, 0}, {0, 3, 0.1}, {ALONG / 2, 0, 0.3}, {ALONG / 2, 0, 1.11}};
        for (size_t i = 0; i < LENGTH_OF(moments); i++) {
            set_channel(&e, sim, moments[i].shift, moments[i].unrest, moments[i].lifetimes);
            paint_at(&e, level, e.source.set.time);
            seen[i] = painted();
        }
        assert_between(whitening(seen[1], seen[0], 0), 40, 255);
        assert_near(whitening(seen[2], seen[0], 0), 0, 5);
        assert_between(whitening(seen[2], seen[0], 2), 20, 255);
        assert_near(whitening(seen[3], seen[0], 2), 0, 5);
        easel_free(&e);
    }
    shoal_destroy(sim);
}

// The backdrop is kept while the camera rests.
static void a_kept_backdrop_is_the_one_that_would_be_drawn(void **state) {
    (void)state;
    easel e = {0};
    for (size_t i = 0; i < LENGTH_OF(sims); i++) {
        assert_ok(studio_update(&e.source, sims[i], &last_error));
        for (int change = 0; change < 3; change++) {
            paint(&e, QUALITY_FAST);
            paint(&e, QUALITY_FAST);
            e.source.camera_crew.now = AIM_BY_HAND;
            camera_zoom(&e.source.camera_crew.cam, change == 0 ? 1.3F : 1);
            e.source.dress.sky = change == 1 ? SKY_SUNSET : SKY_DAY;
            paint(&e, QUALITY_FAST);
            const picture first = painted();
            paint(&e, QUALITY_FAST);
            assert_near(mean_difference(painted(), first), 0, 0);
            backdrop_free(&e.painter.back);
            paint(&e, QUALITY_FAST);
            assert_near(mean_difference(painted(), first), 0, 0);
        }
    }
    easel_free(&e);
}

// The evening's sky is kept until the camera turns, and its lake is not.
static void a_kept_sky_meets_the_lake_wherever_the_horizon_is(void **state) {
    (void)state;
    easel e = {0};
    assert_ok(studio_update(&e.source, sims[1], &last_error));
    e.source.dress.sky = SKY_SUNSET;
    paint(&e, QUALITY_FAST);
    e.source.camera_crew.now = AIM_BY_HAND;
    const float pitches[] = {-0.5F, -0.2F, 0, 0.2F, 0.5F, GLM_PI_2f};
    for (size_t i = 0; i < LENGTH_OF(pitches); i++) {
        e.source.camera_crew.cam.pitch = pitches[i];
        paint(&e, QUALITY_FAST);
        e.source.camera_crew.cam.target.y += 0.3F;
        paint_at(&e, QUALITY_FAST, 1);
        const picture kept = painted();
        backdrop_free(&e.painter.back);
        paint_at(&e, QUALITY_FAST, 1);
        assert_near(mean_difference(painted(), kept), 0, 0);
    }
    easel_free(&e);
}

static int start_scenes(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(scenes); i++) {
        sims[i] = start(scene_of("%s", scenes[i]));
    }
    return 0;
}

static int end_scenes(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH_OF(sims); i++) {
        shoal_destroy(sims[i]);
    }
    return 0;
}

int main(void) {
    offscreen *context = NULL;
    if (offscreen_open(&context, &last_error) != SHOAL_OK) {
        print_message("%s\n", last_error.message);
        return 77;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_look_draws_alike_at_every_quality),
        cmocka_unit_test(the_limit_on_points_changes_no_picture),
        cmocka_unit_test(foam_lingers_goes_with_the_water_and_fades),
        cmocka_unit_test(a_kept_backdrop_is_the_one_that_would_be_drawn),
        cmocka_unit_test(a_kept_sky_meets_the_lake_wherever_the_horizon_is),
        cmocka_unit_test(twenty_scene_changes_leave_no_opengl_objects),
    };
    const int failed = cmocka_run_group_tests(tests, start_scenes, end_scenes);
    offscreen_close(context);
    return failed;
}
