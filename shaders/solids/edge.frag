uniform vec3 tint;

in float across;
in float opacity;
out vec4 color;

void main() {
    color = vec4(tint, opacity * (1.0 - smoothstep(0.1, 1.0, abs(across))));
}
