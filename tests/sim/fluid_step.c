// One step of each solver equals the equations of docs/models.md, summed over all pairs in double
// precision. The water is a jumbled cube that repeats along every axis, so it has no walls.
#include "support/running.h"
#include "vector.h"

#include <stdlib.h>

enum { ACROSS = 11, COUNT = ACROSS * ACROSS * ACROSS };
static const double spacing = 0.1, period = ACROSS * 0.1, rest_density = 1000;

static particle_list jumbled_cube(double jitter) {
    particle_list water = {calloc(COUNT, sizeof(shoal_particle)), COUNT};
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        const int node[3] = {i % ACROSS, i / ACROSS % ACROSS, i / ACROSS / ACROSS};
        shoal_particle *p = &water.items[i];
        for (int axis = 0; axis < 3; axis++) {
            p->position[axis] =
                (float)(spacing * (node[axis] + 0.5 + draw(&seed, -jitter, jitter)));
            p->velocity[axis] = (float)draw(&seed, -1, 1);
        }
        p->density = (float)draw(&seed, 995, 1010);
        p->pressure = (float)draw(&seed, 0, 4000);
    }
    return water;
}

static shoal_scene *cube_of(particle_list water, double step) {
    return scene_of("domain: {min: [0, 0, 0], max: [%g, %g, %g], boundary: periodic}\n"
                    "gravity: [0, -0.5, 0]\ntime: {step: %g, end: 1}\n"
                    "fluid: {spacing: %g, kinematic_viscosity: 0, fill: [{file: %s}]}\n",
                    period, period, period, step, spacing, particle_file(water, 3));
}

// Wendland's kernel, scaled so that its sums over a resting lattice are exact.
typedef struct kernel {
    double radius, value_scale, gradient_scale;
} kernel;

static double value_at(const kernel *k, double distance) {
    const double q = fmin(distance / k->radius, 1);
    return k->value_scale * pow(1 - q, 4) * (1 + 4 * q);
}

// V grad W is this times the offset.
static double gradient_at(const kernel *k, double distance) {
    return k->gradient_scale * pow(1 - fmin(distance / k->radius, 1), 3);
}

static kernel kernel_for(double smoothing) {
    const kernel raw = {2 * smoothing * spacing, 1, 1};
    double volume = 0, moment = 0;
    for (int i = 0; i < 9 * 9 * 9; i++) {
        const int node[3] = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
        const double offset[3] = {spacing * node[0], spacing * node[1], spacing * node[2]};
        volume += value_at(&raw, length3(offset));
        moment += gradient_at(&raw, length3(offset)) * offset[0] * offset[0];
    }
    return (kernel){raw.radius, 1 / volume, 1 / moment};
}

static double offset_between(const shoal_particle *a, const shoal_particle *b, double offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = remainder(b->position[axis] - a->position[axis], period);
    }
    return length3(offset);
}

static void check_motion(const shoal_particle *before, const shoal_particle *after,
                         const double acceleration[3], double step, double tolerance) {
    for (int axis = 0; axis < 3; axis++) {
        const double velocity = before->velocity[axis] + step * acceleration[axis];
        const double moved = after->position[axis] - before->position[axis];
        assert_near(after->velocity[axis], velocity, tolerance);
        assert_near(remainder(moved, period), step * velocity, 3e-7);
    }
}

static void wcsph_follows_its_equations(void **state) {
    (void)state;
    const double step = 0.001, smoothing = 1.3, sound = 30, alpha = 0.1, delta = 0.1;
    const double h = smoothing * spacing;
    const kernel k = kernel_for(smoothing);
    const particle_list before = jumbled_cube(0.4);
    shoal_scene *scene = with(cube_of(before, step), "fluid.shifting=0");
    with(with(scene, "fluid.smoothing=%g", smoothing), "fluid.sound_speed=%g", sound);
    shoal_sim *sim = start(with(scene, "fluid.artificial_viscosity=%g", alpha));
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);

    for (size_t i = 0; i < COUNT; i++) {
        const shoal_particle *self = &before.items[i];
        double acceleration[3] = {0, -0.5, 0}, density_rate = 0;
        for (const shoal_particle *other = before.items; other < before.items + COUNT; other++) {
            double offset[3], spreading = 0;
            const double r = offset_between(self, other, offset);
            for (int axis = 0; axis < 3; axis++) {
                spreading += (other->velocity[axis] - self->velocity[axis]) * offset[axis];
            }
            const double gradient = gradient_at(&k, r) * rest_density / other->density;
            const double viscous = spreading < 0 ? alpha * sound * h * spreading / (r * r) : 0;
            const double stress = rest_density * viscous - self->pressure - other->pressure;
            add_scaled3(acceleration, gradient * stress / self->density, offset, acceleration);
            density_rate += gradient * (2 * delta * sound * h * (other->density - self->density) -
                                        self->density * spreading);
        }
        check_motion(self, &after.items[i], acceleration, step, 1e-6);
        assert_near(after.items[i].density, self->density + step * density_rate, 2e-4);
        const double ahead = (self->density + 2.5 * step * density_rate) / rest_density;
        assert_near(after.items[i].pressure, rest_density * sound * sound / 7 * (pow(ahead, 7) - 1),
                    0.5);
    }
    free(before.items);
    free(after.items);
    shoal_destroy(sim);
}

// Its pressures come from iterations, so the test is that they, and only they, moved the water.
static void dfsph_sums_its_density_and_moves_by_its_pressure(void **state) {
    (void)state;
    const double step = 0.004;
    const kernel k = kernel_for(1.04);
    const particle_list before = jumbled_cube(0.1);
    shoal_scene *scene = with(cube_of(before, step), "fluid.solver=dfsph");
    shoal_sim *sim = start(with(scene, "fluid.artificial_viscosity=0"));
    run_steps(sim, 1);
    const particle_list after = particles_of(sim);

    double highest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        double acceleration[3] = {0, -0.5, 0}, volume = 0;
        for (size_t j = 0; j < COUNT; j++) {
            double offset[3];
            const double r = offset_between(&before.items[i], &before.items[j], offset);
            const double pressures = after.items[i].pressure + after.items[j].pressure;
            volume += value_at(&k, r);
            add_scaled3(acceleration, -gradient_at(&k, r) * pressures / rest_density, offset,
                        acceleration);
        }
        assert_near(after.items[i].density, rest_density * volume, 0.002);
        check_motion(&before.items[i], &after.items[i], acceleration, step, 2e-5);
        highest = fmax(highest, after.items[i].pressure);
    }
    assert_true(highest > 10000);
    free(before.items);
    free(after.items);
    shoal_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wcsph_follows_its_equations),
        cmocka_unit_test(dfsph_sums_its_density_and_moves_by_its_pressure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
