// The flocks' parameters, as their kernels read them.
#ifndef KERNELS_MODELS_FLOCKS_FLOCK_H
#define KERNELS_MODELS_FLOCKS_FLOCK_H

#include "kernels/primitives/shared.h"

// An agent's tag holds its flock in the low 16 bits, then its next waypoint, and in the top bit
// whether a solid or the far field has diverted it on the way there.
enum { TAG_BITS = 16, MOST_FLOCKS = 1 << TAG_BITS, MOST_WAYPOINTS = 1 << 15 };
#define DIVERTED 0x80000000u
#define FLOCK_OF(tag) ((tag) & (MOST_FLOCKS - 1u))
#define EVERY_FLOCK 0xffffffffu

// The sample in which distant prey is found. Its list has room for 48 deviations above the mean.
enum { SCOUTED_AGENTS = 256, MOST_SCOUTED = 4 * SCOUTED_AGENTS };

// Consecutive entries of a table that all flocks share.
typedef struct entries {
    u32 first, count;
} entries;
SHARED_SIZE(entries, 8);

// A flock that another flees or chases.
typedef struct rival {
    u32 flock;
    float reach;    // how far away it is noticed
    float searched; // how much of that the grid is searched for it
} rival;
SHARED_SIZE(rival, 12);

typedef struct flock {
    u32 model; // its place in the list of models
    float radius;
    u32 nearest, k_nearest;
    float view_cosine; // of half the field of view; -2 for all round
    float min_speed, max_speed;
    float cruise_speed; // the scale of speeds, where the maximum is no real limit

    float separation_radius;
    float cohesion, alignment, separation;
    float stranger_radius; // unless 0, separation from other flocks has a search of its own
    u32 meets_strangers;   // whether it shares the search for flockmates instead

    entries waypoints, predators, prey;
    float waypoint_radius, seek;
    float solid_reach, wall_reach, surface_reach; // from how far it turns away
    float long_range;
    u32 planned_count; // its agents, when they were last counted; 0 where an emitter adds more

    float own[8]; // its model's own keys, in their order

    u32 bounces;
    u32 in_fluid;
    float mass;       // in the fluid's particles
    float mass_ratio; // to the water that it pushes
    u32 wide;         // its agents are in the second grid too
} flock;
SHARED_SIZE(flock, 160);

#endif
