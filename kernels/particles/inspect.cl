// Looking at a population between steps, and moving it to and from the host.

// These two pass records, one after the other whatever the layout, through `sorted`.
kernel void import_records(WORLD_PARAMETERS, uint first, uint count) {
    const world w = WORLD;
    const uint i = get_global_id(0);
    if (i < count) {
        store_record(&w, state, first + i, ((global const record *)sorted)[i]);
    }
}

kernel void export_records(WORLD_PARAMETERS, uint first, uint count) {
    const world w = WORLD;
    const uint i = get_global_id(0);
    if (i < count) {
        ((global record *)sorted)[i] = load_record(&w, state, first + i);
    }
}

// Indexing the record would keep it out of registers.
INLINE uint word_of(const record *r, uint source, uint otherwise) {
    uint word = otherwise;
#pragma unroll
    for (uint candidate = 0; candidate < PARTICLE_WORDS; candidate++) {
        word = source == candidate ? r->words[candidate] : word;
    }
    return word;
}

kernel void pack_fields(WORLD_PARAMETERS, uint count, INDEXED pack_plan plan, global uint *out) {
    const world w = WORLD;
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const record r = load_record(&w, state, i);
    const size_t row = word_of(&r, plan.id_word, i) - plan.first_id;
    for (uint k = 0; k < plan.words && row < count; k++) {
        const uint source = plan.source[k];
        const uint cell = source == PACK_CELL ? slot_at(&w.grid, vector_at(&r, 0)) : 0;
        out[row * plan.words + k] = word_of(&r, source, cell) & plan.mask[k];
    }
}

// Work-item k of `parts` sums the hashes of its particles. A record holds its id, so the sum over
// all of them covers the state as it stands in id order.
kernel void hash_records(WORLD_PARAMETERS, uint parts, global ulong *sums, uint count) {
    const world w = WORLD;
    ulong sum = 0;
    for (ulong i = get_global_id(0); i < count; i += parts) {
        const record r = load_record(&w, state, i);
        ulong hash = 0;
        for (int k = 0; k < PARTICLE_WORDS; k++) {
            hash = mix_bits(hash + r.words[k] + 1);
        }
        sum += hash;
    }
    sums[get_global_id(0)] = sum;
}

kernel void count_pairs(WORLD_PARAMETERS, uint parts, global ulong *sums, float radius) {
    const world w = WORLD;
    ulong sum = 0;
    for (ulong i = get_global_id(0); i < census_of(&w)->active; i += parts) {
        lane count = 0;
        FOR_EACH_NEIGHBOUR (other, &w, load_particle(&w, sorted, i).position, radius) {
            add(&count, other.near, 1);
        }
        sum += (uint)lane_sum(count) - 1;
    }
    sums[get_global_id(0)] = sum;
}
