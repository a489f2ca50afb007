// Particles are summed in a flat atlas, since to choose a layer for each would take a geometry
// shader, which is several times slower. A tile holds what lies between two layers of a volume,
// for one pair of its channels: the lower layer's share in xy, and the upper one's in zw.
uniform vec3 cells;  // of the volume
uniform int columns; // of tiles

vec2 tile_corner(int layer, int pair) {
    float tile = float(layer) + float(pair) * cells.z;
    float row = floor((tile + 0.5) / float(columns));
    return cells.xy * vec2(tile - row * float(columns), row);
}
