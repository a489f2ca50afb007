// A scene as the simulation reads it: checked, with defaults filled in and files loaded.
//
// Vectors have three components, and z is 0 in 2-D. A number left as `auto` is NAN; the model that
// it belongs to works it out. References by name are resolved to indices. shoal_scene_set moves
// the parts in memory, so across it keep indices, not pointers.
//
// This is what every layer may know. A part keeps any further settings itself; see section.h.
#ifndef SIM_SCENE_SCENE_H
#define SIM_SCENE_SCENE_H

#include "input/byte_sink.h"
#include "scene/fields.h"

#include <math.h>

enum { SCENE_NONE = -1 }; // an index that refers to nothing

static inline double auto_or(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

typedef struct scene_indices {
    int *items;
    size_t count;
} scene_indices;

typedef struct scene_parameter {
    const char *name;
    double value;
} scene_parameter;

// Under names of the user's own.
typedef struct scene_numbers {
    scene_parameter *items;
    size_t count;
} scene_numbers;

// ---- Shapes and motions

typedef enum scene_shape_kind {
    SCENE_NO_SHAPE,
    SCENE_BOX,
    SCENE_SPHERE,
    SCENE_CYLINDER,
    SCENE_MESH,
    SCENE_POLYGON, // this and the next, only until they are resolved to meshes
    SCENE_TERRAIN,
} scene_shape_kind;

typedef struct scene_shape {
    scene_shape_kind kind;
    double min[3], max[3];      // the box, or the bounding box of any other kind
    double center[3], radius;   // sphere; the radius of a cylinder too
    double from[3], to[3];      // cylinder
    const struct mesh *mesh;    // already scaled, rotated and moved
    const struct mesh *outline; // of a polygon: the mesh's cut, which is the same at every z
} scene_shape;

typedef enum scene_motion_kind {
    SCENE_FIXED,
    SCENE_FREE,
    SCENE_VELOCITY,
    SCENE_SPIN,
    SCENE_OSCILLATE,
    SCENE_ROLL,
    SCENE_TABLE,
} scene_motion_kind;

typedef struct scene_waypost {
    double time, offset[3], degrees;
} scene_waypost;

typedef enum scene_interpolation {
    SCENE_SMOOTH_IF_DENSE,
    SCENE_LINEAR,
    SCENE_SMOOTH,
} scene_interpolation;

typedef struct scene_motion {
    scene_motion_kind kind;
    double velocity[3];  // velocity
    double axis[3];      // spin, roll and table: a unit vector
    double about[3];     // spin, roll and table; NAN for the shape's centre
    double degrees;      // roll: the amplitude; spin: turned in one period
    double amplitude[3]; // oscillate
    double period;       // spin, roll and oscillate
    const scene_waypost *table;
    size_t table_rows;
    scene_interpolation interpolation;
} scene_motion;

enum { PARTICLE_ARRAYS = 6 };

// Particles read from a file, in row order. An array that the file lacks is NULL.
typedef struct scene_particles {
    size_t count;
    const double (*position)[3];
    const float (*velocity)[3];
    const float *density, *pressure;
    const int8_t *material;               // SCENE_NONE where a row names none
    field_number columns[3 * MAX_FIELDS]; // of further fields
    size_t column_count;
    const double *values;          // those columns, row after row
    spool arrays[PARTICLE_ARRAYS]; // where they lie
} scene_particles;

static inline bool goes_on_to_row(const scene_particles *rows, size_t row) {
    spools_pass_row(rows->arrays, PARTICLE_ARRAYS, row < rows->count ? row : 0);
    return row < rows->count;
}

// The way to read them, since it holds only a few in memory. `rows` may be NULL.
#define FOR_EACH_FILE_ROW(i, rows)                                                                 \
    for (size_t i = 0; (rows) && goes_on_to_row(rows, i); (i)++) // NOLINT

static inline int material_of_row(const scene_particles *rows, size_t row, int otherwise) {
    return rows->material && rows->material[row] != SCENE_NONE ? rows->material[row] : otherwise;
}

// ---- The parts

typedef enum scene_boundary { SCENE_WALL, SCENE_PERIODIC, SCENE_UNBOUNDED } scene_boundary;
typedef enum scene_slip { SCENE_FREE_SLIP, SCENE_NO_SLIP } scene_slip;

typedef struct scene_domain {
    double min[3], max[3];         // where the scene gives none, around its containers
    scene_boundary boundary[3][2]; // by axis: the low and the high side
    scene_slip walls;
    scene_motion motion;
    bool loaded; // the fluid's force on the walls is wanted
    // The walls as particles meet them, which the fluid may move to fit its lattice; infinite where
    // a side has none.
    double wall_low[3], wall_high[3];
} scene_domain;

typedef struct scene_fill {
    scene_shape shape;
    const scene_particles *particles; // in place of a shape
    int inside;                       // in place of a shape: a container among the solids
    double depth;                     // with `inside`; NAN fills it all
    double velocity[3];
    int material;
    scene_numbers tracers;
} scene_fill;

typedef enum scene_rheology {
    SCENE_NEWTONIAN,
    SCENE_HERSCHEL_BULKLEY,
    SCENE_GRANULAR
} scene_rheology;

typedef struct scene_material {
    const char *name;
    double density, kinematic_viscosity;
    bool gas;
    scene_rheology rheology;
    double yield_stress, consistency, flow_index;                 // 0 unless it is Herschel-Bulkley
    double friction, friction_limit, inertial_number, grain_size; // where it is granular
    double sound_speed;                                           // may be auto
    double surface_tension;                                       // against a gas or the void
    double contact_angle;                                         // degrees; NAN unless given
} scene_material;

typedef struct scene_tracer {
    const char *name;
    double diffusivity, background, expansion;
    int crosses;
} scene_tracer;

typedef struct scene_interface {
    int between[2]; // materials
    double surface_tension;
    double contact_angle; // through the first; NAN unless given
} scene_interface;

typedef enum scene_solver { SCENE_WCSPH, SCENE_DFSPH } scene_solver;

typedef struct scene_fluid {
    bool present;
    scene_solver solver;
    int turbulence;
    scene_material *materials; // at least one
    scene_interface *interfaces;
    size_t material_count, interface_count;
    int main_material;                   // the first liquid
    double density, kinematic_viscosity; // its
    double spacing, surface_tension, contact_angle;
    double smoothing, artificial_viscosity, sound_speed, cfl, shifting; // may be auto
    double noise_viscosity, gradient_correction, packing;               // may be auto too
    double density_diffusion, quadratic_viscosity, compression, volume_correction, acoustic_damping,
        venting;
    double wall_clearance, drift_correction, tensile_control, hydrostatic_balance;
    double background_pressure; // may be auto
    bool softening, aeration, films, implicit_viscosity;
    scene_fill *fills;
    size_t fill_count;
    scene_tracer *tracers;
    size_t tracer_count;
    scene_numbers parameters; // of its rule
    double top_speed;         // to which that may drive it; 0 unless given
    double radius;            // of the kernel's support, at the start
    double reach;             // the kernel's support radius at most, however the live keys change

    // What modifiers will do to it.
    double inflow_speed, inflow_height; // the highest; -INFINITY where nothing flows in
    bool drained;
    bool has_openings;
} scene_fluid;

// A field of the user's own, with its first value.
typedef struct scene_state {
    const char *name;
    shoal_type type;
    bool is_vector;
    double start[3];
} scene_state;

enum { MOST_OWN_KEYS = 8 };

typedef enum scene_at_walls { SCENE_SLIDE, SCENE_BOUNCE } scene_at_walls;

typedef struct scene_flock {
    const char *name;
    int model;                        // its place in the list of models
    uint64_t count;                   // with `particles`, their count
    scene_shape spawn;                // the domain's box by default
    const scene_particles *particles; // in place of `spawn`
    double radius;                    // of sight
    uint64_t nearest, k_nearest;
    double field_of_view; // degrees
    double separation_radius, cohesion, alignment, separation;
    double min_speed, max_speed;
    double (*waypoints)[3];
    size_t waypoint_count;
    double waypoint_radius, seek, long_range;
    scene_indices flee, chase; // flocks
    bool in_fluid;
    double mass; // with which it pushes the fluid
    scene_at_walls at_walls;
    bool emitted;              // a modifier adds to it
    double own[MOST_OWN_KEYS]; // the keys that its model declares without a FIELD, in their order
    scene_parameter *parameters;
    size_t parameter_count;
    scene_state *state;
    size_t state_count;
} scene_flock;

typedef struct scene_solid {
    const char *name;
    scene_shape shape;
    bool container;
    scene_motion motion;
    double friction, restitution; // NAN unless given
    double surface_velocity[3];
    scene_slip walls; // the domain's by default; no-slip with a surface velocity
    bool loaded;      // the fluid's force on it is wanted
    double center_of_mass[3];
    scene_numbers tracers; // the values at which its surface holds them

    // Of a free solid.
    double density, mass;
    double inertia[3][3];                    // about its centre of mass, in the scene's axes
    double velocity[3], angular_velocity[3]; // at the start; in degrees a second
    unsigned locks;                          // a bit for each of x, y, z, rx, ry and rz
    bool joined;                             // locks or joints take some of its freedoms
} scene_solid;

struct shoal_scene {
    const char *name; // the built-in name or the path
    int dimensions;
    uint64_t seed;
    scene_domain domain;
    double gravity[3];
    double end_time, time_step; // the step may be auto
    double probe_every;         // 0: every step
    double average_from;
    double grid_spacing; // may be auto
    scene_fluid fluid;
    scene_flock *flocks;
    scene_solid *solids;
    size_t flock_count, solid_count;
    scene_field fields[MAX_FIELDS];
    size_t field_count;
    field_number shown;        // by view.color_by, or NO_FIELD
    struct scene_store *store; // the reader's own
};

static inline bool scene_has_particles(const shoal_scene *scene) {
    return scene->fluid.present || scene->flock_count > 0;
}

static inline bool scene_is_mixture(const shoal_scene *scene) {
    return scene->fluid.material_count > 1;
}

// A bit for each material that is no gas; or for all, where all are.
uint32_t scene_liquids(const shoal_scene *scene);
// The same less mud and sand, unless there are no other liquids.
uint32_t scene_waters(const shoal_scene *scene);

static inline bool scene_is_liquid(const shoal_scene *scene, int material) {
    return scene_liquids(scene) >> material & 1;
}

#define FOR_EACH_FLOCK(f, scene)                                                                   \
    for (const scene_flock *(f) = (scene)->flocks;                                                 \
         (size_t)((f) - (scene)->flocks) < (scene)->flock_count; (f)++)

#define FOR_EACH_MATERIAL(m, scene)                                                                \
    for (const scene_material *(m) = (scene)->fluid.materials;                                     \
         (size_t)((m) - (scene)->fluid.materials) < (scene)->fluid.material_count; (m)++)

// False also for an index that stands for the world, the domain or no solid.
static inline bool is_free_solid(const shoal_scene *scene, int index) {
    return (size_t)index < scene->solid_count && scene->solids[index].motion.kind == SCENE_FREE;
}

// Whether any material is not Newtonian.
static inline bool scene_has_rheology(const shoal_scene *scene) {
    bool any = false;
    FOR_EACH_MATERIAL (m, scene) {
        any |= m->rheology != SCENE_NEWTONIAN;
    }
    return any;
}

// Its index, or SCENE_NONE.
int scene_solid_named(const shoal_scene *scene, const char *name);

// Gives the scene and every file that it refers to, as bytes from which scene_unpack makes the same
// scene without the disk. Files that it shares with `beside`, which may be NULL, are left out.
shoal_status scene_pack(const shoal_scene *scene, const shoal_scene *beside, byte_sink to,
                        shoal_error *error);

// Whether a running simulation can take a new value for the key.
bool scene_key_is_live(const shoal_scene *scene, const char *key);

typedef struct scene_label {
    char text[512];
} scene_label;

// "FILE:LINE:COLUMN: KEY" for a message about a key, such as "time.step" or "flocks.%u.count".
PRINTF_LIKE(2) scene_label scene_place(const shoal_scene *scene, const char *format, ...);

#endif
