// A ray's way from one surface to the next, and the light that it gathers and loses there.
#include "common/noise.glsl"
#include "common/shadow.glsl"
#include "water/beyond.glsl"
#include "water/march.glsl"

const float HOST_TURBIDITY = 2.2; // scatterings in a stage unit
const float PIGMENT_DEPTH = 9.0;  // as HOST_DEPTH, at a strength of 1
const float PIGMENT_TURBIDITY = 13.0;

struct path {
    vec3 position, direction;
    vec3 gathered, passed; // the light so far, and the share of what lies further on
    bool wet;
    float relief; // how much of the daylight falls on the guest that it last entered
};

// Above 0 within a guest.
float guestliness(vec4 found) {
    return found.w / max(found.x, 0.05) - 0.45;
}

// One stride within the liquid, of which a share is within a guest. `daylight` reaches the place.
void soak(inout path ray, vec3 place, vec4 found, float stride, float in_guest, vec3 daylight) {
    vec3 absorbed = HOST_DEPTH * absorption_by(host_color);
    float foam = found.y * found.y * (0.3 + 0.6 * found.y) / max(magnification * spacing, 0.01);
    float turbidity = HOST_TURBIDITY + foam;
    vec3 scattered =
        HOST_TURBIDITY * 0.45 * host_color * host_color +
        foam * mix(host_color, vec3(1.0), 0.25 + 0.6 * found.y);
    if (MIXED) { // the host is clearer, so that what is in it shows
        absorbed *= 0.4;
        vec4 paint = textureLod(pigment, place, 0.0);
        vec3 tint = paint.rgb / max(paint.a, 1e-4);
        float strength =
            max(paint.a - found.z - found.w, 0.0) / max(found.x, 0.05) + 1.6 * in_guest;
        absorbed =
            absorbed * (1.0 - min(strength, 1.0)) + strength * PIGMENT_DEPTH * absorption_by(tint);
        scattered = scattered * (1.0 - in_guest) +
                    strength * PIGMENT_TURBIDITY * 0.75 * tint * ray.relief;
        turbidity = 0.6 * turbidity + strength * PIGMENT_TURBIDITY;
    }
    vec3 extinction = absorbed + turbidity, through = exp(-magnification * stride * extinction);
    ray.gathered +=
        ray.passed * daylight * scattered / (0.35 * absorbed + turbidity) * (1.0 - through);
    ray.passed *= through;
}

// Within the liquid. What the sun's ray crosses below the point is taken to be liquid too.
vec3 daylight_at(vec3 position) {
    float above = max(shadow_at(position).r - magnification * position.y / sun.y, 0.0);
    return skylight + 1.1 * sunlight * exp(-2.6 * above) * (OBJECTS ? past_solids(position) : 1.0);
}

// Liquids bend light too little between them to follow, but their interface has relief and a sheen.
void enter_guest(inout path ray, vec3 place) {
    vec3 normal;
    for (int axis = 0; axis < 3; axis++) {
        vec3 by = grain * voxels_from_stage[axis].xyz;
        normal[axis] = guestliness(matter_at(place - by)) - guestliness(matter_at(place + by));
    }
    normal = normalize(normal - 1e-4 * ray.direction);
    ray.relief = 0.8 + 0.8 * max(dot(normal, sun), 0.0);
    ray.gathered += ray.passed * (0.7 * sunlight * highlight(normal, -ray.direction, 90.0) +
                                  0.35 * haze_color * fresnel(-dot(normal, ray.direction), 0.0));
}

const int AT_SURFACE = 0, AT_OBJECT = 1, BEYOND = 2;

// Goes on to the next of those.
int advance(inout path ray, float nearest) {
    vec3 from = in_voxels(ray.position), along = mat3(voxels_from_stage) * ray.direction;
    float end = through_voxels(from, along, vec3(0.0)).y;
    vec2 now = vec2(0.0, level + (ray.wet ? 0.05 : -0.05));
    float guest = MIXED ? guestliness(matter_at(from)) : -1.0;
    float jitter = 1.0 + 255.0 * dither(gl_FragCoord.xy);
    for (int k = 0; k < MOST_STRIDES && now.x < end; k++) {
        vec2 before = now;
        float stride =
            stride_at(now.y, level) * (k == 0 && MIXED ? jitter : 1.0) * (MIXED ? 0.7 : 1.0);
        now.x = min(now.x + stride, end);
        vec4 found = matter_at(from + now.x * along);
        now.y = wetness(found);
        int met = (now.y > level) != ray.wet ? AT_SURFACE : -1;
        now.x = met == AT_SURFACE ? crossing(from, along, before, now, level, false) : now.x;
        vec3 position = ray.position + now.x * ray.direction;
        // Particles leave a gap at a solid, which is no air to bend the ray.
        vec3 ahead = position + (met == AT_SURFACE && ray.wet ? 2.0 * grain : 0.0) * ray.direction;
        if (OBJECTS && is_in_object(ahead, 0.0)) {
            vec3 touch = on_object(ray.position + before.x * ray.direction, ahead, 0.0);
            // One that stands before the water only hides the ray from the eye.
            if (object_depth(place_of(touch)) > nearest - 0.5 * grain) {
                position = touch;
                now.x = distance(position, ray.position);
                met = AT_OBJECT;
            }
        }
        if (ray.wet) {
            float was = guest;
            guest = MIXED ? guestliness(found) : -1.0;
            float in_guest = (max(was, 0.0) + max(guest, 0.0)) / (abs(was) + abs(guest) + 1e-6);
            if (was <= 0.0 && guest > 0.0) {
                enter_guest(ray, from + mix(now.x, before.x, in_guest) * along);
            }
            soak(ray, from + now.x * along, found, now.x - before.x, in_guest,
                 daylight_at(position));
        }
        if (met >= 0) {
            ray.position = position;
            return met;
        }
    }
    ray.position += end * ray.direction;
    return BEYOND;
}

// The same where time is short: in long strides, and straight through any further surface.
int hurry(inout path ray, float nearest) {
    vec3 from = in_voxels(ray.position), along = mat3(voxels_from_stage) * ray.direction;
    float end = through_voxels(from, along, vec3(0.0)).y;
    int met = BEYOND;
    if (OBJECTS) { // as if it lay square to the eye
        vec3 guess = ray.position + min(end, 0.1) * ray.direction;
        float front = object_depth(place_of(guess));
        float way = (front - nearest) / max(dot(ray.direction, forward), 0.1);
        if (way > 0.0 && way < end) {
            end = way;
            met = AT_OBJECT;
        }
        ray.position = met == AT_OBJECT ? guess : ray.position;
    }
    vec4 sum = vec4(0.0);
    for (float at = 0.0, wet = 1.0, stride = (MIXED ? 2.0 : 2.6) * grain; at < end && wet > 0.1;
         at += stride, stride *= MIXED ? 1.0 : FINE ? 1.15 : 1.35) {
        float way = min(stride, end - at);
        vec3 place = from + (at + 0.5 * way) * along;
        vec4 found = matter_at(place);
        wet = min(wetness(found), 1.0);
        sum += way * vec4(wet, found.y, 0.0, 0.0);
        if (MIXED) {
            soak(ray, place, found, way * wet, smoothstep(-0.15, 0.15, guestliness(found)),
                 skylight + 0.7 * sunlight);
        }
    }
    if (!MIXED) {
        float detour = 0.12 / magnification; // for the mirrorings within that it leaves out
        soak(ray, from, sum / max(sum.x, 1e-6), min(sum.x + detour, 3.0 * sum.x), 0.0, skylight + 0.7 * sunlight);
    }
    return met;
}
