// The cells by which a run-up tells the main body of water from spray and puddles.
#ifndef KERNELS_OBSERVERS_PROBES_RUN_UP_H
#define KERNELS_OBSERVERS_PROBES_RUN_UP_H

#include "kernels/primitives/shared.h"

enum { WET_SLOTS_EACH = 2 }; // for each particle, so that the table is at most half full

// A slot of the hash table of cells that hold water. Empty ones are all 0.
typedef struct wet_cell {
    u32 key;    // 1 + its number
    u32 parent; // 1 + a later slot of the same body; 0 in the body's root
    u32 count;  // of particles; in a root, at the end, of the whole body
} wet_cell;
SHARED_SIZE(wet_cell, 12);

// The cells repeat along every axis. Their number fits a key.
typedef struct wet_lattice {
    float4 corner, cells_per_metre;
    int4 cells;
} wet_lattice;
SHARED_SIZE(wet_lattice, 48);

// In three dimensions. The first four are those in two.
enum { HALF_THE_NEIGHBOURS = 13 };

// In a lattice of so many cells.
static inline u32 key_beside(u32 nx, u32 ny, u32 nz, u32 key, u32 neighbour) {
    const u32 row = (key - 1) / nx;
    const u32 x = ((key - 1) % nx + nx + neighbour % 3 - 1) % nx;
    const u32 y = (row % ny + ny + neighbour / 3 % 3 - 1) % ny;
    const u32 z = (row / ny + nz + neighbour / 9 - 1) % nz;
    return 1 + x + nx * (y + ny * z);
}

// A wet cell near a side of a rank's region.
typedef struct rim_cell {
    u32 key;
    u32 root, weight; // of its body
    u32 rank;
} rim_cell;
SHARED_SIZE(rim_cell, 16);

#endif
