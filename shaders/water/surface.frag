// Shades the smoothed surface (van der Laan, Green and Sainz 2009).
#include "backdrop/sky_map.glsl"
#include "common/noise.glsl"
#include "water/absorption.glsl"
#include "water/tank.glsl"

uniform sampler2D surface;   // depth and foam
uniform sampler2D thickness;
uniform sampler2D behind;    // the picture without the water
uniform sampler2D behind_depth;
uniform sampler2D nearest; // depth and velocity
uniform float murk; // below 1, so that fish and solids show more clearly than the floor
uniform float spacing;
uniform float foaming_speed; // m/s

in vec2 screen;
in vec3 ray;
out vec4 color;

float solid_depth(vec2 place) {
    return perspective_depth(texture(behind_depth, place).x);
}

// Of the two differences along an axis, the smaller one is less likely to cross an edge.
float depth_slope(float depth, vec2 texel) {
    float ahead = texture(surface, screen + texel).x - depth;
    float back = depth - texture(surface, screen - texel).x;
    vec2 slopes = clamp(vec2(ahead, back), -1.0, 1.0);
    vec2 trust = slopes.yx * slopes.yx + 0.25 * spacing * spacing;
    return dot(slopes, trust) / (trust.x + trust.y);
}

vec3 surface_normal(float depth) {
    float pixels = max(floor(0.15 * spacing * focal / depth), 1.0);
    float width = pixels * depth / focal;
    vec3 across = right * width + ray * depth_slope(depth, vec2(pixels / viewport.x, 0.0));
    vec3 upward = up * width + ray * depth_slope(depth, vec2(0.0, pixels / viewport.y));
    return normalize(cross(across, upward));
}

// What shows through the water from `depth` on, along a ray that the surface has bent.
vec3 refracted_light(float depth, vec3 bend, float path) {
    vec2 place = screen_of(eye + ray * depth + bend * min(path, 0.16));
    place = solid_depth(place) > depth ? place : screen;
    float to_solid = max(solid_depth(place) - depth, 0.0);
    float past_water = smoothstep(0.0, 4.0 * spacing, to_solid - path);
    path = mix(murk * min(to_solid + 0.03, path), path, past_water);
    vec3 shallow = vec3(0.015, 0.26, 0.36), deep = vec3(0.002, 0.085, 0.27);
    vec3 scattered = mix(deep, shallow, exp(-4.0 * path)) * (skylight + 0.6 * sunlight);
    return decode(texture(behind, place).rgb) * transmittance(path) +
           scattered * (1.0 - exp(-22.0 * path));
}

// The painted sky has no room for how much brighter than the blue its clouds are.
vec3 reflected_light(vec3 direction) {
    vec3 water = mix(haze_color, vec3(0.03, 0.26, 0.48), min(-8.0 * direction.y, 1.0));
    vec3 sky = decode(sky_color(normalize(direction + vec3(0.0, 0.12, 0.0))));
    return direction.y > 0.0 ? sky * (1.0 + 1.2 * sky.r) : water;
}

// The slope of ripples too fine for the particles to carry, at most about 1.
vec3 ripples(vec3 position) {
    vec3 at = 46.0 * position;
    at += 0.9 * sin(0.53 * at.zxy + 1.3 * time);
    vec3 broad = sin(at + 0.8 * at.zxy - vec3(3.1, 2.3, 2.7) * time);
    return 0.6 * broad + 0.4 * sin(2.3 * at.yzx - 1.7 * at + 1.5 * broad + 4.0 * time);
}

// Positive where the water lies against the glass. Smoothing rounds the edge between that face and
// the free surface, so the normal of the surface's half is levelled again.
float meet_glass(passage tank, float depth, inout vec3 normal) {
    float gap = (tank.entry - depth) * dot(ray, tank.wall) / spacing;
    float facing = max(dot(normal, tank.wall), 0.0);
    normal = normalize(normal - 0.9 * facing * (1.0 - smoothstep(2.0, 7.0, gap)) * tank.wall);
    return max(facing - 0.12 * gap - 0.45, 0.3 - gap);
}

void main() {
    vec2 here = texture(surface, screen).xy;
    vec4 unsmoothed = texture(nearest, screen);
    float depth = here.x, foam = here.y;
    vec3 normal = surface_normal(depth), to_eye = -normalize(ray);
    passage tank = through_tank(ray);
    float contact = meet_glass(tank, depth, normal);
    float waterline = 1.0 - abs(contact) / clamp(1.5 * pixel * fwidth(contact), 1e-6, 0.15);

    float pace = min(length(unsmoothed.yzw) / (3.0 * foaming_speed), 1.0);
    normal = normalize(normal + (0.016 + 0.06 * pace) * ripples(eye + ray * depth));
    vec3 bend = refract(-to_eye, normal, 0.75) + to_eye;
    bend -= 0.7 * (refract(-to_eye, vec3(0.0, 1.0, 0.0), 0.75) + to_eye) * max(normal.y, 0.0);

    if (contact > 0.0) {
        depth = tank.entry;
        normal = tank.wall;
        bend = vec3(0.0);
        foam *= 0.5;
    }
    // Smoothing drags the surface into the hollow that a hull makes, which would leave it dry.
    float wetting = (solid_depth(screen) - min(depth, mix(depth, unsmoothed.x, 0.75))) / spacing;
    if (tank.entry > tank.exit || wetting < 0.0) {
        discard;
    }
    waterline = max(waterline, contact > 0.0 ? 0.0 : 1.2 - 0.7 * wetting);

    float amount = texture(thickness, screen).x;
    float path = min(amount, max(tank.exit - depth, 0.0) + spacing);
    // A ray that enters from above is bent down, and crosses more water than a straight one.
    float downward = max(normal.y, 0.0) * min(12.0 * amount, 0.1);
    vec3 light = refracted_light(depth, bend, max(path, 0.5 * path + downward) + 0.02);
    light *= 0.9 + 0.22 * dot(normal, sun);
    light = mix(light, reflected_light(reflect(-to_eye, normal)),
                0.9 * fresnel(dot(normal, to_eye), 0.04));
    light += sunlight * (1.4 * highlight(normal, to_eye, 900.0) +
                         0.04 * highlight(normal, to_eye, 30.0));
    vec3 froth = vec3(0.72, 0.88, 0.95) * (skylight + sunlight * (0.55 + 0.3 * dot(normal, sun)));
    light = mix(light, froth, max(0.6 * foam * foam * foam, 0.4 * waterline));

    // The thickness is smoother than the spheres' outline, so it draws the water's edge.
    color = vec4(encode(light), smoothstep(0.42, 0.56, amount / spacing));
}
