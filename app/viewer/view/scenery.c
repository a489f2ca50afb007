#include "view/scenery.h"

#include "gl/program.h"
#include "gl/target.h"
#include "simulation/action.h"
#include "status.h"
#include "view/paddles.h"
#include "view/scene_keys.h"
#include "view/spout.h"

#include <stdio.h>
#include <stdlib.h>

// Mirrors own_flock in shaders/agents/flock.glsl.
static GLuint upload_flock_table(const flock_look *flocks, size_t count) {
    const GLuint table = texture_create(GL_RGBA32F, 2, (int)count + 1);
    for (size_t i = 0; i < count; i++) {
        const flock_look *dress = &flocks[i];
        const float row[2][4] = {{dress->color.x, dress->color.y, dress->color.z, dress->length},
                                 {(float)dress->body, dress->beats, dress->colored_by_heading}};
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)i, 2, 1, GL_RGBA, GL_FLOAT, row);
    }
    return table;
}

static shoal_status build_solid(solid_model *solid, const shoal_scene *scene, size_t index,
                                const stage *place, shoal_error *error) {
    solid->color = solid_color_of(scene, index);
    solid->made_of = solid_finish_of(scene, index);
    solid->glass = shoal_scene_solid_at(scene, index)->container;
    solid->is_closed = shoal_scene_solid_at(scene, index)->volume > 0;
    solid->is_free = key_is(scene, key("solids.%zu.motion", index).text, "free");
    snprintf(solid->name, sizeof solid->name, "%s", shoal_scene_solid_at(scene, index)->name);
    const size_t count = shoal_scene_solid_surface(scene, index, place->origin, NULL, 0);
    shoal_vertex *vertices = solid->vertices = calloc(count + 1, sizeof *vertices);
    solid->patches = calloc(count / PATCH_VERTICES + 1, sizeof *solid->patches);
    if (!vertices || !solid->patches) {
        return FAIL_NO_MEMORY(error);
    }
    shoal_scene_solid_surface(scene, index, place->origin, vertices, count);
    for (size_t i = 0; i < count; i++) {
        const float *at = vertices[i].position;
        const box point = {vector(at[0], at[1], at[2]), vector(at[0], at[1], at[2])};
        solid->extent = i > 0 ? box_union(solid->extent, point) : point;
        box *patch = &solid->patches[i / PATCH_VERTICES];
        *patch = i % PATCH_VERTICES ? box_union(*patch, point) : point;
    }
    gl_mesh_upload(&solid->mesh, vertices, count);
    return SHOAL_OK;
}

static const int quad[6] = {0, 1, 3, 0, 3, 2};

// A ribbon along each edge that a wall has, for shaders/solids/edge.vert. In 2-D those are the
// walls themselves.
static void build_tank_edges(gl_mesh *mesh, const stage *place) {
    shoal_vertex vertices[12 * LENGTH_OF(quad)];
    size_t count = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int along = edge / 4;
        int start = 0;
        bool walled = false;
        for (int k = 0; k < 2; k++) {
            const int axis = (along + 1 + k) % 3, side = edge >> k & 1;
            start |= side << axis;
            walled |= place->walled[axis][side] && !(place->flat && place->periodic[axis]);
        }
        for (size_t i = 0; walled && i < LENGTH_OF(quad); i++) {
            vec3s direction = vector(0, 0, 0);
            direction.raw[along] = quad[i] & 2 ? 1 : -1;
            const vec3s end = box_corner(place->tank, start | (quad[i] & 1) << along);
            vertices[count++] = mesh_vertex(end, direction);
        }
    }
    gl_mesh_upload(mesh, vertices, count);
}

// A tank that is off the ground needs a floor of its own, or its water would be dark.
static void build_tank_floor(gl_mesh *mesh, const stage *place) {
    const vec3s up = glms_vec3_normalize(
        glms_mat4_mulv3(glms_mat4_transpose(place->from_state), vector(0, 1, 0), 0));
    const int axis = fabsf(up.x) > 0.5F ? 0 : fabsf(up.y) > 0.5F ? 1 : 2, side = up.raw[axis] < 0;
    if (!place->walled[axis][side] || place->periodic[axis]) {
        return;
    }
    shoal_vertex vertices[LENGTH_OF(quad)];
    for (size_t i = 0; i < LENGTH_OF(quad); i++) {
        const int corner =
            side << axis | (quad[i] & 1) << (axis + 1) % 3 | (quad[i] >> 1) << (axis + 2) % 3;
        vertices[i] = mesh_vertex(box_corner(place->tank, corner), up);
    }
    gl_mesh_upload(mesh, vertices, LENGTH_OF(quad));
}

