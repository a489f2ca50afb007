// The fluid's keys and fields, and the checks that span them.
#include "input/limits.h"
#include "input/number.h"
#include "models/fluid/fluid.h"
#include "models/fluid/lattice.h"
#include "models/fluid/materials.h"
#include "scene/resolve.h"
#include "scene/shape.h"
#include "scene/tracers.h"

static const scene_key fill_keys[] = {
    {"file", KEY_PATH, KEY_EXCLUSIVE, .help = "Particles from a CSV or PLY file, taken as given"},
    TABLE_KEYS("x, y, z, vx, vy, vz, group, density and pressure", particle_columns,
               particle_scales),
    {"inside", KEY_NAME, KEY_EXCLUSIVE, .help = "Fills the container of this name"},
    {"depth", KEY_NUMBER, FIELD(scene_fill, depth), .unit = "m", .range = &positive, .unset = NAN,
     .derived = "to the top", .help = "How high `inside` fills, from the container's lowest point"},
    {"velocity", KEY_VECTOR, FIELD(scene_fill, velocity), .unit = "m/s", .fallback = "[0, 0, 0]",
     .help = "The velocity at the start, unless a file gives velocities"},
    MATERIAL_KEY("of its particles, unless a file's `group` names theirs"),
    TRACERS_KEY(scene_fill, 0, "Their values at the start, unless a file has their columns"),
    {0},
};

static const scene_key own_keys[] = {
    {"solver", KEY_CHOICE, KEY_SELECTS, FIELD(scene_fluid, solver), CHOICES("wcsph", "dfsph"),
     .fallback = "wcsph", .help = "Weakly compressible for accuracy, or divergence-free for speed"},
    {"spacing", KEY_NUMBER, KEY_REQUIRED, FIELD(scene_fluid, spacing), .unit = "m",
     .range = &positive,
     .help =
         "The distance between particles; a box has them at min + (i + 0.5) * spacing, or spread evenly up to a wall"},
    {"smoothing", KEY_NUMBER, FIELD(scene_fluid, smoothing), BETWEEN(0.75, 4), .fallback = "auto",
     .help = "h / spacing, the kernel's support being 2h; auto suits the solver"},
    {"density", KEY_NUMBER, FIELD(scene_fluid, density), .unit = "kg/m^3", .range = &positive,
     .fallback = "1000", .help = "The density at rest"},
    {"kinematic_viscosity", KEY_NUMBER, KEY_LIVE, FIELD(scene_fluid, kinematic_viscosity),
     .unit = "m^2/s", .range = &not_negative, .fallback = "1.0e-6",
     .help = "Water has 1e-6, and honey 0.005"},
    {"artificial_viscosity", KEY_NUMBER, KEY_LIVE, FIELD(scene_fluid, artificial_viscosity),
     .range = &not_negative, .fallback = "auto",
     .help = "Monaghan's alpha; auto adds little or none, except under surface tension"},
    {"sound_speed", KEY_NUMBER, FIELD(scene_fluid, sound_speed), .only = ONLY(SCENE_WCSPH),
     .unit = "m/s", .range = &positive, .fallback = "auto",
     .help = "Ten times the top speed keeps density within 1%; auto allows for all that moves"},
    {"density_diffusion", KEY_NUMBER, FIELD(scene_fluid, density_diffusion),
     .only = ONLY(SCENE_WCSPH), BETWEEN(0, 1), .fallback = "0.1",
     .help = "Delta, which smooths noise out of the pressure"},
    {"compression", KEY_NUMBER, FIELD(scene_fluid, compression), .only = ONLY(SCENE_DFSPH),
     BETWEEN(0.0001, 0.05), .fallback = "0.001",
     .help =
         "The mean share by which water may be squeezed; 0.02 is over twice as fast, and less exact"},
    {"shifting", KEY_NUMBER, FIELD(scene_fluid, shifting), .range = &not_negative,
     .fallback = "auto",
     .help = "How strongly particles are nudged toward an even spread; 0 is off"},
    {"noise_viscosity", KEY_NUMBER, FIELD(scene_fluid, noise_viscosity), BETWEEN(0, 0.2),
     .fallback = "auto",
     .help =
         "A viscosity, as a multiple of c h, that damps only motion that is not linear within a kernel; 0 is off"},
    {"quadratic_viscosity", KEY_NUMBER, FIELD(scene_fluid, quadratic_viscosity), BETWEEN(0, 4),
     .fallback = "1", .help = "Monaghan's beta, which damps collisions; 0 is off"},
    {"gradient_correction", KEY_NUMBER, FIELD(scene_fluid, gradient_correction), BETWEEN(0, 1),
     .fallback = "auto",
     .help = "The share of the particles' resistance to shear that is taken away; 0 is off"},
    {"volume_correction", KEY_NUMBER, FIELD(scene_fluid, volume_correction), BETWEEN(0, 10),
     .fallback = "1", .help = "How quickly density returns to what the positions imply; 0 is off"},
    {"drift_correction", KEY_NUMBER, FIELD(scene_fluid, drift_correction),
     .only = ONLY(SCENE_WCSPH), BETWEEN(0, 10), .fallback = "auto",
     .help = "The volume correction of water that is hardly stirred; auto is 1, and 0 is off"},
    {"acoustic_damping", KEY_NUMBER, FIELD(scene_fluid, acoustic_damping),
     .only = ONLY(SCENE_WCSPH), BETWEEN(0, 0.9), .fallback = "0.5",
     .help = "The share of a compression's pressure that relaxes, which stills sound; 0 is off"},
    {"venting", KEY_NUMBER, FIELD(scene_fluid, venting), .only = ONLY(SCENE_WCSPH), BETWEEN(0, 2),
     .fallback = "1", .help = "How quickly spray takes the pressure of the air; 0 is off"},
    {"tensile_control", KEY_NUMBER, FIELD(scene_fluid, tensile_control), .only = ONLY(SCENE_WCSPH),
     BETWEEN(0, 2), .fallback = "1",
     .help = "Keeps voids from opening at walls under suction; 0 is off"},
    {"hydrostatic_balance", KEY_NUMBER, FIELD(scene_fluid, hydrostatic_balance),
     .only = ONLY(SCENE_WCSPH), BETWEEN(0, 1), .fallback = "auto",
     .help =
         "The share of the pressure that is kept from resisting a slow flow; auto suits weak buoyancy"},
    {"background_pressure", KEY_NUMBER, FIELD(scene_fluid, background_pressure),
     .only = ONLY(SCENE_WCSPH), .unit = "Pa", .range = &not_negative, .fallback = "auto",
     .help =
         "Keeps the particles evenly spread, and is left out of probes and files; auto adds none"},
    {"softening", KEY_SWITCH, FIELD(scene_fluid, softening), .only = ONLY(SCENE_WCSPH),
     .fallback = "true", .help = "Keeps sound at walls and in clumps slow enough for the step"},
    {"aeration", KEY_SWITCH, FIELD(scene_fluid, aeration), .only = ONLY(SCENE_WCSPH),
     .derived = "true in a scene that has openings and air",
     .help =
         "Air gets behind water that pulls on a wall, so a nappe springs clear; a siphon needs false"},
    {"wall_clearance", KEY_NUMBER, FIELD(scene_fluid, wall_clearance), BETWEEN(0, 0.45),
     .fallback = "0.3", .help = "In spacings: no step carries a particle nearer to a solid"},
    {"films", KEY_SWITCH, FIELD(scene_fluid, films), .fallback = "true",
     .help = "Water presses between a free solid and what it lies on, though no particle fits"},
    {"cfl", KEY_NUMBER, FIELD(scene_fluid, cfl), ABOVE_ZERO_UP_TO(10), .fallback = "auto",
     .help = "The Courant number of the automatic time step"},
    {"materials", KEY_LIST, ITEMS(scene_fluid, materials, material_count),
     EACH(KEY_GROUP, .keys = material_keys)},
    {"interfaces", KEY_LIST, ITEMS(scene_fluid, interfaces, interface_count),
     EACH(KEY_GROUP, .keys = interface_keys)},
    {"fill", KEY_LIST, ITEMS(scene_fluid, fills, fill_count),
     EACH(KEY_GROUP, .keys = fill_keys, SHAPE(scene_fill, shape))},
    {0},
};

