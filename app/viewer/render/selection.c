#include "render/selection.h"

static void run_selector(selection *picked, const particle_buffer *from, const stretches *among) {
    if (!picked->query) {
        glGenQueries(1, &picked->query);
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, picked->chosen.buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, picked->query);
    glBeginTransformFeedback(GL_POINTS);
    draw_stretches(from, among);
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);

    GLuint written = 0;
    glGetQueryObjectuiv(picked->query, GL_QUERY_RESULT, &written);
    picked->chosen.count = written;
}

void select_near(selection *picked, const pass *p, const particle_buffer *agents, body_kind body,
                 const stretches *among) {
    static const program_desc program = SELECTOR("agents/select.vert", "NEAR");
    particle_buffer_reserve(&picked->chosen, agents->count);
    use_on_agents(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_int("body", (int)body);
    run_selector(picked, agents, among);
}

bool select_in_view(selection *picked, const pass *p, const particle_buffer *particles, float reach,
                    float depth) {
    static const program_desc program = SELECTOR("agents/select.vert", "IN_VIEW");
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_float("reach", reach);
    set_float("depth", depth);
    return select_marked(picked, particles);
}

bool select_marked(selection *picked, const particle_buffer *particles) {
    particle_buffer_reserve(&picked->chosen, particles->count);
    run_selector(picked, particles,
                 &(stretches){.lengths = {(GLsizei)particles->count}, .count = 1});
    return picked->chosen.count > 0;
}

void select_sample(selection *picked, const pass *p, const particle_buffer *batch, size_t all,
                   size_t wanted) {
    static const program_desc program = SELECTOR("agents/select.vert", "SAMPLE");
    particle_buffer_reserve(&picked->chosen, 2 * wanted);
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_int("thinning", (int)((all + wanted - 1) / wanted));
    run_selector(picked, batch, &(stretches){.lengths = {(GLsizei)batch->count}, .count = 1});
}

bool select_by_id(selection *picked, const pass *p, const uint32_t id[2], particle_record *agent) {
    static const program_desc program = SELECTOR("agents/select.vert", "BY_ID");
    particle_buffer_reserve(&picked->chosen, 1);
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_uvec2("id", id);
    run_selector(picked, &p->set->agents,
                 &(stretches){.lengths = {(GLsizei)p->set->agents.count}, .count = 1});
    if (picked->chosen.count > 0) {
        *agent = particle_buffer_read(&picked->chosen, 0);
    }
    return picked->chosen.count > 0;
}

void selection_free(selection *picked) {
    particle_buffer_free(&picked->chosen);
    glDeleteQueries(1, &picked->query);
    *picked = (selection){0};
}
