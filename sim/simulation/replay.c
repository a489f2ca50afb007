#include "simulation/replay.h"

#include "core/seeder.h"
#include "geometry/solids.h"
#include "input/file.h"
#include "observers/files/read_poses.h"
#include "observers/files/snapshot.h"
#include "observers/probes/probes.h"
#include "scene/frame_file.h"
#include "simulation/simulation.h"

static bool needs_a_pose(const shoal_scene *scene, const scene_probe *p) {
    return is_free_solid(scene, p->of_solid) || is_free_solid(scene, p->moves_with);
}

shoal_status replay_check(const shoal_scene *scene, bool has_solids, shoal_error *error) {
    const scene_probes *given = probes_in(scene);
    for (const scene_probe *p = given->items; p < given->items + given->count; p++) {
        if (p->measure == SCENE_FORCE || p->measure == SCENE_TORQUE ||
            p->measure == SCENE_TENSION) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "the probe '%s': frames hold no force, torque or tension; add it on "
                        "--resume from a checkpoint, and name the others with --set 'probes=[...]'",
                        p->name);
        }
        if (needs_a_pose(scene, p) && !has_solids) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "the probe '%s' needs a free solid's place, which only frames in "
                        "--format vtp keep",
                        p->name);
        }
    }
    return given->count > 0 ? SHOAL_OK
                            : FAIL(error, SHOAL_BAD_INPUT,
                                   "the scene has no probes; give some, as in --set "
                                   "'probes=[{name: E, measure: kinetic_energy}]'");
}

// ---- The particles

static void add_particles(population *pop, const scene_particles *from, uint32_t group) {
    const shoal_scene *scene = pop->world->scene;
    const size_t density = scene_find_field(scene, "density");
    const size_t pressure = scene_find_field(scene, "pressure");
    seeder s = seeder_open(pop);
    FOR_EACH_FILE_ROW (i, from) {
        const float *v = from->velocity ? from->velocity[i] : (const float[3]){0};
        seeder_add(&s, from->position[i], (double[]){v[0], v[1], v[2]});
        seeder_join(&s, (uint32_t)material_of_row(from, i, (int)group));
        if (from->density) {
            seeder_set(&s, density, from->density[i]);
        }
        if (from->pressure) {
            seeder_set(&s, pressure, from->pressure[i]);
        }
        seeder_take_row(&s, from, i);
    }
    seeder_close(&s);
}

static shoal_status take_group(void *user, shoal_kind kind, uint32_t flock,
                               const scene_particles *particles, shoal_error *error) {
    population *pop = &((world *)user)->populations[kind];
    if (population_counts(pop)->count + particles->count > pop->room) {
        return FAIL(error, SHOAL_BAD_INPUT, "a frame's %zu particles do not fit the memory of %s",
                    particles->count, pop->world->compute->traits.name);
    }
    add_particles(pop, particles, flock);
    return SHOAL_OK;
}

static shoal_status load_piece(world *w, const char *path, double *time, text *bytes,
                               shoal_error *error) {
    text_free(bytes);
    TRY(file_read(path, ANY_SIZE, bytes, error));
    *time = auto_or(*time, frame_time(span_of_text(bytes)));
    if (!(*time >= 0)) {
        return FAIL(error, SHOAL_BAD_INPUT, "the time of %s is not known", path);
    }
    w->engine->now.ticks = (u64)fmin(round(*time / w->engine->tick_seconds), 0x1p62);
    return frame_read_groups(w->scene, path, span_of_text(bytes), take_group, w, error);
}

static shoal_status load_particles(world *w, saved_frame *frame, text *bytes, shoal_error *error) {
    w->engine->now.next_id = 0;
    FOR_EACH_POPULATION (pop, w) {
        population_counts(pop)->count = 0;
    }
    if (!has_suffix(frame->particles, ".pvtp")) {
        return load_piece(w, frame->particles, &frame->time, bytes, error);
    }
    TRY(file_read(frame->particles, ANY_SIZE, bytes, error));
    unsigned pieces = 0;
    for (const char *at = span_of_text(bytes).start; (at = strstr(at, "<Piece ")); at++) {
        pieces++;
    }
    for (unsigned k = 0; k < pieces; k++) {
        TRY(load_piece(w, piece_path(frame->particles, k).text, &frame->time, bytes, error));
    }
    return pieces > 0 ? SHOAL_OK
                      : FAIL(error, SHOAL_BAD_INPUT, "%s lists no pieces", frame->particles);
}

shoal_status replay_frame(shoal_sim *sim, saved_frame *frame, shoal_error *error) {
    NEEDS_WORKING(sim, frame && frame->particles, error);
    world *w = sim->world;
    text bytes = {0};
    const shoal_status status = load_particles(w, frame, &bytes, error);
    text_free(&bytes);
    TRY(status);
    const scene_probes *given = probes_in(w->scene);
    bool needs_poses = false;
    for (size_t i = 0; i < given->count; i++) {
        needs_poses |= needs_a_pose(w->scene, &given->items[i]);
    }
    TRY(needs_poses && frame->solids ? read_poses(solids_of(w), frame->solids, error) : SHOAL_OK);
    clock_send(&sim->engine);
    stepping_refresh(sim);
    probes_part.start(world_part(w, &probes_part));
    return engine_status(&sim->engine, error);
}