const scene_key fluid_keys[] = {
    {"fluid", KEY_GROUP, KEY_OPTIONAL, FIELD(shoal_scene, fluid), .keys = own_keys},
    {0},
};

shoal_status fluid_declare(shoal_scene *scene) {
    if (!scene->fluid.present) {
        return SHOAL_OK;
    }
    TRY(resolve_materials(scene));
    document *doc = &scene->store->doc;
    double(*densities)[3] = arena_array(&doc->memory, MOST_MATERIALS, sizeof *densities);
    if (!densities) {
        return FAIL_NO_MEMORY(doc->error);
    }
    for (size_t i = 0; i < scene->fluid.material_count; i++) {
        densities[i][0] = scene->fluid.materials[i].density;
    }
    // Each solver keeps one more number for its density; see wcsph.cl and dfsph.cl.
    const char *memory = scene->fluid.solver == SCENE_DFSPH  ? "misfit"
                         : scene->fluid.acoustic_damping > 0 ? "unrelaxed"
                                                             : NULL;
    const field fields[] = {
        {"density", SHOAL_FLOAT32, FIELD_STANDARD | FIELD_POSITIVE | FIELD_PER_VOLUME,
         .unit = "kg/m^3", .start = densities[0][0], .group_starts = (const double(*)[3])densities},
        {"pressure", SHOAL_FLOAT32, FIELD_HOT | FIELD_STANDARD, .unit = "Pa"},
        {"surface", SHOAL_FLOAT32, .flags = FIELD_HOT | FIELD_PRIVATE},
        {memory, SHOAL_FLOAT32,
         .flags = FIELD_PRIVATE | (scene->fluid.solver == SCENE_WCSPH ? FIELD_PER_VOLUME : 0)},
        {0},
    };
    field of_mixtures[] = {FIELD_OF_GROUPS(scene->fluid.material_count),
                           {has_gas(scene) ? "relative_volume" : NULL, SHOAL_FLOAT32,
                            FIELD_HOT | FIELD_POSITIVE, .start = 1},
                           {0}};
    of_mixtures->flags |= FIELD_HOT;
    TRY(scene_add_fields(scene, SHOAL_FLUID, fields));
    return scene_add_fields(scene, SHOAL_FLUID, scene_is_mixture(scene) ? of_mixtures : NULL);
}

