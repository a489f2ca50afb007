// What a ray ends on: the sky, or what the picture so far has of the ground and the objects.
#include "backdrop/sky_map.glsl"
#include "water/voxels.glsl"

uniform sampler2D ground;               // the picture before any object
uniform sampler2D behind, behind_depth; // and with the objects

// An object is known only by its front, and is taken to be this thick.
const float THICKNESS = 0.1;

// In the picture, which is mirrored beyond its edges.
vec2 place_of(vec3 position) {
    vec4 clip = clip_from_stage * vec4(position, 1.0);
    return abs(mod(0.5 * clip.xy / max(clip.w, 0.05) + 1.5, 2.0) - 1.0);
}

float object_depth(vec2 place) {
    return perspective_depth(textureLod(behind_depth, place, 0.0).x);
}

// Whether a point is within an object that lies beyond `nearest`.
bool is_in_object(vec3 position, float nearest) {
    float front = object_depth(place_of(position)), depth = depth_of(position);
    return front < depth && front > max(depth - THICKNESS, nearest);
}

// Halves a stride that has ended within one.
vec3 on_object(vec3 outside, vec3 inside, float nearest) {
    for (int k = 0; k < 4; k++) {
        vec3 middle = 0.5 * (outside + inside);
        bool within = is_in_object(middle, nearest);
        inside = within ? middle : inside;
        outside = within ? outside : middle;
    }
    return inside;
}

vec3 object_light(vec3 position) {
    return decode(textureLod(behind, place_of(position), 0.0).rgb);
}

// The painted sky has no room for how much brighter than the ground it is.
vec3 sky_light(vec3 direction) {
    vec3 sky = decode(sky_color(direction));
    return sky * (1.0 + 0.75 * sky.r + 1.1 * direction.y);
}

vec3 distant_light(vec3 position, vec3 direction) {
    vec3 landing = position + direction * min(max(position.y, 0.0) / max(-direction.y, 1e-4), 60.0);
    vec2 place = place_of(landing);
    float front = OBJECTS ? object_depth(place) : 0.0;
    bool is_hidden = OBJECTS && front > depth_of(position) && front < depth_of(landing) + 0.01;
    vec3 below =
        decode(is_hidden ? textureLod(behind, place, 0.0).rgb : textureLod(ground, place, 0.0).rgb);
    return direction.y < 0.0 ? below : sky_light(direction);
}

// What the first surface mirrors: objects nearby, and else the sky, or more water under it.
vec3 mirrored_light(vec3 position, vec3 direction) {
    vec3 before = position;
    for (float way = 0.004; FINE && OBJECTS && way < 1.0; way = 1.3 * way + 0.004) {
        vec3 now = position + way * direction;
        if (is_in_object(now, depth_of(position) - 0.01)) {
            return object_light(on_object(before, now, depth_of(position) - 0.01));
        }
        before = now;
    }
    vec3 sky = sky_light(normalize(direction + vec3(0.0, 0.12 * sign(direction.y), 0.0)));
    return sky * mix(vec3(1.0), 0.55 * host_color, fading(-0.15, 0.02, direction.y));
}
