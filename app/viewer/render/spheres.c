#include "render/spheres.h"

#include "render/coloring.h"
#include "render/sprites.h"
#include "render/triage.h"

static const float radius_of_fluid = 0.55F; // in spacings

// None is larger than `radius`.
static void draw(const pass *p, shoal_kind kind, float radius, bool only_balls) {
    static const program_desc programs[] =
        SPRITE_PROGRAMS("spheres/sphere.vert", "spheres/sphere.frag");
    const particle_buffer *particles = kind == SHOAL_FLUID ? &p->set->fluid : &p->set->agents;
    const pass own = pass_for_kind(p, kind);
    FOR_EACH_BATCH (batch, particles) {
        FOR_EACH_SHAPE (shape, p, batch, radius, 0) {
            use_on_agents(&own, &programs[shape], BLEND_NONE, DEPTH_WRITTEN);
            set_vec3_array("group_colors", group_colors, GROUP_COLORS);
            set_int("fluid", kind == SHOAL_FLUID);
            set_int("only_balls", only_balls);
            set_float("radius", radius);
            sprites_draw(p, batch, shape, 1);
        }
    }
}

static void draw_agents(const pass *p, bool only_balls) {
    float longest = 0;
    for (size_t i = 0; i < p->set->flock_count; i++) {
        longest = fmaxf(longest, p->set->flocks[i].length);
    }
    draw(p, SHOAL_AGENTS, longest / 2, only_balls);
}

void spheres_draw(const pass *p) {
    draw(p, SHOAL_FLUID, radius_of_fluid * p->set->place.spacing, false);
    draw_agents(p, false);
}

void spheres_draw_balls(const pass *p) {
    draw_agents(p, true);
}
