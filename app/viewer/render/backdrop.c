#include "render/backdrop.h"

#include <string.h>

#define BACKDROP(...)                                                                              \
    {                                                                                              \
        .vertex = "common/screen.vert", .fragment = "backdrop/backdrop.frag",                      \
        .defines = {__VA_ARGS__},                                                                  \
    }

static const program_desc painters[SKY_COUNT] = {
    BACKDROP("PAINT", "DAY"), BACKDROP("PAINT", "SUNSET"), BACKDROP("PAINT", "UNDERWATER")};
static const program_desc grounds[SKY_COUNT] = {
    BACKDROP("GROUND", "DAY"), BACKDROP("GROUND", "SUNSET"), BACKDROP("GROUND", "UNDERWATER")};
static const program_desc sky_program = BACKDROP("SKY");

static const lighting lightings[SKY_COUNT] = {
    [SKY_DAY] = {.sun = {{-0.52F, 0.80F, 0.30F}},
                 .sunlight = {{0.86F, 0.78F, 0.64F}},
                 .skylight = {{0.36F, 0.44F, 0.58F}},
                 .groundlight = {{0.22F, 0.25F, 0.30F}},
                 .haze_color = {{0.52F, 0.68F, 0.88F}},
                 .haze_density = 0.015F},
    // The light stands higher than the painted sun, so that it reaches the tops of things.
    [SKY_SUNSET] = {.sun = {{-0.42F, 0.60F, -0.68F}},
                    .sunlight = {{0.95F, 0.56F, 0.30F}},
                    .skylight = {{0.46F, 0.42F, 0.56F}},
                    .groundlight = {{0.30F, 0.22F, 0.26F}},
                    .haze_color = {{0.62F, 0.38F, 0.36F}},
                    .haze_density = 0.025F},
    [SKY_UNDERWATER] = {.sun = {{-0.25F, 0.93F, -0.27F}},
                        .sunlight = {{1.05F, 1.1F, 1.0F}},
                        .skylight = {{0.38F, 0.6F, 0.74F}},
                        .groundlight = {{0.10F, 0.30F, 0.40F}},
                        .haze_color = {{0.003F, 0.055F, 0.15F}},
                        .haze_density = 0.3F},
};

static const lighting sheet_lighting = {.sun = {{-0.3F, 0.4F, 0.866F}},
                                        .sunlight = {{0.5F, 0.5F, 0.5F}},
                                        .skylight = {{0.6F, 0.6F, 0.6F}},
                                        .groundlight = {{0.6F, 0.6F, 0.6F}}};

lighting backdrop_lighting(sky_kind sky, bool flat) {
    return flat ? sheet_lighting : lightings[sky];
}

static void paint_sky(backdrop *back, const pass *p) {
    const float height = (float)p->canvas->height / fmaxf(p->pixel, 1);
    const int size = 512 * (int)fminf(ceilf(height / 170), p->level == QUALITY_FAST ? 3 : 7);
    if (back->sky_map.width == size && back->painted == p->dress->sky) {
        return;
    }
    back->painted = p->dress->sky;
    target_fit(&back->sky_map, size, size, GL_RGBA8, false);
    target_bind(&back->sky_map);
    pass_use(p, &painters[back->painted], BLEND_NONE, DEPTH_IGNORED);
    pass_cover_screen(p);
}

// The part of the ground that is tiled or ruled. It is inside out where there is none.
static box basin_of(const stage *place) {
    const bool has_one = place->flat || (place->on_ground && place->has_fluid);
    return has_one ? place->bounds : (box){place->bounds.high, place->bounds.low};
}

// Sky and ground are each clipped at the horizon: a software renderer would run both branches of
// a single shader for every pixel.
static void draw_half(const backdrop *back, const pass *p, const program_desc *program) {
    pass_use(p, program, BLEND_NONE, DEPTH_IGNORED);
    set_texture("sky_map", 0, back->sky_map.color);
    set_vec3("basin_low", basin_of(&p->set->place).low);
    set_vec3("basin_high", basin_of(&p->set->place).high);
    pass_cover_half(p);
}

