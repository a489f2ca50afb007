#include "render/solids.h"

#include "render/shadows.h"

// The first is for where there is no time for a finish, or it would not show.
static const program_desc lit[] = {
    {.vertex = "solids/solid.vert", .fragment = "solids/solid.frag", .defines = {"PLAIN"}},
    {.vertex = "solids/solid.vert", .fragment = "solids/solid.frag"},
};

typedef enum solids_pass { OPAQUE_FRONTS, OPAQUE_WHOLE, GLASS } solids_pass;

static void draw_solids(const pass *p, solids_pass which) {
    const bool glass = which == GLASS;
    const stage *place = &p->set->place;
    shadows_lend(p);
    set_float("opacity", glass ? 0.07F : 1);
    set_float("floor_height", place->on_ground && !place->flat ? -1e-4F : -1e4F);
    for (size_t i = 0; i < p->set->solid_count; i++) {
        const solid_model *solid = &p->set->solids[i];
        if (solid->glass == glass) {
            set_mat4("pose", solid->pose);
            set_vec3("albedo", glms_vec3_mul(solid->color, solid->color));
            set_int("finish", (int)solid->made_of);
            if (which == OPAQUE_FRONTS && solid->is_closed) {
                glEnable(GL_CULL_FACE);
            }
            gl_mesh_draw(&solid->mesh);
            glDisable(GL_CULL_FACE);
        }
    }
    if (!glass) {
        set_mat4("pose", glms_mat4_identity());
        set_vec3("albedo", vector(0.75F, 0.62F, 0.3F));
        set_int("finish", FINISH_PAINT);
        gl_mesh_draw(&p->set->joints);
        set_vec3("albedo", vector(0.74F, 0.47F, 0.2F));
        gl_mesh_draw(&p->set->paddles);
    }
}

void solids_draw(const pass *p, const voxels *fluid) {
    static const program_desc tiled = {.vertex = "solids/solid.vert",
                                       .fragment = "solids/floor.frag"};
    static const program_desc at_sunset = {.vertex = "solids/solid.vert",
                                           .fragment = "solids/solid.frag",
                                           .defines = {"PLAIN", "UNSHADOWED"}};
    if (scenery_has_solids(p->set)) {
        const bool fine = p->level != QUALITY_FAST && !p->set->place.flat;
        if (fluid && fine) {
            voxels_use(fluid, p, &lit[fine], BLEND_NONE, DEPTH_WRITTEN);
        } else if (!fine && p->dress->sky == SKY_SUNSET) {
            pass_use(p, &at_sunset, BLEND_NONE, DEPTH_WRITTEN);
        } else {
            pass_use(p, &lit[fine], BLEND_NONE, DEPTH_WRITTEN);
        }
        draw_solids(p, p->set->place.flat ? OPAQUE_WHOLE : OPAQUE_FRONTS);
    }
    if (p->set->tank_floor.vertex_count > 0) {
        pass_use(p, &tiled, BLEND_NONE, DEPTH_WRITTEN);
        shadows_lend(p);
        palette_set(&p->set->paints);
        set_mat4("pose", scenery_tank_pose(p->set));
        gl_mesh_draw(&p->set->tank_floor);
    }
}

static void draw_tank_edges(const pass *p) {
    static const program_desc program = {.vertex = "solids/edge.vert",
                                         .fragment = "solids/edge.frag"};
    const float pixels = (p->set->place.flat ? 2.4F : 1.4F) * (float)p->canvas->height / 720;
    pass_use(p, &program, BLEND_OVER, DEPTH_TESTED);
    set_mat4("pose", scenery_tank_pose(p->set));
    set_float("half_width", fmaxf(pixels, 1.2F));
    set_vec3("tint", vector(0.7F, 0.84F, 0.93F));
    gl_mesh_draw(&p->set->tank_edges);
}

void solids_draw_glass(const pass *p) {
    if (p->set->solid_count > 0) {
        pass_use(p, &lit[0], BLEND_OVER, DEPTH_TESTED);
        draw_solids(p, GLASS);
    }
    if (p->set->tank_edges.vertex_count > 0) {
        draw_tank_edges(p);
    }
}

void solids_draw_shadows(const pass *p) {
    static const program_desc program = {
        .vertex = "solids/solid.vert", .fragment = "solids/solid.frag", .defines = {"SHADOW"}};
    if (scenery_has_solids(p->set)) {
        pass_use(p, &program, BLEND_MAX, DEPTH_IGNORED);
        draw_solids(p, OPAQUE_WHOLE);
    }
}
