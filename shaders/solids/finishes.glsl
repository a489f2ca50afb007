// What solids are made of. Mirrors `finish` in view/look.h.
#include "common/noise.glsl"

const int STONE = 0, PAINT = 1, WOOD = 2;

// From -1 to 1. It fades where it is finer than the pixels.
float solid_noise(vec3 at) {
    vec2 plane = at.xz + vec2(37.0, 17.0) * floor(at.y);
    float value = mix(value_noise(plane), value_noise(plane + vec2(37.0, 17.0)),
                      smoothstep(0.0, 1.0, fract(at.y)));
    return (2.0 * value - 1.0) * (1.0 - smoothstep(0.4, 1.2, length(fwidth(at))));
}

struct skin {
    vec3 albedo;
    float height; // of its relief, on the stage
    float gloss;
};

// `at` is the point on the stage, before the solid's pose.
skin skin_of(int finish, vec3 albedo, vec3 at) {
    at = ASKEW * (finish == WOOD ? at * vec3(1.0, 1.0, 0.07) : at);
    float broad = solid_noise(17.0 * at), middle = solid_noise(71.0 * at),
          fine = solid_noise(290.0 * at);
    if (finish == STONE) {
        vec3 mottle = 1.0 + vec3(0.08, 0.1, 0.13) * broad + 0.07 * middle + 0.13 * fine;
        return skin(0.9 * albedo * mottle, 0.0011 * middle + 0.0004 * fine, 0.05);
    }
    if (finish == WOOD) {
        float rings = abs(2.0 * fract(3.0 * broad + 0.4 * middle) - 1.0);
        return skin(albedo * mix(vec3(0.62, 0.52, 0.42), vec3(1.0), rings) * (0.95 + 0.15 * fine),
                    0.0002 * fine, 0.3);
    }
    return skin(albedo * (1.0 + 0.04 * broad), 0.0, 1.0);
}

// Tilts the normal by the relief's slope (Mikkelsen 2010).
vec3 embossed(vec3 normal, vec3 position, float height) {
    vec3 by_x = cross(dFdy(position), normal), by_y = cross(normal, dFdx(position));
    float area = dot(dFdx(position), by_x);
    return normalize(abs(area) * normal - sign(area) * (dFdx(height) * by_x + dFdy(height) * by_y) +
                     1e-20 * normal);
}
