// Finds which blocks of the agents' buffer hold agents near enough for a sprite or a mesh. The
// buffer is sorted by place, so most blocks hold none, and the costly passes leave them out.
#ifndef VIEWER_RENDER_TRIAGE_H
#define VIEWER_RENDER_TRIAGE_H

#include "render/pass.h"

enum { TRIAGE_SIDE = 48, TRIAGE_BLOCKS = TRIAGE_SIDE * TRIAGE_SIDE };
enum { NEEDS_SPRITE = BODY_SHARK }; // the other needs are meshes, and a shark's counts as a fish's

// Zero-initialise it.
typedef struct triage {
    target marks;
    size_t count; // of the agents
    uint8_t needs[TRIAGE_BLOCKS][4];
} triage;

typedef struct stretches {
    GLint firsts[TRIAGE_BLOCKS];
    GLsizei lengths[TRIAGE_BLOCKS];
    GLsizei count;
} stretches;

// Leaves the canvas bound.
void triage_take(triage *t, const pass *p, const particle_buffer *agents);
// Returns whether any agent has the need.
bool triage_find(const triage *t, int need, stretches *found);
void triage_free(triage *t);

// Starts a program that includes shaders/agents/agent.glsl.
void use_on_agents(const pass *p, const program_desc *program, blending blend, depth_rule depth);
void draw_stretches(const particle_buffer *particles, const stretches *parts);

#endif
