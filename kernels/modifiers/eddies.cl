// Smagorinsky's (1963) large-eddy term: eddies that the particles are too coarse for act as a
// viscosity nu = mixing_length^2 |S|, where S is the rate of strain and |S|^2 = 2 S:S.
//
// Gradients are corrected by B = (sum of G r r)^-1, so that they are exact for a linear flow at the
// surface too. With B in the force as well, it keeps momentum and angular momentum, and can only
// take energy (Bonet and Lok 1999).
#include "kernels/models/fluid/walls.cl"

// eddy_stresses: an array for each row of 2 nu S B

#define LEAST_DETERMINANT 0.05f // 1 in the bulk; below this, spray and films have no gradient

typedef struct matrix {
    float3 x, y, z; // rows
} matrix;

INLINE float3 times(matrix m, float3 v) {
    return (float3)(dot(m.x, v), dot(m.y, v), dot(m.z, v));
}

// m times a symmetric matrix.
INLINE matrix product(matrix m, matrix symmetric) {
    return (matrix){times(symmetric, m.x), times(symmetric, m.y), times(symmetric, m.z)};
}

INLINE matrix scaled(matrix m, float factor) {
    return (matrix){factor * m.x, factor * m.y, factor * m.z};
}

INLINE matrix correction_for(matrix moments) {
    moments.z.z = DIMENSIONS == 3 ? moments.z.z : 1;
    const matrix cofactors = {cross(moments.y, moments.z), cross(moments.z, moments.x),
                              cross(moments.x, moments.y)};
    const float determinant = dot(moments.x, cofactors.x);
    return scaled(cofactors, determinant > LEAST_DETERMINANT ? 1 / determinant : 0);
}

// Twice the traceless, symmetric part.
INLINE matrix twice_the_strain(matrix g) {
    const float swelling = (g.x.x + g.y.y + g.z.z) * 2 / DIMENSIONS;
    return (matrix){g.x + (float3)(g.x.x - swelling, g.y.x, g.z.x),
                    g.y + (float3)(g.x.y, g.y.y - swelling, g.z.y),
                    g.z + (float3)(g.x.z, g.y.z, DIMENSIONS == 3 ? g.z.z - swelling : 0)};
}

typedef struct lane_matrix {
    lane3 x, y, z;
} lane_matrix;

// Adds G times the outer product of v and the pair's offset.
INLINE void add_moment(lane_matrix *sum, const pair *p, lane3 v) {
    add_scaled(&sum->x, p->near, p->offset, p->gradient * v.x);
    add_scaled(&sum->y, p->near, p->offset, p->gradient * v.y);
    if (DIMENSIONS == 3) {
        add_scaled(&sum->z, p->near, p->offset, p->gradient * v.z);
    }
}

INLINE matrix moment_of(const fluid_constants *fluid, const lane_matrix *sum) {
    return scaled((matrix){lane3_sum(sum->x), lane3_sum(sum->y), lane3_sum(sum->z)},
                  fluid->gradient_scale);
}

PARTICLE_PASS(find_eddy_stresses) {
    const particle self = sorted_particle(w, i);
    const face screen = screen_near(w, fluid, self.position);
    lane_matrix places = {LANE3_ZERO, LANE3_ZERO, LANE3_ZERO}, velocities = places;
    FOR_EACH_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        const pair p = pair_of(fluid, other.offset, unscreened(screen, other.offset, other.near));
        add_moment(&places, &p, p.offset);
        add_moment(&velocities, &p, lane3_minus(other.velocity, self.velocity));
    }
    const matrix correction = correction_for(moment_of(fluid, &places));
    const matrix twice = twice_the_strain(product(moment_of(fluid, &velocities), correction));
    const float strain =
        sqrt((dot(twice.x, twice.x) + dot(twice.y, twice.y) + dot(twice.z, twice.z)) / 2);
    const matrix stress =
        scaled(product(twice, correction), mixing_length * mixing_length * strain);
    const float3 rows[3] = {stress.x, stress.y, stress.z};
    for (int axis = 0; axis < DIMENSIONS; axis++) {
        eddy_stresses[axis * w->grid.capacity + i] = (float4)(rows[axis], 0);
    }
}

// The row of both particles' stresses, times the offset.
INLINE lane traction(global const float4 *row, uint i, lane_uint j, lane3 offset) {
    return lane3_dot(lane3_minus(gather(row, j).xyz, -row[i].xyz), offset);
}

PARTICLE_PASS(find_eddy_forces) {
    const float3 position = sorted_particle(w, i).position;
    const face screen = screen_near(w, fluid, position);
    global const float4 *x = eddy_stresses, *y = x + w->grid.capacity, *z = y + w->grid.capacity;
    lane3 force = LANE3_ZERO;
    FOR_EACH_NEIGHBOUR (other, &w->grid, position, fluid->radius) {
        const pair p = pair_of(fluid, other.offset, unscreened(screen, other.offset, other.near));
        add_scaled(&force, p.near,
                   LANE3(traction(x, i, other.index, p.offset),
                         traction(y, i, other.index, p.offset),
                         traction(z, i, other.index, p.offset)),
                   p.gradient);
    }
    eddy_forces[i] = (float4)(fluid->gradient_scale * lane3_sum(force), 0);
}

// The hook. `eddy_drags` is `eddy_forces` again, after those passes.
INLINE float3 eddy_force(const world *w, uint i) {
    return w->eddy_drags[i].xyz;
}
