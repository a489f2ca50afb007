#include "models/fluid/settings.h"

#include "models/fluid/flow_laws.h"
#include "models/fluid/materials.h"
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

vertical vertical_of(const shoal_scene *scene) {
    double gravity[3];
    hydrostatic_gravity(scene, gravity);
    int axis = 1;
    for (int other = 0; other < 3; other++) {
        axis = fabs(gravity[other]) > fabs(gravity[axis]) ? other : axis;
    }
    return (vertical){axis, gravity[axis] > 0 ? -1 : 1, fabs(gravity[axis])};
}

// At h of one spacing, a lattice under pressure resists shear. A little more takes most of that
// away; from 1.06 (2-D: 1.03) the lattice is unstable, and still water stirs itself.
// Where the spacing is below the capillary length, even the rest would rival surface tension.
static double smoothing_length(const shoal_scene *scene, bool capillary) {
    const scene_fluid *fluid = &scene->fluid;
    const double least = scene->dimensions == 3 ? 1.04 : 1.02;
    const double suited = fluid->solver == SCENE_WCSPH ? 1.5 : capillary ? 1.25 : least;
    return auto_or(fluid->smoothing, suited) * fluid->spacing;
}

double fluid_smoothing_length(const shoal_scene *scene) {
    const scene_fluid *fluid = &scene->fluid;
    const surface taut = tautest_surface(scene);
    const double weight = taut.density * length3(scene->gravity);
    return smoothing_length(scene, taut.tension > weight * fluid->spacing * fluid->spacing);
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
    enum { SAMPLES = 16384 };
    int open = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const vec3 point = spread_point(scene->domain.min, scene->domain.max, scene->dimensions, i);
        open += solids_clearance(all, point.at) > 0;
    }
    return volume * open / SAMPLES / fluid_particle_volume(scene);
}

// The longest step that viscosity and surface tension allow (Morris 2000).
static double explicit_limit(const shoal_scene *scene, const fluid_settings *s) {
    const scene_fluid *fluid = &scene->fluid;
    const double h = s->smoothing_length;
    double viscosity = 0;
    for (size_t i = 0; i < fluid->material_count; i++) {
        viscosity = fmax(viscosity, s->viscosities[i] + s->noise_viscosities[i]);
    }
    viscosity += s->approach_viscosity / (2 * (scene->dimensions + 2));
    const surface taut = tautest_surface(scene);
    return fmin(0.125 * h * h / viscosity,
                0.25 * sqrt(taut.density * h * h * h / (2 * PI * taut.tension)));
}

// Water that may be squeezed more takes steps that are so many times as long.
static double dfsph_stride(const scene_fluid *fluid) {
    return fmin(pow(fluid->compression / 0.001, 0.25), 1.6);
}

// The artificial viscosities add only what the real one does not give.
static void choose_damping(const shoal_scene *scene, fluid_settings *s) {
    const scene_fluid *fluid = &scene->fluid;
    const bool weak = fluid->solver == SCENE_WCSPH;
    const double unit = s->sound_speed * s->smoothing_length;
    const double real = range_of_materials(scene).thinnest / unit,
                 per_alpha = 4 * (scene->dimensions + 2);
    // Capillary waves as short as the spacing must be damped, and collisions that last only a step.
    const double needed =
        weak ? 0.15 * s->capillarity
             : fmax(0.002 * pow(fmax(dfsph_stride(fluid), 1), 3.5), 0.2 * s->capillarity);
    const double alpha = auto_or(fluid->artificial_viscosity, fmax(needed - per_alpha * real, 0));
    // This much stills noise by itself, and damps waves by far more than the gradient's errors do.
    // Water that may be squeezed by 1% is meant to be fast, and does without the gradient too.
    const double rest = !weak && fluid->compression >= 0.01 ? 0 : fmax(1 - alpha / 0.1, 0);
    s->approach_viscosity = alpha * unit;
    for (size_t i = 0; i < fluid->material_count; i++) {
        s->viscosities[i] = plain_viscosity(scene, &fluid->materials[i], unit);
        const double own = s->viscosities[i] / unit;
        s->noise_viscosities[i] =
            auto_or(fluid->noise_viscosity, noise_share(&fluid->materials[i], s->speed) *
                                                fmax((weak ? 0.03 : 0.015) * rest - own, 0)) *
            unit;
        s->noise_viscosity = fmax(s->noise_viscosity, s->noise_viscosities[i]);
    }
    s->gradient_correction = auto_or(fluid->gradient_correction, rest > 0);
    s->laminar = real > alpha / per_alpha || scene_is_mixture(scene) || scene_has_pastes(scene);
    s->stresses = s->noise_viscosity > 0 || s->gradient_correction > 0 || fluid->turbulence ||
                  scene_has_pastes(scene);
}

