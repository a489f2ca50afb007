uniform sampler2D source;

in vec2 screen;
out vec4 color;

void main() {
    color = texture(source, screen);
}
