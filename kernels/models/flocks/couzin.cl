// Three zones around each agent: repulsion, orientation and attraction (Couzin et al. 2002).
#include "kernels/models/flocks/mover.cl"

INLINE float3 couzin_wish(const grid *home, particle self, global const couzin_keys *own,
                          const sight *eyes, float3 heading) {
    const float orientation_radius = own->repulsion_radius + own->orientation_width;
    lane3 away = LANE3_ZERO, headings = LANE3_ZERO, toward = LANE3_ZERO;
    lane repelling = 0, orienting = 0;
    FOR_EACH_NEIGHBOUR (other, home, self.position, eyes->radius) {
        const lane squared = other.distance_squared, inverse = quick_rsqrt(squared);
        const lane speed_squared = lane3_dot(other.velocity, other.velocity);
        const lane_mask mate = mates_of(eyes, &other, other.near) & (squared > 0);
        const lane_mask seen = mate & in_view(eyes, &other);
        const lane_mask outer = squared >= orientation_radius * orientation_radius;

        // The innermost zone has no blind spot, and overrules the other two.
        const lane_mask repels = mate & (squared < own->repulsion_radius * own->repulsion_radius);
        const lane_mask orients = seen & ~outer & (speed_squared > 0);
        add(&repelling, repels, 1);
        add_scaled(&away, repels, other.offset, -inverse);
        add(&orienting, orients, 1);
        add_scaled(&headings, orients, other.velocity, quick_rsqrt(speed_squared));
        add_scaled(&toward, seen & outer, other.offset, inverse);
    }
    if (lane_sum(repelling) > 0) {
        return unit_or(lane3_sum(away), heading);
    }
    const float3 aligned = lane_sum(orienting) > 0 ? unit_or(heading + lane3_sum(headings), 0) : 0;
    return unit_or(aligned + unit_or(lane3_sum(toward), 0), heading);
}

INLINE void couzin_step(const world *w, const society *all, mover *m,
                        global const couzin_keys *own) {
    const grid home = home_of(w, all, flock_index(m->self));
    const sight eyes = sight_of(&home, m->self, m->flock, flock_index(m->self));
    const float3 heading = cruising_heading(w, m);
    dice d = dice_of(w, m->self, DICE_FOR_RULE);
    const float error = own->noise * gaussian(&d);
    float3 wish = tilted(w, couzin_wish(&home, m->self, own, &eyes, heading), error, &d);

    const float widest = own->turn_rate * w->clock->dt;
    if (atan2(length(across(wish, heading)), dot(wish, heading)) > widest) {
        wish = cos(widest) * heading + sin(widest) * side_toward(w, heading, wish);
    }
    m->swimming = length(m->swimming) * wish;
}
