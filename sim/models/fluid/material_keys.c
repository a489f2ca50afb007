// The keys of materials and of their interfaces, and the checks that span them.
#include "input/number.h"
#include "models/fluid/materials.h"
#include "scene/resolve.h"

#include <string.h>

const scene_key material_keys[] = {
    {"name", KEY_NAME, KEY_REQUIRED, FIELD(scene_material, name),
     .help = "Names it in fills, probes and files"},
    {"density", KEY_NUMBER, FIELD(scene_material, density), .unit = "kg/m^3", .range = &positive,
     .derived = "fluid.density, or air's for a gas, or 1600 for grains",
     .help = "The density at rest"},
    {"kinematic_viscosity", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, kinematic_viscosity),
     .unit = "m^2/s", .range = &not_negative,
     .derived = "fluid.kinematic_viscosity, or air's for a gas, or 0 with a rheology",
     .help = "The dynamic viscosity over the density"},
    {"gas", KEY_SWITCH, FIELD(scene_material, gas), .fallback = "false",
     .help = "It is compressible, as air at one atmosphere is"},
    {"color", KEY_VECTOR, COLOR},
    {"look", KEY_CHOICE, CHOICES("auto", "clear", "opaque", "grains", "none"), .fallback = "auto",
     .help = "How it is drawn: as water or oil, as mud or paint, as sand, or not at all"},
    {"rheology", KEY_CHOICE, KEY_SELECTS, FIELD(scene_material, rheology),
     CHOICES("newtonian", "herschel-bulkley", "granular"), .fallback = "newtonian",
     .help = "The law of its shear stress: of water, of mud and paste, or of sand"},
    {"yield_stress", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, yield_stress),
     .only = ONLY(SCENE_HERSCHEL_BULKLEY), .unit = "Pa", BETWEEN(0, 1e9), .fallback = "0",
     .help = "Below this shear stress it does not flow"},
    {"consistency", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, consistency),
     .only = ONLY(SCENE_HERSCHEL_BULKLEY), .unit = "Pa s^n", BETWEEN(0, 1e12), .fallback = "0",
     .help =
         "K, where the stress beyond the yield stress is K times the shear rate to the power n"},
    {"flow_index", KEY_NUMBER, FIELD(scene_material, flow_index),
     .only = ONLY(SCENE_HERSCHEL_BULKLEY), BETWEEN(0.05, 4), .fallback = "1",
     .help =
         "The power n of the shear rate: 1 for a Bingham fluid, and less for a shear-thinning one"},
    {"friction", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, friction),
     .only = ONLY(SCENE_GRANULAR), BETWEEN(0, 2), .fallback = "0.38",
     .help = "The friction coefficient at rest, which is the tangent of a heap's angle"},
    {"friction_limit", KEY_NUMBER, FIELD(scene_material, friction_limit),
     .only = ONLY(SCENE_GRANULAR), BETWEEN(0, 4), .derived = "friction + 0.26",
     .help = "What the friction tends to in fast flow"},
    {"inertial_number", KEY_NUMBER, FIELD(scene_material, inertial_number),
     .only = ONLY(SCENE_GRANULAR), BETWEEN(0.001, 100), .fallback = "0.28",
     .help = "I0 of the mu(I) law, at which the friction is halfway to its limit"},
    {"grain_size", KEY_NUMBER, FIELD(scene_material, grain_size), .only = ONLY(SCENE_GRANULAR),
     .unit = "m", BETWEEN(1e-9, 100), .fallback = "0.001",
     .help = "The grains' diameter, which need not be the spacing"},
    {"sound_speed", KEY_NUMBER, FIELD(scene_material, sound_speed), .unit = "m/s",
     BETWEEN(0.05, 1e5), .fallback = "auto",
     .help = "With wcsph; auto is fluid.sound_speed, and more in a light material"},
    {"surface_tension", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, surface_tension), .unit = "N/m",
     .range = &not_negative, .derived = "fluid.surface_tension, or 0 for a gas or grains",
     .help =
         "The tension of its free surface, and against a gas unless an interface says otherwise"},
    {"contact_angle", KEY_NUMBER, KEY_LIVE, FIELD(scene_material, contact_angle), .unit = "degrees",
     BETWEEN(0, 180), .unset = NAN, .derived = "fluid.contact_angle",
     .help = "The angle at which its surface meets a wall, measured through it; under 90 it wets"},
    {0},
};

