// A fragment's place in a sprite of common/place_sprite.glsl: from -1 to 1 across it, with y up.
#ifdef QUADS
in vec2 in_sprite;

vec2 sprite_offset() {
    return in_sprite;
}
#else
flat in vec3 sprite_part;

vec2 sprite_offset() {
    return sprite_part.xy + sprite_part.z * vec2(2.0, -2.0) * (gl_PointCoord - 0.5);
}
#endif
