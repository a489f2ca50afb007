// Solids that the caller moves.
#include "geometry/rotation.h"
#include "geometry/solids.h"
#include "input/limits.h"

shoal_status solids_check_drive(const solids *s, size_t index, const shoal_drive_desc *desc,
                                shoal_error *error) {
    if (index >= s->solid_count) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "there is no solid %zu: the scene has %u, and the next index is the domain",
                    index, s->solid_count - 1);
    }
    const double size = desc ? length3(desc->velocity) + length3(desc->spin) +
                                   length3(desc->position) + length3(desc->rotation) + desc->seconds
                             : 0;
    if (desc && !(size < MAX_MAGNITUDE && desc->seconds >= 0)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a drive needs finite numbers, and a time of at least 0");
    }
    const bool is_flat =
        !desc || (desc->velocity[2] == 0 && desc->position[2] == 0 && desc->spin[0] == 0 &&
                  desc->spin[1] == 0 && desc->rotation[0] == 0 && desc->rotation[1] == 0);
    return is_flat || s->base.world->scene->dimensions == 3
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT,
                      "in 2-D a solid moves along x and y, and turns about z");
}

bool solids_take_over(solids *s, size_t index) {
    const bool is_new = !s->shapes.driven[index];
    s->outdated |= solid_is_fixed(&s->shapes, index);
    s->shapes.driven[index] = true;
    return is_new;
}

static float4 rotation_by(const double degrees[3]) {
    const double half = length3(degrees) * PI / 360;
    float4 rotation = device_vector(vec3_scale(vec3_unit(vec3_of(degrees)), sin(half)).at);
    rotation.s[3] = (float)cos(half);
    return rotation;
}

// The shortest turn from one rotation to another, as its axis times its angle in radians.
static vec3 turn_between(float4 from, float4 to) {
    const vec3 a = host_vector(from), b = host_vector(to);
    const vec3 sine =
        vec3_sub(vec3_sub(vec3_scale(b, from.s[3]), vec3_scale(a, to.s[3])), vec3_cross(b, a));
    const double cosine = (double)from.s[3] * to.s[3] + vec3_dot(a, b);
    return vec3_scale(vec3_unit(sine),
                      copysign(2 * atan2(vec3_length(sine), fabs(cosine)), cosine));
}

static drive drive_for(const world *w, const solid_pose *now, const shoal_drive_desc *desc) {
    const engine *e = w->engine;
    const double ticks = fmin(fmax(round(desc->seconds / e->tick_seconds), 1), 0x1p62);
    drive d = {now->rotation, now->position, .from_ticks = e->now.ticks,
               .until_ticks = desc->seconds > 0 ? e->now.ticks + (u64)ticks : UINT64_MAX,
               .on = true};
    if (!desc->to_pose) {
        d.velocity = device_vector(desc->velocity);
        d.spin = device_vector(vec3_scale(vec3_of(desc->spin), PI / 180).at);
    } else if (desc->seconds > 0) {
        const double rate = 1 / (ticks * e->tick_seconds);
        const vec3 goal = vec3_sub(vec3_of(desc->position), vec3_of(w->origin));
        d.velocity = device_vector(vec3_scale(vec3_sub(goal, host_vector(now->position)), rate).at);
        d.spin = device_vector(
            vec3_scale(turn_between(now->rotation, rotation_by(desc->rotation)), rate).at);
    } else {
        d.position = device_point(w, desc->position);
        d.rotation = rotation_by(desc->rotation);
    }
    return d;
}

// One that the scene does not move stays where it is let go.
void solids_drive(solids *s, size_t index, const shoal_drive_desc *desc) {
    const world *w = s->base.world;
    const shoal_scene *scene = w->scene;
    const scene_motion *own =
        index < scene->solid_count ? &scene->solids[index].motion : &scene->domain.motion;
    solid *item = &s->items[index];
    drive *d = &s->driving[index];
    *d = drive_for(w, &item->pose, desc ? desc : &(shoal_drive_desc){0});
    d->on = desc || own->kind == SCENE_FIXED;
    item->flags = (item->flags & ~(u32)SOLID_DRIVEN) | (d->on ? SOLID_DRIVEN : 0);
    compute_write(w->compute, s->drives, index * sizeof *d, d, sizeof *d);
    solids_send(s, index);
}

bool solid_is_held(const solids *s, size_t index) {
    const drive *d = &s->driving[index];
    return d->on && (s->base.world->scene->solids[index].motion.kind != SCENE_FIXED ||
                     vec3_length(host_vector(d->velocity)) + vec3_length(host_vector(d->spin)) > 0);
}

// A drive that has ever been set has an end, by which a resumed run knows to compile the same.
void solids_archive_drives(solids *s, archive *a) {
    bool any = false;
    for (size_t i = 0; i < s->solid_count; i++) {
        any |= s->shapes.driven[i];
    }
    if (!archive_holds(a, "drives", any)) {
        return;
    }
    archive_array(a, "drives", 0, s->driving, s->solid_count * sizeof *s->driving);
    for (size_t i = 0; i < s->solid_count && archive_restores(a); i++) {
        if (s->driving[i].until_ticks > 0) {
            solids_take_over(s, i);
            s->items[i].flags |= s->driving[i].on ? SOLID_DRIVEN : 0;
            solids_send(s, i);
        }
    }
}
