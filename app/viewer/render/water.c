#include "render/water.h"

#include "render/shadows.h"
#include "render/sprites.h"

#define MARCHER(shader)                                                                            \
    { .vertex = "water/tiles.vert", .fragment = (shader) }

// Runs the current program on the pixels that may show the fluid; see shaders/water/tiles.vert.
static void cover_wet_tiles(const water *w, const pass *p) {
    const float furthest = glms_vec3_norm(p->from.eye) + 1;
    const float grain = w->fields.grain * p->from.focal * (float)p->canvas->height / furthest;
    const int side = grain < 2 ? 2 : 4 * (int)glm_clamp(roundf(grain / 4), 1, 4);
    const int columns = (p->canvas->width + side - 1) / side;
    set_int("side", side);
    set_int("columns", columns);
    glBindVertexArray(p->tools->no_vertices);
    glDrawArrays(GL_POINTS, 0, columns * ((p->canvas->height + side - 1) / side));
}

// Particles that are drawn as several sprites each.
typedef struct sprinkling {
    program_desc picker, programs[SPRITE_SHAPES];
    float most_sprites[QUALITY_COUNT];
    int most_each;
    // Up to so many each, a graphics card is sooner done if the programs drop the unwanted
    // particles themselves. 0 if they cannot.
    int most_unpicked;
    blending blend;
    depth_rule depth;
} sprinkling;

static void sprinkle_batch(water *w, const pass *p, const sprinkling *how,
                           const particle_buffer *drawn) {
    const float spacing = p->set->place.spacing;
    // As if a tenth were chosen. The true number would make the copies come and go.
    const float most = how->most_sprites[p->level] / (p->is_hurried ? 2.0F : 1.0F);
    const float each =
        glm_clamp(floorf(10 * most / (float)p->set->fluid.count), 1, (float)how->most_each);
    const float width = spacing / sqrtf(each);
    if (p->level == QUALITY_FAST || (int)each > how->most_unpicked) {
        voxels_use(&w->fields, p, &how->picker, BLEND_NONE, DEPTH_IGNORED);
        if (!select_marked(&w->loose, drawn)) {
            return;
        }
        drawn = &w->loose.chosen;
    }
    // The longest streak and the furthest droplet that the shaders make.
    FOR_EACH_SHAPE (shape, p, drawn, 2.8F * width, 8 * spacing) {
        voxels_use(&w->fields, p, &how->programs[shape], how->blend, how->depth);
        shadows_lend(p);
        scenery_set_tank(p->set);
        set_float("usual_width", width);
        sprites_draw(p, drawn, shape, (int)each);
    }
}

static void sprinkle(water *w, const pass *p, const sprinkling *how) {
    FOR_EACH_BATCH (batch, &p->set->fluid) {
        sprinkle_batch(w, p, how, batch);
    }
}

static void keep_canvas(target *copy, const pass *p, bool with_depth) {
    target_fit(copy, p->canvas->width, p->canvas->height, GL_RGBA8, with_depth);
    target_copy(p->canvas, copy);
    if (with_depth) {
        glBlitFramebuffer(0, 0, copy->width, copy->height, 0, 0, copy->width, copy->height,
                          GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    target_bind(p->canvas);
}

void water_keep_ground(water *w, const pass *p) {
    keep_canvas(&w->ground, p, false);
}

static void draw_opaque(water *w, const pass *p) {
    static const program_desc program = MARCHER("water/opaque.frag");
    static const sprinkling grains = {SELECTOR("water/select.vert", "GRAINS"),
                                      SPRITE_PROGRAMS("water/grain.vert", "water/grain.frag"),
                                      .most_sprites = {1e4F, 3e5F, 1.5e6F},
                                      .most_each = 48,
                                      .blend = BLEND_NONE,
                                      DEPTH_WRITTEN};
    if (palette_has_opaque(&p->set->paints)) {
        voxels_use(&w->fields, p, &program, BLEND_NONE, DEPTH_WRITTEN);
        shadows_lend(p);
        cover_wet_tiles(w, p);
    }
    if (palette_has(&p->set->paints, LOOK_GRAINS)) {
        sprinkle(w, p, &grains);
    }
}

static void make_pattern(water *w, const pass *p) {
    static const program_desc program = {.vertex = "water/layer.vert",
                                         .geometry = "water/layer.geom",
                                         .fragment = "water/pattern.frag"};
    enum { SIDE = 64 };
    volume_fit(&w->pattern, (const int[]){SIDE, SIDE, SIDE}, GL_RGBA8);
    volume_repeat(&w->pattern);
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_float("side", SIDE);
    volume_cover(&w->pattern, p->tools->no_vertices);
    target_bind(p->canvas);
}

static void draw_clear_liquids(water *w, const pass *p, GLuint sky_map) {
    static const program_desc program = MARCHER("water/surface.frag");
    if (!w->pattern.texture && p->level != QUALITY_FAST) {
        make_pattern(w, p);
    }
    if (scenery_has_objects(p->set)) {
        keep_canvas(&w->behind, p, true);
    }
    voxels_use(&w->fields, p, &program, BLEND_NONE, DEPTH_WRITTEN);
    shadows_lend(p);
    set_float("murk", p->set->agents.count > 0 ? 0.2F : 0.7F);
    set_int("is_hurried", p->is_hurried);
    set_volume("pattern", 9, &w->pattern);
    set_texture("sky_map", 4, sky_map);
    set_texture("ground", 5, w->ground.color);
    set_texture("behind", 6, w->behind.color);
    set_texture("behind_depth", 7, w->behind.depth);
    cover_wet_tiles(w, p);
}

void water_draw(water *w, const pass *p, GLuint sky_map) {
    static const sprinkling spray = {SELECTOR("water/select.vert", "SPRAY"),
                                     SPRITE_PROGRAMS("water/spray.vert", "common/streak.frag"),
                                     .most_sprites = {1.6e3F, 6e4F, 6e5F},
                                     .most_each = 400,
                                     .most_unpicked = 3,
                                     BLEND_OVER,
                                     DEPTH_TESTED};
    draw_opaque(w, p);
    if (palette_has(&p->set->paints, LOOK_HOST)) {
        draw_clear_liquids(w, p, sky_map);
    }
    stopwatch_lap(p->tools->timer, LAP_SURFACE);
    sprinkle(w, p, &spray);
    stopwatch_lap(p->tools->timer, LAP_SPRAY);
}

void water_free(water *w) {
    voxels_free(&w->fields);
    volume_free(&w->pattern);
    selection_free(&w->loose);
    target_free(&w->ground);
    target_free(&w->behind);
}
