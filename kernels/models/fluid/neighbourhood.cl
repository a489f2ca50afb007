// What a particle learns of its neighbours before any force acts: how they lie and how they move.
// docs/models.md has the equations, in which G r is V grad W, and r points at the neighbour.
#include "kernels/models/fluid/walls.cl"

// The one measure of the free surface is a particle's exposure: how far the divergence of position
// falls short of the bulk's, over the shortfall in the top layer of a flat surface. Each pair below
// is the range of exposure over which a particle comes to count as such.
#define SURFACE 0.55f, 0.85f // the second layer has 0.25, and the top one beside a wall 0.75
#define SPRAY 1.08f, 1.35f
#define SHEET 1.2f, 1.5f // it has neighbours in a plane at most

#define SURFACE_IN_REACH 0.03f // the sum of G Delta^2 over a top layer that is two layers up
#define OVERLAP_REACH 1.4f     // spacings; just short of a lattice's diagonal
#define ORDERING 0.15f         // the rate at which pressure orders particles, in sqrt(p / rho) / h
#define TREMOR 0.02f           // of that rate; slower strain only rocks particles in their places
#define RIDGE 1e-3f            // keeps the fit of a gradient finite in a sheet

INLINE float ramp(float x, float from, float to) {
    return clamp((x - from) / (to - from), 0.0f, 1.0f);
}

// While they grow. Each lacks its kernel's scale.
typedef struct neighbour_sums {
    lane3 offsets, overlaps;
    lane3 squares, products; // of G r r: the two parts of a symmetric matrix
    lane3 velocities[3];     // of G u r
    lane concentration, expansion, strain, pressures, surface;

    // In a mixture, sums of u have the pairs' weights. This is what those add to the others.
    lane3 more_offsets, more_squares, more_products;
    lane more_pressures;
    lane strangers; // how many neighbours are of other materials
} neighbour_sums;

INLINE void add_squares(lane3 *squares, lane3 *products, const pair *p, lane g) {
    const lane3 r = p->offset, g_r = LANE3(g * r.x, g * r.y, g * r.z);
    add(&squares->x, p->near, g_r.x * r.x);
    add(&squares->y, p->near, g_r.y * r.y);
    add(&products->z, p->near, g_r.x * r.y);
    if (DIMENSIONS == 3) {
        add(&squares->z, p->near, g_r.z * r.z);
        add(&products->x, p->near, g_r.y * r.z);
        add(&products->y, p->near, g_r.z * r.x);
    }
}

INLINE void add_velocities(neighbour_sums *sums, const pair *p, lane g, lane3 relative) {
    const lane3 r = p->offset, g_r = LANE3(g * r.x, g * r.y, g * r.z);
    add_scaled(&sums->velocities[0], p->near, g_r, relative.x);
    add_scaled(&sums->velocities[1], p->near, g_r, relative.y);
    if (DIMENSIONS == 3) {
        add_scaled(&sums->velocities[2], p->near, g_r, relative.z);
    }
}

INLINE void add_moments(neighbour_sums *sums, const pair *p, lane3 relative) {
    add_squares(&sums->squares, &sums->products, p, p->gradient);
    add_velocities(sums, p, p->gradient, relative);
}

// As if all were of one material, but for a gas's volume.
INLINE void add_neighbour(neighbour_sums *sums, const fluid_constants *fluid, particle self,
                          const pairing *row, const neighbour *other, const pair *seen) {
    const meeting m = meeting_with(row, other);
    const pair sized = with_volume(*seen, &m), *p = &sized;
    const lane3 r = p->offset, relative = lane3_minus(other->velocity, self.velocity);
    const lane g = p->gradient, v_dot_r = lane3_dot(relative, r);
    const lane stretching = v_dot_r * p->inverse_distance * p->inverse_distance;
    add_scaled(&sums->offsets, p->near, r, g);
    add(&sums->pressures, p->near, g * (other->pressure - self.pressure));
    if (INCOMPRESSIBLE || VOLUME_CORRECTION || SHIFTING || STRESSES) {
        add(&sums->concentration, p->near, p->value);
        add(&sums->surface, p->near, g * beside_void(other));
        add(&sums->strain, p->near, g * v_dot_r * stretching);
    }
    if (STRESSES || AMBIENT) {
        add_moments(sums, p, relative);
    } else { // their traces will do
        add(&sums->squares.x, p->near, g * other->distance_squared);
    }
    if (!STRESSES) {
        add(&sums->expansion, p->near, g * v_dot_r);
    }
    if (SHIFTING) {
        const lane overlap =
            max(1 - p->q * (fluid->radius / (OVERLAP_REACH * fluid->spacing)), 0.0f);
        add_scaled(&sums->overlaps, p->near, r, overlap * overlap * p->inverse_distance);
    }
    if (MIXTURE) {
        add(&sums->strangers, p->near & !m.alike, 1);
    }
}

