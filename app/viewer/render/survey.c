#include "render/survey.h"

#include "render/coloring.h"

enum { SAMPLE_SIZE = 2048 };
enum { SUM, SQUARES, HIGHEST, LOWEST, STATISTICS }; // as in shaders/spheres/survey.vert

// The particles are sorted by cell, so evenly spaced indices are spread evenly through them.
static GLsizei bind_sample(surveyor *s, const particle_buffer *particles, size_t most) {
    GLuint indices[2 * SAMPLE_SIZE];
    const size_t count = particles->count < most ? particles->count : most;
    for (size_t i = 0; i < count; i++) {
        indices[i] = (GLuint)((uint64_t)i * particles->count / count);
    }
    if (!s->sample) {
        glGenBuffers(1, &s->sample);
    }
    glBindVertexArray(particles->layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, s->sample);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STREAM_DRAW);
    return (GLsizei)count;
}

// Returns how many it has added.
static size_t add_sample(surveyor *s, const pass *p, const particle_buffer *particles, size_t most,
                         float typical) {
    static const program_desc program = {.vertex = "spheres/survey.vert",
                                         .fragment = "common/term.frag"};
    const GLsizei count = bind_sample(s, particles, most);
    for (int statistic = 0; statistic < STATISTICS; statistic++) {
        pass_use(p, &program, statistic < HIGHEST ? BLEND_ADD : BLEND_MAX, DEPTH_IGNORED);
        set_int("statistic", statistic);
        set_coloring(p);
        set_float("baseline", typical);
        glDrawElements(GL_POINTS, count, GL_UNSIGNED_INT, NULL);
    }
    return (size_t)count;
}

// A sample by ids takes a pass over all, but does not follow the order in memory. So a picture has
// the same frame and the same colours on any number of ranks.
static size_t add_sample_by_ids(surveyor *s, const pass *p, const particle_buffer *particles,
                                float typical) {
    size_t count = 0;
    FOR_EACH_BATCH (batch, particles) {
        select_sample(&s->picked, p, batch, particles->count, SAMPLE_SIZE);
        count += add_sample(s, p, &s->picked.chosen, 2 * (size_t)SAMPLE_SIZE, typical);
    }
    return count;
}

survey survey_take(surveyor *s, const pass *p, const particle_buffer *particles, float typical) {
    float sums[STATISTICS][4];
    for (int i = 0; i < STATISTICS * 4; i++) {
        sums[i / 4][i % 4] = i / 4 < HIGHEST ? 0 : -FLT_MAX;
    }
    target_fit(&s->sums, STATISTICS, 1, GL_RGBA32F, false);
    glBindTexture(GL_TEXTURE_2D, s->sums.color);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, STATISTICS, 1, GL_RGBA, GL_FLOAT, sums);
    target_bind(&s->sums);

    const size_t count =
        p->level == QUALITY_BEST
            ? add_sample_by_ids(s, p, particles, typical)
            : add_sample(s, p, particles, p->level == QUALITY_FAST ? SAMPLE_SIZE / 4 : SAMPLE_SIZE,
                         typical);
    glReadPixels(0, 0, STATISTICS, 1, GL_RGBA, GL_FLOAT, sums);

    survey found;
    for (int i = 0; i < 4; i++) {
        const float mean = sums[SUM][i] / (float)count, baseline = i == 3 ? typical : 0;
        found.mean.raw[i] = baseline + mean;
        found.deviation.raw[i] = sqrtf(fmaxf(sums[SQUARES][i] / (float)count - mean * mean, 0));
        found.lowest.raw[i] = baseline - sums[LOWEST][i];
        found.highest.raw[i] = baseline + sums[HIGHEST][i];
    }
    return found;
}

void surveyor_free(surveyor *s) {
    target_free(&s->sums);
    selection_free(&s->picked);
    glDeleteBuffers(1, &s->sample);
    s->sample = 0;
}
