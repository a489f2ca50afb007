// Evaluates the far field in each cell that has agents, and decides how they should steer.
#include "kernels/models/flocks/far_build.cl"

#define BERTH 1.4f          // the distance to pass at, over the two flocks' radii together
#define NOTICED_BERTHS 8.0f // from how far off
#define DETOUR_GAIN 16.0f   // over the solid angle that solids fill straight ahead

// A cell of a pyramid as seen from a point. Each level adds the cells next to the point's own, with
// weights that fall off over one cell, so that together they fall like a power of the distance.
typedef struct sighting {
    global const far_cell *cell;
    float count, weight;
    float3 offset;
    bool pending;
} sighting;

typedef struct lookout {
    float3 place, cell_size; // the place is from the frame's centre
    int3 home;
} lookout;

INLINE sighting sighting_at(const world *w, const lookout *from, global const far_cell *pyramid,
                            int level, int k) {
    const int side = FAR_SIDE >> level;
    const int3 step = far_cell_at(k, 3) - FAR_AXES;
    const int3 cell = (from->home >> level) + step;
    const int3 outside = (FAR_WRAPS & -(side > 2)) ? 0 : (cell < 0) | (cell >= side);
    sighting s = {pyramid + far_cells_before(level, DIMENSIONS) +
                  far_index(cell & (side - 1), side)};
    const float4 places = s.cell->places;
    s.count = places.w;
    s.pending = !(outside.x | outside.y | outside.z) && s.count > 0;
    if (s.pending) {
        s.offset = shortest_offset(&w->grid.shape, places.xyz / s.count - from->place);
        const float3 cells = s.offset / (from->cell_size * (1 << level));
        s.weight = 1 / ((1 + dot(cells, cells)) * (1 + dot(cells, cells)));
    }
    return s;
}

#define FOR_EACH_SIGHTING(s, w, from, pyramid)                                                     \
    for (int level_ = 0; level_ < FAR_LEVELS(DIMENSIONS); level_++)                                \
        for (int k_ = 0; k_ < (DIMENSIONS == 3 ? 27 : 9); k_++)                                    \
            for (sighting s = sighting_at(w, from, pyramid, level_, k_); s.pending;                \
                 s.pending = false)

INLINE float3 traffic_of(global const far_cell *cell, int k) {
    return (float3)(cell->traffic[k][0], cell->traffic[k][1], cell->traffic[k][2]);
}

// The sum of a cell's velocities, each weighted by how directly it heads along a unit vector.
INLINE float3 traffic_along(global const far_cell *cell, float3 direction) {
    float values[HARMONICS];
    harmonics_of(direction.x, direction.y, direction.z, values);
    float3 flow = 0;
#pragma unroll
    for (int k = 0; k < HARMONICS; k++) {
        flow += lobe_factor(k) * values[k] * traffic_of(cell, k);
    }
    return flow;
}

INLINE far_impression impression_of(const world *w, const lookout *from,
                                    global const far_cell *pyramid, global const flock *its) {
    float4 places = 0, threat_places = 0;
    float3 velocities = 0, threat_velocities = 0;
    float squares = 0;
    FOR_EACH_SIGHTING (s, w, from, pyramid) {
        const float3 center = s.cell->places.xyz / s.count;
        const float3 velocity = traffic_of(s.cell, 0) * (sqrt(4 * M_PI_F) / s.count);
        const float spread = max(s.cell->squares / s.count - dot(center, center), 0.0f);
        places += s.weight * s.count * (float4)(s.offset, 1);
        squares += s.weight * s.count * (spread + dot(s.offset, s.offset));
        velocities += s.weight * s.count * velocity;

        const float threat = s.weight * length(traffic_along(s.cell, unit_or(-s.offset, 0)));
        threat_places += threat * (float4)(s.offset, 1);
        threat_velocities += threat * velocity;
    }
    far_impression seen = {0};
    if (places.w > 0) {
        const float3 center = places.xyz / places.w;
        const float variance = max(squares / places.w - dot(center, center), 0.0f);
        seen.center = (float4)(center, sqrt(variance * (DIMENSIONS + 2) / DIMENSIONS));
        seen.velocity = (float4)(velocities / places.w, 1);
    }
    if (threat_places.w > 0) {
        seen.threat_center = (float4)(threat_places.xyz / threat_places.w,
                                      threat_places.w / (places.w * tallied_speed(its)));
        seen.threat_velocity = threat_velocities / threat_places.w;
    }
    return seen;
}

