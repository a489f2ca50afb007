#include "support/running.h"

#include "kernels/core/random.h"
#include "platform/paths.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

shoal_error last_error;

shoal_scene *scene_of(const char *format, ...) {
    static char yaml[1 << 20];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(yaml, sizeof yaml, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof yaml - 1);
    shoal_scene *scene = NULL;
    assert_ok(shoal_scene_parse("test.yaml", yaml, (size_t)length, &scene, &last_error));
    return scene;
}

shoal_scene *with(shoal_scene *scene, const char *format, ...) {
    char setting[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(setting, sizeof setting, format, arguments);
    va_end(arguments);
    const size_t key_length = strcspn(setting, "=");
    assert_int_equal(setting[key_length], '=');
    setting[key_length] = '\0';
    assert_ok(shoal_scene_set(scene, setting, setting + key_length + 1, &last_error));
    return scene;
}

shoal_sim *start_as(shoal_scene *scene, shoal_desc desc) {
    shoal_sim *sim = NULL;
    desc.scene = scene;
    const shoal_status status = shoal_create(&desc, &sim, &last_error);
    shoal_scene_destroy(scene);
    assert_ok(status);
    return sim;
}

shoal_sim *start(shoal_scene *scene) {
    return start_as(scene, (shoal_desc){0});
}

void run_steps(shoal_sim *sim, uint64_t steps) {
    assert_ok(shoal_step(sim, steps, &last_error));
}

void run_until(shoal_sim *sim, double time) {
    assert_ok(shoal_advance(sim, UINT64_MAX, time, INFINITY, &last_error));
}

uint64_t hash_of(shoal_sim *sim) {
    uint64_t hash = 0;
    assert_ok(shoal_hash(sim, &hash, &last_error));
    return hash;
}

const shoal_column *column_of(const shoal_sim *sim, const char *name) {
    const shoal_column *column = NULL;
    for (size_t i = 0; (column = shoal_column_at(sim, i)) && strcmp(column->name, name) != 0; i++) {
    }
    assert_non_null(column);
    return column;
}

particle_list particles_of(shoal_sim *sim) {
    const shoal_state *state = shoal_state_of(sim);
    particle_list list = {.count = state->fluid + state->agents};
    list.items = calloc(list.count + 1, sizeof *list.items);
    shoal_snapshot *snapshot = NULL;
    assert_ok(shoal_snapshot_take(sim, &snapshot, &last_error));
    for (size_t i = 0; i < list.count && list.items; i++) {
        list.items[i] = *shoal_snapshot_at(snapshot, i);
        list.items[i].group = NULL;
    }
    shoal_snapshot_destroy(snapshot);
    return list;
}

const char *particle_file(particle_list particles, int dimensions) {
    static path_text path;
    path = path_join("", scratch_file("listed-particles.csv", BYTES("")));
    FILE *file = file_open(path.text, "wb");
    assert_non_null(file);
    const bool has_density = particles.count > 0 && particles.items[0].density != 0;
    const bool has_groups = particles.count > 0 && particles.items[0].group;
    fprintf(file, "%s%s%s\n", dimensions == 3 ? "x,vx,y,vy,z,vz" : "x,vx,y,vy",
            has_density ? ",density,pressure" : "", has_groups ? ",group" : "");
    for (size_t i = 0; i < particles.count; i++) {
        const shoal_particle *p = &particles.items[i];
        for (int axis = 0; axis < dimensions; axis++) {
            fprintf(file, "%s%.17g,%.9g", axis ? "," : "", p->position[axis], p->velocity[axis]);
        }
        if (has_density) {
            fprintf(file, ",%.9g,%.9g", p->density, p->pressure);
        }
        fprintf(file, "%s%s\n", has_groups ? "," : "", has_groups ? p->group : "");
    }
    assert_int_equal(fclose(file), 0);
    return path.text;
}

double draw(uint64_t *seed, double low, double high) {
    *seed += 0x9e3779b97f4a7c15U;
    return low + (high - low) * (double)(mix_bits(*seed) >> 11) * 0x1p-53;
}
