#include "fluid/calibration.h"

#include "fluid/settings.h"
#include "vector.h"

// Lengths here are in spacings.
typedef struct lattice {
    int dimensions, reach;
    double radius;
    bool summed; // the density is a sum over neighbours
} lattice;

// Over one plane of particles at the height z, of the kernel's unscaled value and gradient.
typedef struct layer {
    double value, gradient;
    double gradient_xx; // times the offset along the plane, squared
    double squares;     // of the gradient's length
} layer;

static layer layer_at(const lattice *l, double z) {
    const int depth = l->dimensions == 3 ? l->reach : 0;
    layer sum = {0};
    for (int y = -depth; y <= depth; y++) {
        for (int x = -l->reach; x <= l->reach; x++) {
            const double squared = x * x + y * y + z * z, q = sqrt(squared) / l->radius;
            if (q < 1) {
                const double gradient = KERNEL_GRADIENT(q);
                sum.value += KERNEL_VALUE(q);
                sum.gradient += gradient;
                sum.gradient_xx += gradient * x * x;
                sum.squares += gradient * gradient * squared;
            }
        }
    }
    return sum;
}

// Over the layers at z, z + 1, and so on.
typedef struct half_space {
    double value, value_zz;
    double gradient_z, gradient_xx, gradient_zz;
    double squares;
} half_space;

static half_space half_space_from(const lattice *l, double first) {
    half_space sum = {0};
    for (int k = 0; first + k < l->radius; k++) {
        const double z = first + k;
        const layer plane = layer_at(l, z);
        sum.value += plane.value;
        sum.value_zz += plane.value * z * z;
        sum.gradient_z += plane.gradient * z;
        sum.gradient_xx += plane.gradient_xx;
        sum.gradient_zz += plane.gradient * z * z;
        sum.squares += plane.squares;
    }
    return sum;
}

// Where DFSPH sums the density, a first layer that sinks toward a wall meets its mirror image
// rising, as its pressure force assumes. This is how much further the wall's particles then are.
static double mirror_shift(double distance) {
    return distance < -0.5 || distance > 1.5 ? 0
           : distance < 0.25                 ? -(distance + 0.5) / 3
           : distance < 1                    ? distance - 0.5
                                             : 1.5 - distance;
}

static void fill_wall_table(const lattice *l, const half_space *all, double spacing,
                            wall_sums table[WALL_TABLE_ROWS]) {
    for (int row = 0; row < WALL_TABLE_ROWS; row++) {
        const double distance = (2.0 * row / (WALL_TABLE_ROWS - 1) - 1) * l->radius;
        const half_space wall = half_space_from(l, distance + 0.5);
        const half_space mirrored =
            l->summed ? half_space_from(l, distance + 0.5 + mirror_shift(distance)) : wall;
        // Deep within a wall, the sums would only show the ripple of the lattice.
        const double fade = fmin(fmax(distance + l->radius - 0.5, 0), 1);
        table[row] = (wall_sums){
            .volume = (float)fmin(1 - fade * (1 - mirrored.value / all->value), 1),
            .slope = (float)(fade * fmax(wall.gradient_z, 0) / all->gradient_xx / spacing),
            .along = (float)fmin(1 - fade * (1 - wall.gradient_xx / all->gradient_xx), 1),
            .across = (float)(fade * (wall.gradient_zz - wall.gradient_xx) / all->gradient_xx),
        };
    }
}

// The largest eigenvalue of the pressure equation over its diagonal, among plane waves.
static double stiffest_wave(const lattice *l, const half_space *all) {
    double largest = 0;
    for (int wave = 1; wave < 32; wave++) {
        double response = 0;
        for (int z = 1; z <= l->reach; z++) {
            response += 2 * layer_at(l, z).gradient * z * sin(PI * wave / 32 * z);
        }
        largest = fmax(largest, response * response / all->squares);
    }
    return largest;
}

static void calibrate_tension(const shoal_scene *scene, fluid_constants *constants,
                              wall_sums table[WALL_TABLE_ROWS]) {
    const scene_fluid *fluid = &scene->fluid;
    const double spacing = fluid->spacing, radius = fluid_tension_radius(scene);
    const lattice l = {scene->dimensions, (int)ceil(radius / spacing), radius / spacing, false};
    const half_space all = half_space_from(&l, -l.reach);
    const double variance = all.value_zz / all.value * spacing * spacing;
    constants->wide_radius = (float)radius;
    constants->wide_value_scale = (float)(1 / all.value);
    constants->wide_gradient_scale = (float)(1 / (all.gradient_xx * spacing * spacing));
    constants->wide_variance = (float)variance;
    fill_wall_table(&l, &all, spacing, table);

    // Under a flat surface, (1 - fullness)^2 adds up to this depth, as for a Gaussian kernel.
    const double depth = (sqrt(2) - 1) / (2 * sqrt(PI)) * sqrt(variance);
    // The skin packs the surface, which leaves this much of its energy, as measured on drops.
    const double kept = 0.375;
    const double tension = fluid->surface_tension / fluid->density;
    const double skin_share = fluid->solver == SCENE_DFSPH ? 0.06 : 0;
    constants->tension = (float)((1 - skin_share) * tension);
    constants->skin = (float)(2 * skin_share * tension / (depth * kept));
}

void calibrate(const shoal_scene *scene, fluid_constants *constants,
               wall_sums tables[2 * WALL_TABLE_ROWS]) {
    const scene_fluid *fluid = &scene->fluid;
    const double spacing = fluid->spacing, h = fluid_smoothing_length(scene);
    const lattice l = {scene->dimensions, (int)ceil(2 * h / spacing), 2 * h / spacing,
                       fluid->solver == SCENE_DFSPH};
    const half_space all = half_space_from(&l, -l.reach);

    constants->spacing = (float)spacing;
    constants->smoothing_length = (float)h;
    constants->radius = (float)(2 * h);
    constants->inverse_radius = (float)(1 / (2 * h));
    constants->value_scale = (float)(1 / all.value);
    constants->gradient_scale = (float)(1 / (all.gradient_xx * spacing * spacing));
    constants->kernel_variance = (float)(all.value_zz / all.value * spacing * spacing);
    constants->relaxation = (float)(1 / stiffest_wave(&l, &all));
    fill_wall_table(&l, &all, spacing, tables);
    calibrate_tension(scene, constants, tables + WALL_TABLE_ROWS);
}
