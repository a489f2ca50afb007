#include "models/fluid/speeds.h"

#include "models/fluid/flow_laws.h"
#include "models/fluid/lattice.h"
#include "models/fluid/materials.h"
#include "vector.h"

// Of the furthest point of something that fills this box.
static double motion_speed(const scene_motion *motion, const double min[3], const double max[3]) {
    const double center[3] = {(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2};
    const double arm =
        distance3(min, max) / 2 + (isnan(motion->about[0]) ? 0 : distance3(motion->about, center));
    const double per_degree = arm * PI / 180;
    double speed = 0;
    switch (motion->kind) {
    case SCENE_SPIN:
        return fabs(motion->degrees) * per_degree / motion->period;
    case SCENE_ROLL:
        return 2 * PI * fabs(motion->degrees) * per_degree / motion->period;
    case SCENE_OSCILLATE:
        return 2 * PI * length3(motion->amplitude) / motion->period;
    case SCENE_TABLE:
        for (size_t i = 1; i < motion->table_rows; i++) {
            const scene_waypost *from = &motion->table[i - 1], *to = &motion->table[i];
            const double way = distance3(from->offset, to->offset) +
                               fabs(to->degrees - from->degrees) * per_degree;
            speed = fmax(speed, way / (to->time - from->time));
        }
        return speed;
    default:
        return length3(motion->velocity);
    }
}

static double thrown_speed(const scene_solid *s) {
    return length3(s->velocity) +
           length3(s->angular_velocity) * PI / 180 * distance3(s->shape.min, s->shape.max) / 2;
}

static double fill_speed(const scene_fill *fill, double density) {
    const scene_particles *rows = fill->particles;
    double squared = dot3(fill->velocity, fill->velocity);
    FOR_EACH_FILE_ROW (i, rows) {
        const float *v = rows->velocity ? rows->velocity[i] : (float[3]){0};
        squared = fmax(squared, v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
        squared = fmax(squared, rows->pressure ? fabs((double)rows->pressure[i]) / density : 0);
    }
    return sqrt(squared);
}

double initial_speed(const shoal_scene *scene) {
    double speed = motion_speed(&scene->domain.motion, scene->domain.min, scene->domain.max);
    for (size_t i = 0; i < scene->solid_count; i++) {
        const scene_solid *s = &scene->solids[i];
        speed = fmax(speed, motion_speed(&s->motion, s->shape.min, s->shape.max) +
                                length3(s->surface_velocity));
        speed = fmax(speed, s->motion.kind == SCENE_FREE ? thrown_speed(s) : 0);
    }
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        speed = fmax(speed, fill_speed(&scene->fluid.fills[i], scene->fluid.density));
    }
    return fmax(speed, scene->fluid.inflow_speed);
}

// From the highest water, inflow or free solid to the floor.
static double fall_height(const shoal_scene *scene, const double up[3]) {
    double floor = 0, top = 0, bottom = 0;
    box_heights(scene->domain.min, scene->domain.max, up, &floor, &top);
    liquid_heights(scene, up, &bottom, &top);
    double highest = fmax(scene->fluid.inflow_height, top);
    for (size_t i = 0; i < scene->solid_count; i++) {
        const scene_solid *s = &scene->solids[i];
        box_heights(s->shape.min, s->shape.max, up, &bottom, &top);
        highest = fmax(highest, s->motion.kind == SCENE_FREE ? (bottom + top) / 2 : -INFINITY);
    }
    // An empty tank waits for a hose.
    return isfinite(highest) ? fmax(highest - floor, scene->fluid.spacing)
                             : distance3(scene->domain.min, scene->domain.max) / 2;
}

// The greatest extent across which walls can hold back a flow along a period; 0 if they cannot.
static double channel_width(const shoal_scene *scene) {
    double width = 0;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (scene->domain.boundary[axis][0] != SCENE_PERIODIC) {
            width = fmax(width, scene->domain.max[axis] - scene->domain.min[axis]);
        }
    }
    // A layer with a free surface is half of a channel.
    const double head = scene_has_pastes(scene) ? expected_head(scene) : 0;
    const bool has_friction = scene->domain.walls == SCENE_NO_SLIP || scene->solid_count;
    return has_friction * (head > 0 ? 2 * head : width);
}

