// Fair weather over a slate terrace, on which the domain's floor is laid out in pale tiles.
#include "backdrop/tiles.glsl"

uniform vec3 basin_low, basin_high;

vec3 paint_sky(vec3 direction) {
    float height = direction.y;
    vec3 light = mix(haze_color, vec3(0.16, 0.38, 0.82), 1.0 - exp(-11.0 * height));
    light = mix(light, vec3(0.06, 0.2, 0.6), smoothstep(0.15, 0.9, height));
    light += 0.5 * sunlight * pow(max(dot(direction, sun), 0.0), 24.0);

    vec2 layer = 1.5 * direction.xz / (height + 0.12) + vec2(3.0, 8.0);
    float density = fractal_noise(layer, 6);
    float sunward = fractal_noise(layer + 0.2 * sun.xz, 3);
    vec3 cloud = mix(vec3(0.66, 0.72, 0.84), vec3(1.0), smoothstep(-0.1, 0.1, density - sunward));
    light = mix(light, cloud, smoothstep(0.52, 0.72, density) * smoothstep(0.0, 0.05, height));
    return with_hills(light, direction, vec3(0.07, 0.16, 0.33), 0.55);
}

vec3 ground_color(vec3 position, vec3 direction) {
    vec2 at = position.xz;
    vec2 inset = min(at - basin_low.xz, basin_high.xz - at) / (fwidth(at) + 1e-6);
    float in_basin = clamp(min(inset.x, inset.y) + 0.5, 0.0, 1.0);
    float aside = dot(at, at);
    vec3 slate = vec3(0.016, 0.028, 0.048) + vec3(0.15, 0.165, 0.18) / (1.0 + 0.9 * aside);
    slate *= (1.0 + 0.05 * sin(dot(floor(4.0 * at), vec2(12.9, 78.2)))) * (1.0 - 0.4 * joints(4.0 * at, 0.006));
    // The tank hides part of the sky from the stone at its foot.
    float off = length(max(max(basin_low.xz - at, at - basin_high.xz), 0.0));
    slate *= 1.0 - 0.45 * step(basin_low.x, basin_high.x) / (1.0 + 25.0 * off + 300.0 * off * off);
    vec3 light = mix(slate, pool_tiles(at - basin_low.xz), in_basin) * (skylight + sunlight * sun.y);
    // Toward the horizon the stone takes on the sheen of the sky.
    float grazing = max(1.0 + 4.0 * direction.y, 0.0) * aside / (aside + 6.0);
    vec3 mirrored = sky_color(direction).g * vec3(0.17, 0.37, 0.72);
    return encode(mix(light, mirrored, grazing * grazing * grazing));
}
