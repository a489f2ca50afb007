// The keys that belong to no part.
#include "scene/keys.h"

#include "scene/tracers.h"

const key_range positive = {0, INFINITY, true}, not_negative = {0, INFINITY, false};

#define SLIPS CHOICES("free-slip", "no-slip")

static const scene_key domain_keys[] = {
    {"min", KEY_VECTOR, FIELD(scene_domain, min), .unit = "m",
     .derived = "the origin; without `max`, around the containers", .help = "The lowest corner"},
    {"max", KEY_VECTOR, FIELD(scene_domain, max), .unit = "m", .derived = "around the containers",
     .help = "The highest corner"},
    {"boundary", KEY_BOUNDARY, FIELD(scene_domain, boundary),
     CHOICES("wall", "periodic", "unbounded"), .derived = "wall; unbounded around containers",
     .help = "For all sides, or a list by axis in which a pair gives the low and the high side"},
    {"walls", KEY_CHOICE, FIELD(scene_domain, walls), SLIPS,
     .derived = "free-slip; no-slip where a material has a rheology",
     .help = "Whether the fluid slides along walls and solids or sticks to them"},
    {"motion", KEY_GROUP, FIELD(scene_domain, motion), .keys = motion_keys, CHOICES("fixed"),
     .fallback = "fixed", .help = "How the walls move"},
    {0},
};

static const scene_key view_keys[] = {
    {"camera", KEY_GROUP,
     KEYS({"position", KEY_VECTOR, KEY_ALLOWS_Z, .unit = "m", .derived = "frames the scene",
           .help = "Where the camera starts"},
          {"target", KEY_VECTOR, KEY_ALLOWS_Z, .unit = "m", .derived = "the scene's centre",
           .help = "What the camera looks at"},
          {"field_of_view", KEY_NUMBER, .unit = "degrees", BETWEEN(5, 120), .fallback = "35",
           .help = "The camera's vertical angle"})},
    {"style", KEY_CHOICE, CHOICES("surface", "spheres"), .fallback = "surface",
     .help = "How the fluid is drawn"},
    {"color_by", KEY_CHOICE, KEY_OR_FIELD, CHOICES("speed", "pressure", "density", "group", "cell"),
     .fallback = "speed",
     .help = "What colours the particles; a vector field does so by its length"},
    {"color_range", KEY_VECTOR, .components = 2, .derived = "follows the data",
     .help = "The values at the low and the high end of the colour map"},
    {"sky", KEY_CHOICE, CHOICES("auto", "day", "sunset", "underwater"), .fallback = "auto",
     .help = "The backdrop and the light"},
    {"speed", KEY_NUMBER, .range = &positive, .derived = "1; vicsek: 30 steps",
     .help = "Simulated seconds per second in the window"},
    {"tool", KEY_CHOICE,
     CHOICES("look", "grab", "stir", "push", "pull", "lure", "scare", "pour", "ball", "box", "boat",
             "wall", "gauge", "erase"),
     .derived = "look", .help = "The tool that is selected when the window opens the scene"},
    {0},
};

const scene_key particle_columns[] = {
    COLUMN("x"),  COLUMN("y"),     COLUMN("z"),       COLUMN("vx"),       COLUMN("vy"),
    COLUMN("vz"), COLUMN("group"), COLUMN("density"), COLUMN("pressure"), {0}};
const scene_key particle_scales[] = {SCALE("x"),       SCALE("y"),        SCALE("z"),
                                     SCALE("vx"),      SCALE("vy"),       SCALE("vz"),
                                     SCALE("density"), SCALE("pressure"), {0}};

