// An opening in a side of the domain. It is divided into stream tubes, each about a spacing wide,
// through which particles enter one behind another. docs/openings.md has the equations.
//
// A head is the pressure plus the weight of the water times the height, in pascals. A height is
// the distance along `up`, and a speed or a flow is positive into the domain. Whatever an opening's
// material, its head is that which the main material would have at the same depth.
#ifndef KERNELS_MODIFIERS_OPENINGS_OPENING_H
#define KERNELS_MODIFIERS_OPENINGS_OPENING_H

#include "kernels/scene/tracers.h"

// The first two set the flow, and the others the head.
typedef enum opening_kind {
    OPENING_VELOCITY,
    OPENING_DISCHARGE,
    OPENING_LEVEL,
    OPENING_PRESSURE,
} opening_kind;
#define SETS_FLOW(kind) ((kind) <= OPENING_DISCHARGE)

typedef enum opening_profile { PROFILE_UNIFORM, PROFILE_PARABOLIC, PROFILE_LOG } opening_profile;

// Of the rows of all tables, which hold a value and then its time.
typedef struct table_rows {
    u32 first, count;
} table_rows;
SHARED_SIZE(table_rows, 8);

// What the host decides.
typedef struct opening {
    float3 corner;            // of the first tube, on the side
    float3 inward, across[2]; // unit vectors
    float2 low, high;         // from the corner, where the side's wall begins
    float2 tube_size;
    table_rows values, levels; // the second are those beside a velocity or a discharge
    u32 tubes[2], first_tube;
    u32 kind, profile;
    u32 has_surface; // the water in it is as deep as its level makes it
    u32 absorb;
    u32 material, is_gas;
    float mass_share, sound_speed; // of that material
    float ramp;                    // s
    float roughness_length;        // of a log profile
    float parabola_scale;          // brings a parabolic one to about 1
    float tube_area, tube_height;
    float bed, top;    // heights
    float first_level; // of the water at the start; `bed` where there is none
    float length;      // of the domain behind it
    float plan_area;   // of the water whose level follows this one's
    tracer_values tracers;
} opening;
SHARED_SIZE(opening, 224);

typedef struct opening_settings {
    float3 up;
    float3 calm_low, calm_high; // no opening reaches into this box
    float weight;               // of a cubic metre
    float spacing, reach;
    float speed_unit, head_unit; // of the sums
    float top_speed;             // of any tube
    float tick_seconds;
    u32 count, tube_count;
    u32 room;    // the most particles that the device and the domain hold
    u32 leaks;   // water also comes or goes in other ways
    u32 flooded; // the scene has no air
} opening_settings;
SHARED_SIZE(opening_settings, 96);

// What changes. Checkpoints store it.
typedef struct opening_state {
    float3 velocity; // where the flow is set: that of a tube whose profile is 1
    float head;      // of the water beyond
    float level;     // up to which the tubes are wet
    float recoil;    // the speed by which a set flow gives way to sound
    float fastest;   // at which water enters where the head is set
    float supply;    // a factor on the particles that come in under a set head
    float speed;     // the mean over the water in it
    float celerity;  // of long waves, at which it resists changes of its profile; or 0
    float arrears;   // the volume that should have been drawn out, and has not
    // Running means, against which sound and waves stand out.
    float mean_head, mean_surface, mean_area, mean_imbalance, mean_through;
    u32 started; // the means have had a step
} opening_state;
SHARED_SIZE(opening_state, 80);

typedef struct tube_site {
    float3 center;
    float4 room; // to the nearest wall: below, above, and to either side; all 0 in a solid
} tube_site;
SHARED_SIZE(tube_site, 32);

// Checkpoints store it.
typedef struct tube_state {
    float owed; // the share of its next particle that has come in
    float speed;
    float wet, profile;
    float mean_lead; // a running mean of its speed less the opening's
    float passed;    // particles, inward, in the last step
} tube_state;
SHARED_SIZE(tube_state, 24);

// Over the particles at a tube's mouth in this step, as integers, which add in any order.
typedef struct tube_sums {
    int weight, speed, head; // the last is the excess over the opening's
    int nearness;            // of the nearest: 2 at the side, and 0 two spacings from it
    u32 leaver;              // the index, from 1, of one that has crossed the side
    u32 leaver_id;           // kept only on several ranks
} tube_sums;
SHARED_SIZE(tube_sums, 24);

#define LEFT_ELSEWHERE 0xffffffffu // a leaver that another rank has

enum { SUM_ONE = 1 << 20 };
enum { MOST_EXCHANGERS = 512 }; // work-items

// Over an opening's tubes. Each sum is in two words, since OpenCL 1.2 has no atomics on longs.
enum { TOTAL_WEIGHT, TOTAL_SPEED, TOTAL_HEAD, TOTAL_WET, TOTAL_PROFILE, TOTAL_PASSED, TOTAL_COUNT };
typedef struct opening_totals {
    int low[TOTAL_COUNT], high[TOTAL_COUNT];
} opening_totals;
SHARED_SIZE(opening_totals, 48);

#endif
