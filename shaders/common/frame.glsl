// What every pass knows of the viewpoint and the light. Mirrors frame_uniforms in render/pass.c.
//
// Drawing happens on the stage: y is up, the ground is at y = 0, and the scene's radius is 1.
layout(std140) uniform frame {
    mat4 stage_from_state;
    mat4 clip_from_stage;
    vec3 eye;
    float focal; // pixels per stage unit, at unit depth
    vec3 right;
    float time; // seconds of animation
    vec3 up;
    float lag; // simulated seconds by which the picture is behind the particles
    vec3 forward;
    float stage_scale; // stage units per metre
    vec3 sun;          // toward it
    float near_plane;
    vec3 sunlight;
    float far_plane;
    vec3 skylight;
    float haze_density; // per stage unit
    vec3 groundlight;
    float pixel; // drawn pixels across one pixel of the picture
    vec3 haze_color;
    bool orthographic;
    vec2 viewport;
    float largest_point; // pixels
};

const float PI = 3.14159265;
const vec4 CULLED = vec4(2.0, 2.0, 2.0, 1.0); // a position outside the view

// Through a point in normalised device coordinates, scaled to advance by one unit of depth.
vec3 ray_through(vec2 device) {
    vec2 slope = device * viewport / (2.0 * focal);
    return forward + slope.x * right + slope.y * up;
}

vec3 toward_eye(vec3 position) {
    return orthographic ? -forward : normalize(eye - position);
}

float depth_of(vec3 position) {
    return dot(position - eye, forward);
}

// From 0 to 1 across the picture.
vec2 screen_of(vec3 position) {
    vec4 clip = clip_from_stage * vec4(position, 1.0);
    return 0.5 + 0.5 * clip.xy / clip.w;
}

// To and from the depth buffer's values.
float stored_depth(float depth) {
    float fraction = (depth - near_plane) / (far_plane - near_plane);
    return orthographic ? fraction : fraction * far_plane / depth;
}

float perspective_depth(float stored) {
    return near_plane * far_plane / (far_plane - stored * (far_plane - near_plane));
}
