// Picking particles out of their buffer on the graphics card, by transform feedback.
#ifndef VIEWER_RENDER_SELECTION_H
#define VIEWER_RENDER_SELECTION_H

#include "render/triage.h"

// A program whose vertex shader marks particles.
#define SELECTOR(marking, define)                                                                  \
    {                                                                                              \
        .vertex = (marking), .geometry = "agents/select.geom", .defines = {define},                \
        .captured = {"first", "second", "third"},                                                  \
    }

// Zero-initialise it.
typedef struct selection {
    particle_buffer chosen;
    GLuint query;
} selection;

// Chooses the agents in view that have this body and are near enough for its mesh.
void select_near(selection *picked, const pass *p, const particle_buffer *agents, body_kind body,
                 const stretches *among);
// Chooses the particles within `reach` of the view, up to `depth`. False where there are none.
bool select_in_view(selection *picked, const pass *p, const particle_buffer *particles, float reach,
                    float depth);
// The same for those that the current program marks; see shaders/agents/record.glsl.
bool select_marked(selection *picked, const particle_buffer *particles);
// Chooses this batch's part of a sample by ids, which has about `wanted` of `all` particles.
void select_sample(selection *picked, const pass *p, const particle_buffer *batch, size_t all,
                   size_t wanted);
// False where the agent is gone.
bool select_by_id(selection *picked, const pass *p, const uint32_t id[2], particle_record *agent);
void selection_free(selection *picked);

#endif
