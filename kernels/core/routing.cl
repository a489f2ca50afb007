// What a rank sends to others: the particles that have left its region, and ghosts of those near
// theirs. Flags are made in `sorted_keys` and lists in `order`, which are idle between builds.
//
// The host does not wait to learn how long a list is. It guesses a `room`, and where that was too
// small it runs the passes again.
#include "kernels/core/clock.h"
#include "kernels/core/particle.cl"
#include "kernels/core/random.h"
#include "kernels/core/region.cl"
#include "kernels/core/vectors.cl"

INLINE float3 position_at(global const uint *records, ulong capacity, uint i) {
    const record r = load_record(records, capacity, i);
    return position_in(&r);
}

// How many of an ascending list are below a value.
INLINE uint count_below(global const uint *list, uint length, uint value) {
    uint low = 0;
    for (uint high = length; low < high;) {
        const uint middle = low + (high - low) / 2;
        low = list[middle] < value ? middle + 1 : low;
        high = list[middle] < value ? high : middle;
    }
    return low;
}

// At the end of a step, only the device knows how many there are.
#define RECORD_COUNT (ends_step ? clock->population[POPULATION].active : count)

PASS(flag_outside) {
    sorted_keys[i] = i < RECORD_COUNT && !region_holds(*bounds, position_at(state, capacity, i));
}

// ---- Migration

PASS(flag_living) {
    flags[i] = i < tallies[TALLY_LISTED] && !isnan(position_at(state, capacity, order[i]).x);
}

// `picks` are places in the list of those outside. The parcel gets their ranks.
PASS(pack_emigrants) {
    if (i >= tallies[TALLY_PICKED]) {
        return;
    }
    const record r = load_record(state, capacity, order[picks[i]]);
    const float3 p = sheared(*bounds, position_in(&r));
    uint first = 0;
    for (uint end = rank_count; end - first > 1;) {
        const uint middle = (first + end) / 2, axis = cuts[middle].axis;
        const bool below = component(p, axis) < cuts[middle].place;
        first = below ? first : middle;
        end = below ? middle : end;
    }
    parcel[i] = first;
    ((global record *)sorted)[i] = r;
}

// As many records as are listed must go from the end. Those of them that stay fill the gaps.
PASS(flag_fillers) {
    const uint listed = tallies[TALLY_LISTED];
    flags[i] = i < listed && !sorted_keys[RECORD_COUNT - listed + i];
}

PASS(close_gaps) {
    const uint listed = tallies[TALLY_LISTED];
    if (i < tallies[TALLY_GAPS] && listed <= room) {
        store_record(state, capacity, order[i],
                     load_record(state, capacity, RECORD_COUNT - listed + picks[i]));
    }
}

// One from each run of `stride` particles, at random, since a fixed stride could follow a lattice.
PASS(sample_places) {
    const uint j = min(i * stride + (uint)(mix_bits(i) >> 32) % stride, count - 1);
    ((global float4 *)parcel)[i] = (float4)(sheared(*bounds, position_at(state, capacity, j)), 0);
}

// ---- Ghosts

INLINE float3 gap_to(global const region *r, float3 p) {
    return max(max(r->low.xyz - p, p - r->high.xyz), 0.0f);
}

INLINE bool is_within(global const region *peer, float3 p, float3 period, float reach) {
    float3 gap = gap_to(peer, p);
    if (PERIODIC_X || PERIODIC_Y || PERIODIC_Z) {
        gap = min(gap, min(gap_to(peer, p - period), gap_to(peer, p + period)));
    }
    return dot(gap, gap) <= reach * reach;
}

// Each peer has a flag for each place in the list of particles near this region's sides.
PASS(flag_seen) {
    const bool is_listed = i < tallies[TALLY_LISTED];
    const float3 p = is_listed ? position_at(state, capacity, order[i]) : 0;
    for (uint k = 0; k < peer_count; k++) {
        flags[k * room + i] = is_listed && is_within(&peers[k], p, shape->period.xyz, reach);
    }
}

PASS(find_starts) {
    tallies[TALLY_STARTS + i] = count_below(picks, tallies[TALLY_PICKED], i * room);
}

PASS(pack_ghosts) {
    if (i < tallies[TALLY_PICKED]) {
        shown[i] = order[picks[i] % room];
        ((global record *)parcel)[i] = load_record(state, capacity, shown[i]);
    }
}

PASS(find_places) {
    if (i < clock->population[POPULATION].active) {
        places[order[i]] = i;
    }
}

// The ghosts were appended to `count` records. No pass has written theirs in `state`, or their
// keys.
PASS(bury_ghosts) {
    const uint j = places[count + i];
    if (j != UINT_MAX) {
        store_record(state, capacity, j, (record){{as_uint(NAN)}});
        keys_in(state, capacity)[j] = 0;
    }
}

// ---- Halos. A row of the parcel has `row_words`, and this field's begin at `first_word`.

// Where word k of particle j lies. Each bit of `planes` marks the first word of one.
INLINE ulong word_place(ulong planes, uint words, ulong capacity, uint j, uint k) {
    const uint first = 63 - (uint)clz(planes << (63 - k) >> (63 - k));
    const ulong later = planes >> k >> 1;
    const uint end = later ? k + 64 - (uint)clz(later & -later) : words;
    return first * capacity + (ulong)j * (end - first) + k - first;
}

// A particle that a modifier has removed has no place.
PASS(pack_halo) {
    const uint j = places[shown[i]];
    for (uint k = 0; k < words && j != UINT_MAX; k++) {
        parcel[(ulong)i * row_words + first_word + k] =
            field[word_place(planes, words, capacity, j, k)];
    }
}

PASS(unpack_halo) {
    const uint j = places[count + i];
    for (uint k = 0; k < words && j != UINT_MAX; k++) {
        field[word_place(planes, words, capacity, j, k)] =
            parcel[(ulong)i * row_words + first_word + k];
    }
}