// Sideways along the normals of the surfaces that lie ahead and face this way.
INLINE float4 detour_of(const world *w, const lookout *from, global const far_cell *solids,
                        global const flock *mine, float3 velocity) {
    const float3 heading = unit_or(velocity, 0);
    const float softening = dot(from->cell_size.xy, from->cell_size.xy) / 8;
    float4 blocked = 0; // normals, and in w distances
    float angle = 0;
    FOR_EACH_SIGHTING (s, w, from, solids) {
        const float3 toward = unit_or(s.offset, 0), normals = traffic_along(s.cell, -toward);
        const float ahead = saturated(dot(toward, heading)), ahead_squared = ahead * ahead;
        const float distance = sqrt(dot(s.offset, s.offset) + softening);
        const float covers = s.weight * max(-dot(normals, toward), 0.0f) * ahead_squared *
                             ahead_squared * ahead_squared * ahead_squared /
                             (DIMENSIONS == 3 ? distance * distance : distance);
        blocked += covers * (float4)(unit_or(normals, 0), distance);
        angle += covers;
    }
    if (angle <= 0) {
        return 0;
    }
    const float3 side = across(blocked.xyz / angle, heading) + 0.06f * right_of(w, heading);
    const float distance = blocked.w / angle;
    const float strength = dot(velocity, velocity) / distance + 0.7f * mine->seek;
    return (float4)(saturated(DETOUR_GAIN * angle) * strength / max(length(side), 0.05f) * side,
                    distance);
}

#define TOO_MANY_FLOCKS (FLOCK_COUNT > HEEDED_FLOCKS)

// To the nearest of a flock's parts on the coarsest level.
INLINE float squared_distance_to(const world *w, global const far_cell *pyramid, float3 place) {
    float least = MAXFLOAT;
    for (int k = 1; k <= 1 << DIMENSIONS; k++) {
        const float4 places = pyramid[PYRAMID_CELLS - k].places;
        const float3 offset = shortest_offset(&w->grid.shape, places.xyz / places.w - place);
        least = places.w > 0 ? min(least, dot(offset, offset)) : least;
    }
    return least;
}

PASS(find_outlooks) {
    global far_outlook *out = &outlooks[i];
    float4 places = 0;
    for (uint source = 0; source < FLOCK_COUNT; source++) {
        places += pyramids[source * PYRAMID_CELLS + i].places;
    }
    all_places[i] = places;
    // An insertion sort, from whose end the furthest drop out.
    for (uint source = 0; TOO_MANY_FLOCKS && places.w > 0 && source < FLOCK_COUNT; source++) {
        const float square =
            squared_distance_to(w, pyramids + source * PYRAMID_CELLS, places.xyz / places.w);
        uint slot = min(source, (uint)HEEDED_FLOCKS);
        for (; slot > 0 && out->squares[slot - 1] > square; slot--) {
            if (slot < HEEDED_FLOCKS) {
                out->heeded[slot] = out->heeded[slot - 1];
                out->squares[slot] = out->squares[slot - 1];
            }
        }
        if (slot < HEEDED_FLOCKS) {
            out->heeded[slot] = source;
            out->squares[slot] = square;
        }
    }
}

// Whether a flock has agents in a cell or next to it, which will read its advice.
INLINE bool is_beside(global const far_cell *pyramid, int3 home) {
    bool found = false;
    for (int k = 0; k < (DIMENSIONS == 3 ? 27 : 9) && !found; k++) {
        const int3 cell = (home + far_cell_at(k, 3) - FAR_AXES) & (FAR_SIDE - 1);
        found = pyramid[far_index(cell, FAR_SIDE)].places.w > 0;
    }
    return found;
}

