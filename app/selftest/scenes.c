// Small scenes that must move to reach a known answer.
#include "selftest/findings.h"
#include "status.h"

#include <math.h>
#include <shoal/shoal.h>
#include <string.h>

typedef struct trial {
    const char *what, *column; // whose mean is
    double expected, tolerance;
    const char *scene;
} trial;

static const trial trials[] = {
    {"Agents: order of Vicsek's without noise", "order", 1, 0.02,
     "dimensions: 2\ndomain: {max: [3, 3], boundary: periodic}\n"
     "time: {end: 600}\noutput: {average_from: 550}\n"
     "flocks: [{model: vicsek, count: 400, radius: 1, speed: 0.1, noise: 0}]\n"
     "probes: [{name: order, measure: polarization}]\n"},
    // g L^2 / (8 nu)
    {"wcsph: peak of Poiseuille flow, m/s", "peak_x", 0.125, 0.004,
     "dimensions: 2\ngravity: [1, 0]\n"
     "domain: {max: [0.1, 0.1], boundary: [periodic, wall], walls: no-slip}\n"
     "time: {end: 0.8}\noutput: {average_from: 0.7}\n"
     "fluid: {spacing: 0.005, kinematic_viscosity: 0.01, fill: {box: {min: [0, 0], max: [0.1, 0.1]}}}\n"
     "probes: [{name: peak, measure: velocity, at: [0.05, 0.05]}]\n"},
    // Half as dense as water, it floats with its centre at the level, which its draft has raised.
    {"wcsph: height at which a box floats, m", "box_y", 0.2 + 0.05 * 0.2 / 0.5, 0.005,
     "dimensions: 2\ndomain: {max: [0.5, 0.5]}\n"
     "time: {end: 3}\noutput: {average_from: 1.5}\n"
     "fluid: {spacing: 0.0125, fill: {box: {min: [0, 0], max: [0.5, 0.2]}}}\n"
     "solids: [{name: box, box: {min: [0.15, 0.2], max: [0.35, 0.3]}, motion: free, density: 500}]\n"
     "probes: [{name: box, measure: position, of: box}]\n"},
    {"dfsph: centre of a fallen column, m", "water_y", 0.075, 0.004,
     "domain: {max: [0.3, 0.6, 0.15]}\ntime: {end: 3}\noutput: {average_from: 2}\n"
     "fluid: {solver: dfsph, spacing: 0.015, fill: {box: {min: [0, 0, 0], max: [0.15, 0.3, 0.15]}}}\n"
     "probes: [{name: water, measure: position, of: fluid}]\n"},
};

enum { REPEATED_STEPS = 50 };

static double mean_of(const shoal_sim *sim, const char *name) {
    const shoal_column *column = NULL;
    for (size_t i = 0; (column = shoal_column_at(sim, i)); i++) {
        if (strcmp(column->name, name) == 0) {
            return column->mean;
        }
    }
    return NAN;
}

// Its first steps are taken twice, and count toward `unrepeated` if their bits differ.
static shoal_status run_trial(shoal_sim *sim, const shoal_scene *scene, size_t *unrepeated,
                              shoal_error *error) {
    uint64_t hashes[2] = {0};
    for (int i = 0; i < 2; i++) {
        TRY(i > 0 ? shoal_reset(sim, scene, error) : SHOAL_OK);
        TRY(shoal_step(sim, REPEATED_STEPS, error));
        TRY(shoal_hash(sim, &hashes[i], error));
    }
    *unrepeated += hashes[0] != hashes[1];
    double end = 0;
    shoal_scene_numbers(scene, "time.end", &end, 1);
    while (!shoal_reached(sim, UINT64_MAX, end)) {
        TRY(shoal_advance(sim, UINT64_MAX, end, 0.1, error));
    }
    return SHOAL_OK;
}

void check_scenes(findings *all, cl_device_id device) {
    size_t unrepeated = 0;
    for (const trial *t = trials; t < trials + LENGTH_OF(trials); t++) {
        shoal_error error = {""};
        shoal_scene *scene = NULL;
        shoal_sim *sim = NULL;
        if (shoal_scene_parse("selftest", t->scene, strlen(t->scene), &scene, &error) != SHOAL_OK ||
            shoal_create(&(shoal_desc){.scene = scene, .device = device}, &sim, &error) !=
                SHOAL_OK ||
            run_trial(sim, scene, &unrepeated, &error) != SHOAL_OK) {
            note_failure(all, t->what, error.message);
        } else {
            note_figure(all, t->what, mean_of(sim, t->column), t->expected, t->tolerance);
        }
        shoal_destroy(sim);
        shoal_scene_destroy(scene);
    }
    note_figure(all, "Scenes whose bits differ between two runs", (double)unrepeated, 0, 0);
}
