// A far agent is a speck along its wings or its body, which covers as much as the agent would.
#include "agents/agent.glsl"
#include "common/place_sprite.glsl"

const float NARROWEST = 1.7; // pixels

flat out vec4 tint;
flat out vec3 streak;

void main() {
    agent self = own_agent();
    float apparent = apparent_length(self.body_length, self.position);
    bool wanted = apparent <= sprite_pixels && self.body != BALL;
    vec4 clip = wanted ? clip_from_stage * vec4(self.position, 1.0) : CULLED;

    vec3 to_eye = toward_eye(self.position);
    vec3 axis = self.body == BIRD ? self.axes[0] + 0.4 * self.axes[1] * sin(self.phase) * self.effort
                                  : self.axes[2];
    vec2 seen = vec2(dot(axis, right), dot(axis, up)) + 1e-6;
    float breadth = 0.3 + 0.25 * abs(dot(broadside(self), to_eye));
    vec2 extent = apparent * vec2(max(length(seen), 0.55), breadth);
    vec2 drawn = max(extent, NARROWEST);
    place_sprite(clip, drawn.x, viewport);
    streak = vec3(normalize(seen), drawn.x / drawn.y);
    tint = even_color(self, to_eye);
    tint.a *= max(extent.x * extent.y / (drawn.x * drawn.y), 0.16);
}
