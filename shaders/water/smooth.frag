// One direction of a narrow-range filter (after Truong and Yuksel 2018), which smooths the depth
// without joining separate sheets of water. The range widens with a tap's distance, so that a sheet
// seen at a grazing angle stays whole, and has soft ends, since a cut would leave a streak a tap.
#include "common/frame.glsl"

uniform sampler2D source; // depth and foam
uniform float spacing;
uniform vec2 reach; // the filter's direction, and its radius in spacings

in vec2 screen;
out vec2 surface;

const int TAPS = 5;
const float STEEPEST = 3.0; // depth gained along one sheet, over the distance across the picture

void main() {
    vec2 here = texture(source, screen).xy;
    float radius = length(reach) * spacing * focal / here.x;
    float pixels = clamp(radius / float(TAPS), 1.0, 0.03 * viewport.y);
    vec2 stride = normalize(reach) * pixels / viewport;
    float widening = STEEPEST * pixels * here.x / focal;

    vec2 change = vec2(0.0);
    float total = 1.0;
    for (int i = 1; i <= TAPS; i++) {
        vec2 ahead = texture(source, screen + float(i) * stride).xy - here;
        vec2 behind = texture(source, screen - float(i) * stride).xy - here;
        vec2 deeper = vec2(ahead.x, behind.x);
        float range = 3.0 * spacing + float(i) * widening;
        vec2 joined = 1.0 - smoothstep(range, 2.5 * range, abs(deeper));
        // Across an edge, part of the other side's slope carries on, and curves away.
        vec2 kept = mix(0.3 * spacing - 0.5 * (joined * deeper).yx, deeper, joined);
        float weight = exp(-2.5 * float(i * i) / float(TAPS * TAPS));
        change += weight * vec2(kept.x + kept.y, dot(joined, vec2(ahead.y, behind.y)));
        total += 2.0 * weight;
    }
    surface = here + change / total;
}
