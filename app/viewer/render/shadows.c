#include "render/shadows.h"

#include "render/solids.h"
#include "render/sprites.h"

// The camera that sees the whole domain from the sun.
static viewpoint from_the_sun(const pass *p) {
    const box lit = p->set->place.bounds;
    camera sun = {.target = box_center(lit), .orthographic = true};
    camera_look_from(&sun, moved(sun.target, p->light.sun, 4));
    sun.field_of_view = 2 * atanf(1.15F / 4 / DESIGNED_ASPECT);
    return camera_viewpoint(&sun, 1);
}

static void add_particles(const pass *lit, const voxels *fluid) {
    static const program_desc thickness = {.vertex = "common/screen.vert",
                                           .fragment = "water/thickness.frag"};
    const scenery *set = lit->set;
    const size_t most = lit->level == QUALITY_FAST ? 1500 : 150000;
    const float spacing = set->place.spacing;
    cover_desc cover = {.radius = 1.4F * spacing,
                        .amount = 0.7F * spacing * spacing,
                        .resolution = 1,
                        .channel = vector(0, 1, 0),
                        .most = most};
    if (fluid) {
        voxels_use(fluid, lit, &thickness, BLEND_NONE, DEPTH_IGNORED);
        pass_cover_screen(lit);
    } else if (lit->dress->style == STYLE_SPHERES) {
        sprites_add_cover(lit, &set->fluid, cover);
    }

    const float length = set->flock_count ? set->flocks[0].length : 0;
    cover.radius = 0.6F * length;
    cover.amount = 0.2F * length * length;
    sprites_add_cover(lit, &set->agents, cover);
}

static float map_side(const pass *p) {
    if (p->level == QUALITY_FAST) { // a flock's shadow has no edges to lose
        return p->set->place.has_fluid || p->set->solid_count > 0 ? 128 : 80;
    }
    return p->is_hurried ? 320 : 560;
}

static void draw_map(shadows *shade, const pass *p, const voxels *fluid, viewpoint from,
                     float aspect) {
    const float side = map_side(p), stretch = sqrtf(aspect);
    target_fit(&shade->map, (int)(side * stretch), (int)(side / stretch), GL_RGBA16F, false);
    target_fit(&shade->scratch, shade->map.width, shade->map.height, GL_RGBA16F, false);
    pass lit = *p;
    lit.from = from;
    lit.canvas = &shade->map;
    pass_begin(&lit);
    target_clear(&shade->map, 0);
    add_particles(&lit, fluid);
    solids_draw_shadows(&lit);
    pass_blur(&lit, &shade->map, &shade->scratch);
    pass_begin(p);
}

// The part of the ground that can be in shadow. Without a fluid it is taken to be all of the map.
static box shaded_ground(const pass *p, const voxels *fluid) {
    const vec3s sun = p->light.sun;
    box casters = box_transformed(glms_mat4_inv(from_the_sun(p).clip_from_stage),
                                  (box){vector(-1, -1, 0), vector(1, 1, 0)});
    if (fluid) {
        casters = box_transformed(glms_mat4_inv(fluid->from_stage), (box){.high = vector(1, 1, 1)});
        casters = scenery_has_objects(p->set) ? box_union(casters, p->set->place.bounds) : casters;
        for (size_t i = 0; i < p->set->solid_count; i++) {
            const solid_model *solid = &p->set->solids[i];
            casters =
                box_union(casters, box_transformed(scenery_staged(p->set, solid), solid->extent));
        }
    }
    mat4s flattened = glms_mat4_identity();
    flattened.col[1] = (vec4s){{-sun.x / sun.y, 0, -sun.z / sun.y, 0}};
    return box_transformed(flattened, casters);
}

static void draw_on_ground(shadows *shade, const pass *p, const voxels *fluid,
                           const target *ground) {
    static const program_desc programs[2] = {
        {.vertex = "backdrop/shadow.vert", .fragment = "backdrop/shadow.frag"},
        {.vertex = "backdrop/shadow.vert",
         .fragment = "backdrop/shadow.frag",
         .defines = {"WATER"}},
    };
    const viewpoint sun = from_the_sun(p);
    draw_map(shade, p, fluid, sun, 1);
    shade->light_from_stage = sun.clip_from_stage;
    target_bind(ground);
    pass_use(p, &programs[fluid != NULL], BLEND_TINT, DEPTH_IGNORED);
    palette_set(&p->set->paints);
    set_texture("shadow_map", 0, shade->map.color);
    set_mat4("light_from_stage", sun.clip_from_stage);
    const box shaded = shaded_ground(p, fluid);
    set_vec3("low", shaded.low);
    set_vec3("high", shaded.high);
    set_float("strength", p->dress->sky == SKY_DAY ? 1 : 0.8F);
    pass_draw_strip(p, 4);
}

static void draw_in_lake(shadows *shade, const pass *p, const target *ground) {
    static const program_desc program = {.vertex = "common/screen.vert",
                                         .fragment = "backdrop/reflection.frag",
                                         .defines = {"GROUND"}};
    viewpoint mirrored = p->from;
    mirrored.clip_from_stage = glms_scale(mirrored.clip_from_stage, vector(1, -1, 1));
    draw_map(shade, p, NULL, mirrored, (float)p->canvas->width / (float)p->canvas->height);
    target_bind(ground);
    pass_use(p, &program, BLEND_TINT, DEPTH_IGNORED);
    set_texture("shadow_map", 0, shade->map.color);
    pass_cover_half(p);
}

void shadows_draw(shadows *shade, const pass *p, const voxels *fluid, const target *ground) {
    shade->light_from_stage = glms_translate_make(vector(1e3F, 0, 0)); // all is beyond the map
    if (p->dress->sky != SKY_SUNSET) {
        draw_on_ground(shade, p, fluid, ground);
    } else if (p->level != QUALITY_FAST || p->set->solid_count > 0) {
        draw_in_lake(shade, p, ground);
    }
}

void shadows_lend(const pass *p) {
    set_texture("shadow_map", 3, p->shade->map.color);
    set_mat4("light_from_stage", p->shade->light_from_stage);
}

void shadows_free(shadows *shade) {
    target_free(&shade->map);
    target_free(&shade->scratch);
}
