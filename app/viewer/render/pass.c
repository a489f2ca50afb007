#include "render/pass.h"

// The std140 layout of shaders/common/frame.glsl.
typedef struct frame_uniforms {
    mat4s stage_from_state, clip_from_stage;
    vec3s eye;
    float focal;
    vec3s right;
    float time;
    vec3s up;
    float lag;
    vec3s forward;
    float stage_scale;
    vec3s sun;
    float near_plane;
    vec3s sunlight;
    float far_plane;
    vec3s skylight;
    float haze_density;
    vec3s groundlight;
    float pixel;
    vec3s haze_color;
    uint32_t orthographic;
    float viewport[2], largest_point, padding;
} frame_uniforms;

void pass_tools_free(pass_tools *tools) {
    program_cache_free(&tools->programs);
    glDeleteBuffers(1, &tools->frame_block);
    glDeleteBuffers(1, &tools->scattered_order);
    glDeleteSamplers(1, &tools->unfiltered);
    glDeleteVertexArrays(1, &tools->no_vertices);
}

static GLuint unfiltered_sampler(void) {
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

void pass_begin(const pass *p) {
    if (!p->tools->frame_block) {
        glGenBuffers(1, &p->tools->frame_block);
        glGenVertexArrays(1, &p->tools->no_vertices);
        p->tools->unfiltered = unfiltered_sampler();
        GLfloat widths[2];
        glGetFloatv(GL_POINT_SIZE_RANGE, widths);
        p->tools->largest_point = widths[1];
    }
    const double animation_period = 3600; // keeps the time precise as a float
    const frame_uniforms frame = {
        .stage_from_state = p->set->place.from_state,
        .stage_scale = p->set->place.scale,
        .clip_from_stage = p->from.clip_from_stage,
        .eye = p->from.eye,
        .right = p->from.right,
        .up = p->from.up,
        .forward = p->from.forward,
        .focal = p->from.focal * (float)p->canvas->height,
        .near_plane = p->from.near_plane,
        .far_plane = p->from.far_plane,
        .orthographic = p->from.orthographic,
        .viewport = {(float)p->canvas->width, (float)p->canvas->height},
        .largest_point = p->tools->largest_point,
        .pixel = p->pixel,
        .time = (float)fmod(p->time / p->set->natural_speed, animation_period),
        .lag = (float)(p->set->time - p->time),
        .sun = p->light.sun,
        .sunlight = p->light.sunlight,
        .skylight = p->light.skylight,
        .groundlight = p->light.groundlight,
        .haze_color = p->light.haze_color,
        .haze_density = p->light.haze_density,
    };
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, p->tools->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
}

static void switch_to(bool on, GLenum capability) {
    if (on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

void pass_use(const pass *p, const program_desc *program, blending blend, depth_rule depth) {
    program_use(&p->tools->programs, program, p->variant);

    switch_to(blend != BLEND_NONE, GL_BLEND);
    glBlendEquation(blend == BLEND_MAX ? GL_MAX : GL_FUNC_ADD);
    if (blend == BLEND_OVER) {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else if (blend == BLEND_TINT) {
        glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR); // twice the product
    } else {
        glBlendFunc(GL_ONE, GL_ONE);
    }

    switch_to(depth != DEPTH_IGNORED, GL_DEPTH_TEST);
    glDepthFunc(depth == DEPTH_MASKS ? GL_GREATER : GL_LESS);
    glDepthMask(depth == DEPTH_WRITTEN);
}

void pass_draw_strip(const pass *p, int vertex_count) {
    glBindVertexArray(p->tools->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertex_count);
}

enum { SCATTERED_BLOCK = 1 << 16, SCATTERED_RUN = 256 };

static void bind_scattered_order(pass_tools *tools) {
    const bool is_new = !tools->scattered_order;
    if (is_new) {
        glGenBuffers(1, &tools->scattered_order);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, tools->scattered_order);
    if (is_new) {
        // Longer runs lose more in the caches than they gain. The stride is odd, and the golden
        // share of a run.
        const uint32_t run = SCATTERED_RUN, stride = 159;
        uint16_t order[SCATTERED_BLOCK];
        for (uint32_t i = 0; i < SCATTERED_BLOCK; i++) {
            order[i] = (uint16_t)(i / run * run + i * stride % run);
        }
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof order, order, GL_STATIC_DRAW);
    }
}

void pass_draw_scattered(const pass *p, const particle_buffer *particles, int instances) {
    const GLint count = (GLint)particles->count, in_runs = count - count % SCATTERED_RUN;
    glBindVertexArray(particles->layout);
    bind_scattered_order(p->tools);
    for (GLint first = 0, length; first < in_runs; first += length) {
        length = in_runs - first < SCATTERED_BLOCK ? in_runs - first : SCATTERED_BLOCK;
        glDrawElementsInstancedBaseVertex(GL_POINTS, length, GL_UNSIGNED_SHORT, NULL, instances,
                                          first);
    }
    glDrawArraysInstanced(GL_POINTS, in_runs, count - in_runs, instances);
}

void pass_copy_part(const pass *p, const target *from, const target *to, pixel_box part) {
    static const program_desc program = {.vertex = "post/copy.vert", .fragment = "post/copy.frag"};
    const bool same_size = from->width == to->width && from->height == to->height;
    target_bind_with_depth(to, &(target){0}); // llvmpipe's quick way allows no depth buffer
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_texture("source", 0, from->color);
    glBindSampler(0, same_size ? p->tools->unfiltered : 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(part.left, part.bottom, part.width, part.height);
    pass_draw_strip(p, 4);
    glDisable(GL_SCISSOR_TEST);
    glBindSampler(0, 0);
    target_bind(to);
}

void pass_blur(const pass *p, const target *image, const target *scratch) {
    static const program_desc program = {.vertex = "common/screen.vert",
                                         .fragment = "post/blur.frag"};
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    for (int upward = 0; upward < 2; upward++) {
        target_bind(upward ? image : scratch);
        set_texture("source", 0, upward ? scratch->color : image->color);
        set_vec2("direction", (float)!upward, (float)upward);
        pass_cover_screen(p);
    }
}