// At a tenth of the speed of sound, density varies by about 1%. Sound must also cross the water
// well within the period of a motion. An export goes on with its own speed of sound where that is
// near enough, so that both its densities and its pressures hold.
static double suited_sound(const shoal_scene *scene, double speed) {
    const double needed = fmax(10 * speed, 3 * shaking_speed(scene));
    const double inherited = sound_speed_in_files(scene);
    return inherited > needed / 2 && inherited < 2 * needed ? inherited : needed;
}

// The least share of its weight by which buoyancy moves the fluid; INFINITY where none does. That
// of tracers cannot be foreseen.
static double weakest_buoyancy(const shoal_scene *scene, bool has_own_buoyancy) {
    double weakest = INFINITY;
    for (size_t i = 0; i < scene->fluid.tracer_count; i++) {
        weakest = has_own_buoyancy || scene->fluid.tracers[i].expansion != 0 ? 0 : weakest;
    }
    FOR_EACH_MATERIAL (light, scene) {
        FOR_EACH_MATERIAL (heavy, scene) {
            const double share = (heavy->density - light->density) / heavy->density;
            weakest = share > 0 ? fmin(weakest, share) : weakest;
        }
    }
    return weakest;
}

// A flow is held back by the pressure that is kept over its buoyancy, so the first falls faster
// than the second. The noise viscosity falls as the speed that this pressure gives.
void choose_balance(const shoal_scene *scene, bool has_own_buoyancy, fluid_settings *s) {
    const double strong = 0.15; // as oil's; such buoyancy is hardly held back
    const double least_kept = 0.03, least_noise = 1.0 / 3; // with less, still water stirs itself
    double gravity[3];
    hydrostatic_gravity(scene, gravity);
    if (scene->fluid.solver != SCENE_WCSPH || !s->stresses) {
        return;
    }
    const bool suits =
        length3(gravity) > 0 && !has_light_material(scene) && !scene_has_pastes(scene);
    const double kept =
        fmin(fmax(pow(weakest_buoyancy(scene, has_own_buoyancy) / strong, 2), least_kept), 1);
    s->balance = auto_or(scene->fluid.hydrostatic_balance, suits ? 1 - kept : 0);
    const double calming =
        isnan(scene->fluid.noise_viscosity) ? fmax(sqrt(1 - s->balance), least_noise) : 1;
    s->noise_viscosity *= calming;
    for (size_t i = 0; i < scene->fluid.material_count; i++) {
        s->noise_viscosities[i] *= calming;
    }
}

// Returns the highest.
static double choose_sound_speeds(const shoal_scene *scene, fluid_settings *s) {
    double highest = 0;
    for (size_t i = 0; i < scene->fluid.material_count; i++) {
        s->sound_speeds[i] = sound_speed_of(scene, &scene->fluid.materials[i], s->sound_speed);
        highest = fmax(highest, s->sound_speeds[i]);
    }
    return highest;
}

fluid_settings fluid_settings_for(const shoal_scene *scene, double speed) {
    const scene_fluid *fluid = &scene->fluid;
    const bool weak = fluid->solver == SCENE_WCSPH;
    fluid_settings s = {.smoothing_length = fluid_smoothing_length(scene), .speed = speed};
    // DFSPH has no sound, and uses the figure only to give artificial viscosity the same meaning.
    s.sound_speed = weak ? auto_or(fluid->sound_speed, suited_sound(scene, speed)) : 10 * speed;
    if (weak && !scene_is_mixture(scene)) {
        s.sound_speed = auto_or(fluid->materials->sound_speed, s.sound_speed);
    }
    s.cfl = auto_or(fluid->cfl, weak ? 1 : 0.5 * dfsph_stride(fluid));
    const surface taut = tautest_surface(scene);
    s.capillarity = sqrt(taut.tension / (taut.density * fluid->spacing)) / speed;
    s.shifting = auto_or(fluid->shifting, weak); // DFSPH keeps its particles apart by itself
    choose_damping(scene, &s);
    const double fastest_sound = choose_sound_speeds(scene, &s);

    const double limit = explicit_limit(scene, &s);
    if (weak) {
        const double crossing = s.smoothing_length / fastest_sound;
        const double diffusion_limit = 0.2 * crossing / fluid->density_diffusion;
        s.longest_step = s.first_step = fmin(fmin(s.cfl * crossing, diffusion_limit), limit);
        s.one_pass = !s.stresses && auto_or(scene->time_step, s.longest_step) < 0.301 * crossing;
        s.unstable_step = 10 * fmin(0.3 * crossing, limit);
    } else {
        // Beyond 0.7, the lattice at the foot of the highest water shakes faster than a step
        // follows. A light material has the same pressure, and shakes faster.
        const material_range range = range_of_materials(scene);
        const double shaking = speed * sqrt(range.densest / range.lightest);
        s.longest_step =
            fmin(auto_or(1.25 * fluid->cfl, fmin(s.cfl, 0.7)) * fluid->spacing / shaking, limit);
        s.first_step = fmin(s.longest_step, s.cfl * fluid->spacing / initial_speed(scene));
        s.unstable_step = 10 * fmin(0.5 * fluid->spacing / speed, limit);
    }
    return s;
}