static const scene_key solid_keys[] = {
    {"name", KEY_NAME, FIELD(scene_solid, name), .reserved = "domain",
     .derived = "solid0, solid1, ...", .help = "Names it in keys, fills and probes"},
    {"container", KEY_SWITCH, FIELD(scene_solid, container), .fallback = "false",
     .help = "Holds particles inside in place of keeping them out"},
    {"motion", KEY_GROUP, FIELD(scene_solid, motion), .keys = motion_keys, CHOICES("fixed", "free"),
     .fallback = "fixed", .help = "How it moves; gravity and the fluid move a free solid"},
    {"density", KEY_NUMBER, FIELD(scene_solid, density), .unit = "kg/m^3", .range = &positive,
     .derived = "half the fluid's", .help = "The density of a free solid"},
    {"mass", KEY_NUMBER, FIELD(scene_solid, mass), .unit = "kg", .range = &positive,
     .derived = "by its density", .help = "The mass of a free solid, in place of `density`"},
    {"center_of_mass", KEY_VECTOR, FIELD(scene_solid, center_of_mass), .unit = "m",
     .derived = "the shape's centre",
     .help = "Where a free solid's centre of mass is in the scene at the start"},
    {"inertia", KEY_LIST,
     EACH(
         KEY_VECTOR, KEY_SPREADS, .components = 3, .unit = "kg m^2",
         .derived = "the shape's, at this mass",
         .help =
             "About the centre of mass: one moment, those about x, y and z, or the tensor's three rows")},
    {"velocity", KEY_VECTOR, FIELD(scene_solid, velocity), .unit = "m/s",
     .derived = "0, or that of turning on its pivot",
     .help = "The velocity of a free solid's centre of mass at the start"},
    {"angular_velocity", KEY_VECTOR, KEY_ABOUT_Z, FIELD(scene_solid, angular_velocity),
     .components = 3, .unit = "degrees/s",
     .help = "The spin of a free solid at the start; one number is about z"},
    {"lock", KEY_LIST,
     EACH(
         KEY_CHOICE, CHOICES("x", "y", "z", "rx", "ry", "rz"),
         .help =
             "The scene's axes along which a free solid cannot move, or about which it cannot turn")},
    {"friction", KEY_NUMBER, FIELD(scene_solid, friction), BETWEEN(0, 100), .unset = NAN,
     .derived = "the other's, or 0.5",
     .help = "Coulomb's coefficient where it touches a wall, a solid or a line"},
    {"restitution", KEY_NUMBER, FIELD(scene_solid, restitution), BETWEEN(0, 1), .unset = NAN,
     .derived = "the other's, or 0",
     .help = "The share of its speed of approach with which it rebounds from a wall or a solid"},
    {"surface_velocity", KEY_VECTOR, FIELD(scene_solid, surface_velocity), .unit = "m/s",
     .fallback = "[0, 0, 0]", .help = "Drags the fluid along like a belt, without moving"},
    {"walls", KEY_CHOICE, FIELD(scene_solid, walls), SLIPS,
     .derived = "the domain's; no-slip with a surface velocity",
     .help = "Whether the fluid slides along it or sticks to it"},
    TRACERS_KEY(scene_solid, KEY_LIVE, "Holds these tracers at these values, as a hot plate does"),
    {"color", KEY_VECTOR, COLOR},
    {"look", KEY_CHOICE, CHOICES("auto", "stone", "paint", "wood"), .fallback = "auto",
     .help = "What it is drawn as; auto is stone if it is fixed, paint if free, and else wood"},
    {0},
};

static bool nothing_falls(const shoal_scene *scene, const void *enclosing) {
    (void)enclosing;
    bool falls = scene->fluid.present || shoal_scene_length(scene, "joints") > 0;
    for (size_t i = 0; i < scene->solid_count; i++) {
        falls |= scene->solids[i].motion.kind == SCENE_FREE;
    }
    return !falls;
}

const scene_key top_keys[] = {
    {"version", KEY_WHOLE, .fallback = "1", .help = "The version of the scene format"},
    {"dimensions", KEY_WHOLE, FIELD(shoal_scene, dimensions), BETWEEN(2, 3), .fallback = "3",
     .help = "Vectors have this many components"},
    {"seed", KEY_WHOLE, FIELD(shoal_scene, seed), .fallback = "1",
     .help = "Seeds all random numbers; the same seed gives the same run"},
    {"domain", KEY_GROUP, FIELD(shoal_scene, domain), .keys = domain_keys},
    {"gravity", KEY_VECTOR, KEY_LIVE, FIELD(shoal_scene, gravity), .unit = "m/s^2",
     .fallback = "[0, -9.81, 0]", .is_idle = nothing_falls,
     .help = "Acts on the fluid and on free solids; up is against it"},
    {"time", KEY_GROUP,
     KEYS({"end", KEY_NUMBER, FIELD(shoal_scene, end_time), .unit = "s", .range = &not_negative,
           .fallback = "10", .help = "The time at which `shoal run` stops"},
          {"step", KEY_NUMBER, FIELD(shoal_scene, time_step), .unit = "s", .range = &positive,
           .fallback = "auto",
           .help = "A fixed time step; auto takes the longest that is stable"})},
    {"output", KEY_GROUP,
     KEYS(
         {"probe_every", KEY_NUMBER, FIELD(shoal_scene, probe_every), .unit = "s",
          .range = &not_negative, .fallback = "0",
          .help = "The time between rows of probes.csv; 0 is every step"},
         {"average_from", KEY_NUMBER, FIELD(shoal_scene, average_from), .unit = "s",
          .range = &not_negative, .fallback = "0",
          .help = "The time at which the probes' statistics start"},
         {"grid_spacing", KEY_NUMBER, FIELD(shoal_scene, grid_spacing), .unit = "m",
          .range = &positive, .fallback = "auto",
          .help =
              "The cell size of a .vti file; auto is the fluid's spacing, or more to stay within 2^24 points"})},
    {"view", KEY_GROUP, .keys = view_keys},
    {"solids", KEY_LIST, ITEMS(shoal_scene, solids, solid_count),
     EACH(KEY_GROUP, .keys = solid_keys, SHAPE(scene_solid, shape))},
    {0},
};
