// What the passes that draw one picture have in common.
#ifndef VIEWER_RENDER_PASS_H
#define VIEWER_RENDER_PASS_H

#include "gl/program.h"
#include "gl/target.h"
#include "render/stopwatch.h"
#include "view/camera.h"
#include "view/foam.h"
#include "view/scenery.h"

typedef enum quality {
    QUALITY_FAST, // for a software renderer: coarser water, and no smoothing of edges
    QUALITY_GOOD, // edges smoothed afterwards
    QUALITY_BEST, // four samples a pixel
    QUALITY_COUNT,
} quality;

static inline quality quality_of_a_window(void) {
    return gl_is_software() ? QUALITY_FAST : QUALITY_GOOD;
}

// Colours are linear.
typedef struct lighting {
    vec3s sun; // toward it
    vec3s sunlight, skylight, groundlight, haze_color;
    float haze_density; // per stage unit
} lighting;

// OpenGL objects that every pass uses. Zero-initialise it.
typedef struct pass_tools {
    program_cache programs;
    GLuint frame_block, no_vertices, scattered_order, unfiltered;
    float largest_point; // pixels
    stopwatch *timer;    // or NULL
} pass_tools;

typedef struct pass {
    pass_tools *tools;
    struct selection *large; // room for the particles of render/sprites.h
    const struct shadows *shade;
    const scenery *set;
    const look *dress;
    foam *froth;
    quality level;
    bool is_hurried; // at QUALITY_GOOD: the water gives up detail for time
    lighting light;
    viewpoint from;
    const target *canvas;
    float pixel;              // pixels of the canvas across one of the picture
    const uint32_t *followed; // the id of an agent to mark, or NULL
    const char *variant;      // a define for its programs, or NULL
    double time;              // simulated; at or a little before the scenery's
} pass;

void pass_tools_free(pass_tools *tools);

// Gives the viewpoint, the light and the canvas's size to the shaders.
void pass_begin(const pass *p);

typedef enum blending { BLEND_NONE, BLEND_OVER, BLEND_ADD, BLEND_MAX, BLEND_TINT } blending;
typedef enum depth_rule {
    DEPTH_IGNORED,
    DEPTH_TESTED,
    DEPTH_WRITTEN, // and tested
    DEPTH_MASKS,   // for a full-screen pass: only where something was drawn
} depth_rule;

void pass_use(const pass *p, const program_desc *program, blending blend, depth_rule depth);
// Draws vertices that the shader makes from their indices.
void pass_draw_strip(const pass *p, int vertex_count);

// For programs with the vertex shader common/screen.vert.
static inline void pass_cover_screen(const pass *p) {
    pass_draw_strip(p, 3);
}

// The same for one side of the horizon, where the program defines SKY or GROUND.
static inline void pass_cover_half(const pass *p) {
    glEnable(GL_CLIP_DISTANCE0);
    pass_cover_screen(p);
    glDisable(GL_CLIP_DISTANCE0);
}

// Draws a point for each particle, with neighbours far apart in time. In their sorted order they
// would queue to be blended into the same pixels.
void pass_draw_scattered(const pass *p, const particle_buffer *particles, int instances);

typedef struct pixel_box {
    int left, bottom, width, height;
} pixel_box;

// As target_copy, for a part of `to`, which it leaves bound. A software renderer scales or turns a
// picture in half the time this way.
void pass_copy_part(const pass *p, const target *from, const target *to, pixel_box part);

static inline void pass_copy(const pass *p, const target *from, const target *to) {
    pass_copy_part(p, from, to, (pixel_box){0, 0, to->width, to->height});
}

// Blurs `image` in place, with a scratch target of its size.
void pass_blur(const pass *p, const target *image, const target *scratch);

#endif
