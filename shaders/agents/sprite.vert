// An agent in the middle distance is three tapering strokes on one point.
#include "agents/agent.glsl"
#include "common/place_sprite.glsl"

flat out vec4 tint;
flat out vec2 root; // where the strokes meet, in pixels from the centre
flat out vec3 run, rise, over_length_squared, widths; // of each stroke
flat out float half_size;

struct figure {
    vec3 root;
    mat3 tips;
    vec3 widths; // half widths at the root
};

figure figure_of(agent self, vec3 to_eye) {
    float from_above = abs(dot(self.axes[1], to_eye));
    if (self.body == BIRD) {
        float angle = wing_angle(self, 0.6);
        vec3 tip = vec3(0.72 * cos(angle), 0.72 * sin(angle), -0.14);
        return figure(vec3(0.0, 0.0, 0.14), mat3(tip, tip * vec3(-1, 1, 1), vec3(0.0, 0.0, -0.55)),
                      vec3(vec2(0.06 + 0.1 * from_above), 0.13));
    }
    if (self.body == FISH) {
        float sway = spine_sway(self, -0.5);
        return figure(vec3(0.0, 0.0, 0.15),
                      mat3(vec3(sway, 0.07, -0.55), vec3(sway, -0.07, -0.55), vec3(0.0, 0.0, 0.55)),
                      vec3(0.14 - 0.06 * from_above));
    }
    return figure(vec3(0.0, 0.0, 0.25),
                  mat3(vec3(0.24, 0.0, -0.5), vec3(-0.24, 0.0, -0.5), vec3(0.0, 0.0, 0.6)),
                  vec3(0.13));
}

void main() {
    agent self = own_agent();
    float drawn = apparent_length(self.body_length, self.position);
    bool wanted = drawn > sprite_pixels && drawn <= mesh_pixels && self.body != BALL;
    vec4 clip = wanted ? clip_from_stage * vec4(self.position, 1.0) : CULLED;

    vec3 to_eye = toward_eye(self.position);
    figure shape = figure_of(self, to_eye);
    vec3 across = drawn * (right * self.axes), upward = drawn * (up * self.axes);
    root = vec2(dot(across, shape.root), dot(upward, shape.root));
    vec3 tips_x = across * shape.tips, tips_y = upward * shape.tips;
    run = tips_x - root.x;
    rise = tips_y - root.y;
    over_length_squared = 1.0 / (run * run + rise * rise + 1e-6);
    widths = drawn * shape.widths;
    vec3 reach = max(abs(tips_x), abs(tips_y));
    half_size = max(max(reach.x, reach.y), max(reach.z, 0.3 * drawn)) + 0.4;
    place_sprite(clip, 2.0 * half_size, viewport);

    tint = even_color(self, to_eye);
}
