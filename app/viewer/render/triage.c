#include "render/triage.h"

#include "render/coloring.h"

// The apparent lengths, in pixels of the canvas, from which an agent is a sprite and a mesh. A
// sprite has smooth edges, but is evenly lit and does not hide the sprites behind it.
static vec2s thresholds(const pass *p) {
    static const size_t few[QUALITY_COUNT] = {600, 30000, 30000};
    static const size_t many[QUALITY_COUNT] = {3000, 300000, 4000000};
    static const float mesh_in_a_crowd[QUALITY_COUNT] = {34, 24, 24};
    const size_t count = p->set->agents.count;
    const float mesh = (count <= few[p->level] ? 9.0F : mesh_in_a_crowd[p->level]) * p->pixel;
    const float widest_sprite = 1.7F; // in lengths; it has to fit on a point
    return (vec2s){{count <= many[p->level] ? 3.0F : 9.0F,
                    fminf(mesh, p->tools->largest_point / widest_sprite)}};
}

void use_on_agents(const pass *p, const program_desc *program, blending blend, depth_rule depth) {
    pass_use(p, program, blend, depth);
    set_texture("flock_table", 0, p->set->flock_table);
    set_coloring(p);
    static const uint32_t nobody[2] = {UINT32_MAX, UINT32_MAX};
    set_uvec2("followed", p->followed ? p->followed : nobody);
    const vec2s pixels = thresholds(p);
    set_float("sprite_pixels", fminf(pixels.x, pixels.y));
    set_float("mesh_pixels", pixels.y);
}

static size_t block_size(const triage *t) {
    return t->count / TRIAGE_BLOCKS + 1;
}

void triage_take(triage *t, const pass *p, const particle_buffer *agents) {
    static const program_desc program = {.vertex = "agents/triage.vert",
                                         .fragment = "common/term.frag"};
    t->count = agents->count;
    target_fit(&t->marks, TRIAGE_SIDE, TRIAGE_SIDE, GL_RGBA8, false);
    target_clear(&t->marks, 0);
    use_on_agents(p, &program, BLEND_MAX, DEPTH_IGNORED);
    set_int("block_size", (int)block_size(t));
    set_int("side", TRIAGE_SIDE);
    particle_buffer_draw(agents);
    glReadPixels(0, 0, TRIAGE_SIDE, TRIAGE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, t->needs);
    target_bind(p->canvas);
}

bool triage_find(const triage *t, int need, stretches *found) {
    const size_t size = block_size(t), total = t->count;
    found->count = 0;
    for (size_t block = 0; block * size < total; block++) {
        if (!t->needs[block][need]) {
            continue;
        }
        if (block == 0 || !t->needs[block - 1][need]) {
            found->firsts[found->count++] = (GLint)(block * size);
        }
        const size_t end = (block + 1) * size < total ? (block + 1) * size : total;
        found->lengths[found->count - 1] = (GLsizei)end - found->firsts[found->count - 1];
    }
    return found->count > 0;
}

void triage_free(triage *t) {
    target_free(&t->marks);
}

void draw_stretches(const particle_buffer *particles, const stretches *parts) {
    glBindVertexArray(particles->layout);
    glMultiDrawArrays(GL_POINTS, parts->firsts, parts->lengths, parts->count);
}
