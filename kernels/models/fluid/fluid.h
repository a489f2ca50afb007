// The fluid's constants, and the shape of its smoothing kernel.
#ifndef KERNELS_MODELS_FLUID_FLUID_H
#define KERNELS_MODELS_FLUID_FLUID_H

#include "kernels/primitives/shared.h"

// Wendland's C2 kernel at q = distance / support radius, for q < 1: its value and -slope / q, both
// up to a factor. The host finds the factors that make sums over the resting lattice exact.
// Unlike the cubic spline, it keeps that lattice stable under pressure at h = 1 and 1.5 spacings.
#define CUBED(x) ((x) * (x) * (x))
#define KERNEL_VALUE(q) (CUBED(1 - (q)) * (1 - (q)) * (1 + 4 * (q)))
#define KERNEL_GRADIENT(q) CUBED(1 - (q))

// What a flat wall adds to a particle's sums, as if the lattice went on behind it.
typedef struct wall_sums {
    float volume; // of V W
    float slope;  // of V grad W, toward the wall
    float along;  // of V grad W x offset, for a direction along the wall
    float across; // the same for its normal, less `along`
} wall_sums;
SHARED_SIZE(wall_sums, 16);

enum { WALL_TABLE_ROWS = 257 }; // from a support radius within the wall to one in front of it
#define WALL_CLEARANCE 0.3f     // spacings; by default, no particle's centre comes nearer to a wall

typedef struct fluid_constants {
    float3 hydrostatic_gravity; // the part that pressure can balance
    float3 domain_low, domain_high;
    float3 laps_per_metre, metres_per_bit; // see kicks.cl
    float spacing, smoothing_length, radius, inverse_radius;
    float value_scale, gradient_scale; // from a kernel's shape to V W, and to V grad W / offset
    float kernel_variance;             // along one axis
    float rest_density;
    float mass_share;     // a particle's mass over one of the main material's
    float gas_density;    // at rest; 0 for a liquid. A gas has its present one as `rest_density`
    float expected_speed; // the highest that the scene suggests
    float cfl;

    // In the top layer of a resting lattice:
    float flat_deficit; // 1 - the divergence of position over the dimensions
    float flat_gap;     // 1 - the concentration, over its gradient

    float viscosity; // kinematic, as are the next two
    float noise_viscosity;
    float approach_viscosity;  // alpha c h
    float quadratic_viscosity; // beta h^2

    float gradient_correction;
    float shifting, volume_correction; // per unit of strain
    float wall_clearance;              // m
    u32 films;

    // ---- WCSPH
    float sound_speed;
    float diffusion;        // 2 delta h / c
    float relaxing;         // the share of the bulk modulus that relaxes
    float relaxing_rate;    // 1/s
    float venting;          // 1/s
    float drift_correction; // per unit of strain
    float held_by_tension;  // the share of spray's pressure that is not vented
    float background_pressure, tensile_control;
    float balance; // the hydrostatic one
    u32 softens;
    float aeration; // 1 over the suction at which water lets go of a wall, or 0

    // ---- DFSPH
    float stiffest_wave; // the largest eigenvalue of the pressure equation over its diagonal
    float settling_steps;
    float tolerance;         // of the mean error in relative density
    float densest;           // kg/m^3, of the materials
    float fastest_restoring; // 1/s
    u32 list_words;
} fluid_constants;
SHARED_SIZE(fluid_constants, 256);

#endif
