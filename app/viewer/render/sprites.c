#include "render/sprites.h"

#include "render/selection.h"

// No particle is nearer to the eye than this.
static float distance_to_tank(const pass *p) {
    const tank_walls tank = scenery_tank(p->set);
    const vec3s eye = transformed(tank.from_stage, p->from.eye);
    return p->set->place.scale * glms_vec3_distance(eye, box_nearest(tank.inside, eye));
}

int sprite_shapes(const pass *p, const particle_buffer *particles, float radius, float stray) {
    GLfloat viewport[4];
    glGetFloatv(GL_VIEWPORT, viewport);
    const float width = viewport[2], height = viewport[3], focal = p->from.focal * height;
    const float limit = p->tools->largest_point, reach = radius + stray;
    // A sprite is too wide for a point at less than this depth; without perspective, all are at 1.
    const float depth = 2 * radius * focal / limit + stray;
    const float furthest = depth * hypotf(1, hypotf(width, height) / (2 * focal)) + 2 * reach;
    const bool possible = particles->count > 0 && fmaxf(width, height) > limit &&
                          (p->from.orthographic ? depth > 1 : distance_to_tank(p) < furthest);
    return possible && select_in_view(p->large, p, particles, reach, depth) ? SPRITE_SHAPES : 1;
}

void sprites_draw(const pass *p, const particle_buffer *particles, int shape, int copies) {
    if (shape == AS_QUADS) {
        glBindVertexArray(p->large->chosen.layout);
        particle_buffer_bind_instances(&p->large->chosen);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * copies, (GLsizei)p->large->chosen.count);
    } else if (particles->count > 0) {
        glBindVertexArray(particles->layout);
        glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)particles->count, copies);
    }
}

void sprites_add_cover(const pass *p, const particle_buffer *particles, cover_desc cover) {
    static const program_desc programs[] =
        SPRITE_PROGRAMS("common/cover.vert", "common/cover.frag");
    if (particles->count == 0) {
        return;
    }
    const size_t thinning = cover.most ? (particles->count + cover.most - 1) / cover.most : 1;
    const float radius = cover.radius * cbrtf((float)thinning);
    FOR_EACH_BATCH (batch, particles) {
        FOR_EACH_SHAPE (shape, p, batch, radius, 0) {
            pass_use(p, &programs[shape], BLEND_ADD, DEPTH_IGNORED);
            set_float("radius", radius);
            set_float("amount", cover.amount);
            set_float("resolution", cover.resolution);
            set_vec3("channel", cover.channel);
            set_int("thinning", (int)thinning);
            if (shape == AS_POINTS) {
                pass_draw_scattered(p, batch, 1);
            } else {
                sprites_draw(p, batch, shape, 1);
            }
        }
    }
}
