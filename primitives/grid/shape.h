// Chooses the shape of a neighbour grid.
#ifndef GRID_SHAPE_H
#define GRID_SHAPE_H

#include "kernels/primitives/grid/grid.h"

#include <stdbool.h>
#include <stddef.h>

// Where most points are. They may leave it along an axis that is not periodic.
typedef struct grid_box {
    int dimensions;
    double corner[3], size[3];
    bool periodic[3];
} grid_box;

typedef struct grid_needs {
    double radius;         // of most searches
    double longest_radius; // of any search
    uint64_t particles;    // about how many there will be
    double neighbours;     // about how many each has, or 0 where that is not known
    // Each neighbour counts once, however short a period is. Otherwise each of its images counts,
    // and no period may be shorter than the longest radius.
    bool nearest_image_only;
    // Cells along open axes are powers of two, so that from a corner at 0 no place is rounded.
    bool exact_cells;
} grid_needs;

// Beyond so many, a GPU gains by narrower rows, and by cohorts.
enum { MANY_NEIGHBOURS = 130 };

// Cells are radius / `along` long in x, and radius / `across` wide in y and z. An `across` of 0
// suits a GPU, where more rows pay only among many neighbours.
grid_shape grid_plan(const grid_box *box, const grid_needs *needs, unsigned along, unsigned across);

// The words of each particle's list (kernels/primitives/grid/lists.cl), with room for a third more
// neighbours than `needs` has.
unsigned grid_list_words(const grid_box *box, const grid_needs *needs, unsigned lanes,
                         unsigned along, unsigned across);

static inline size_t grid_slots(const grid_shape *grid) {
    return (size_t)grid->mask + 1;
}
unsigned grid_key_bits(const grid_shape *grid);

#endif
