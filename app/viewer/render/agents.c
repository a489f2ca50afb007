#include "render/agents.h"

#include "render/bodies.h"
#include "render/coloring.h"
#include "render/spheres.h"

// Each body has its own program, since a software renderer takes every branch of a shader.
#define MESHES(body)                                                                               \
    {                                                                                              \
        .vertex = "agents/body.vert", .fragment = "agents/body.frag", .defines = { body }          \
    }

static void draw_meshes(agent_painter *painter, const pass *p, body_kind body) {
    static const program_desc programs[BODY_MESHES] = {[BODY_BIRD] = MESHES("AS_BIRD"),
                                                       [BODY_FISH] = MESHES("AS_FISH"),
                                                       [BODY_ARROW] = MESHES(NULL),
                                                       [BODY_SHARK] = MESHES("AS_SHARK")};
    gl_mesh *mesh = &painter->bodies[body];
    if (mesh->vertex_count == 0) {
        body_upload(mesh, body);
    }
    use_on_agents(p, &programs[body], BLEND_NONE, DEPTH_WRITTEN);
    glBindVertexArray(mesh->layout);
    particle_buffer_bind_instances(&painter->near.chosen);
    glDrawArraysInstanced(GL_TRIANGLES, 0, mesh->vertex_count, (GLsizei)painter->near.chosen.count);
}

#define POINTS(vertex_shader, fragment_shader)                                                     \
    {                                                                                              \
        {.vertex = (vertex_shader), .fragment = (fragment_shader)},                                \
            {.vertex = (vertex_shader), .fragment = (fragment_shader), .defines = {"SOLID"}},      \
    }

// A solid point leaves its depth: for the water in front of it to be measured, or to hide agents of
// another colour. The others blend more smoothly.
static void use_on_points(const pass *p, const program_desc programs[2], bool hides_others) {
    const bool solid = !p->set->place.flat && (p->set->place.has_fluid || hides_others);
    use_on_agents(p, &programs[solid], BLEND_OVER, solid ? DEPTH_WRITTEN : DEPTH_TESTED);
}

static size_t count_flocks_with(const pass *p, body_kind body) {
    size_t count = 0;
    for (size_t i = 0; i < p->set->flock_count; i++) {
        count += p->set->flocks[i].body == body;
    }
    return count;
}

static void draw_near(agent_painter *painter, const pass *p, const particle_buffer *agents) {
    stretches parts;
    for (body_kind body = 0; body < BODY_BALL; body++) {
        if (count_flocks_with(p, body) > 0 &&
            triage_find(&painter->sorter, body == BODY_SHARK ? BODY_FISH : (int)body, &parts)) {
            select_near(&painter->near, p, agents, body, &parts);
            draw_meshes(painter, p, body);
        }
    }
}

// Points blend, so they follow the meshes of all batches.
static void draw_bodies(agent_painter *painter, const pass *p) {
    static const program_desc specks[2] = POINTS("agents/speck.vert", "common/streak.frag");
    static const program_desc sprites[2] = POINTS("agents/sprite.vert", "agents/sprite.frag");
    const particle_buffer *agents = &p->set->agents;
    FOR_EACH_BATCH (batch, agents) {
        triage_take(&painter->sorter, p, batch);
        draw_near(painter, p, batch);
    }
    use_on_points(p, specks, false);
    FOR_EACH_BATCH (batch, agents) {
        particle_buffer_draw(batch);
    }
    const bool motley = p->set->flock_count > 1 || p->set->flocks[0].colored_by_heading ||
                        holds_field(p, SHOAL_AGENTS);
    FOR_EACH_BATCH (batch, agents) {
        stretches parts;
        if (batch != agents) {
            triage_take(&painter->sorter, p, batch);
        }
        if (triage_find(&painter->sorter, NEEDS_SPRITE, &parts)) {
            use_on_points(p, sprites, motley);
            draw_stretches(batch, &parts);
        }
    }
}

void agents_draw(agent_painter *painter, const pass *p) {
    const size_t balls = count_flocks_with(p, BODY_BALL);
    if (balls > 0) {
        spheres_draw_balls(p);
    }
    if (balls < p->set->flock_count && p->set->agents.count > 0) {
        const pass own = pass_for_kind(p, SHOAL_AGENTS);
        draw_bodies(painter, &own);
    }
}

void agent_painter_free(agent_painter *painter) {
    for (body_kind body = 0; body < BODY_BALL; body++) {
        gl_mesh_free(&painter->bodies[body]);
    }
    selection_free(&painter->near);
    triage_free(&painter->sorter);
}
