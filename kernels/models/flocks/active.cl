// Active Brownian particles: overdamped swimmers that repel each other as soft spheres.
//
//     dx/dt = v e + k sum_j (radius - r_ij) unit(x_i - x_j) + sqrt(2 D_t) noise
//
// The sum is over agents of any flock with r_ij < radius. The heading e diffuses over the circle or
// the sphere at the rate D_r. Steps are those of Euler and Maruyama.
#include "kernels/models/flocks/mover.cl"

INLINE float3 overlaps_of(const world *w, float3 position, float radius) {
    lane3 sum = LANE3_ZERO;
    FOR_EACH_NEIGHBOUR (other, &w->grid, position, radius) {
        add_scaled(&sum, other.near & (other.distance_squared > 0), other.offset,
                   1 - radius * quick_rsqrt(other.distance_squared));
    }
    return lane3_sum(sum);
}

INLINE float3 gaussian_vector(dice *d) {
    const float x = gaussian(d), y = gaussian(d);
    return (float3)(x, y, DIMENSIONS == 3 ? gaussian(d) : 0);
}

// One that has no heading yet takes that of its velocity, or any.
INLINE void active_step(const world *w, const society *all, mover *m,
                        global const active_keys *own) {
    const float dt = w->clock->dt;
    const float3 heading = unit_or(m->self.heading, cruising_heading(w, m));
    dice d = dice_of(w, m->self, DICE_FOR_RULE);
    const float3 turn =
        sqrt(2 * own->rotational_diffusion * dt) * across(gaussian_vector(&d), heading);

    m->swimming = m->flock->max_speed * heading +
                  own->stiffness * overlaps_of(w, m->self.position, m->flock->radius);
    m->lag = sqrt(2 * own->diffusion / dt) * gaussian_vector(&d);
    m->self.heading = cos(length(turn)) * heading + sin(length(turn)) * unit_or(turn, 0);
}
