// The scene's solids and the domain's walls, on the device.
#ifndef SIM_GEOMETRY_SOLIDS_H
#define SIM_GEOMETRY_SOLIDS_H

#include "geometry/items.h"
#include "kernels/geometry/motion.h"
#include "kernels/geometry/paddle.h"
#include "vector.h"

// What a scene's solids need. Kernels are compiled without the rest.
typedef struct solid_features {
    unsigned shapes; // a bit for each solid_shape
    bool move, turn, repeat, loaded, free, many, off_center, joined;
} solid_features;

typedef struct solids {
    part base;
    shapes shapes;
    unsigned
        other_shapes; // that modifiers ask distances to, by solid_shape; they add to it in `plan`
    size_t paddle_count; // a modifier sets it in `plan`, and moves them
    solid_features features;
    bool loads_are_read; // by a solver, while it is still adding to them
    solid *items;        // as the host last saw them; the domain's walls come last
    drive *driving;      // for each item
    bool outdated;       // one that was described as fixed is now driven
    double felt_radius;  // the fluid's, over which the meshes were smoothed
    float load_speed,
        load_unit; // the fluid sets them: its expected speed, and a particle's mass times that

    program program;
    u32 solid_count;
    float tick_seconds;
    double motions_tick; // in which they count. Only a checkpoint changes it, and tables take time
    slab_index slabs;
    cl_mem solids, distance_fields, loads, slab_bits;
    cl_mem motions, motion_rows, drives;
} solids;

extern const part_type solids_part;

static inline solids *solids_of(const world *w) {
    return world_part(w, &solids_part);
}

// Binds `solids`, `solid_count`, `distance_fields`, `loads`, `slabs` and `slab_bits`. Every
// population's bundle `world` has these.
void solids_bind(const solids *s, program *p, const char *place);
// Has only the features compiled that the scene needs. Without this, all are.
void solids_define(const solids *s, program *p);
// Both, within the bundle `world`.
void solids_describe(const solids *s, program *p);
// The index that one of them had in an earlier world, or SCENE_NONE.
int solid_index_in(const solids *s, size_t index, const world *earlier);
// Copies one of `items` to the device.
void solids_send(solids *s, size_t index);
void solids_send_paddle(solids *s, size_t index, const paddle *p);

// ---- moving.c

static inline size_t slab_words(size_t solid_count) {
    return (solid_count + 31) / 32 * 3 * SLABS;
}

void solids_configure_motion(solids *s);
// Puts them where the clock says.
void solids_place(part *self);
// As shoal_solid_pose.
void solids_pose(const solids *s, size_t index, float matrix[16]);
// Whether a point of the scene is within one where it is now, or less than `margin` from that.
bool solid_is_near(const solids *s, size_t index, vec3 point, double margin);

void solids_archive_angles(solids *s, archive *a);

// ---- drives.c

// Refuses what shoal_drive does.
shoal_status solids_check_drive(const solids *s, size_t index, const shoal_drive_desc *desc,
                                shoal_error *error);
// Before a solid is driven. Returns whether the world must first be configured again.
bool solids_take_over(solids *s, size_t index);
void solids_drive(solids *s, size_t index, const shoal_drive_desc *desc);
// Whether it is driven, other than to stay where it was let go.
bool solid_is_held(const solids *s, size_t index);
void solids_archive_drives(solids *s, archive *a);

#endif