// `dfsph` makes no use of a density, and its own exports have low ones at the surface.
static void review_densities(shoal_scene *scene, const node *file, const scene_fill *fill) {
    const scene_particles *rows = fill->particles;
    if (!rows->density || scene->fluid.solver != SCENE_WCSPH) {
        return;
    }
    const scene_material *worst = NULL;
    size_t far_off = 0;
    double furthest = 0, most = 0;
    FOR_EACH_FILE_ROW (i, rows) {
        const scene_material *m = &scene->fluid.materials[material_of_row(rows, i, fill->material)];
        const double off = fabs(rows->density[i] / m->density - 1);
        if (off > (m->gas ? 1 : 0.05)) {
            far_off++;
            if (off > most) {
                most = off, furthest = rows->density[i], worst = m;
            }
        }
    }
    if (far_off > rows->count / 100 && worst) {
        scene_warn(scene, file,
                   "%zu of its densities, such as %s, are over %d%% from the %s kg/m^3 of the "
                   "material '%s'. They are taken as that under great stress, and it will burst. "
                   "Change fluid.density, add to fluid.materials and name one in 'material' or "
                   "in a column 'group', or give 'columns: {density: none}'",
                   far_off, number_rounded(furthest, 4).text, worst->gas ? 100 : 5,
                   number_rounded(worst->density, 4).text, worst->name);
    }
}

static shoal_status resolve_fill(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_fill *fill = n->field;
    node *file = node_child(n, "file"), *inside = node_child(n, "inside");
    fill->inside = SCENE_NONE;
    if (!inside && node_child(n, "depth")) {
        return REJECT(doc, node_child(n, "depth"), "goes with 'inside'");
    }
    TRY(reject_table_keys(scene, n));
    TRY(resolve_material(scene, n, &fill->material));
    if (file) {
        TRY(resolve_particles(scene, file, "fluid", &fill->particles));
        review_densities(scene, file, fill);
        return SHOAL_OK;
    }
    if (inside) {
        TRY(resolve_reference(scene, "solids", inside, &fill->inside));
        return scene->solids[fill->inside].container
                   ? SHOAL_OK
                   : REJECT(doc, inside, "'%s' needs 'container: true' to be filled", inside->word);
    }
    if (fill->shape.kind == SCENE_NO_SHAPE) {
        return REJECT(doc, n, "needs one of box, sphere, cylinder, mesh, file and inside");
    }
    return resolve_volume(scene, n, &fill->shape);
}

// A box is fitted between walls, but not into a period.
static void review_seams(shoal_scene *scene, const node *n) {
    const scene_shape *shape = &((const scene_fill *)n->field)->shape;
    for (int axis = 0; axis < scene->dimensions && node_child(n, "box"); axis++) {
        const double period = scene->domain.max[axis] - scene->domain.min[axis];
        const double layers = period / scene->fluid.spacing;
        if (scene->domain.boundary[axis][0] == SCENE_PERIODIC && layers > 1 &&
            shape->max[axis] - shape->min[axis] > period - scene->fluid.spacing / 2 &&
            fabs(layers - round(layers)) > 0.02) {
            scene_warn(scene, n,
                       "spans a period of %s spacings along %c, which leaves a seam that disturbs "
                       "the flow; a spacing of %s m would fit",
                       number_rounded(layers, 4).text, 'x' + axis,
                       number_rounded(period / round(layers), 7).text);
        }
    }
}

shoal_status fluid_resolve(shoal_scene *scene) {
    if (!scene->fluid.present) {
        return SHOAL_OK;
    }
    const node *spacing = scene_part(scene, "fluid.spacing");
    double particles = 0;
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.fill")) {
        TRY(resolve_fill(scene, n));
        const double own =
            fill_volume(scene, n->field) / pow(scene->fluid.spacing, scene->dimensions);
        if (own > 0 && own < 0.5 && !node_child(n, "mesh")) {
            scene_warn(scene, n, "is smaller than one particle; is the spacing of %s m meant?",
                       spacing->word);
        }
        review_seams(scene, n);
        particles += own;
    }
    // Volumes overrate the count, so a device's own limit waits until the particles are counted.
    if (particles > MAX_RUN_PARTICLES) {
        return REJECT(&scene->store->doc, spacing,
                      "would make %s particles; the limit is %llu on a device",
                      number_rounded(particles, 2).text, MAX_PARTICLES);
    }
    scene->fluid.radius = 2 * fluid_smoothing_length(scene);
    scene->fluid.reach = fluid_longest_reach(scene);
    scene->fluid.inflow_height = -INFINITY;
    return SHOAL_OK;
}