// Looks from the centre of all agents in a cell, so that a flock smaller than a cell is placed
// exactly.
PASS(survey_far_field) {
    const uint index = i % FINE_CELLS, source = i / FINE_CELLS;
    global const far_outlook *outlook = &outlooks[index];
    const float4 places = all_places[index];
    const lookout from = {places.xyz / places.w, far_cell_size(frame, zoom[NEXT_ZOOM]),
                          far_cell_at(index, FAR_SIDE)};
    const bool is_advised =
        places.w > 0 &&
        (!TOO_MANY_FLOCKS || is_beside(pyramids + source * PYRAMID_CELLS, from.home));
    bool is_heeded = false;
    for (uint k = 0; TOO_MANY_FLOCKS && places.w > 0 && k < HEEDED_FLOCKS; k++) {
        is_heeded |= outlook->heeded[k] == source;
    }
    if (!is_advised && !is_heeded) {
        impressions[i].velocity = 0;
        return;
    }
    global const flock *its = &flocks[source];
    far_impression seen = impression_of(w, &from, pyramids + source * PYRAMID_CELLS, its);
    if (FAR_SOLIDS && its->long_range > 0) {
        seen.detour =
            detour_of(w, &from, pyramids + FLOCK_COUNT * PYRAMID_CELLS, its, seen.velocity.xyz);
    }
    seen.velocity.w *= is_advised ? 1 : -1;
    impressions[i] = seen;
}

// Widens the distance at which the two flocks' centres would pass, until it is a safe berth. Both
// see nearly the same pair of centres and velocities from every cell, so each flock keeps together
// and the two take opposite sides.
INLINE float3 swerve_from(const world *w, const far_impression *own, const far_impression *other,
                          global const flock *mine) {
    const float3 apart =
        shortest_offset(&w->grid.shape, own->center.xyz - other->threat_center.xyz);
    const float3 closing = own->velocity.xyz - other->threat_velocity, course = unit_or(closing, 0);
    const float to_go = -dot(apart, course), speed = length(closing);
    const float berth = BERTH * (own->center.w + other->center.w) + 1.5f * mine->radius;
    const float3 miss = across(apart, course);

    const float lack = saturated(1 - length(miss) / berth);
    const float urgency = saturated(4 * other->threat_center.w) * saturated(8 * to_go / berth) *
                          saturated(2 - 2 * to_go / (NOTICED_BERTHS * berth));
    const float room = max(to_go, berth / 2);
    const float to_turn = 2 * speed * speed * berth * lack / (room * room);
    const float to_resist_seek =
        mine->seek * saturated(4 * lack) * saturated(3 * speed / tallied_speed(mine));
    // A dead heat goes to the right.
    const float3 side = unit_or(miss + 0.1f * berth * right_of(w, course), 0);
    return urgency * (to_turn + to_resist_seek) * side;
}

INLINE bool chases(global const rival *rivals, global const flock *mine, uint other) {
    bool found = false;
    for (uint k = 0; k < mine->prey.count; k++) {
        found |= rivals[mine->prey.first + k].flock == other;
    }
    return found;
}

PASS(advise_flocks) {
    const uint index = i % FINE_CELLS, target = i / FINE_CELLS;
    if (!w->clock->running) {
        return;
    }
    if (i == 0) {
        zoom[ADVISED_ZOOM] = zoom[NEXT_ZOOM];
    }
    global const flock *mine = &flocks[target];
    if (impressions[i].velocity.w <= 0 || mine->long_range == 0) {
        advice[i] = (far_advice){(float4)0, (float4)0};
        return;
    }
    const far_impression own = impressions[i];
    float3 swerve = 0;
    for (uint k = 0; k < (TOO_MANY_FLOCKS ? HEEDED_FLOCKS : FLOCK_COUNT); k++) {
        const uint source = TOO_MANY_FLOCKS ? outlooks[index].heeded[k] : k;
        const far_impression other = impressions[source * FINE_CELLS + index];
        if (source != target && other.velocity.w != 0 && !chases(rivals, mine, source)) {
            swerve += swerve_from(w, &own, &other, mine);
        }
    }
    advice[i] = (far_advice){(float4)(swerve, 1), own.detour};
}