const scene_key interface_keys[] = {
    {"between", KEY_LIST, KEY_REQUIRED, EACH(KEY_NAME, .help = "The names of two materials")},
    {"surface_tension", KEY_NUMBER, KEY_REQUIRED | KEY_LIVE,
     FIELD(scene_interface, surface_tension), .unit = "N/m", .range = &not_negative,
     .help = "Water has 0.072 with air, and 0.03 with oil"},
    {"contact_angle", KEY_NUMBER, KEY_LIVE, FIELD(scene_interface, contact_angle),
     .unit = "degrees", BETWEEN(0, 180), .unset = NAN,
     .derived = "that of the denser material that has one, or 90",
     .help =
         "The angle at which the interface meets a wall, measured through the first of the two materials"},
    {0},
};

// Air at 20 degrees Celsius.
static const double air_density = 1.2, air_viscosity = 1.5e-5;
static const double sand_density = 1600; // dry, in bulk
// Of the densest material to the lightest.
static const double greatest_ratio[] = {[SCENE_WCSPH] = 2000, [SCENE_DFSPH] = 10};

// Probes and files name materials, flocks and solids in the same places.
static shoal_status check_name(const shoal_scene *scene, const node *n) {
    const document *doc = &scene->store->doc;
    const node *name = node_child(n, "name");
    if (same_word(name->word, "domain") ||
        (same_word(name->word, "fluid") && scene_is_mixture(scene))) {
        return REJECT(doc, name, "'%s' has a meaning of its own; choose another name", name->word);
    }
    if (scene->fluid.materials + index_of_name(scene, "fluid.materials", name->word) != n->field) {
        return REJECT(doc, name, "two materials are named '%s'", name->word);
    }
    const bool is_flock = index_of_name(scene, "flocks", name->word) != SCENE_NONE;
    return is_flock || index_of_name(scene, "solids", name->word) != SCENE_NONE
               ? REJECT(doc, name, "a %s is named '%s' too", is_flock ? "flock" : "solid",
                        name->word)
               : SHOAL_OK;
}

// The defaults for grains are those of glass beads (Jop, Forterre and Pouliquen 2006).
static shoal_status resolve_rheology(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    const scene_material *m = n->field;
    const node *law = node_child(n, "rheology");
    if (m->gas) {
        return REJECT(doc, law, "the gas '%s' must be newtonian", m->name);
    }
    if (scene->fluid.solver == SCENE_DFSPH) {
        return REJECT(doc, law, "dfsph does not take the %s material '%s'; use fluid.solver: wcsph",
                      law->word, m->name);
    }
    TRY(default_number(scene, n, "kinematic_viscosity", 0));
    if (m->rheology == SCENE_HERSCHEL_BULKLEY) {
        if (m->yield_stress + m->consistency + m->kinematic_viscosity == 0) {
            scene_warn(scene, law, "with no yield_stress and no consistency, '%s' flows freely",
                       m->name);
        }
        return SHOAL_OK;
    }
    TRY(default_number(scene, n, "density", sand_density));
    TRY(default_number(scene, n, "surface_tension", 0));
    TRY(default_word(scene, n, "friction_limit", number_rounded(m->friction + 0.26, 12).text));
    return m->friction_limit >= m->friction
               ? SHOAL_OK
               : REJECT(doc, node_child(n, "friction_limit"), "must be at least the friction, %s",
                        node_word(n, "friction"));
}

static shoal_status resolve_entry(shoal_scene *scene, node *n) {
    const scene_fluid *fluid = &scene->fluid;
    scene_material *m = n->field;
    TRY(check_name(scene, n));
    if (m->rheology != SCENE_HERSCHEL_BULKLEY) { // they have been warned of
        m->yield_stress = m->consistency = 0;
    }
    if (m->gas && fluid->solver == SCENE_DFSPH) {
        return REJECT(&scene->store->doc, node_child(n, "gas"),
                      "dfsph does not take the gas '%s'; use fluid.solver: wcsph", m->name);
    }
    TRY(m->rheology == SCENE_NEWTONIAN ? SHOAL_OK : resolve_rheology(scene, n));
    if (!m->gas && !isnan(fluid->contact_angle)) {
        TRY(default_number(scene, n, "contact_angle", fluid->contact_angle));
    }
    TRY(default_number(scene, n, "surface_tension", m->gas ? 0 : fluid->surface_tension));
    TRY(default_number(scene, n, "density", m->gas ? air_density : fluid->density));
    return default_number(scene, n, "kinematic_viscosity",
                          m->gas ? air_viscosity : fluid->kinematic_viscosity);
}

