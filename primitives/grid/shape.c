#include "grid/shape.h"

#include <math.h>

// The table has at most this many slots for each particle, so memory follows the particles.
enum { SLOTS_PER_PARTICLE = 8, MIN_SLOTS = 4096 };
static const double max_slots = 0x1p31;
static const double cell_margin = 1.002; // more than GRID_MARGIN, or a search needs another row

typedef struct axis_plan {
    double cell;    // 0 where the axis is a single cell
    double cells;   // over the domain
    double stencil; // how many of them one search can touch
    bool periodic;
    bool laps; // a search can come round the period to where it began
} axis_plan;

static double power_of_two_from(double value) {
    return exp2(ceil(log2(value)));
}

// The most cells of one row that a search touches. A cohort's are half a radius more.
static double longest_chord(const axis_plan *along) {
    return ceil(1.25 * along->stencil + 1);
}

static axis_plan plan_axis(const grid_box *box, int axis, const grid_needs *needs,
                           unsigned cells_per_radius) {
    const double length = box->size[axis];
    axis_plan plan = {.cells = 1, .stencil = 1};
    if (axis >= box->dimensions) {
        return plan;
    }
    plan.periodic = box->periodic[axis];
    if (plan.periodic && needs->nearest_image_only && length < 2.05 * needs->longest_radius) {
        plan.laps = true;
        return plan;
    }
    plan.cell = fmax(needs->radius, needs->longest_radius / 8) * cell_margin / cells_per_radius;
    if (plan.periodic) {
        plan.cells = fmin(fmax(floor(length / plan.cell), 1), 0x1p22);
        plan.cell = length / plan.cells;
    } else if (needs->exact_cells) {
        plan.cell = power_of_two_from(plan.cell);
    }
    plan.stencil = 2 * ceil(needs->longest_radius * 1.0015 / plan.cell) + 1;
    if (plan.periodic) {
        plan.laps = plan.stencil > plan.cells;
        plan.stencil = fmin(plan.stencil, plan.cells);
    } else {
        plan.cells = fmax(ceil(length / plan.cell), axis ? plan.stencil : longest_chord(&plan));
    }
    return plan;
}

// The fewest slots from one row of a search to another, or round the table to itself.
static double row_distance(const grid_shape *grid, const axis_plan axes[3]) {
    double least = grid->mask + 1.0;
    for (int z = 0; z < (int)axes[2].stencil; z++) {
        for (int y = z ? 1 - (int)axes[1].stencil : 1; y < (int)axes[1].stencil; y++) {
            const u32 ahead =
                ((u32)y * grid->row_stride + (u32)z * grid->layer_stride) & grid->mask;
            least = fmin(least, fmin(ahead, grid->mask - ahead + 1.0));
        }
    }
    return least;
}

// Where the domain has more cells than the table, rows are spread over it by the R2 sequence
// (Roberts 2018), so that neither a blob nor a sheet of particles meets itself much.
//
// The particles of a large table do not fit a device's cache, and a search whose rows lay all over
// it would fetch each from memory. So there the strides take one step back in Jacobi and Perron's
// continued fraction, which spreads rows nearly as well, and keeps neighbours within 4% of the
// table.
static void scatter_rows(grid_shape *grid, const axis_plan axes[3], double slots) {
    // Of the whole numbers from 12 to 48, 45 is among those that keep blobs and sheets furthest
    // from their own images.
    enum { LARGE_TABLE = 1 << 21, LAYERS_TO_A_LAP = 45 };
    static const double r2[] = {0.7548776662466927, 0.5698402909980532};
    const double stencil_cells = axes[0].stencil * axes[1].stencil * axes[2].stencil;
    slots = fmax(slots, power_of_two_from(4 * stencil_cells));
    do {
        grid->mask = (u32)(slots - 1);
        const double layers = slots < LARGE_TABLE ? 0 : LAYERS_TO_A_LAP + r2[1];
        grid->row_stride = (u32)(slots * (layers > 0 ? r2[0] / layers : r2[0]));
        grid->layer_stride = (u32)(slots * (layers > 0 ? 1 / layers : r2[1]));
        slots *= 2;
    } while (row_distance(grid, axes) < longest_chord(&axes[0]));
}

