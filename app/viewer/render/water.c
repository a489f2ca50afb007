#include "render/water.h"

#include "render/crowding.h"
#include "render/sprites.h"
#include "status.h"

#define SCREEN_PASS(shader)                                                                        \
    { .vertex = "common/screen.vert", .fragment = (shader) }

static const float no_water = 1e6F; // the depth of an empty pixel

// Few particles show as lumps, and leave time to hide them.
static bool is_coarse(const pass *p) {
    return !p->set->place.flat && p->set->fluid.count < 100000;
}

// The thickness changes slowly, so it is drawn at a few pixels a particle.
static void draw_thickness(water *w, const pass *p, float amount) {
    const float spacing = p->set->place.spacing;
    const float span = viewpoint_span(&p->from, box_center(p->set->place.bounds));
    const float pixels = spacing * (float)p->canvas->height / fabsf(span);
    const float wanted = p->set->place.flat || p->level == QUALITY_BEST ? 2.2F : 1.2F;
    const float resolution = 1 / glm_clamp(roundf(pixels / wanted), 2, 4);
    const GLenum format = p->set->place.flat ? GL_RGBA16F : GL_R16F; // only 2-D shows the speed
    for (int i = 0; i < 2; i++) {
        target_fit(&w->thickness[i], (int)(resolution * (float)p->canvas->width),
                   (int)(resolution * (float)p->canvas->height), format, false);
    }
    target_clear(&w->thickness[0], 0);
    sprites_add_cover(p, &p->set->fluid,
                      (cover_desc){.radius = (is_coarse(p) ? 1.7F : 1.35F) * spacing,
                                   .amount = amount,
                                   .resolution = resolution,
                                   .channel = vector(1, 0, 0)});
}

static void draw_nearest(water *w, const pass *p) {
    static const program_desc programs[] = SPRITE_PROGRAMS("water/splat.vert", "water/splat.frag");
    const float swelling = !is_coarse(p) ? 0 : p->level == QUALITY_FAST ? 0.3F : 1;
    const float spacing = p->set->place.spacing;
    target_fit(&w->nearest, p->canvas->width, p->canvas->height, GL_RGBA32F, true);
    target_clear(&w->nearest, no_water);
    const int shapes =
        sprite_shapes(p, &p->set->fluid, (0.9F + swelling) * spacing, swelling * spacing);
    for (int shape = 0; shape < shapes; shape++) {
        pass_use(p, &programs[shape], BLEND_NONE, DEPTH_WRITTEN);
        crowding_lend(&w->crowding, p);
        set_float("swelling", swelling);
        sprites_draw(p, &p->set->fluid, shape, 1);
    }
}

static void find_foam(water *w, const pass *p) {
    static const program_desc program = SCREEN_PASS("water/agitation.frag");
    for (int i = 0; i < 2; i++) {
        target_fit(&w->surface[i], p->canvas->width, p->canvas->height, GL_RG32F, false);
        target_clear(&w->surface[i], no_water);
    }
    target_bind_with_depth(&w->surface[0], &w->nearest);
    pass_use(p, &program, BLEND_NONE, DEPTH_MASKS);
    set_texture("nearest", 0, w->nearest.color);
    set_float("spacing", p->set->place.spacing);
    set_float("foaming_speed", p->set->place.foaming_speed);
    pass_cover_screen(p);
}

// Each round is narrower than the last, and so fills in between its taps. The result is back in
// surface[0].
static void smooth_surface(water *w, const pass *p) {
    static const program_desc program = SCREEN_PASS("water/smooth.frag");
    static const float radii[] = {2.0F, 3.0F, 1.3F, 0.5F}; // in spacings
    pass_use(p, &program, BLEND_NONE, DEPTH_MASKS);
    set_float("spacing", p->set->place.spacing);
    for (size_t round = p->level == QUALITY_FAST; round < LENGTH_OF(radii); round++) {
        for (int upward = 0; upward < 2; upward++) {
            target_bind_with_depth(&w->surface[!upward], &w->nearest);
            set_texture("source", 0, w->surface[upward].color);
            set_vec2("reach", upward ? 0 : radii[round], upward ? radii[round] : 0);
            pass_cover_screen(p);
        }
    }
}

