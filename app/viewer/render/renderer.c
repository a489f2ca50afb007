#include "render/renderer.h"

#include "render/solids.h"
#include "render/spheres.h"
#include "status.h"

// Pixels of the canvas across one of the picture.
static float canvas_scale(const pass *p, const target *picture) {
    const float width = (float)picture->width, height = (float)picture->height;
    if (p->level == QUALITY_BEST) {
        return width * height <= 2560 * 1600 && fmaxf(width, height) <= 4096 ? 2 : 1;
    }
    if (p->level == QUALITY_GOOD) {
        return 1;
    }
    const bool costly = p->set->fluid.count > 0 && p->dress->style == STYLE_SURFACE;
    const float affordable = costly ? (p->set->place.flat ? 854 * 480 : 768 * 432) : 1600 * 900;
    return fminf(sqrtf(affordable / (width * height)), 1);
}

// Agents that fill a periodic domain are a blur of noise from within, unless haze hides all but the
// nearest. It lifts as the eye backs out.
static float crowd_haze_density(const pass *p) {
    const stage *place = &p->set->place;
    if (!stage_wraps(place) || place->flat || place->has_fluid || p->set->agents.count == 0) {
        return 0;
    }
    const box domain = place->bounds;
    const vec3s size = box_size(domain), eye = p->from.eye;
    const float apart = cbrtf(size.x * size.y * size.z / (float)p->set->agents.count);
    const vec3s nearest = box_nearest(domain, eye);
    return 1 / (14 * apart + 4 * glms_vec3_distance(eye, nearest));
}

static void draw_in_depth(renderer *r, const pass *p) {
    const bool wet = p->dress->style == STYLE_SURFACE && p->set->fluid.count > 0;
    if (wet) {
        voxels_fill(&r->liquid.fields, p);
        stopwatch_lap(p->tools->timer, LAP_VOXELS);
    }
    const target *ground = backdrop_begin(&r->back, p);
    stopwatch_lap(p->tools->timer, LAP_BACKDROP);
    shadows_draw(&r->shade, p, wet ? &r->liquid.fields : NULL, ground);
    backdrop_end(&r->back, p, ground);
    if (wet) {
        water_keep_ground(&r->liquid, p);
    }
    stopwatch_lap(p->tools->timer, LAP_SHADOWS);
    solids_draw(p, wet ? &r->liquid.fields : NULL);
    if (p->dress->style == STYLE_SPHERES) {
        spheres_draw(p);
    } else {
        agents_draw(&r->agents, p);
    }
    stopwatch_lap(p->tools->timer, LAP_OBJECTS);
    if (wet) {
        water_draw(&r->liquid, p, r->back.sky_map.color);
    }
    solids_draw_glass(p);
}

static void draw_in_layers(renderer *r, const pass *p) {
    backdrop_end(&r->back, p, backdrop_begin(&r->back, p));
    stopwatch_lap(p->tools->timer, LAP_BACKDROP);
    if (p->dress->style == STYLE_SPHERES) {
        spheres_draw(p);
    } else {
        flat_water_draw(&r->flat, p);
        stopwatch_lap(p->tools->timer, LAP_SURFACE);
        agents_draw(&r->agents, p);
    }
    solids_draw(p, NULL);
    stopwatch_lap(p->tools->timer, LAP_OBJECTS);
    solids_draw_glass(p);
}

static void present(const pass *p, const target *picture) {
    static const program_desc smoother = {.vertex = "common/screen.vert",
                                          .fragment = "post/smooth_edges.frag"};
    if (p->level == QUALITY_FAST) {
        pass_copy(p, p->canvas, picture);
        return;
    }
    if (p->pixel > 1) {
        target_copy(p->canvas, picture);
        return;
    }
    target_bind(picture);
    pass_use(p, &smoother, BLEND_NONE, DEPTH_IGNORED);
    set_texture("source", 0, p->canvas->color);
    pass_cover_screen(p);
}

shoal_status renderer_draw(renderer *r, pass p, const target *picture, shoal_error *error) {
    const bool flat = p.set->place.flat;
    p.pixel = canvas_scale(&p, picture);
    p.light = backdrop_lighting(p.dress->sky, flat);
    p.light.haze_density += crowd_haze_density(&p);
    p.canvas = &r->canvas;
    p.shade = &r->shade;
    p.large = &r->large;
    target_fit(&r->canvas, (int)(p.pixel * (float)picture->width),
               (int)(p.pixel * (float)picture->height), GL_RGBA8, true);

    pass_begin(&p);
    target_clear_depth(&r->canvas);
    if (flat) {
        draw_in_layers(r, &p);
    } else {
        draw_in_depth(r, &p);
    }
    present(&p, picture);
    stopwatch_lap(p.tools->timer, LAP_FINISH);
    target_bind(picture);

    const program_cache *programs = &p.tools->programs;
    if (programs->status != SHOAL_OK) {
        return FAIL(error, programs->status, "%s", programs->error.message);
    }
    return gl_check("drawing", error);
}

void renderer_free(renderer *r) {
    target_free(&r->canvas);
    backdrop_free(&r->back);
    shadows_free(&r->shade);
    agent_painter_free(&r->agents);
    flat_water_free(&r->flat);
    water_free(&r->liquid);
    selection_free(&r->large);
}