// Whether no particle can lie in two ranges of one search, as different images of a period.
static bool meets_each_once(const axis_plan axes[3], bool scattered) {
    bool once = true;
    for (int axis = 0; axis < 3; axis++) {
        once = once && !axes[axis].laps && !(axes[axis].periodic && scattered);
    }
    return once;
}

static unsigned rows_across(const grid_needs *needs, unsigned across) {
    return across ? across : needs->neighbours > MANY_NEIGHBOURS ? 2 : 1;
}

static double slot_budget(const grid_needs *needs) {
    return fmin(
        power_of_two_from(fmax(SLOTS_PER_PARTICLE / 2.0 * (double)needs->particles, MIN_SLOTS)),
        max_slots);
}

// Returns whether the cells are more than the table holds, so that rows must be scattered.
static bool plan_axes(axis_plan axes[3], const grid_box *box, const grid_needs *needs,
                      unsigned along, unsigned across) {
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = plan_axis(box, axis, needs, axis ? rows_across(needs, across) : along);
    }
    const double most_along = slot_budget(needs) / (axes[1].cells * axes[2].cells);
    const axis_plan coarser = plan_axis(box, 0, needs, (along + 1) / 2);
    if (axes[0].cells > most_along && coarser.cells <= most_along) {
        axes[0] = coarser;
    }
    return axes[0].cells > most_along;
}

// A range with few neighbours leaves steps of a word unused, and a crowded list has few such
// ranges. One that no step reaches takes up to a word more.
unsigned grid_list_words(const grid_box *box, const grid_needs *needs, unsigned lanes,
                         unsigned along, unsigned across) {
    if (lanes > 1) {
        return 16 * (unsigned)ceil((1.4 * needs->neighbours + 1) / 16);
    }
    axis_plan axes[3];
    const bool far =
        plan_axes(axes, box, needs, along, across) && needs->particles > LONGEST_LIST_STEP;
    const double ranges =
        pow(2 * rows_across(needs, across) + 1, box->dimensions - 1) * (1 + box->periodic[0]);
    return (unsigned)ceil((1.35 * needs->neighbours + ranges * (far ? 3 : 0.5)) / 3);
}

grid_shape grid_plan(const grid_box *box, const grid_needs *needs, unsigned along,
                     unsigned across) {
    axis_plan axes[3];
    const bool scattered = plan_axes(axes, box, needs, along, across);
    const double rows = axes[1].cells * axes[2].cells;
    grid_shape grid = {0};
    for (int axis = 0; axis < 3; axis++) {
        const axis_plan *plan = &axes[axis];
        grid.corner.s[axis] = (float)box->corner[axis];
        grid.cell_size.s[axis] = (float)plan->cell;
        grid.cells_per_metre.s[axis] = plan->cell > 0 ? (float)(1 / plan->cell) : 0;
        grid.period.s[axis] = plan->periodic ? (float)box->size[axis] : 0;
        grid.cells.s[axis] = plan->periodic ? (int)plan->cells : 1;
    }
    if (!scattered) {
        grid.row_stride = (u32)axes[0].cells;
        grid.layer_stride = (u32)(axes[0].cells * axes[1].cells);
        grid.mask = (u32)(power_of_two_from(fmax(axes[0].cells * rows, 2)) - 1);
    } else {
        scatter_rows(&grid, axes, slot_budget(needs));
    }
    if (meets_each_once(axes, scattered)) {
        // At this scale no candidate's offset wraps around into the radius.
        grid.quanta_per_metre = (float)(252 / (2 * needs->radius + axes[1].cell));
    }
    return grid;
}

unsigned grid_key_bits(const grid_shape *grid) {
    unsigned bits = 0;
    while (bits < 32 && grid->mask >> bits) {
        bits++;
    }
    return bits;
}
