flat in vec2 center;
flat in vec4 shares;
out vec4 added;

void main() {
    vec2 nearness = max(1.0 - abs(gl_FragCoord.xy - center), 0.0);
    added = shares * nearness.x * nearness.y;
}