// The part of gravity that is along periods.
static double drive_of(const shoal_scene *scene) {
    double balanced[3];
    hydrostatic_gravity(scene, balanced);
    return distance3(scene->gravity, balanced);
}

// That drives a flow until friction balances it, or the scene ends.
static double driven_speed(const shoal_scene *scene) {
    double balanced[3];
    hydrostatic_gravity(scene, balanced);
    const double drive = drive_of(scene), width = channel_width(scene);
    return drive > 0
               ? fmin(drive * scene->end_time,
                      width > 0 ? channel_speed(scene, drive, width, length3(balanced)) : INFINITY)
               : 0;
}

double flow_speed(const shoal_scene *scene) {
    return fmax(scene->fluid.top_speed, initial_speed(scene) + driven_speed(scene));
}

// A driven solid shears the fluid over half of its own size, or of the domain's narrowest.
static double shear_rate_by(const shoal_scene *scene, double speed, const double min[3],
                            const double max[3]) {
    double size = distance3(min, max);
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (scene->domain.boundary[axis][0] != SCENE_PERIODIC) {
            size = fmin(size, scene->domain.max[axis] - scene->domain.min[axis]);
        }
    }
    return 2 * speed / size;
}

double expected_stress(const shoal_scene *scene) {
    const scene_domain *d = &scene->domain;
    double rate = shear_rate_by(scene, motion_speed(&d->motion, d->min, d->max), d->min, d->max);
    for (const scene_solid *s = scene->solids; s < scene->solids + scene->solid_count; s++) {
        const double speed =
            motion_speed(&s->motion, s->shape.min, s->shape.max) + length3(s->surface_velocity);
        rate = fmax(rate, shear_rate_by(scene, speed, s->shape.min, s->shape.max));
    }
    return drive_of(scene) * channel_width(scene) +
           (rate > 0 ? 2 * stress_at_rate(scene, rate) : 0);
}

double expected_head(const shoal_scene *scene) {
    double up[3], balanced[3];
    hydrostatic_up(scene, up);
    hydrostatic_gravity(scene, balanced);
    return length3(balanced) > 0 ? fall_height(scene, up) : 0;
}

static double frequency_of(const scene_motion *motion) {
    return motion->kind == SCENE_OSCILLATE || motion->kind == SCENE_ROLL ? 2 * PI / motion->period
                                                                         : 0;
}

double shaking_speed(const shoal_scene *scene) {
    double frequency = frequency_of(&scene->domain.motion), thickness = INFINITY;
    for (size_t i = 0; i < scene->solid_count; i++) {
        frequency = fmax(frequency, frequency_of(&scene->solids[i].motion));
    }
    for (int axis = 0; axis < scene->dimensions && axis < 3 && frequency > 0; axis++) {
        double along[3] = {0}, low = 0, high = 0;
        along[axis] = 1;
        liquid_heights(scene, along, &low, &high);
        if (scene->domain.boundary[axis][0] != SCENE_PERIODIC && high > low) {
            thickness = fmin(thickness, high - low);
        }
    }
    return isfinite(thickness) ? frequency * thickness : 0;
}

double expected_speed(const shoal_scene *scene) {
    const scene_fluid *fluid = &scene->fluid;
    double balanced[3];
    hydrostatic_gravity(scene, balanced);
    const double moving = flow_speed(scene);
    const surface taut = tautest_surface(scene);
    // The capillary pressure of a drop two spacings in radius.
    const double squared = moving * moving + 2 * length3(balanced) * expected_head(scene) +
                           taut.tension / (taut.density * fluid->spacing) +
                           (scene_has_pastes(scene) ? expected_stress(scene) : 0);
    return squared > 0 ? sqrt(squared) : distance3(scene->domain.min, scene->domain.max) / 10;
}
