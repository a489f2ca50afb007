// The curve that a motion follows through its table: a cubic from each row to the next.
#ifndef SIM_GEOMETRY_TABLE_CURVE_H
#define SIM_GEOMETRY_TABLE_CURVE_H

#include "scene/scene.h"

enum { CURVE_COLUMNS = 4 }; // the offset, and the angle in degrees

typedef struct curve_piece {
    double terms[4][CURVE_COLUMNS]; // the value and its three derivatives
    bool curved;                    // or else it is the straight line between the table's own rows
} curve_piece;

// One piece for each row; the last is at rest. NULL without memory. free() it.
curve_piece *table_curve(const scene_motion *motion);

// The same cubic, about a time this much later.
curve_piece curve_piece_after(curve_piece piece, double seconds);

#endif
