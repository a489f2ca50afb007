// How much input is too much. docs/scenes.md lists these.
#ifndef SIM_INPUT_LIMITS_H
#define SIM_INPUT_LIMITS_H

enum {
    MAX_SCENE_BYTES = 16 << 20,
    MAX_SCENE_DEPTH = 32,
    MAX_SCENE_VALUES = 500000, // with aliases expanded
    MAX_LIST_ENTRIES = 10000,
    MAX_ACTIONS = 25000, // a list of its own; each has up to 16 values
    MAX_MAP_ENTRIES = 256,
    MAX_ANCHORS = 1000,
    MAX_NAME_BYTES = 100,
    MAX_VALUE_BYTES = 4096,
    MAX_FILE_BYTES = 2047 << 20, // of a table or a mesh
    MAX_TABLE_COLUMNS = 1000,
    MAX_TRIANGLES = 20000000,
    MAX_LINE_PIECES = 500,
    MAX_COUPLED_ROWS = 200, // the width of a mechanism's matrix
    MAX_POLYGON_CORNERS = 1000,
    MAX_OPENING_TUBES = 1000000, // particles side by side in one opening
};

// The most that shoal_device_list finds, since an index has two digits.
enum { MAX_DEVICES = 100 };

// The device works in floats, where the product of two such numbers is still finite.
#define MAX_MAGNITUDE 1e18

// Of the fluid, and of the flocks together, on one device. Kernels index them in 32 bits.
#define MAX_PARTICLES (1ULL << 31)
// What a scene may ask for: as many on each of 512 ranks.
#define MAX_RUN_PARTICLES (MAX_PARTICLES << 9)

#endif
