// Random numbers that are a function of the seed, the particle and the step alone, on the host and
// on the device. The mixer is the finaliser of SplitMix64 (Steele, Lea and Flood 2014).
#ifndef KERNELS_CORE_RANDOM_H
#define KERNELS_CORE_RANDOM_H

#include "kernels/primitives/shared.h"

#define GOLDEN_FRACTION 0x9e3779b9u // 2^32 over the golden ratio

typedef struct dice {
    u64 state;
} dice;
SHARED_SIZE(dice, 8);

static inline u64 mix_bits(u64 bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebUL;
    return bits ^ (bits >> 31);
}

static inline dice dice_for(u64 seed, u64 id, u64 step) {
    const dice made = {mix_bits(mix_bits(mix_bits(seed + 1) + id) + step)};
    return made;
}

// Uniform in [0, 1).
static inline float roll(dice *d) {
    d->state += 0x9e3779b97f4a7c15UL;
    return (float)(u32)(mix_bits(d->state) >> 40) * 0x1p-24f;
}

#endif
