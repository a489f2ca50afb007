// Directions: sideways, turned and random.
#include "kernels/core/random.h"
#include "kernels/core/world.cl"
#include "kernels/models/flocks/flock.h"

INLINE float saturated(float x) {
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

// A unit vector at right angles to a heading, which is opposite for the opposite heading: to the
// right, or where the heading is steep, to the right as seen from a skew direction.
INLINE float3 right_of(const world *w, float3 heading) {
    if (DIMENSIONS == 2) {
        return (float3)(heading.y, -heading.x, 0);
    }
    const float3 up = w->env.up;
    const float3 level = across(fabs(up.x) < 0.6f ? (float3)(1, 0, 0) : (float3)(0, 0, 1), up);
    return unit_or(cross(heading, fabs(dot(heading, up)) < 0.91f ? up : level), 0);
}

// The way to turn from one unit vector toward another. Where they are opposite, what is left of
// their difference is rounding, which may well lie along the heading.
INLINE float3 side_toward(const world *w, float3 heading, float3 goal) {
    const float3 side = across(goal, heading);
    return dot(side, side) > 1e-10f ? unit_or(side, 0) : right_of(w, heading);
}

// Each purpose has a sequence of its own in every step.
enum { DICE_FOR_RULE, DICE_FOR_START, DICE_FOR_PAIRS };
INLINE dice dice_of(const world *w, particle self, uint purpose) {
    const dice made = {dice_for(w->env.seed, id_of(self), w->clock->step).state + purpose};
    return made;
}

// Normally distributed, by Box and Muller's (1958) method.
INLINE float gaussian(dice *d) {
    const float radius = sqrt(-2 * log(1 - roll(d)));
    return radius * cospi(2 * roll(d));
}

// A unit vector, tilted by an angle toward a random side.
INLINE float3 tilted(const world *w, float3 heading, float angle, dice *d) {
    const float3 right = right_of(w, heading);
    const float spin = 2 * M_PI_F * roll(d);
    const float3 side = DIMENSIONS == 2 ? (spin < M_PI_F ? right : -right)
                                        : cos(spin) * right + sin(spin) * cross(heading, right);
    return cos(angle) * heading + sin(angle) * side;
}

// Uniform over the directions within `widest` radians of a unit vector.
INLINE float3 scattered(const world *w, float3 heading, float widest, dice *d) {
    const float share = roll(d);
    const float angle =
        DIMENSIONS == 2 ? share * widest : 2 * asin(sqrt(share) * sin(min(widest, M_PI_F) / 2));
    return tilted(w, heading, angle, d);
}

// For an agent at rest that has to move. Plain arithmetic, since every flock's kernel holds it.
INLINE float3 any_heading(const world *w, particle self) {
    dice d = dice_of(w, self, DICE_FOR_START);
    float3 v;
    do {
        v.x = 2 * roll(&d) - 1;
        v.y = 2 * roll(&d) - 1;
        v.z = DIMENSIONS == 3 ? 2 * roll(&d) - 1 : 0;
    } while (dot(v, v) > 1);
    return unit_or(v, (float3)(1, 0, 0));
}

INLINE float3 within_speed_range(const world *w, particle self, global const flock *mine,
                                 float3 velocity) {
    const float speed =
        sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    if (speed == 0) {
        return mine->min_speed * any_heading(w, self);
    }
    const float allowed = speed < mine->min_speed ? mine->min_speed : speed;
    return isfinite(speed) ? velocity * (min(allowed, mine->max_speed) / speed) : speed;
}
