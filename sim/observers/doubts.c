// Warns of a scene whose answer is doubtful, though it will run.
#include "core/part.h"
#include "geometry/shapes.h"
#include "input/number.h"
#include "models/fluid/lattice.h"
#include "models/fluid/settings.h"
#include "models/fluid/sites.h"
#include "models/fluid/speeds.h"
#include "observers/probes/probes.h"
#include "scene/resolve.h"
#include "scene/shape.h"
#include "vector.h"

#include <stdlib.h>

// A kernel is three spacings in radius, so nothing thinner than this has an inside.
static const double fewest_spacings = 4;

// `given` is the fluid's key or a material's.
static void review_stiffness(shoal_scene *scene, const node *given, double sound_speed) {
    const double speed = expected_speed(scene), mach = speed / sound_speed;
    if (scene->fluid.solver == SCENE_WCSPH && mach > 1.0 / 6) {
        scene_warn(
            scene, given,
            "the water may reach %s m/s, so its density may vary by %s%s%%, and pressures and "
            "waves will be off. Use at least %s m/s, or auto",
            number_rounded(speed, 2).text, mach > 1 ? "over " : "",
            number_rounded(100 * fmin(mach * mach, 1), 2).text, number_rounded(10 * speed, 2).text);
    }
}

static void review_sound(shoal_scene *scene) {
    review_stiffness(scene, scene_part(scene, "fluid.sound_speed"), scene->fluid.sound_speed);
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.materials")) {
        review_stiffness(scene, node_child(n, "sound_speed"),
                         ((const scene_material *)n->field)->sound_speed);
    }
    if (scene->fluid.solver == SCENE_WCSPH && scene->fluid.cfl > 1.2) {
        scene_warn(scene, scene_part(scene, "fluid.cfl"),
                   "such steps are too long for the sound, so the pressure will be noisy or "
                   "unstable. Use at most 1.2, or auto");
    }
}

static bool has_tension(const scene_fluid *fluid) {
    bool any = fluid->interface_count > 0;
    for (size_t i = 0; i < fluid->material_count; i++) {
        any |= fluid->materials[i].surface_tension > 0;
    }
    return any;
}

// Values that do nothing, or that are more likely in another unit than meant.
static void review_material(shoal_scene *scene, const node *n) {
    const double lightest_liquid = 20; // kg/m^3; liquid hydrogen has 71, and oil 0.9 in g/cm^3
    const scene_material *m = n->field;
    if (!m->gas && m->density < lightest_liquid && scene->fluid.density > 25 * lightest_liquid) {
        scene_warn(scene, node_child(n, "density"),
                   "is that of a gas, but '%s' is a liquid without 'gas: true'. It is in kg/m^3",
                   m->name);
    }
    const vec3 room = vec3_sub(vec3_of(scene->domain.max), vec3_of(scene->domain.min));
    if (m->rheology == SCENE_GRANULAR && m->grain_size > vec3_length(room) / 10) {
        scene_warn(scene, node_child(n, "grain_size"),
                   "is over a tenth of the domain, too coarse for a continuum. It is in metres");
    }
    if (scene->fluid.solver == SCENE_DFSPH && !isnan(m->sound_speed)) {
        scene_warn(scene, node_child(n, "sound_speed"), "has no effect with solver dfsph");
    }
}

static void review_materials(shoal_scene *scene) {
    const node *angle = scene_part(scene, "fluid.contact_angle");
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.materials")) {
        review_material(scene, n);
        angle = angle ? angle : node_child(n, "contact_angle");
    }
    if (angle && !has_tension(&scene->fluid)) {
        scene_warn(scene, angle, "has no effect without a surface_tension");
    }
}

// Small fills may be meant as drops, or add up to a pool. So may a file's rows.
static void review_water(shoal_scene *scene) {
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        if (scene->fluid.fills[i].particles) {
            return;
        }
    }
    double up[3], bottom = 0, top = 0;
    hydrostatic_up(scene, up);
    liquid_heights(scene, up, &bottom, &top);
    const double depth = (top - bottom) / scene->fluid.spacing;
    if (scene->fluid.fill_count > 0 && scene->fluid.inflow_speed == 0 && depth >= 0.5 &&
        depth < fewest_spacings - 0.5) {
        scene_warn(
            scene, scene_part(scene, "fluid.spacing"),
            "the water is only %s spacings deep, so its pressure and its waves are doubtful. "
            "Use a spacing of at most %s m",
            number_rounded(depth, 2).text,
            number_rounded((top - bottom) / (2 * fewest_spacings), 2).text);
    }
}

// A box that meets a wall on every side has no layers to give back what its rows are stretched by.
// Through an opening, the water finds its own volume.
static void review_full_tanks(shoal_scene *scene, const sites *all) {
    for (const sites *s = all; !scene->fluid.has_openings && s < all + scene->fluid.fill_count;
         s++) {
        const double volume = site_volume(scene, s);
        if (fabs(volume - 1) > 0.002) {
            scene_warn(
                scene, scene_part(scene, "fluid.spacing"),
                "the water reaches from wall to wall, and its particles have %s%% too %s room, "
                "which disturbs the pressure; a spacing of %s m would fit",
                number_rounded(100 * fabs(volume - 1), 2).text, volume > 1 ? "much" : "little",
                number_rounded(scene->fluid.spacing * pow(volume, 1.0 / scene->dimensions), 6)
                    .text);
            break;
        }
    }
}

