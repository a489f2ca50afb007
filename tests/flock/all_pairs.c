#include "flock/all_pairs.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct seen {
    vec3 offset, velocity;
    double distance;
    bool is_mate, in_view;
} seen;

typedef struct viewpoint {
    const scene_flock *flock;
    vec3 velocity;
    seen *others; // within the radius, nearest first
    size_t count;
    bool close_call;
} viewpoint;

vec3 offset_between(const shoal_scene *scene, vec3 a, vec3 b) {
    vec3 offset = vec3_sub(b, a);
    for (int axis = 0; axis < scene->dimensions; axis++) {
        if (scene->domain.boundary[axis][0] == SCENE_PERIODIC) {
            offset.at[axis] =
                remainder(offset.at[axis], scene->domain.max[axis] - scene->domain.min[axis]);
        }
    }
    return offset;
}

static const scene_flock *flock_of(const shoal_scene *scene, size_t id) {
    const scene_flock *f = scene->flocks;
    for (; id >= f->count; f++) {
        id -= f->count;
    }
    return f;
}

static bool is_below(viewpoint *v, double value, double threshold, double scale) {
    v->close_call = v->close_call || fabs(value - threshold) < 1e-5 * scale;
    return value < threshold;
}

static int by_distance(const void *a, const void *b) {
    const double difference = ((const seen *)a)->distance - ((const seen *)b)->distance;
    return (difference > 0) - (difference < 0);
}

static void keep_nearest_mates(viewpoint *v) {
    size_t mates = 0;
    double last = 0;
    for (seen *s = v->others; s < v->others + v->count; s++) {
        if (s->is_mate && s->in_view && ++mates <= v->flock->nearest) {
            last = s->distance;
        } else if (s->is_mate && mates >= v->flock->nearest) {
            is_below(v, last, s->distance, v->flock->radius);
            s->is_mate = s->in_view = false;
        }
    }
}

static viewpoint look_around(const shoal_scene *scene, particle_list all, size_t i) {
    viewpoint v = {flock_of(scene, i), velocity_of(&all.items[i]),
                   .others = calloc(all.count, sizeof(seen))};
    for (size_t j = 0; j < all.count && v.others; j++) {
        seen s = {.offset = offset_between(scene, vec3_of(all.items[i].position),
                                           vec3_of(all.items[j].position))};
        s.distance = vec3_length(s.offset);
        if (j == i || !is_below(&v, s.distance, v.flock->radius, v.flock->radius)) {
            continue;
        }
        s.velocity = velocity_of(&all.items[j]);
        s.is_mate = flock_of(scene, j) == v.flock;
        const double cosine = vec3_dot(vec3_unit(s.offset), vec3_unit(v.velocity));
        s.in_view = v.flock->field_of_view == 360 || s.distance * vec3_length(v.velocity) == 0 ||
                    is_below(&v, cos(v.flock->field_of_view / 360 * PI), cosine, 1);
        v.others[v.count++] = s;
    }
    if (v.others) {
        qsort(v.others, v.count, sizeof(seen), by_distance);
    }
    if (v.flock->nearest > 0) {
        keep_nearest_mates(&v);
    }
    return v;
}

static void grow(vec3 *sum, vec3 v, double scale) {
    *sum = vec3_add(*sum, vec3_scale(v, scale));
}

static vec3 reynolds(const viewpoint *v, double dt) {
    const scene_flock *f = v->flock;
    vec3 to_mates = {0}, velocity = v->velocity;
    double mates = 0;
    for (const seen *s = v->others; s < v->others + v->count; s++) {
        if (s->in_view && s->is_mate) {
            mates++;
            grow(&to_mates, s->offset, f->cohesion);
            grow(&to_mates, vec3_sub(s->velocity, v->velocity), f->alignment);
        }
        if (s->in_view && s->distance < f->separation_radius) {
            grow(&velocity, vec3_unit(s->offset),
                 -dt * f->separation * (1 - s->distance / f->separation_radius));
        }
    }
    grow(&velocity, to_mates, dt / fmax(mates, 1));
    return vec3_scale(vec3_unit(velocity),
                      fmin(fmax(vec3_length(velocity), f->min_speed), f->max_speed));
}

static vec3 vicsek(const viewpoint *v) {
    vec3 sum = vec3_unit(v->velocity);
    for (const seen *s = v->others; s < v->others + v->count; s++) {
        grow(&sum, vec3_unit(s->velocity), s->is_mate && s->in_view);
    }
    return vec3_scale(vec3_unit(sum), v->flock->max_speed);
}

typedef struct key_path {
    char text[128];
} key_path;

static key_path path_of(const scene_flock *f, const char *key) {
    key_path path;
    snprintf(path.text, sizeof path.text, "flocks.%s.%s", f->name, key);
    return path;
}

static double number_of(const shoal_scene *scene, const scene_flock *f, const char *key) {
    double number = NAN;
    shoal_scene_numbers(scene, path_of(f, key).text, &number, 1);
    return number;
}

static vec3 couzin(const shoal_scene *scene, viewpoint *v, double dt) {
    const scene_flock *f = v->flock;
    const double repulsion = number_of(scene, f, "repulsion_radius"),
                 orientation = repulsion + number_of(scene, f, "orientation_width");
    const vec3 heading = vec3_unit(v->velocity);
    vec3 away = {0}, aligned = heading, toward = {0};
    bool repelled = false, oriented = false;
    for (const seen *s = v->others; s < v->others + v->count; s++) {
        if (s->is_mate && is_below(v, s->distance, repulsion, f->radius)) {
            repelled = true;
            grow(&away, vec3_unit(s->offset), -1);
        } else if (s->is_mate && s->in_view && is_below(v, s->distance, orientation, f->radius)) {
            oriented = true;
            grow(&aligned, vec3_unit(s->velocity), 1);
        } else if (s->is_mate && s->in_view) {
            grow(&toward, vec3_unit(s->offset), 1);
        }
    }
    vec3 wish = vec3_unit(toward);
    grow(&wish, vec3_unit(aligned), oriented);
    wish = vec3_unit(repelled ? away : vec3_length(wish) > 0 ? wish : heading);

    const double angle = acos(fmin(vec3_dot(wish, heading), 1));
    const double turn = fmin(angle, number_of(scene, f, "turn_rate") * PI / 180 * dt);
    vec3 turned = vec3_scale(heading, cos(turn));
    grow(&turned, vec3_unit(vec3_sub(wish, vec3_scale(heading, cos(angle)))), sin(turn));
    return vec3_scale(turned, f->max_speed);
}

motion all_pairs_step(const shoal_scene *scene, particle_list before, size_t i, double dt) {
    viewpoint v = look_around(scene, before, i);
    const char *model = shoal_scene_word(scene, path_of(v.flock, "model").text);
    motion after = {vec3_of(before.items[i].position),
                    .velocity = strcmp(model, "reynolds") == 0 ? reynolds(&v, dt)
                                : strcmp(model, "vicsek") == 0 ? vicsek(&v)
                                                               : couzin(scene, &v, dt)};
    grow(&after.position, strcmp(model, "vicsek") == 0 ? v.velocity : after.velocity, dt);
    after.close_call = v.close_call;
    free(v.others);
    return after;
}
