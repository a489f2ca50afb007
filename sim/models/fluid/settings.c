#include "models/fluid/settings.h"

#include "models/fluid/speeds.h"
#include "vector.h"

void hydrostatic_gravity(const shoal_scene *scene, double gravity[3]) {
    for (int axis = 0; axis < 3; axis++) {
        gravity[axis] =
            scene->domain.boundary[axis][0] == SCENE_PERIODIC ? 0 : scene->gravity[axis];
    }
}

void hydrostatic_up(const shoal_scene *scene, double up[3]) {
    hydrostatic_gravity(scene, up);
    add_scaled3(up, -2, up, up);
    if (normalize3(up) == 0) {
        up[1] = 1;
    }
}

// At h of one spacing, a lattice under pressure resists shear, and gentle waves run a tenth too
// fast. A little more takes most of that away; from 1.06 (2-D: 1.03) still water stirs itself.
// Where the spacing is below the capillary length, even the rest would rival surface tension.
static double smoothing_length(const shoal_scene *scene, bool capillary) {
    const scene_fluid *fluid = &scene->fluid;
    const double least = scene->dimensions == 3 ? 1.04 : 1.02;
    const double suited = fluid->solver == SCENE_WCSPH ? 1.5 : capillary ? 1.25 : least;
    return auto_or(fluid->smoothing, suited) * fluid->spacing;
}

double fluid_smoothing_length(const shoal_scene *scene) {
    const scene_fluid *fluid = &scene->fluid;
    const double weight = fluid->density * length3(scene->gravity);
    return smoothing_length(scene,
                            fluid->surface_tension > weight * fluid->spacing * fluid->spacing);
}

double fluid_longest_reach(const shoal_scene *scene) {
    return 2 * smoothing_length(scene, true);
}

double fluid_particle_volume(const shoal_scene *scene) {
    return pow(scene->fluid.spacing, scene->dimensions);
}

double fluid_neighbours(const shoal_scene *scene) {
    const double radius = 2 * fluid_smoothing_length(scene) / scene->fluid.spacing;
    return scene->dimensions == 3 ? 4 * PI / 3 * pow(radius, 3) : PI * radius * radius;
}

double fluid_room(const shapes *all) {
    const shoal_scene *scene = all->scene;
    double volume = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const scene_boundary *sides = scene->domain.boundary[axis];
        if (sides[0] == SCENE_UNBOUNDED || sides[1] == SCENE_UNBOUNDED) {
            return INFINITY;
        }
        volume *= sides[0] == SCENE_WALL
                      ? scene->domain.wall_high[axis] - scene->domain.wall_low[axis]
                      : scene->domain.max[axis] - scene->domain.min[axis];
    }
    // The share that solids leave, sampled by the R3 sequence (Roberts 2018).
    enum { SAMPLES = 16384 };
    static const double strides[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    int open = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double point[3] = {0};
        for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
            point[axis] =
                scene->domain.min[axis] + fmod(0.5 + i * strides[axis], 1) *
                                              (scene->domain.max[axis] - scene->domain.min[axis]);
        }
        open += solids_clearance(all, point) > 0;
    }
    return volume * open / SAMPLES / fluid_particle_volume(scene);
}

// The longest step that viscosity and surface tension allow (Morris 2000).
static double explicit_limit(const shoal_scene *scene, const fluid_settings *s) {
    const scene_fluid *fluid = &scene->fluid;
    const double h = s->smoothing_length;
    const double viscosity =
        fluid->kinematic_viscosity + s->approach_viscosity / (2 * (scene->dimensions + 2));
    return fmin(0.125 * h * h / viscosity,
                0.25 * sqrt(fluid->density * h * h * h / (2 * PI * fluid->surface_tension)));
}

// How much of the highest speed a closed fluid can have, which has no surface to fall from.
// Shifting any faster would set still water churning.
static double stirred_share(const shoal_scene *scene, double speed) {
    for (size_t i = 0; i < scene->solid_count; i++) {
        if (scene->solids[i].motion.kind == SCENE_FREE) {
            return 1;
        }
    }
    return fmin(flow_speed(scene) / speed, 1);
}

fluid_settings fluid_settings_for(const shoal_scene *scene, double speed, bool closed) {
    const scene_fluid *fluid = &scene->fluid;
    const bool weak = fluid->solver == SCENE_WCSPH;
    fluid_settings s = {.smoothing_length = fluid_smoothing_length(scene), .speed = speed};
    // At a tenth of the speed of sound, density varies by about 1%. DFSPH has no sound, and uses
    // the figure only to give artificial viscosity the same meaning.
    s.sound_speed = weak ? auto_or(fluid->sound_speed, 10 * speed) : 10 * speed;
    s.cfl = auto_or(fluid->cfl, weak ? 0.3 : 0.4);
    // Capillary waves as short as the spacing must be damped, and the particles kept in order.
    s.capillarity = sqrt(fluid->surface_tension / (fluid->density * fluid->spacing)) / speed;
    // Where viscosity rules the scale of one spacing, it does most of that, and shifting at full
    // speed would only break up sheared rows.
    const double reynolds = speed * fluid->spacing / fluid->kinematic_viscosity;
    const double stirring =
        closed ? stirred_share(scene, speed) * fmax(fmin(reynolds, 1), 0.25) : 0;
    s.shifting = weak ? auto_or(fluid->shifting, fmax(stirring, s.capillarity)) : 0;

    // Shifting keeps a closed flow orderly up to a higher Reynolds number of one spacing.
    const double orderly = weak && closed ? 50 : 10;
    const bool resolved = reynolds < orderly;
    const double needed = fmax(weak ? 0.02 : 0.01, (weak ? 0.15 : 0.2) * s.capillarity);
    const double alpha = auto_or(fluid->artificial_viscosity, resolved ? 0 : needed);
    s.approach_viscosity = alpha * s.sound_speed * s.smoothing_length;
    s.laminar = fluid->kinematic_viscosity > s.approach_viscosity / (4 * (scene->dimensions + 2));

    const double limit = explicit_limit(scene, &s);
    if (weak) {
        const double crossing = s.smoothing_length / s.sound_speed;
        s.longest_step = s.first_step = fmin(s.cfl * crossing, limit);
        s.unstable_step = 10 * fmin(0.3 * crossing, limit);
    } else {
        s.longest_step = fmin(1.25 * s.cfl * fluid->spacing / speed, limit);
        s.first_step = fmin(s.longest_step, s.cfl * fluid->spacing / initial_speed(scene));
        s.unstable_step = 10 * fmin(0.5 * fluid->spacing / speed, limit);
    }
    return s;
}
