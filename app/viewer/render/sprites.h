// Particles as sprites of any size. Points are quickest, but a driver limits their width, so the
// few particles that may exceed it are picked out and drawn again as quads:
//
//     FOR_EACH_BATCH (batch, particles) {
//         FOR_EACH_SHAPE (shape, p, batch, radius, 0) {
//             pass_use(p, &programs[shape], ...);
//             sprites_draw(p, batch, shape, 1);
//         }
//     }
#ifndef VIEWER_RENDER_SPRITES_H
#define VIEWER_RENDER_SPRITES_H

#include "render/pass.h"

enum { AS_POINTS, AS_QUADS, SPRITE_SHAPES };

#define SPRITE_PROGRAMS(vertex_shader, fragment_shader)                                            \
    {                                                                                              \
        {.vertex = (vertex_shader), .fragment = (fragment_shader)},                                \
            {.vertex = (vertex_shader), .fragment = (fragment_shader), .defines = {"QUADS"}},      \
    }

// How many shapes the bound target needs, for sprites of at most `radius` that lie within `stray`
// of their particles, both on the stage.
int sprite_shapes(const pass *p, const particle_buffer *particles, float radius, float stray);
#define FOR_EACH_SHAPE(shape, ...)                                                                 \
    for (int shape = 0, shapes = sprite_shapes(__VA_ARGS__); (shape) < shapes; (shape)++) // NOLINT
void sprites_draw(const pass *p, const particle_buffer *particles, int shape, int copies);

typedef struct cover_desc {
    float radius;     // over which a particle is spread, on the stage
    float amount;     // its volume or area
    float resolution; // of the bound target, relative to the canvas
    vec3s channel;
    size_t most; // particles to draw, each standing for several if need be; 0 for all
} cover_desc;

// Adds the particles' thickness or cover to the bound target.
void sprites_add_cover(const pass *p, const particle_buffer *particles, cover_desc cover);

#endif
