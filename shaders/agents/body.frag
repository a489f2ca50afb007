#include "agents/scales.glsl"
#include "common/light.glsl"

const int FISH = 1;

in vec3 position;
in vec3 normal;
in vec3 on_body;
flat in vec3 albedo;
flat in int body;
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

void main() {
    vec3 to_eye = toward_eye(position);
    vec3 facing = normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
#ifdef HOLDS_FIELD // a white light from the eye keeps the colours those of the legend
    vec3 light = albedo * (0.55 + 0.5 * dot(facing, to_eye));
#else
    vec3 light = body == FISH ? fish_light(facing, to_eye) : shade(albedo, facing, to_eye, 0.04);
#endif
    color = vec4(encode(through_haze(light, position)), 1.0);
}
