// The fluid's fields, from render/voxels.c. Each is a share of the space, or something times that.
#include "common/light.glsl"
#include "water/palette.glsl"

const bool MIXED = (FEATURES & 1) != 0;   // there is more than the host
const bool OBJECTS = (FEATURES & 2) != 0; // something opaque stands on the ground
const bool FINE = (FEATURES & 4) != 0;    // the graphics card has time for detail
uniform bool is_hurried;                  // but has fallen behind

uniform sampler3D flow;    // on a coarser grid: velocity in foaming speeds, and all but gas
uniform sampler3D matter;  // clear liquid, foam, and if MIXED what is opaque, and the guests
uniform sampler3D pigment; // colour and strength of all that is not the plain host
uniform mat4 voxels_from_stage;
uniform float spacing, grain; // on the stage
uniform float magnification;  // of lengths within the liquid, as light meets them
uniform float level;          // of the liquid's surface
uniform float foaming_speed;  // m/s
uniform float foam_lifetime;  // s
uniform float foam_clock;     // the time, in those

const float OPAQUE_LEVEL = 0.36;

vec3 in_voxels(vec3 position) {
    return (voxels_from_stage * vec4(position, 1.0)).xyz;
}

bool is_in_voxels(vec3 place) {
    return all(lessThan(abs(place - 0.5), vec3(0.5)));
}

vec4 matter_at(vec3 place) {
    vec4 found = textureLod(matter, place, 0.0);
    return MIXED ? found : vec4(found.xy, 0.0, 0.0);
}

// The liquid reaches a little way into what is opaque, so that no gap shows between them.
float wetness(vec4 found) {
    return MIXED ? min(found.x + found.z, 2.5 * found.x) : found.x;
}

float density_at(vec3 place, bool opaque) {
    return opaque ? matter_at(place).z : wetness(matter_at(place));
}

// The unit vector out of the fluid, on the stage, from four corners of a cube of this half width.
vec3 outward_at(vec3 place, float reach, bool opaque) {
    const vec2 k = vec2(1.0, -1.0);
    mat3 by = reach * mat3(voxels_from_stage);
    return -normalize(k.xyy * density_at(place + by * k.xyy, opaque) +
                      k.yyx * density_at(place + by * k.yyx, opaque) +
                      k.yxy * density_at(place + by * k.yxy, opaque) +
                      k.xxx * density_at(place + by * k.xxx, opaque) + vec3(0.0, -1e-6, 0.0));
}

// The same without that stencil's bias, for a mirror.
vec3 smooth_outward_at(vec3 place, float reach, bool opaque) {
    vec3 slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3 by = reach * voxels_from_stage[axis].xyz;
        slope[axis] = density_at(place - by, opaque) - density_at(place + by, opaque);
    }
    return normalize(slope + vec3(0.0, 1e-6, 0.0));
}

// The distances along a ray at which it enters and leaves the grid, widened by a margin.
vec2 through_voxels(vec3 from, vec3 along, vec3 margin) {
    along += 1e-9;
    vec3 to_low = (-margin - from) / along, to_high = (1.0 + margin - from) / along;
    vec3 entries = min(to_low, to_high), exits = max(to_low, to_high);
    return vec2(max(max(entries.x, entries.y), max(entries.z, 0.0)),
                min(min(exits.x, exits.y), exits.z));
}

// The field is smooth, so the further a value is from a surface's, the further off is that surface.
float stride_at(float density, float surface) {
    float margin =
        density < surface ? 1.0 - density / surface : (density - surface) / (1.0 - surface);
    margin *= margin;
    return grain * ((FINE ? 0.7 : 1.0) + 1.8 * min(margin * margin, 1.0));
}

const int MOST_STRIDES = 2000;
