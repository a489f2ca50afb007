// Where the particles are and what values they hold, from a sample summed on the graphics card.
#ifndef VIEWER_RENDER_SURVEY_H
#define VIEWER_RENDER_SURVEY_H

#include "render/selection.h"

// Zero-initialise it.
typedef struct surveyor {
    target sums;
    GLuint sample; // indices
    selection picked;
} surveyor;

// x, y and z are on the stage, and w is the quantity.
typedef struct survey {
    vec4s mean, deviation, lowest, highest;
} survey;

// There must be at least one particle. `typical` is near the quantity's values.
survey survey_take(surveyor *s, const pass *p, const particle_buffer *particles, float typical);
void surveyor_free(surveyor *s);

#endif