static shoal_status check_ratio(const shoal_scene *scene, const node *n) {
    const scene_material *m = n->field;
    const double limit = greatest_ratio[scene->fluid.solver];
    for (const scene_material *other = scene->fluid.materials; other < m; other++) {
        const double ratio = fmax(m->density / other->density, other->density / m->density);
        if (m->gas != other->gas && m->gas == (m->density > other->density)) {
            return REJECT(&scene->store->doc, node_child(n, "density"),
                          "the gas '%s' is denser than '%s'", (m->gas ? m : other)->name,
                          (m->gas ? other : m)->name);
        }
        if (ratio > limit * (1 + 1e-9)) {
            return REJECT(&scene->store->doc, node_child(n, "density"),
                          "the densities of '%s' and '%s' differ %s times, and %s", other->name,
                          m->name, number_rounded(ratio, 4).text,
                          ratio <= greatest_ratio[SCENE_WCSPH]
                              ? "dfsph takes up to 10; use fluid.solver: wcsph"
                              : "the limit is 2000. Leave the lighter out, for a free surface");
        }
    }
    return SHOAL_OK;
}

static shoal_status resolve_interface(const shoal_scene *scene, const node *n) {
    const document *doc = &scene->store->doc;
    const node *names = node_child(n, "between");
    int *ends = ((scene_interface *)n->field)->between;
    if (names->length != 2) {
        return REJECT(doc, names, "needs the names of two materials");
    }
    TRY(resolve_reference(scene, "fluid.materials", names->first, &ends[0]));
    TRY(resolve_reference(scene, "fluid.materials", names->last, &ends[1]));
    if (ends[0] == ends[1]) {
        return REJECT(doc, names,
                      "names '%s' twice; for its free surface, give it a surface_tension",
                      names->first->word);
    }
    return interface_between(&scene->fluid, ends[0], ends[1]) == n->field
               ? SHOAL_OK
               : REJECT(doc, names, "'%s' and '%s' have an interface already", names->first->word,
                        names->last->word);
}

static shoal_status make_only_material(shoal_scene *scene) {
    scene_fluid *fluid = &scene->fluid;
    document *doc = &scene->store->doc;
    fluid->materials = arena_array(&doc->memory, 1, sizeof *fluid->materials);
    if (!fluid->materials) {
        return FAIL_NO_MEMORY(doc->error);
    }
    fluid->material_count = 1;
    *fluid->materials = (scene_material){.name = "fluid",
                                         .density = fluid->density,
                                         .kinematic_viscosity = fluid->kinematic_viscosity,
                                         .sound_speed = NAN,
                                         .surface_tension = fluid->surface_tension,
                                         .contact_angle = fluid->contact_angle};
    return SHOAL_OK;
}

// The fluid's own keys are only the materials' defaults.
static void review_defaults(shoal_scene *scene, const node *list) {
    static const char *const names[] = {"density", "kinematic_viscosity", "surface_tension",
                                        "contact_angle"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        const node *given = node_child(list->parent, names[i]);
        if (!given || given->defaulted || isnan(given->number)) {
            continue;
        }
        // A scene that Shoal wrote has every default in it.
        bool is_used = given->key->fallback && strcmp(given->word, given->key->fallback) == 0;
        FOR_EACH_ENTRY (n, list) {
            const node *own = node_child(n, names[i]);
            is_used |= own && own->number == given->number;
        }
        if (!is_used) {
            scene_warn(
                scene, given,
                "has no effect, since no material takes its %s from it; set it in fluid.materials",
                names[i]);
        }
    }
}

// The first liquid, or where there is none the first gas.
static void choose_main_material(scene_fluid *fluid) {
    for (size_t i = fluid->material_count; i-- > 0;) {
        fluid->main_material = fluid->materials[i].gas ? fluid->main_material : (int)i;
    }
    fluid->density = fluid->materials[fluid->main_material].density;
    fluid->kinematic_viscosity = fluid->materials[fluid->main_material].kinematic_viscosity;
}

shoal_status resolve_materials(shoal_scene *scene) {
    const node *list = scene_part(scene, "fluid.materials");
    if (scene->fluid.material_count == 0 && scene->fluid.interface_count > 0) {
        return REJECT(
            &scene->store->doc, scene_part(scene, "fluid.interfaces"),
            "lie between two of fluid.materials; a free surface has fluid.surface_tension");
    }
    if (scene->fluid.material_count == 0) {
        return make_only_material(scene);
    }
    if (scene->fluid.material_count > MOST_MATERIALS) {
        return REJECT(&scene->store->doc, list, "has %zu entries; the limit is %d",
                      scene->fluid.material_count, MOST_MATERIALS);
    }
    FOR_EACH_ENTRY (n, list) {
        TRY(resolve_entry(scene, n));
        TRY(check_ratio(scene, n));
    }
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.interfaces")) {
        TRY(resolve_interface(scene, n));
    }
    review_defaults(scene, list);
    choose_main_material(&scene->fluid);
    return SHOAL_OK;
}