static void draw_sheet(const pass *p) {
    static const program_desc program = {.vertex = "common/screen.vert",
                                         .fragment = "backdrop/sheet.frag"};
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_vec3("low", p->set->place.bounds.low);
    set_vec3("high", p->set->place.bounds.high);
    pass_cover_screen(p);
}

static void draw_into(const backdrop *back, const pass *p, const target *image) {
    target_bind(image);
    if (p->set->place.flat) {
        draw_sheet(p);
    } else {
        draw_half(back, p, &sky_program);
        draw_half(back, p, &grounds[back->painted]);
    }
}

// The rows of the canvas in which the ground may show. A camera does not roll.
static int rows_of_ground(const pass *p) {
    const float blurred = 4, height = (float)p->canvas->height;
    const float horizon = 0.5F - p->from.focal * p->from.forward.y / fmaxf(p->from.up.y, 1e-6F);
    return (int)glm_clamp(horizon * height + blurred, 0, height);
}

// A lake and open water have no fine lines, so a software renderer draws them at half the size. It
// keeps their sky until the camera turns.
static const target *draw_moving(backdrop *back, const pass *p, sky_view before) {
    const target *canvas = p->canvas;
    if (p->level != QUALITY_FAST) {
        draw_into(back, p, canvas);
        return canvas;
    }
    back->bearing = (sky_view){p->from.forward, p->from.up,    p->from.focal,
                               back->painted,   canvas->width, canvas->height};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost a drawing
    const bool has_turned = memcmp(&before, &back->bearing, sizeof before) != 0;
    target_fit(&back->kept, canvas->width, canvas->height, GL_RGBA8, false);
    target_fit(&back->halved, canvas->width / 2, canvas->height / 2, GL_RGBA8, false);
    target_bind(&back->halved);
    if (has_turned) {
        draw_half(back, p, &sky_program);
    }
    draw_half(back, p, &grounds[back->painted]);
    back->stale_rows = has_turned ? canvas->height : rows_of_ground(p);
    return &back->halved;
}

// A window keeps it for as long as the camera rests.
static void draw_still(backdrop *back, const pass *p, backdrop_view before) {
    back->view = (backdrop_view){p->from.clip_from_stage, basin_of(&p->set->place), p->pixel,
                                 p->canvas->width, p->canvas->height};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost a drawing
    if (p->level == QUALITY_BEST || memcmp(&before, &back->view, sizeof before) != 0) {
        back->is_kept = false;
        draw_into(back, p, p->canvas);
        return;
    }
    if (!back->is_kept) {
        target_fit(&back->kept, p->canvas->width, p->canvas->height, GL_RGBA8, false);
        draw_into(back, p, &back->kept);
        back->is_kept = true;
    }
    target_copy(&back->kept, p->canvas);
}

const target *backdrop_begin(backdrop *back, const pass *p) {
    const backdrop_view before = back->view;
    const sky_view bearing = back->bearing;
    back->view = (backdrop_view){0};
    back->bearing = (sky_view){0};
    if (!p->set->place.flat) {
        paint_sky(back, p);
    }
    if (!p->set->place.flat && p->dress->sky != SKY_DAY) {
        return draw_moving(back, p, bearing);
    }
    draw_still(back, p, before);
    return p->canvas;
}

void backdrop_end(backdrop *back, const pass *p, const target *ground) {
    if (ground != p->canvas) {
        pass_copy_part(p, ground, &back->kept,
                       (pixel_box){0, 0, p->canvas->width, back->stale_rows});
        target_copy(&back->kept, p->canvas);
    }
    target_bind(p->canvas);
}

void backdrop_free(backdrop *back) {
    target_free(&back->sky_map);
    target_free(&back->kept);
    target_free(&back->halved);
    *back = (backdrop){0};
}
