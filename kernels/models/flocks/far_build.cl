// Fills the far field's pyramids. Agents are tallied in fixed point, where sums have no order.
#include "kernels/models/flocks/far_cells.cl"

#define SAMPLED_AGENTS 4096 // of each flock
#define TALLY_UNIT 0x1p16f
#define FASTEST_TALLIED 4.0f // cruise speeds; more could overflow

// Doubles the frame until it holds every one of a sample of the agents.
PASS(zoom_far_field) {
    if (i < active_count(w) && is_in_sample(sorted_particle(w, i), run_count(w), ZOOM_SAMPLES)) {
        const float3 beyond =
            2 * frame->growth * fabs(sorted_particle(w, i).position - frame->center) / frame->size;
        const float furthest = largest_of(beyond);
        if (furthest > 1) {
            atomic_max(&zoom[NEXT_ZOOM], (uint)min(ilogb(furthest) + 1, 20));
        }
    }
}

INLINE bool is_sampled(const world *w, particle p, global const flock *its) {
    return is_in_sample(p, its->planned_count ? its->planned_count : run_count(w), SAMPLED_AGENTS);
}

INLINE void add_traffic(far_cell *cell, float3 place, float3 velocity, float weight) {
    const float3 heading = unit_or(velocity, 0);
    float values[HARMONICS];
    harmonics_of(heading.x, heading.y, heading.z, values);
    cell->places += weight * (float4)(place, 1);
#pragma unroll
    for (int k = 0; k < HARMONICS; k++) {
        cell->traffic[k][0] += weight * values[k] * velocity.x;
        cell->traffic[k][1] += weight * values[k] * velocity.y;
        cell->traffic[k][2] += weight * values[k] * velocity.z;
    }
}

typedef union far_words {
    far_cell cell;
    float words[FAR_CELL_WORDS];
} far_words;

INLINE float tallied_speed(global const flock *f) {
    return f->cruise_speed > 0 ? f->cruise_speed : 1;
}

// Lengths are from the cell's middle, in units of its diagonal.
PARTICLE_PASS(tally_agents) {
    const particle self = sorted_particle(w, i);
    global const flock *mine = &flocks[flock_index(self)];
    if (!is_sampled(w, self, mine)) {
        return;
    }
    const float3 size = far_cell_size(frame, zoom[NEXT_ZOOM]), axes = convert_float3(FAR_AXES);
    const float3 place = far_place(self.position - frame->center, size);
    const int3 cell = convert_int3(place);
    const float3 offset = (place - convert_float3(cell) - 0.5f) * normalize(axes * size);
    const float3 velocity = self.velocity / tallied_speed(mine);

    far_words own = {0};
    own.cell.squares = dot(offset, offset);
    add_traffic(&own.cell, offset, velocity * min(FASTEST_TALLIED / length(velocity), 1.0f), 1);
    global int *words =
        (global int *)tallies +
        (flock_index(self) * FINE_CELLS + far_index(cell, FAR_SIDE)) * FAR_CELL_WORDS;
#pragma unroll
    for (int k = 0; k < FAR_CELL_WORDS; k++) {
        atomic_add(&words[k], (int)(own.words[k] * TALLY_UNIT));
    }
}

INLINE float3 middle_of(uint index, float3 cell_size) {
    return (convert_float3(far_cell_at(index, FAR_SIDE)) + (0.5f - FAR_SIDE / 2)) * cell_size *
           convert_float3(FAR_AXES);
}

// Makes each flock's finest level from its tallies, and clears them for the next step.
PASS(settle_tallies) {
    const uint index = i % FINE_CELLS, source = i / FINE_CELLS;
    global far_cell *out = &pyramids[source * PYRAMID_CELLS + index];
    global int4 *words = (global int4 *)&tallies[i];
    if (words[0].w == 0) {
        out->places = 0;
        return;
    }
    far_words sums;
#pragma unroll
    for (int k = 0; k < FAR_CELL_WORDS / 4; k++) {
        vstore4(convert_float4(words[k]) * (1 / TALLY_UNIT), k, sums.words);
        words[k] = 0;
    }
    global const flock *its = &flocks[source];
#pragma unroll
    for (int k = FAR_CELL_WORDS - 3 * HARMONICS; k < FAR_CELL_WORDS; k++) {
        sums.words[k] *= tallied_speed(its);
    }
    const float3 size = far_cell_size(frame, zoom[NEXT_ZOOM]), middle = middle_of(index, size);
    const float diagonal = length(size * convert_float3(FAR_AXES)), count = sums.cell.places.w;
    const float3 offsets = diagonal * sums.cell.places.xyz;
    sums.cell.places.xyz = offsets + count * middle;
    sums.cell.squares =
        diagonal * diagonal * sums.cell.squares + dot(2 * offsets + count * middle, middle);
    *out = sums.cell;
}

// A cell's sample points that lie near a surface each stand for a patch of it. Containers are left
// out like the domain's walls: there is no way round them.
PASS(tally_solids) {
    const float3 size = far_cell_size(frame, zoom[NEXT_ZOOM]) * convert_float3(FAR_AXES);
    const float3 middle = middle_of(i, size);
    const float band = largest_of(size) / 2, reach = band + length(size) / 4;
    const float area = size.x * size.y * (DIMENSIONS == 3 ? size.z / 8 : 0.25f) / (2 * band);
    far_cell sums = {0};
    for (global const solid *s = w->solids; s < w->solids + w->solid_count; s++) {
        if ((s->flags & SOLID_CONTAINER) || !may_be_within(s, frame->center + middle, reach)) {
            continue;
        }
        // A solid smaller than a cell is met by more points than it has surface for.
        const float smallness = min(s->bounding_radius / band, 1.0f);
        for (int k = 0; k < 1 << DIMENSIONS; k++) {
            const float3 point = middle + (convert_float3(corner_at(k)) - 0.5f) * size / 2;
            const face f = nearest_face(s, w->distance_fields, frame->center + point);
            if (fabs(f.distance) < band) {
                add_traffic(&sums, point - f.distance * f.normal, f.normal,
                            area * pown(smallness, DIMENSIONS - 1));
            }
        }
    }
    pyramids[FLOCK_COUNT * PYRAMID_CELLS + i] = sums;
}

// Makes one level from the one below. Each work-item adds four words of a cell; those of an empty
// cell, other than its first four, are stale.
PASS(coarsen_far_field) {
    enum { PARTS = FAR_CELL_WORDS / 4 };
    const uint side = FAR_SIDE >> level, cells = FINE_CELLS >> DIMENSIONS * level;
    const uint part = i % PARTS, cell = i / PARTS % cells, source = i / PARTS / cells;
    global float4 *pyramid = (global float4 *)(pyramids + source * PYRAMID_CELLS);
    global const float4 *finer = pyramid + far_cells_before(level - 1, DIMENSIONS) * PARTS;
    const int3 first = 2 * far_cell_at(cell, side);
    float4 sum = 0;
#pragma unroll
    for (int k = 0; k < 1 << DIMENSIONS; k++) {
        const uint child = far_index(first + corner_at(k), 2 * side) * PARTS;
        sum += finer[child].w > 0 ? finer[child + part] : 0;
    }
    pyramid[(far_cells_before(level, DIMENSIONS) + cell) * PARTS + part] = sum;
}
