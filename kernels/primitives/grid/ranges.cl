// The first layer of the traversal: the ranges of sorted particles that may lie within a radius.
// Each row of cells is clipped to the chord of the search sphere. The ranges hold every neighbour
// once, and some other particles, which the distance test rejects.
#include "kernels/primitives/grid/cells.cl"
#include "kernels/primitives/grid/lanes.cl"

// All that a search reads.
typedef struct grid {
    grid_shape shape;
    global const uint *cell_start;
    global const uint *sorted; // the records in the order of their slots
    ulong capacity;
} grid;

typedef struct search {
    float3 center, place; // in metres, and in cells
    int3 home;
    int rows, layers; // to either side of home
    float reach_squared;
    int image; // which copy of a domain that is periodic along x: -1, 0 or 1
    uint todo; // a bit for each copy that the search reaches: 0, -1 and 1, from the lowest up
} search;

typedef struct range {
    uint begin, end;
    uint wrapped_end; // where the row runs over the table's end, it goes on from 0 to here
    bool pending;
    float3 center; // the search's, moved to the periodic image that faces this range
} range;

INLINE search search_around(const grid_shape *shape, float3 center, float radius) {
    const float reach = radius * GRID_MARGIN;
    const float3 extent = reach * shape->cells_per_metre.xyz;
    search s = {center, grid_place(shape, center)};
    s.home = cell_at(shape, s.place);
    s.rows = -round_down(-extent.y);
    s.layers = DIMENSIONS == 3 ? -round_down(-extent.z) : 0;
    s.reach_squared = reach * reach;
    s.todo = 1 | (PERIODIC_X && s.place.x - extent.x < 0) << 1 |
             (PERIODIC_X && s.place.x + extent.x >= shape->cells.x) << 2;
    return s;
}

// The centre's own copy comes first, so that a warp's long rows fall together.
INLINE void next_image(search *s) {
    s->todo &= s->todo - 1;
    s->image = !PERIODIC_X ? 0 : s->todo & 2 ? -1 : 1;
}

// From a place to the nearest point of a cell, in cells.
INLINE float gap_to(float place, int cell) {
    const float beyond = fabs(place - (float)cell - 0.5f) - 0.5f;
    return beyond > 0 ? beyond : 0;
}

// Which copy of the period holds a cell: -1, 0 or 1.
INLINE int image_of(int cell, int cells) {
    return (cell >= cells) - (cell < 0);
}

INLINE range row_range(const grid *g, const search *s, int y, int z) {
    const grid_shape *shape = &g->shape;
    const float gap_y = gap_to(s->place.y, y) * shape->cell_size.y;
    const float gap_z = DIMENSIONS == 3 ? gap_to(s->place.z, z) * shape->cell_size.z : 0;
    const float chord_squared = s->reach_squared - gap_z * gap_z - gap_y * gap_y;
    const float half_chord = quick_sqrt(chord_squared > 0 ? chord_squared : 0);

    const int3 image = (int3)(s->image, PERIODIC_Y ? image_of(y, shape->cells.y) : 0,
                              PERIODIC_Z ? image_of(z, shape->cells.z) : 0);
    int first = round_down(s->place.x - half_chord * shape->cells_per_metre.x);
    int last = round_down(s->place.x + half_chord * shape->cells_per_metre.x);
    if (PERIODIC_X) {
        first = max(first - image.x * shape->cells.x, 0);
        last = min(last - image.x * shape->cells.x, shape->cells.x - 1);
    }

    range r = {0, 0, 0, chord_squared > 0 && first <= last, s->center};
    if (r.pending) {
        const uint slot =
            slot_of(shape, first, y - image.y * shape->cells.y, z - image.z * shape->cells.z);
        const uint after = slot + (uint)(last - first) + 1;
        r.begin = g->cell_start[slot];
        r.end = g->cell_start[min(after, shape->mask + 1)];
        if (after > shape->mask + 1) {
            r.wrapped_end = g->cell_start[after & shape->mask];
        }
        r.center.x -= PERIODIC_X ? image.x * shape->period.x : 0;
        r.center.y -= PERIODIC_Y ? image.y * shape->period.y : 0;
        r.center.z -= PERIODIC_Z ? image.z * shape->period.z : 0;
    }
    return r;
}

INLINE void go_on_from_zero(range *r) {
    r->pending = r->wrapped_end > 0;
    r->begin = 0;
    r->end = r->wrapped_end;
    r->wrapped_end = 0;
}

#define FOR_EACH_RANGE(r, g, center, radius)                                                       \
    for (search s_ = search_around(&(g)->shape, center, radius); s_.todo; next_image(&s_))         \
        for (int z_ = s_.home.z - s_.layers; z_ <= s_.home.z + s_.layers; z_++)                    \
            for (int y_ = s_.home.y - s_.rows; y_ <= s_.home.y + s_.rows; y_++)                    \
                for (range r = row_range(g, &s_, y_, z_); r.pending; go_on_from_zero(&r))
