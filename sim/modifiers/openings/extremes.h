// The least and the most that an opening's values come to over a run.
#ifndef SIM_MODIFIERS_OPENINGS_EXTREMES_H
#define SIM_MODIFIERS_OPENINGS_EXTREMES_H

#include "modifiers/openings/openings.h"

typedef struct extremes {
    double least, most;
} extremes;

// Of the part of its value that lies along a vector.
extremes series_extremes(const scene_series *series, vec3 along);
extremes level_heights(const scene_series *levels, vertical up);
// Positive where it brings water in.
extremes opening_values(const scene_opening *o);
// Of an opening that sets the head: as in opening.h.
extremes opening_heads(const shoal_scene *scene, const scene_opening *o);
// Whether its head is ever too low to keep it under water.
bool lets_in_air(const shoal_scene *scene, const scene_opening *o);

#endif
