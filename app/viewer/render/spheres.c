#include "render/spheres.h"

#include "render/sprites.h"

static const float radius_of_fluid = 0.55F, radius_of_agent = 0.3F; // in spacings, and in lengths

static void draw(const pass *p, const particle_buffer *particles, float largest, bool fluid) {
    static const program_desc programs[] =
        SPRITE_PROGRAMS("spheres/sphere.vert", "spheres/sphere.frag");
    for (int shape = 0, shapes = sprite_shapes(p, particles, largest, 0); shape < shapes; shape++) {
        pass_use(p, &programs[shape], BLEND_NONE, DEPTH_WRITTEN);
        set_texture("flock_table", 0, p->set->flock_table);
        set_int("quantity", (int)p->dress->color_by);
        set_vec2("range", (float)p->dress->low, (float)p->dress->high);
        set_vec3_array("color_map", color_map, COLOR_MAP_STOPS);
        set_vec3_array("group_colors", group_colors, GROUP_COLORS);
        set_int("fluid", fluid);
        set_float("radius", fluid ? largest : radius_of_agent);
        sprites_draw(p, particles, shape, 1);
    }
}

void spheres_draw(const pass *p) {
    float longest = 0;
    for (size_t i = 0; i < p->set->flock_count; i++) {
        longest = fmaxf(longest, p->set->flocks[i].length);
    }
    draw(p, &p->set->fluid, radius_of_fluid * p->set->place.spacing, true);
    draw(p, &p->set->agents, radius_of_agent * longest, false);
}
