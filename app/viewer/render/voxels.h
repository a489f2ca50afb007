// The fluid as smooth fields on a grid, which other passes march through. The grid moves with the
// tank and ends at its walls, where the fields are mirrored so that the fluid meets the glass.
#ifndef VIEWER_RENDER_VOXELS_H
#define VIEWER_RENDER_VOXELS_H

#include "gl/volume.h"
#include "render/survey.h"

// Zero-initialise it. shaders/water/voxels.glsl says what the volumes hold.
typedef struct voxels {
    volume flow, matter, pigment, scratch;
    target coarse_atlas, fine_atlas; // for the flow, and for the others
    surveyor measurer;
    box extent;       // in the tank's frame
    mat4s from_stage; // to the unit cube
    float cell;       // on the stage
    float grain;      // the same for the finest detail: a spacing, or a larger cell
} voxels;

// For a fluid that has particles. Leaves another target bound.
void voxels_fill(voxels *v, const pass *p);
// Only the start of that: places the grid, fills `flow`, and renews the foam if that is due.
void voxels_renew_foam(voxels *v, const pass *p);
// As pass_use, for a program that includes shaders/water/voxels.glsl. Takes texture units 0 to 2,
// and 8.
void voxels_use(const voxels *v, const pass *p, const program_desc *program, blending blend,
                depth_rule depth);
void voxels_free(voxels *v);

#endif