static void set_tank(const scenery *set) {
    const tank_walls tank = scenery_tank(set);
    set_mat4("tank_from_stage", tank.from_stage);
    set_vec3("tank_low", tank.inside.low);
    set_vec3("tank_high", tank.inside.high);
}

static void shade_surface(water *w, const pass *p, GLuint sky_map) {
    static const program_desc program = SCREEN_PASS("water/surface.frag");
    target_fit(&w->behind, p->canvas->width, p->canvas->height, GL_RGBA8, false);
    target_copy(p->canvas, &w->behind);
    target_bind_with_depth(p->canvas, &w->nearest);
    pass_use(p, &program, BLEND_OVER, DEPTH_MASKS);
    set_texture("surface", 0, w->surface[0].color);
    set_texture("thickness", 1, w->thickness[0].color);
    set_texture("behind", 2, w->behind.color);
    set_texture("behind_depth", 3, p->canvas->depth);
    set_texture("sky_map", 4, sky_map);
    set_float("murk", p->set->agents.count > 0 ? 0.07F : 0.6F);
    set_texture("nearest", 5, w->nearest.color);
    set_float("foaming_speed", p->set->place.foaming_speed);
    set_float("spacing", p->set->place.spacing);
    set_tank(p->set);
    pass_cover_screen(p);
}

static void draw_spray(const water *w, const pass *p) {
    static const program_desc programs[] =
        SPRITE_PROGRAMS("water/spray.vert", "common/streak.frag");
    const particle_buffer *fluid = &p->set->fluid;
    static const float most[QUALITY_COUNT] = {2e4F, 1.5e6F, 2.5e6F};
    const float each = glm_clamp(floorf(most[p->level] / (float)fluid->count), 1, 32);
    const float spacing = p->set->place.spacing, grain = fminf(spacing / sqrtf(each), 0.005F);
    target_bind(p->canvas);
    // The longest streak and the furthest droplet that spray.vert makes.
    const int shapes = sprite_shapes(p, fluid, 2.1F * grain, 3.5F * spacing);
    for (int shape = 0; shape < shapes; shape++) {
        pass_use(p, &programs[shape], BLEND_OVER, DEPTH_TESTED);
        crowding_lend(&w->crowding, p);
        set_texture("surface", 1, w->surface[0].color);
        set_float("usual_grain", grain);
        set_tank(p->set);
        sprites_draw(p, fluid, shape, (int)each);
    }
}

void water_draw(water *w, const pass *p, GLuint sky_map) {
    const float spacing = p->set->place.spacing;
    if (p->set->fluid.count == 0) {
        return;
    }
    draw_thickness(w, p, spacing * spacing * spacing);
    crowding_measure(&w->crowding, p);
    draw_nearest(w, p);
    find_foam(w, p);
    smooth_surface(w, p);
    shade_surface(w, p, sky_map);
    draw_spray(w, p);
}

void water_draw_flat(water *w, const pass *p) {
    static const program_desc program = SCREEN_PASS("water/flat.frag");
    const float spacing = p->set->place.spacing;
    if (p->set->fluid.count == 0) {
        return;
    }
    draw_thickness(w, p, spacing * spacing);
    pass_blur(p, &w->thickness[0], &w->thickness[1]);
    target_bind(p->canvas);
    pass_use(p, &program, BLEND_OVER, DEPTH_IGNORED);
    set_texture("thickness", 0, w->thickness[0].color);
    set_float("foaming_speed", p->set->place.foaming_speed);
    set_tank(p->set);
    pass_cover_screen(p);
}

void water_free(water *w) {
    target_free(&w->crowding);
    target_free(&w->nearest);
    target_free(&w->behind);
    for (int i = 0; i < 2; i++) {
        target_free(&w->surface[i]);
        target_free(&w->thickness[i]);
    }
}
