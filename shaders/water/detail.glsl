// What is too fine for the particles to carry: ripples, and the lace that foam thins into.
#include "common/noise.glsl"
#include "water/voxels.glsl"

uniform sampler3D pattern; // see pattern.frag

struct detail {
    vec3 slope; // at most about 1
    float gap;  // from 0 on a thread of the lace to about 1 in its widest holes
};

// The slope of the gentle ripples that all water has.
vec3 ripples(vec3 position) {
    vec3 at = 52.0 * sqrt(magnification) * position;
    at += 0.9 * sin(0.53 * at.zxy + 1.3 * time);
    vec3 broad = sin(at + 0.8 * at.zxy - vec3(3.1, 2.3, 2.7) * time);
    vec3 middle = sin(2.3 * at.yzx - 1.7 * at + 1.5 * broad + 4.0 * time);
    return 0.5 * broad + 0.35 * middle;
}

detail detail_at(vec3 position) {
    vec3 at = 2.1 * sqrt(magnification) * (ASKEW * position);
    vec4 broad = textureLod(pattern, at, 0.0) - vec4(0.5, 0.5, 0.5, 0.0);
    vec4 fine = textureLod(pattern, 2.9 * at + 0.22 * broad.xyz, 0.0) - vec4(0.5, 0.5, 0.5, 0.0);
    return detail((2.0 * broad.xyz + 1.4 * fine.xyz) * ASKEW, 0.5 * broad.w + 0.6 * fine.w);
}

// In foaming speeds.
vec3 flow_velocity(vec3 place) {
    vec4 around = textureLod(flow, place, 0.0);
    return around.xyz / max(around.w, 0.02);
}

// Two copies drift with the flow, and each starts afresh while the other shows (Max and Becker
// 1995). Each place keeps its own time, so that none pulses.
detail carried_detail(vec3 position, vec3 velocity) {
    const float PERIOD = 0.05; // in the foam's lifetimes
    vec3 drift = PERIOD * foam_lifetime * foaming_speed * (mat3(stage_from_state) * velocity);
    float phase = (foam_clock - lag / foam_lifetime) / PERIOD + dot(position, vec3(1.3, 0.9, 1.7));
    vec2 ages = fract(phase + vec2(0.0, 0.5)) - 0.5;
    detail first = detail_at(position - ages.x * drift);
    detail second = detail_at(position - ages.y * drift + 0.37);
    float share = smoothstep(0.1, 0.4, abs(ages.x));
    return detail(mix(first.slope, second.slope, share),
                  min(first.gap + 0.6 * share * share, second.gap + 0.6 * (1.0 - share) * (1.0 - share)));
}

float foam_in(vec4 found) {
    return found.y / max(found.x, 0.1);
}

float churn_in(vec4 found) {
    return FINE && !is_hurried ? smoothstep(0.04, 0.42, foam_in(found)) : 0.0;
}

// Above 0 within the liquid. Where that foams, the lace's holes are hollowed out of it, which leaves
// sharp ridges, and tears a thin sheet into threads.
float depth_in_churn(vec3 position) {
    vec3 place = in_voxels(position);
    vec4 found = matter_at(place);
    float depth = wetness(found) - level, churn = churn_in(found);
    if (depth <= 0.0 || churn <= 0.0) {
        return depth;
    }
    return depth - 0.5 * churn * smoothstep(0.1, 0.9, carried_detail(position, flow_velocity(place)).gap);
}

// From the smooth surface, at distance `way` from the eye, on to that one. -1 if the ray gets through.
float past_hollows(vec3 direction, float way) {
    float end = through_voxels(in_voxels(eye), mat3(voxels_from_stage) * direction, vec3(0.0)).y;
    vec2 now = vec2(way, -1e-4), before = now;
    for (int k = 0; k < MOST_STRIDES && now.x < end && now.y <= 0.0; k++) {
        before = now;
        now.x += k == 0 ? 0.15 * grain : grain * (0.2 - 1.8 * now.y);
        now.y = depth_in_churn(eye + now.x * direction);
    }
    return now.y > 0.0 ? mix(before.x, now.x, before.y / (before.y - now.y)) : -1.0;
}

// The share of the surface that is white, where the water under it is this foamy.
float foam_cover(float foam, float gap) {
    return smoothstep(0.0, 0.2 + 0.5 * foam, 1.3 * foam - 0.02 - gap);
}
