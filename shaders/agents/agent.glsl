// An agent's place, bearing and stroke, which its speck, its sprite and its mesh share.
#include "agents/flock.glsl"
#include "agents/scales.glsl"
#include "common/coloring.glsl"
#include "common/noise.glsl"

uniform float sprite_pixels, mesh_pixels; // an agent that looks longer is drawn as such
uniform uvec2 followed;                   // an id

struct agent {
    vec3 position;
    mat3 axes; // sideways, up and ahead
    float body_length;
    int body;
    float phase; // of the stroke, in radians
    float effort;
    vec3 albedo;
};

float apparent_length(float body_length, vec3 position) {
    return body_length * focal / (orthographic ? 1.0 : max(depth_of(position), 1e-6));
}

// The same, or 0 out of view.
float visible_length(float body_length, vec3 position) {
    vec4 clip = clip_from_stage * vec4(position, 1.0);
    vec2 margin = 3.0 * body_length * focal / viewport;
    return all(lessThan(abs(clip.xy), clip.w + margin)) ? apparent_length(body_length, position) : 0.0;
}

mat3 body_axes(vec3 ahead, vec3 position, int body) {
    if (orthographic) { // birds show their backs, and fish their flanks
        vec3 across = cross(vec3(0.0, 0.0, 1.0), ahead);
        return body == FISH ? mat3(cross(across, ahead), across, ahead)
                            : mat3(across, vec3(0.0, 0.0, 1.0), ahead);
    }
    vec3 side = normalize(vec3(ahead.z, 0.0, -ahead.x) + vec3(1e-5, 0.0, 0.0));
    vec3 top = cross(ahead, side);
    // Neighbours bank together, which sends the dark bands through a murmuration.
    float bank = (body == FISH ? 0.25 : 0.75) *
                 sin(dot(position, vec3(9.0, 6.0, 7.0)) + 2.5 * ahead.x - 1.3 * time);
    return mat3(cos(bank) * side + sin(bank) * top, cos(bank) * top - sin(bank) * side, ahead);
}

agent own_agent() {
    flock kind = own_flock();
    vec3 chance = random3(labels.x);
    vec3 velocity = particle_velocity();
    vec3 ahead = dot(velocity, velocity) > 1e-24 ? normalize(velocity) : vec3(1.0, 0.0, 0.0);

    agent self;
    self.position = particle_position();
    self.axes = body_axes(ahead, self.position, kind.body);
    self.body_length = kind.body_length;
    self.body = kind.body;
    self.phase = 2.0 * PI * fract(chance.x + time * kind.beats * (0.85 + 0.3 * chance.y));
    // Birds glide now and then, but never while they climb.
    self.effort = smoothstep(-0.8, -0.2, sin(0.9 * time + 40.0 * chance.z) + 2.0 * ahead.y);
    self.albedo = kind.albedo * (0.8 + 0.4 * chance.z);
    if (holds_field) {
        self.albedo = mapped_color();
    } else if (kind.colored_by_heading) {
        float turns = atan(orthographic ? ahead.y : ahead.z, ahead.x) / (2.0 * PI);
        self.albedo = hue(turns) * (orthographic ? 1.0 : 1.15 + 0.25 * ahead.y);
    }
    self.albedo = labels.xy == followed ? vec3(1.6, 1.3, 0.75) : self.albedo;
    return self;
}

// The normal of its widest side.
vec3 broadside(agent self) {
    return self.body == FISH ? self.axes[0] : self.axes[1];
}

// One colour for the whole of a distant agent. Deep in the haze it gives way to the backdrop.
vec4 even_color(agent self, vec3 to_eye) {
    vec3 side = broadside(self) * sign(dot(broadside(self), to_eye));
    vec3 normal = normalize(to_eye + side + 0.3 * up);
    // A silver fish's flank is a mirror, which flashes as it tilts toward the surface.
    vec3 flash = mix(vec3(0.36, 0.56, 0.68), vec3(1.5), smoothstep(-0.2, 0.45, dot(side, sun)));
    flash = self.body == FISH ? mix(vec3(1.2), flash, silveriness(self.albedo)) : vec3(1.0);
    bool unlit = orthographic || holds_field;
    vec3 light = unlit ? self.albedo : flash * shade(self.albedo, normal, to_eye, 0.0);
    return vec4(encode(through_haze(light, self.position)), min(3.0 * clarity(self.position), 1.0));
}

// The angle of a wing above level, `along` of the way to its tip, which trails the shoulder.
float wing_angle(agent self, float along) {
    return 0.12 + self.effort * (0.45 + 0.5 * along) * sin(self.phase - 1.1 * along);
}

// How far a fish's spine is to the side, from z = 0.5 at its nose to -0.5 at its tail.
float spine_sway(agent self, float z) {
    float behind = 0.5 - z;
    return (0.015 + 0.11 * behind * behind) * sin(self.phase - 5.0 * behind);
}
