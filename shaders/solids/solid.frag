#include "backdrop/caustics.glsl"
#include "common/light.glsl"
#include "common/shadow.glsl"
#include "solids/finishes.glsl"
#ifdef FEATURES
#include "water/voxels.glsl"
#endif

uniform vec3 albedo;
uniform int finish;
uniform float opacity;      // below 1 for glass, which is clearest head-on
uniform float floor_height; // nothing shows below it

in vec3 position;
in vec3 normal;
in vec3 at_rest;
out vec4 color;

// The share of the sunlight that gets here: past other solids, and through any water.
vec3 sunniness(vec3 facing) {
    vec3 off = position + 0.012 * facing, passed = vec3(1.0);
#ifndef UNSHADOWED
    passed *= past_solids(off);
#endif
#ifdef FEATURES
    vec3 place = in_voxels(position + 1.5 * grain * facing);
    float wet = is_in_voxels(place) ? smoothstep(0.5, 0.8, matter_at(place).x) : 0.0;
    vec2 on_ground = position.xz - sun.xz * position.y / sun.y;
    passed *= mix(vec3(1.0), through_water(on_ground, 0.6 * shadow_at(off).r), wet);
#endif
    return passed;
}

// The sky and the ground, blurred as in paint.
vec3 surroundings(vec3 direction) {
    return mix(0.5 * groundlight, mix(1.5 * haze_color, skylight, direction.y),
               smoothstep(-0.05, 0.05, direction.y));
}

vec3 lit(vec3 facing, vec3 to_eye) {
#ifdef PLAIN
    skin own = skin(albedo, 0.0, 0.3);
#else
    skin own = skin_of(finish, albedo, at_rest);
    facing = embossed(facing, position, own.height);
#endif
    float openness = 1.0 - 0.45 * exp(-22.0 * (position.y - floor_height));
    openness *= 1.0 + 0.35 * min(dot(facing, sun), 0.0); // the sky is brightest round the sun
    vec3 sunny = sunlight * sunniness(facing);
    vec3 matt = ambient_light(facing) * openness + sunny * max((dot(facing, sun) + 0.1) / 1.1, 0.0);
    float broad = highlight(facing, to_eye, 20.0), cubed = broad * broad * broad;
    float glint = 0.12 * broad + 0.9 * cubed * cubed * cubed * cubed * cubed; // the 300th power
    vec3 sheen =
        sunny * glint + surroundings(reflect(-to_eye, facing)) * fresnel(dot(facing, to_eye), 0.05);
    return own.albedo * matt + own.gloss * sheen;
}

void main() {
#ifdef SHADOW
    color = vec4(0.0, 0.0, 1.0, sunward_height(position));
#else
    vec3 to_eye = toward_eye(position);
    vec3 facing = normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
    vec3 light = orthographic ? albedo : lit(facing, to_eye);
    color = vec4(encode(through_haze(light, position)),
                 mix(opacity, 1.0, 0.5 * fresnel(dot(facing, to_eye), 0.0)));
#endif
    if (position.y < floor_height) {
        discard;
    }
}