// Amends the sums for a neighbour of another material. Pressure does not diffuse to it.
INLINE void add_stranger(neighbour_sums *sums, const fluid_constants *fluid, particle self,
                         const neighbour *other, const pair *p, const meeting *m) {
    const lane3 r = p->offset, relative = lane3_minus(other->velocity, self.velocity);
    const lane3 weight = lane3_of(-fluid->rest_density * fluid->hydrostatic_gravity);
    const lane more = p->gradient * (m->weight - 1), v_dot_r = lane3_dot(relative, r);
    add(&sums->pressures, p->near,
        -p->gradient * lane3_dot_from(other->pressure - self.pressure, weight, r));
    add(&sums->strain, p->near,
        more * v_dot_r * v_dot_r * p->inverse_distance * p->inverse_distance);
    add(&sums->expansion, p->near, more * v_dot_r);
    add_velocities(sums, p, more, relative);
    add_scaled(&sums->more_offsets, p->near, r, more);
    add_squares(&sums->more_squares, &sums->more_products, p, more);
    add(&sums->more_pressures, p->near, more * other->distance_squared * other->pressure);
}

// Few particles have any, so they search again and spare the others the work.
INLINE void add_strangers(neighbour_sums *sums, const world *w, const fluid_constants *fluid,
                          particle self) {
    if (!MIXTURE || INCOMPRESSIBLE || lane_sum(sums->strangers) == 0) {
        return;
    }
    const face screen = screen_near(w, fluid, self.position);
    const pairing row = pairing_of(w, self);
    FOR_EACH_DISTANT_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        other.near &= !is_alike(self, &other);
        if (any_lane(other.near)) {
            const meeting m = meeting_with(&row, &other);
            const pair p = with_volume(pair_seen(fluid, screen, &other), &m);
            add_stranger(sums, fluid, self, &other, &p, &m);
        }
    }
}

INLINE neighbour_sums sums_around(const world *w, const fluid_constants *fluid, particle self) {
    neighbour_sums sums = {0};
    const face screen = screen_near(w, fluid, self.position);
    const pairing row = pairing_of(w, self);
    FOR_EACH_PACKED_NEIGHBOUR (other, &w->grid, self.position, fluid->radius) {
        const pair p = pair_seen(fluid, screen, &other);
        add_neighbour(&sums, fluid, self, &row, &other, &p);
    }
    add_strangers(&sums, w, fluid, self);
    return sums;
}

typedef struct neighbourhood {
    // Where there are STRESSES:
    symmetric moments;        // the sum of G r r, with the walls' `across`
    symmetric correction;     // the inverse of the fluid's part of it
    float trust;              // in the divergence that follows from it
    matrix velocity_gradient; // fitted by least squares, so exact for a linear flow

    float3 concentration_gradient; // with the walls', as is the concentration
    float3 overlap;                // with close neighbours
    float concentration;

    float3 lopsidedness; // that gradient with the pairs' weights

    float exposure;     // to the void, or to a much lighter material
    float surrounding;  // the pressure of those
    float surface;      // 1 in the outermost layer, and 0 below it; negative under a gas
    float near_surface; // 1 wherever the kernel reaches into the air
    float looseness;    // 1 where it does not pull on a wall
    float clear;        // as clear_of
    float walled;       // 1 where a much heavier material is as near as a wall that makes that 0
    float heavier;      // by how much the pairs' mean weight exceeds 1

    float expansion;        // the sum of G u . r
    float missed_expansion; // what that lacks of the velocity's divergence
    float strain;           // its rate, sqrt(2 S:S)
    float haste;            // that, in expected speeds per h
    float stirring;         // the rate of strain, as far as pressure cannot undo its disorder
    float tremor;           // the same where it only rocks particles in their places
    float surface_shifting; // the share of the shifting along a free surface
    float excess_pressure;  // the sum of G (p_j - p_i), beyond the hydrostatic

    // In front of an opening:
    float edge_stirring; // as `stirring`, for the shifting along it
    float3 inward;
} neighbourhood;

INLINE symmetric moments_of(const fluid_constants *fluid, lane3 squares, lane3 products) {
    const float3 mixed = {lane_sum(products.x), lane_sum(products.y), lane_sum(products.z)};
    return (symmetric){fluid->gradient_scale * lane3_sum(squares), fluid->gradient_scale * mixed};
}

INLINE symmetric moments_in(const fluid_constants *fluid, const neighbour_sums *sums) {
    return moments_of(fluid, sums->squares, sums->products);
}

INLINE matrix velocities_in(const fluid_constants *fluid, const neighbour_sums *sums) {
    const float scale = fluid->gradient_scale;
    return (matrix){scale * lane3_sum(sums->velocities[0]), scale * lane3_sum(sums->velocities[1]),
                    scale * lane3_sum(sums->velocities[2])};
}

