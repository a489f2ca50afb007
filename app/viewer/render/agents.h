// Birds, fish and arrows: animated meshes when near, then sprites, and specks when far.
#ifndef VIEWER_RENDER_AGENTS_H
#define VIEWER_RENDER_AGENTS_H

#include "render/selection.h"

// Zero-initialise it.
typedef struct agent_painter {
    gl_mesh bodies[BODY_MESHES];
    triage sorter;
    selection near;
} agent_painter;

void agents_draw(agent_painter *painter, const pass *p);
void agent_painter_free(agent_painter *painter);

#endif
