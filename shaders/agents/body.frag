#include "agents/scales.glsl"
#include "common/light.glsl"

in vec3 position;
in vec3 normal;
in vec3 on_body;
flat in vec3 albedo;
out vec4 color;

// A dark back, a pale belly and an eye.
vec3 fish_skin() {
    vec3 skin = albedo * (1.0 - 0.6 * smoothstep(0.02, 0.13, on_body.y));
    float belly = smoothstep(0.0, 0.1, -on_body.y) * smoothstep(-0.3, -0.1, on_body.z);
    float eye_ring = distance(on_body.yz, vec2(0.02, 0.39));
    return mix(skin, vec3(0.85), 0.55 * belly) * smoothstep(0.014, 0.022, eye_ring);
}

// Coloured scales throw some of the light from above out sideways.
vec3 fish_light(vec3 facing, vec3 to_eye) {
    vec3 skin = fish_skin();
    float sideways = 0.4 * dot(facing, to_eye) * (1.0 - max(dot(facing, sun), 0.0));
    vec3 scattered = (1.0 - silveriness(albedo)) * sideways * skin * sunlight;
    return shade(skin, facing, to_eye, 0.5) + scattered;
}

// Grey above a wavy line and white below it, with an eye, a mouth and five gills.
vec3 shark_skin(vec3 facing) {
    float z = on_body.z, y = on_body.y;
    float line = -0.016 + 0.004 * sin(45.0 * z) + 0.012 * smoothstep(0.38, 0.5, z);
    float belly =
        fading(-0.004, 0.004, y - line) * smoothstep(-0.34, -0.24, z) * fading(0.15, 0.4, facing.y);
    vec3 skin = mix(albedo * (1.0 - 0.45 * smoothstep(0.0, 0.1, y)), vec3(1.1), belly);
    float gills = smoothstep(0.6, 0.9, cos(2.0 * PI * (z + 3.0 * y * y) / 0.016)) *
                  step(abs(z - 0.264), 0.04) * fading(0.028, 0.038, abs(y + 0.004));
    float mouth = fading(0.002, 0.005, abs(z - 0.425 + 26.0 * on_body.x * on_body.x)) *
                  step(y, -0.017) * step(0.36, z);
    return skin * (1.0 - 0.7 * max(gills, mouth)) *
           smoothstep(0.004, 0.007, distance(on_body.yz, vec2(0.008, 0.425)));
}

void main() {
    vec3 to_eye = toward_eye(position);
    vec3 facing = normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
#ifdef HOLDS_FIELD // a white light from the eye keeps the colours those of the legend
    vec3 light = albedo * (0.55 + 0.5 * dot(facing, to_eye));
#elif defined(AS_FISH)
    vec3 light = fish_light(facing, to_eye);
#elif defined(AS_SHARK)
    vec3 light = shade(shark_skin(facing), facing, to_eye, 0.12);
#else
    vec3 light = shade(albedo, facing, to_eye, 0.04);
#endif
    color = vec4(encode(through_haze(light, position)), 1.0);
}