INLINE void fit_gradient(neighbourhood *n, const fluid_constants *fluid, const neighbour_sums *sums,
                         symmetric moments) {
    const matrix sum = velocities_in(fluid, sums);
    n->correction = inverse(symmetric_sum(1, moments, 1, isotropic(RIDGE)));
    n->velocity_gradient = product(sum, n->correction);
    n->expansion = matrix_trace(sum);
    // At a wall the plain sum stays, since it is what keeps the fluid out.
    n->trust = (fluid->gradient_correction > 0) * n->clear * (1 - n->walled) *
               (1 - ramp(n->exposure, SHEET));
    n->missed_expansion = n->trust * (matrix_trace(n->velocity_gradient) - n->expansion);
}

// To a particle's velocity and pressure, a much lighter material is as the void is. Returns the
// moments with the pairs' weights.
INLINE symmetric weigh_materials(neighbourhood *n, const fluid_constants *fluid,
                                 const neighbour_sums *sums, symmetric moments) {
    const symmetric more = moments_of(fluid, sums->more_squares, sums->more_products);
    const float unit = -1 / (DIMENSIONS * fluid->flat_deficit);
    n->lopsidedness += fluid->gradient_scale * lane3_sum(sums->more_offsets);
    n->exposure += max(unit * trace(more), 0.0f);
    n->surrounding =
        unit * fluid->gradient_scale * lane_sum(sums->more_pressures) / max(n->exposure, 1.0f);
    // And a much heavier one is as a wall is.
    n->walled = ramp(trace(more) / DIMENSIONS, 0, 0.1f);
    n->heavier = max(trace(more), 0.0f) / max(trace(moments), RIDGE);
    if (GASES && !is_gas(fluid) && n->surface == 0) {
        n->surface = -ramp(n->exposure, SURFACE);
    }
    return symmetric_sum(1, moments, 1, more);
}

INLINE neighbourhood neighbourhood_of(const fluid_constants *fluid, const neighbour_sums *sums,
                                      const walls *near, float pressure) {
    const float scale = fluid->gradient_scale;
    const float3 offsets = scale * lane3_sum(sums->offsets);
    symmetric moments = moments_in(fluid, sums);
    neighbourhood n = {
        .moments = symmetric_sum(1, moments, 1, near->is.across),
        .concentration_gradient = offsets - near->is.push,
        .lopsidedness = offsets - near->is.push,
        .concentration = fluid->value_scale * lane_sum(sums->concentration) + near->is.volume,
        .clear = clear_of(near),
        .expansion = scale * lane_sum(sums->expansion),
        .excess_pressure = scale * lane_sum(sums->pressures) -
                           fluid->rest_density * dot(fluid->hydrostatic_gravity, offsets),
    };

    const float position_divergence = trace(n.moments) / DIMENSIONS + near->is.along;
    const float surface_near = scale * lane_sum(sums->surface) * fluid->spacing * fluid->spacing;
    n.exposure = (1 - position_divergence) / fluid->flat_deficit;
    n.surface = ramp(n.exposure, SURFACE);
    n.near_surface = max(n.surface, ramp(surface_near, 0, SURFACE_IN_REACH));
    // A film of one layer on a wall has to tear, which it would not if it were kept even.
    n.surface_shifting = SURFACE_SHIFTING ? 1 - n.surface * (1 - n.clear) : 0;
    if (MIXTURE && !INCOMPRESSIBLE) {
        moments = weigh_materials(&n, fluid, sums, moments);
    }

    // With aeration, air gets behind any water that pulls on a wall. The mean pressure around a
    // particle tells, since its own is noisy there.
    n.looseness = ramp(n.exposure, SPRAY);
    if (AERATION && near->count > 0) {
        const float mean =
            pressure + n.excess_pressure * fluid->kernel_variance / max(1 - near->is.volume, 0.25f);
        n.looseness = max(n.looseness, ramp(-mean * fluid->aeration, 0, 1));
    }

    // A wall's own particles would cancel the overlap toward it.
    const float3 overlap = lane3_sum(sums->overlaps), away = unit_or(near->is.push, 0);
    n.overlap = overlap - (1 - n.clear) * dot(overlap, away) * away;

    n.strain = sqrt((DIMENSIONS + 2) * scale * lane_sum(sums->strain));
    const float ordering =
        ORDERING * sqrt(max(pressure, 0.0f) / fluid->rest_density) / fluid->smoothing_length;
    n.haste = n.strain * fluid->smoothing_length / fluid->expected_speed;
    const float rocking = min(n.strain, TREMOR * ordering), lasting = n.strain - rocking;
    // Shifting along a surface changes volumes unseen, so there it does not give way to stirring.
    n.tremor = max(rocking - lasting, SURFACE_SHIFTING ? n.near_surface * rocking : 0);
    n.stirring = lasting * lasting / max(n.strain + ordering, 1e-20f);

    if (STRESSES) {
        fit_gradient(&n, fluid, sums, moments);
    }
    return n;
}
