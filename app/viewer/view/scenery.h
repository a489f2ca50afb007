// All that is drawn of a simulation, held apart from it so that drawing goes on while it steps.
#ifndef VIEWER_VIEW_SCENERY_H
#define VIEWER_VIEW_SCENERY_H

#include "gl/mesh.h"
#include "input/limits.h"
#include "interop/particle_feed.h"
#include "view/look.h"
#include "view/palette.h"

enum { PATCH_VERTICES = 3 * 256 };

typedef struct solid_model {
    char name[MAX_NAME_BYTES + 1];
    gl_mesh mesh;
    shoal_vertex *vertices; // the same, for picking
    box *patches;           // round each run of PATCH_VERTICES
    box extent;             // before its pose
    mat4s pose;
    vec3s color;
    bool glass, is_free, is_closed;
    finish made_of;
} solid_model;

// Zero-initialise it.
typedef struct scenery {
    stage place;
    flock_look *flocks;
    size_t flock_count;
    GLuint flock_table;  // the same for the shaders
    solid_model *solids; // and after them the domain, which has a pose and no mesh
    size_t solid_count;
    gl_mesh joints; // where they are now, and the spout while it pours
    size_t joint_vertices;
    gl_mesh paddles, tank_edges, tank_floor;
    palette paints;
    float rest_density;
    double natural_speed; // the scene's view.speed, at which wings beat in real time
    field_list fields;

    particle_buffer fluid, agents;
    particle_buffer tracers; // of the fluid
    particle_feed feeds[2];  // by kind
    shown_field shown;       // which their records hold in place of the density
    double time;
} scenery;

// Replaces whatever it held with the parts of a scene that change only in a rebuild.
shoal_status scenery_build(scenery *set, shoal_sim *sim, shoal_error *error);
// Takes the particles and the solids' poses as they are now.
shoal_status scenery_update(scenery *set, shoal_sim *sim, bool shared, shoal_error *error);
// Whether any batch of particles has failed to come. Ask after drawing.
shoal_status scenery_status(const scenery *set, shoal_error *error);
void scenery_free(scenery *set);

// From a solid's own axes to the stage.
static inline mat4s scenery_staged(const scenery *set, const solid_model *solid) {
    return glms_mat4_mul(set->place.from_state, solid->pose);
}

static inline mat4s scenery_tank_pose(const scenery *set) {
    return set->solids[set->place.tank_pose].pose;
}

// What holds the particles now. An open side is as good as a wall far away.
typedef struct tank_walls {
    mat4s from_stage;
    box inside;
} tank_walls;

tank_walls scenery_tank(const scenery *set);
// Gives that to the current program; see shaders/water/tank.glsl.
void scenery_set_tank(const scenery *set);

static inline bool scenery_has_solids(const scenery *set) {
    return set->solid_count > 0 || set->joints.vertex_count > 0 || set->paddles.vertex_count > 0;
}

// Whether anything opaque stands between the water and the ground.
static inline bool scenery_has_objects(const scenery *set) {
    return scenery_has_solids(set) || set->agents.count > 0 || set->tank_floor.vertex_count > 0 ||
           palette_has_opaque(&set->paints);
}

#endif
