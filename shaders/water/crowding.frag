flat in vec2 shares;
out vec4 crowding;

void main() {
    vec2 nearness = 1.0 - abs(2.0 * gl_PointCoord - 1.0);
    crowding = vec4(shares * nearness.x * nearness.y, 0.0, 0.0);
}