static void review_covered_fills(shoal_scene *scene, const shapes *all, sites *of_fills) {
    size_t i = 0;
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.fill")) {
        const scene_fill *fill = n->field;
        if (!fill->particles && fill_volume(scene, fill) >= fluid_particle_volume(scene) &&
            fill_is_covered(all, of_fills, i)) {
            scene_warn(scene, n,
                       "makes no particles: it lies within a solid, outside a container, or "
                       "within an earlier fill, which keeps the place");
        }
        i++;
    }
}

static shoal_status review_fills(shoal_scene *scene) {
    shoal_error *error = scene->store->doc.error;
    sites *of_fills = sites_of_fills(scene);
    shapes all = {0};
    const shoal_status status =
        of_fills ? shapes_create_exact(scene, &all, error) : FAIL_NO_MEMORY(error);
    if (status == SHOAL_OK) {
        review_full_tanks(scene, of_fills);
        review_covered_fills(scene, &all, of_fills);
    }
    shapes_destroy(&all);
    free(of_fills);
    return status;
}

static bool starts_in_water(const shoal_scene *scene, const scene_shape *shape) {
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        const scene_fill *fill = &scene->fluid.fills[i];
        bool within = !fill->particles;
        for (int axis = 0; axis < scene->dimensions && axis < 3 && within; axis++) {
            const double middle = (shape->min[axis] + shape->max[axis]) / 2;
            within = middle > fill_shape(scene, fill)->min[axis] &&
                     middle < fill_shape(scene, fill)->max[axis];
        }
        if (within) {
            return true;
        }
    }
    return false;
}

// A sink leaves the fluid at the pressure of the air, and only gravity raises it above that.
static bool leaves_a_void(const shoal_scene *scene, const scene_solid *solid) {
    double gravity[3];
    hydrostatic_gravity(scene, gravity);
    const double speed = scene->fluid.inflow_speed;
    return scene->fluid.drained && !solid->container && solid->motion.kind != SCENE_FREE &&
           speed * speed > 4 * length3(gravity) * expected_head(scene) &&
           starts_in_water(scene, &solid->shape);
}

// One warning of each kind is enough, however many solids there are.
static void review_solids(shoal_scene *scene) {
    bool is_coarse = false, has_void = false;
    FOR_EACH_ENTRY (n, scene_part(scene, "solids")) {
        const scene_solid *solid = n->field;
        const vec3 size = vec3_sub(vec3_of(solid->shape.max), vec3_of(solid->shape.min));
        const double across = fmax(size.x, fmax(size.y, size.z)) / scene->fluid.spacing;
        if (!is_coarse && solid->loaded && across < fewest_spacings - 0.5) {
            is_coarse = true;
            scene_warn(
                scene, n,
                "is only %s spacings across, so the fluid's force on it is doubtful. Use a "
                "spacing of at most %s m",
                number_rounded(across, 2).text,
                number_rounded(across * scene->fluid.spacing / (2 * fewest_spacings), 2).text);
        }
        if (!has_void && leaves_a_void(scene, solid)) {
            has_void = true;
            scene_warn(
                scene, n,
                "the stream from an emitter to a sink has too little pressure to close behind "
                "this solid. Its wake will be a void, and its drag not that of a body under "
                "water. Use 'openings' in their place: a velocity on one side, and a pressure on the other");
        }
    }
}

// Whether a point of the domain has a fixed solid or a wall at each corner of the cube around it
// that reaches a spacing each way. The point itself may lie on the floor under a solid.
static bool is_buried(const shoal_scene *scene, vec3 point) {
    const shapes exact = {.scene = scene};
    bool buried = true;
    for (int corner = 0; corner < 1 << scene->dimensions && buried; corner++) {
        vec3 beside = point;
        for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
            beside.at[axis] += corner >> axis & 1 ? scene->fluid.spacing : -scene->fluid.spacing;
            buried &= point.at[axis] >= scene->domain.min[axis] &&
                      point.at[axis] <= scene->domain.max[axis];
        }
        buried = buried && is_walled_in(&exact, beside);
    }
    return buried;
}

// A height or a discharge reads beyond its point, which may therefore lie under a bed.
static void review_probes(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "probes")) {
        const scene_probe *p = n->field;
        if ((p->measure == SCENE_PRESSURE || p->measure == SCENE_FLOW_VELOCITY) &&
            p->moves_with == SCENE_NONE && is_buried(scene, vec3_of(p->at))) {
            scene_warn(scene, node_child(n, "at"),
                       "lies more than a spacing inside a solid, so it will read too little or "
                       "nothing. Put it on the solid's surface");
        }
    }
}

static shoal_status resolve(shoal_scene *scene) {
    if (scene->fluid.present) {
        review_sound(scene);
        review_materials(scene);
        review_water(scene);
        TRY(review_fills(scene));
        review_solids(scene);
        review_probes(scene);
    }
    return SHOAL_OK;
}

const part_type doubts_part = {
    .section = {.resolve = resolve},
    .size = sizeof(part),
    .beyond_ranks = works_over_ranks,
};