shoal_status scenery_build(scenery *set, shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    const shoal_scene *scene = state->scene;
    scenery_free(set);
    set->place = stage_of(state, history_first_scene(sim));
    set->joint_vertices = shoal_joints_surface(sim, NULL, 0);
    set->paints = palette_of(scene);
    set->rest_density = (float)key_number(scene, "fluid.density", 0);
    const size_t flock_count = shoal_scene_length(scene, "flocks");
    const size_t solid_count = shoal_scene_length(scene, "solids");
    set->flocks = calloc(flock_count + 1, sizeof *set->flocks);
    set->solids = calloc(solid_count + 1, sizeof *set->solids);
    if (!set->flocks || !set->solids) {
        return FAIL_NO_MEMORY(error);
    }
    set->flock_count = flock_count;
    set->solid_count = solid_count;

    field_list_fill(&set->fields, state);
    const look dress = look_of(history_first_scene(sim), &set->place, &set->fields);
    set->natural_speed = dress.speed;
    for (size_t i = 0; i < flock_count; i++) {
        set->flocks[i] = flock_look_of(scene, i, &set->place, dress.sky);
    }
    set->flock_table = upload_flock_table(set->flocks, flock_count);
    for (size_t i = 0; i < solid_count; i++) {
        TRY(build_solid(&set->solids[i], scene, i, &set->place, error));
    }
    if (set->place.has_fluid || set->place.flat || stage_wraps(&set->place)) {
        build_tank_edges(&set->tank_edges, &set->place);
    }
    if (set->place.has_fluid && !set->place.flat && !set->place.on_ground) {
        build_tank_floor(&set->tank_floor, &set->place);
    }
    return gl_check("loading the scene", error);
}

static shoal_status update_joints(scenery *set, shoal_sim *sim, shoal_error *error) {
    const shoal_pour_desc *hose = actions_hose(sim);
    const size_t own = set->joint_vertices, count = own + (hose ? SPOUT_VERTICES : 0);
    shoal_vertex *vertices = calloc(count + 1, sizeof *vertices);
    if (!vertices) {
        return FAIL_NO_MEMORY(error);
    }
    if (own > 0) {
        shoal_joints_surface(sim, vertices, own);
    }
    if (hose) {
        spout_surface(hose, &set->place, vertices + own);
    }
    if (count > 0 || set->joints.vertex_count > 0) {
        gl_mesh_upload(&set->joints, vertices, count);
    }
    free(vertices);
    return SHOAL_OK;
}

shoal_status scenery_update(scenery *set, shoal_sim *sim, bool shared, shoal_error *error) {
    set->time = shoal_state_of(sim)->time;
    for (size_t i = 0; i <= set->solid_count; i++) {
        shoal_solid_pose(sim, i, (float *)&set->solids[i].pose);
    }
    TRY(update_joints(set, sim, error));
    TRY(paddles_update(&set->paddles, sim, &set->place, error));
    const char *color_by = shoal_scene_word(shoal_state_of(sim)->scene, "view.color_by");
    set->shown = field_list_find(&set->fields, color_by);
    const shoal_field value = set->shown.kinds ? SHOAL_SHOWN : SHOAL_DENSITY;
    particle_buffer *tracers = set->paints.dye_count > 0 ? &set->tracers : NULL;
    TRY(particle_feed_update(&set->feeds[SHOAL_FLUID], &set->fluid,
                             (particle_source){sim, SHOAL_FLUID, value, shared, tracers}, error));
    return particle_feed_update(&set->feeds[SHOAL_AGENTS], &set->agents,
                                (particle_source){sim, SHOAL_AGENTS, value, shared, NULL}, error);
}

shoal_status scenery_status(const scenery *set, shoal_error *error) {
    TRY(particle_feed_status(&set->feeds[SHOAL_FLUID], error));
    return particle_feed_status(&set->feeds[SHOAL_AGENTS], error);
}

void scenery_free(scenery *set) {
    for (size_t i = 0; i < set->solid_count; i++) {
        gl_mesh_free(&set->solids[i].mesh);
        free(set->solids[i].vertices);
        free(set->solids[i].patches);
    }
    free(set->solids);
    free(set->flocks);
    glDeleteTextures(1, &set->flock_table);
    gl_mesh_free(&set->joints);
    gl_mesh_free(&set->paddles);
    gl_mesh_free(&set->tank_edges);
    gl_mesh_free(&set->tank_floor);
    particle_buffer_free(&set->fluid);
    particle_buffer_free(&set->tracers);
    particle_buffer_free(&set->agents);
    particle_buffer_free(&set->feeds[SHOAL_FLUID].batch);
    particle_buffer_free(&set->feeds[SHOAL_AGENTS].batch);
    *set = (scenery){0};
}

tank_walls scenery_tank(const scenery *set) {
    const stage *place = &set->place;
    const float far_away = 1e3F / place->scale;
    tank_walls tank = {glms_mat4_inv(glms_mat4_mul(place->from_state, scenery_tank_pose(set))),
                       place->tank};
    for (int axis = 0; axis < 3; axis++) {
        tank.inside.low.raw[axis] -= place->walled[axis][0] ? 0 : far_away;
        tank.inside.high.raw[axis] += place->walled[axis][1] ? 0 : far_away;
    }
    return tank;
}

void scenery_set_tank(const scenery *set) {
    const tank_walls tank = scenery_tank(set);
    set_mat4("tank_from_stage", tank.from_stage);
    set_vec3("tank_low", tank.inside.low);
    set_vec3("tank_high", tank.inside.high);
}
