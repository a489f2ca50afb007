// A rotation that hides the axes of a pattern.
const mat3 ASKEW = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);

// An integer's bits, mixed by Wellons's lowbias32.
uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// Three numbers from 0 to 1.
vec3 random3(uint seed) {
    uint bits = scramble(seed + 1u);
    return vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 1023.0;
}

float lattice_value(ivec2 corner) {
    return float(scramble(uint(corner.x * 7919 + corner.y * 104729)) >> 8) / 16777216.0;
}

float value_noise(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 t = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(lattice_value(cell), lattice_value(cell + ivec2(1, 0)), t.x),
               mix(lattice_value(cell + ivec2(0, 1)), lattice_value(cell + ivec2(1, 1)), t.x), t.y);
}

float fractal_noise(vec2 at, int octaves) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(at);
        at = mat2(1.6, 1.2, -1.2, 1.6) * at + 11.3;
        weight *= 0.5;
    }
    return sum + weight;
}

// Hides the bands of an 8-bit gradient (interleaved gradient noise, Jimenez 2014).
float dither(vec2 fragment) {
    return (fract(52.9829189 * fract(dot(fragment, vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}

// A soft colour wheel of nearly even lightness, as light.
vec3 hue(float turns) {
    vec3 color = 0.62 + 0.36 * cos(6.2831853 * (turns - vec3(0.0, 0.36, 0.62)));
    return color * color;
}
