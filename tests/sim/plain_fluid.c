#include "sim/plain_fluid.h"

#include <stdlib.h>

// ---- Matrices

typedef struct tensor {
    double at[3][3];
} tensor;

static const tensor identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

// a + scale b
static tensor plus(tensor a, double scale, tensor b) {
    for (int k = 0; k < 9; k++) {
        a.at[k / 3][k % 3] += scale * b.at[k / 3][k % 3];
    }
    return a;
}

static tensor outer(vec3 a, vec3 b) {
    tensor t;
    for (int k = 0; k < 9; k++) {
        t.at[k / 3][k % 3] = a.at[k / 3] * b.at[k % 3];
    }
    return t;
}

static tensor product(tensor a, tensor b) {
    tensor t = {0};
    for (int k = 0; k < 27; k++) {
        t.at[k / 9][k % 3] += a.at[k / 9][k / 3 % 3] * b.at[k / 3 % 3][k % 3];
    }
    return t;
}

static tensor transposed(tensor a) {
    tensor t;
    for (int k = 0; k < 9; k++) {
        t.at[k / 3][k % 3] = a.at[k % 3][k / 3];
    }
    return t;
}

static vec3 times(tensor t, vec3 v) {
    return vec3_make(dot3(t.at[0], v.at), dot3(t.at[1], v.at), dot3(t.at[2], v.at));
}

static double trace(tensor t) {
    return t.at[0][0] + t.at[1][1] + t.at[2][2];
}

// By Cayley and Hamilton's theorem.
static tensor inverse(tensor t) {
    const tensor square = product(t, t);
    const tensor adjugate =
        plus(plus(square, -trace(t), t), (trace(t) * trace(t) - trace(square)) / 2, identity);
    return plus((tensor){0}, 3 / trace(product(adjugate, t)), adjugate);
}

static vec3 moved(vec3 a, double scale, vec3 b) {
    return vec3_add(a, vec3_scale(b, scale));
}

static double limited(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static double ramp(double x, double from, double to) {
    return limited((x - from) / (to - from), 0, 1);
}

// ---- The kernel, and the lattice behind a wall

typedef struct kernel {
    const plain_settings *s;
    double h, value_scale, gradient_scale;
    double variance, flat_deficit, flat_gap;
} kernel;

static double value_at(const kernel *k, double distance) {
    const double q = fmin(distance / (2 * k->h), 1);
    return k->value_scale * pow(1 - q, 4) * (1 + 4 * q);
}

static double gradient_at(const kernel *k, double distance) {
    return k->gradient_scale * pow(1 - fmin(distance / (2 * k->h), 1), 3);
}

typedef struct layers {
    double volume, volume_zz, slope, along, normal;
} layers;

// Over the layers of a lattice, the first of which is so many spacings away.
static layers layers_from(const kernel *k, double first) {
    layers sum = {0};
    for (int i = 0; i < 9 * 9 * 9; i++) {
        const int node[3] = {i % 9 - 4, i / 9 % 9 - 4, i / 81};
        const vec3 r = vec3_scale(vec3_make(node[0], node[1], first + node[2]), k->s->spacing);
        const double w = value_at(k, vec3_length(r)), g = gradient_at(k, vec3_length(r));
        sum = (layers){sum.volume + w, sum.volume_zz + w * r.z * r.z, sum.slope + g * r.z,
                       sum.along + g * r.x * r.x, sum.normal + g * r.z * r.z};
    }
    return sum;
}

static kernel kernel_for(const plain_settings *s) {
    kernel k = {s, s->smoothing * s->spacing, .value_scale = 1, .gradient_scale = 1};
    const layers whole = layers_from(&k, -4);
    k.value_scale = 1 / whole.volume;
    k.gradient_scale = 1 / whole.along;
    k.variance = whole.volume_zz / whole.volume;
    const layers air = layers_from(&k, 1);
    k.flat_deficit = (2 * air.along + air.normal) / 3;
    k.flat_gap = air.volume / air.slope;
    return k;
}

typedef struct walls {
    vec3 push;
    tensor across;
    double along, volume, friction;
} walls;

// The walls that DFSPH sums its density over move as a mirror image does.
static double mirrored(double distance) {
    return distance + (distance < 1 ? distance - 0.5 : fmax(1.5 - distance, 0));
}

static walls walls_at(const kernel *k, vec3 position) {
    layers face[3];
    double open = 1, empty = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double distance = position.at[axis] / k->s->spacing;
        face[axis] = layers_from(k, distance + 0.5);
        open *= 1 - face[axis].along;
        empty *= 1 - layers_from(k, (k->s->weak ? distance : mirrored(distance)) + 0.5).volume;
    }
    walls w = {.along = 1 - open, .volume = 1 - empty};
    for (int a = 0; a < 3; a++) {
        const double others = open / (1 - face[a].along);
        w.push.at[a] = others * face[a].slope;
        w.friction += 2 * w.push.at[a] / position.at[a];
        for (int b = 0; b < 3; b++) {
            w.across.at[a][b] =
                a == b ? others * (face[a].normal - face[a].along)
                       : -k->variance * w.push.at[a] * face[b].slope / (1 - face[b].along);
        }
    }
    return w;
}

// ---- Materials

static bool has_light_material(const plain_settings *s) {
    return s->weak && s->second.density > 0 && 4 * s->second.density < s->density;
}

static plain_material material_of(const plain_settings *s, const plain_particle *p) {
    return p->is_second ? s->second
                        : (plain_material){s->density, s->viscosity, s->sound_speed, false};
}

// That which resists a force.
static double inertia_of(const plain_settings *s, const plain_particle *p) {
    return material_of(s, p).gas ? p->density : material_of(s, p).density;
}

typedef struct meeting {
    double weight, coupling, viscosity;
} meeting;

static meeting meeting_of(const kernel *k, plain_material own, plain_material other) {
    const double noise = k->s->noise * k->s->sound_speed * k->h;
    const double mu[2] = {own.density * (own.viscosity + noise),
                          other.density * (other.viscosity + noise)};
    const double viscosity = 2 * mu[0] * mu[1] / (mu[0] + mu[1]) / own.density;
    return (meeting){k->s->weak ? 2 * other.density / (own.density + other.density) : 1,
                     viscosity / ((own.viscosity + other.viscosity) / 2 + noise), viscosity};
}

// ---- What a particle finds around it

typedef struct survey {
    walls near;
    tensor moments, correction, gradient, stress;
    vec3 concentration_gradient, weighted_gradient, shift;
    double inertia, volume, surrounding, wall_weight;
    double concentration, implied, exposure, surface, near_surface, clear;
    double trust, expansion, missed, stirring, tremor, excess;
} survey;

static survey survey_of(const kernel *k, const plain_particle *all, size_t count, size_t i) {
    const plain_settings *s = k->s;
    const plain_particle *self = &all[i];
    const plain_material own = material_of(s, self);
    survey n = {.near = walls_at(k, self->position), .inertia = inertia_of(s, self)};
    n.volume = self->volume;
    tensor velocities = {0}, weighted = {0};
    vec3 offsets = {0}, overlap = {0};
    double strain = 0, surface = 0;
    for (const plain_particle *other = all; other < all + count; other++) {
        const vec3 r = vec3_sub(other->position, self->position);
        const vec3 u = vec3_sub(other->velocity, self->velocity);
        const double volume = other->volume;
        const double f = meeting_of(k, own, material_of(s, other)).weight;
        const double distance = fmax(vec3_length(r), 1e-15), g = volume * gradient_at(k, distance);
        n.concentration += volume * value_at(k, distance);
        n.weighted_gradient = moved(n.weighted_gradient, f * g, r);
        weighted = plus(weighted, f * g, outer(r, r));
        n.surrounding += (1 - f) * g * distance * distance * other->pressure / 3 / k->flat_deficit;
        offsets = moved(offsets, g, r);
        n.moments = plus(n.moments, g, outer(r, r));
        velocities = plus(velocities, f * g, outer(u, r));
        strain += f * g * pow(vec3_dot(u, r) / distance, 2);
        surface += g * other->surface * s->spacing * s->spacing;
        n.excess += (other->is_second == self->is_second) * g *
                    (other->pressure - self->pressure - n.inertia * vec3_dot(s->gravity, r));
        overlap = moved(overlap, pow(fmax(1 - distance / (1.4 * s->spacing), 0), 2) / distance, r);
    }
    const double heavier = (trace(weighted) - trace(n.moments)) / 3;
    n.wall_weight = 1 + 3 * fmax(heavier, 0) / fmax(trace(n.moments), 1e-3);
    n.correction = inverse(plus(weighted, 1e-3, identity));
    n.gradient = product(velocities, n.correction);
    n.moments = plus(n.moments, 1, n.near.across);
    n.concentration += n.near.volume;
    n.concentration_gradient = vec3_sub(offsets, n.near.push);
    n.exposure = (1 - trace(n.moments) / 3 - n.near.along) / k->flat_deficit;
    n.surface = ramp(n.exposure, 0.55, 0.85);
    n.near_surface = fmax(n.surface, ramp(surface, 0, 0.03));
    n.exposure += fmax(-heavier, 0) / k->flat_deficit;
    n.surrounding /= fmax(n.exposure, 1);
    n.weighted_gradient = vec3_sub(n.weighted_gradient, n.near.push);
    n.clear = fmax(1 - 10 * n.near.along, 0);
    n.implied =
        n.concentration + n.near_surface * k->flat_gap * vec3_length(n.concentration_gradient);
    n.expansion = trace(velocities);
    n.trust = (s->correction > 0) * n.clear * (1 - ramp(heavier, 0, 0.1)) *
              (1 - ramp(n.exposure, 1.2, 1.5));
    n.missed = n.trust * (trace(n.gradient) - n.expansion);

    const double rate = sqrt(5 * strain);
    const double ordering = 0.15 * sqrt(fmax(self->pressure, 0) / n.inertia) / k->h;
    n.tremor = fmax(fmin(rate, 0.04 * ordering - rate), 0);
    n.stirring = pow(fmax(rate - 0.02 * ordering, 0), 2) / (rate + ordering);
    const vec3 away = n.near.along > 0 ? vec3_unit(n.near.push) : (vec3){0};
    overlap = moved(overlap, -(1 - n.clear) * vec3_dot(overlap, away), away);
    n.shift = vec3_scale(moved(n.concentration_gradient, 1 / s->spacing, overlap),
                         -fmin(15 * s->shifting * n.stirring * s->step, 0.25) * k->h * k->h *
                             (1 - n.near_surface));
    n.shift = vec3_scale(n.shift, fmin(1, 0.2 * s->spacing / vec3_length(n.shift)));
    return n;
}

// Whether the real viscosity takes Morris's form.
static bool is_laminar(const kernel *k) {
    return k->s->second.density > 0 ||
           k->s->viscosity > k->s->alpha * k->s->sound_speed * k->h / 20;
}

static double background_of(const plain_settings *s, const survey *n, double pressure) {
    if (has_light_material(s)) {
        return (1 - n->near_surface) * (s->background + s->tensile * fmax(-pressure, 0));
    }
    return s->weak && !s->one_pass
               ? (1 - n->near_surface) *
                     (s->background +
                      s->tensile * ramp(n->near.along, 0, 0.01) * fmax(-pressure, 0) -
                      s->balance * fmax(pressure, 0))
               : 0;
}

// For water that is strained too fast to count as resting.
static tensor stress_of(const kernel *k, const survey *n, const plain_particle *self) {
    const plain_settings *s = k->s;
    const double bulk = 1 - n->near_surface;
    const double pressure = self->pressure + background_of(s, n, self->pressure);
    const tensor deviator = plus(n->moments, -trace(n->moments) / 3, identity);
    const tensor lacking = plus(plus((tensor){0}, 1 - n->near.along, identity), -1, n->moments);
    const tensor turned = transposed(n->gradient);
    const double real = is_laminar(k) ? material_of(s, self).viscosity : 0;
    tensor t = plus((tensor){0}, -s->noise * s->sound_speed * k->h, n->gradient);
    t = plus(t, s->correction * bulk * (s->weak ? n->clear : 1) * pressure / n->inertia, deviator);
    t = plus(plus(t, real, turned), real * bulk, product(plus(turned, 1, n->gradient), lacking));
    return s->one_pass ? (tensor){0} : t;
}

// ---- The two equations

// The change of density by compression alone.
static double squeeze_of(const kernel *k, const survey *n, const plain_particle *self,
                         double softening, double *parting) {
    const double dt = k->s->step;
    const vec3 v = self->velocity;
    const double by_walls =
        -n->wall_weight *
        (vec3_dot(n->near.push, v) + dt / 2 * vec3_dot(v, times(n->near.across, v)) / k->variance);
    const double bend = k->s->one_pass ? 0
                                       : trace(product(n->gradient, n->gradient)) / 2 *
                                             (1 - n->near.along - trace(n->near.across) / 3) *
                                             (1 - ramp(n->exposure, 1.2, 1.5));
    const bool pressed = k->s->second.density > 0
                             ? self->pressure > n->surrounding
                             : self->pressure > 0 || self->density > k->s->density;
    *parting = pressed ? 0 : ramp(n->exposure, 1.08, 1.35) * fmin(by_walls, 0);
    return softening * n->inertia * dt *
           (by_walls - *parting - n->expansion - n->missed - dt * bend);
}

static plain_particle compressed(const kernel *k, const survey *n, plain_particle self) {
    const plain_settings *s = k->s;
    const plain_material m = material_of(s, &self);
    const double rest = n->inertia, c = m.sound_speed, dt = s->step, own = self.density / rest;
    const double excess =
        s->second.density > 0 ? (self.pressure - n->surrounding) / (c * c) : self.density - rest;
    const vec3 steep = vec3_scale(vec3_sub(n->weighted_gradient, n->near.push), k->h / 0.7);
    const double stiffness =
        vec3_dot(steep, vec3_mix(steep, times(n->correction, steep), n->trust));
    const double softening = (1 - n->near.along) / fmax(stiffness, 1);
    double parting = 0;
    const double squeeze = squeeze_of(k, n, &self, softening, &parting);

    const double doubt = 0.4 * n->near.volume;
    const double wanted =
        limited(own, n->concentration - doubt, n->implied + 0.02 * n->near_surface + doubt);
    const double misfit = limited(wanted - own, -0.05, 0.05);
    const double drift = misfit - limited(misfit, fmin(1 - own, 0), fmax(1 - own, 0));
    const double change =
        squeeze + softening * 2 * s->delta * k->h / c * n->excess * dt +
        (misfit < 0 && own < 1 ? 1 - n->near_surface : 1) * rest *
            (misfit * fmin(5 * s->volume * n->stirring * dt, 0.1) +
             drift * 5 * (s->volume > 0) * n->tremor * dt) -
        s->venting * 0.5 * s->sound_speed / k->h * dt * ramp(n->exposure, 1.08, 1.35) * excess;
    const double relaxed = PI * c / (30 * s->spacing) * dt * self.unrelaxed;
    self.unrelaxed += change - relaxed;
    self.density += change - (m.gas ? 0 : s->damping * relaxed);
    self.volume *= m.gas ? rest / self.density : 1;
    self.surface = n->surface;

    const double lead = s->one_pass ? 1.5 : 0, ahead = self.density + lead * squeeze;
    const double foreseen = fmin(fmax(ahead + lead * rest * parting * dt, rest), ahead);
    self.pressure = rest * c * c / 7 * (pow(foreseen / rest, 7) - 1);
    if (m.gas) {
        self.pressure =
            c * c *
            ((1 - s->damping / 2) * m.density / 1.4 * (pow(foreseen / m.density, 1.4) - 1) +
             s->damping / 2 * self.unrelaxed);
    }
    return self;
}

static vec3 acceleration_of(const kernel *k, const plain_particle *all, const survey *found,
                            size_t count, size_t i) {
    const plain_settings *s = k->s;
    const plain_particle *self = &all[i];
    const walls *near = &found[i].near;
    const plain_material own = material_of(s, self);
    const double viscosity = own.viscosity, density = inertia_of(s, self);
    const double linear = s->alpha * s->sound_speed * k->h, real = is_laminar(k) ? viscosity : 0;
    vec3 sum = {0};
    for (size_t j = 0; j < count; j++) {
        const vec3 r = vec3_sub(all[j].position, self->position);
        const vec3 u = vec3_sub(all[j].velocity, self->velocity);
        const meeting m = meeting_of(k, own, material_of(s, &all[j]));
        const double g = found[j].volume * gradient_at(k, vec3_length(r));
        const double mu = j == i ? 0 : vec3_dot(u, r) / vec3_dot(r, r);
        const double quadratic = fmax(-s->beta * k->h * k->h * mu - 20 * viscosity, 0);
        const double radial =
            m.coupling * (linear + quadratic) * fmin(mu, 0) + 10 * (viscosity - real) * mu;
        sum = moved(
            sum,
            g * (radial - (m.weight * self->pressure + (2 - m.weight) * all[j].pressure) / density),
            r);
        sum = moved(sum, 2 * g * (m.viscosity - viscosity + real), u);
        sum = moved(sum, g * m.coupling, times(plus(found[i].stress, 1, found[j].stress), r));
    }
    sum = moved(sum, -2 * background_of(s, &found[i], self->pressure) / found[i].inertia,
                found[i].concentration_gradient);
    const tensor uneven = plus(found[i].moments, near->along - 1, identity);
    sum = moved(sum, s->balance * (1 - found[i].near_surface), times(uneven, s->gravity));
    const double on_walls = self->pressure - ramp(found[i].exposure, 1.08, 1.35) *
                                                 fmin(self->pressure - found[i].surrounding, 0);
    const double drag = (viscosity + linear / 20) * near->friction, open = 1 - near->along;
    sum = moved(moved(sum, 2 * on_walls / density, near->push), -drag, self->velocity);
    if (near->friction > 0 && !s->one_pass) {
        const vec3 normal = vec3_unit(near->push);
        const vec3 slip = moved(self->velocity, -vec3_dot(self->velocity, normal), normal);
        sum = moved(sum, -real / k->variance, times(near->across, slip));
    }
    sum = moved(vec3_sub(sum, times(near->across, s->gravity)), open, s->gravity);
    return vec3_scale(sum, 1 / (open + drag * s->step));
}

// ---- Steps

static survey *survey_all(const kernel *k, const plain_particle *all, size_t count) {
    survey *found = calloc(count, sizeof *found);
    for (size_t i = 0; found && i < count; i++) {
        found[i] = survey_of(k, all, count, i);
    }
    return found;
}

static void advance(const plain_settings *s, plain_particle *p, vec3 acceleration, vec3 shift) {
    p->velocity = moved(p->velocity, s->step, acceleration);
    p->position = vec3_add(moved(p->position, s->step, p->velocity), shift);
}

void plain_wcsph_step(const plain_settings *s, plain_particle *all, size_t count) {
    const kernel k = kernel_for(s);
    survey *found = survey_all(&k, all, count);
    plain_particle *next = calloc(count, sizeof *next);
    for (size_t i = 0; found && next && i < count; i++) {
        next[i] = compressed(&k, &found[i], all[i]);
        all[i] = s->one_pass ? all[i] : next[i];
        found[i].stress = stress_of(&k, &found[i], &all[i]);
    }
    for (size_t i = 0; found && next && i < count; i++) {
        advance(s, &next[i], acceleration_of(&k, all, found, count, i), found[i].shift);
    }
    for (size_t i = 0; next && i < count; i++) {
        all[i] = next[i];
    }
    free(found);
    free(next);
}

void plain_dfsph_step(const plain_settings *s, plain_particle *all, size_t count,
                      const double *solved) {
    const kernel k = kernel_for(s);
    survey *found = survey_all(&k, all, count);
    plain_particle *next = calloc(count, sizeof *next);
    for (size_t i = 0; found && i < count; i++) {
        found[i].stress = stress_of(&k, &found[i], &all[i]);
    }
    for (size_t i = 0; found && next && i < count; i++) {
        const double rise = (solved[i] - all[i].pressure) / found[i].inertia;
        vec3 a = moved(acceleration_of(&k, all, found, count, i), 2 * rise, found[i].near.push);
        for (size_t j = 0; j < count; j++) {
            const vec3 r = vec3_sub(all[j].position, all[i].position);
            const double both = rise + (solved[j] - all[j].pressure) / found[i].inertia;
            a = moved(a, -gradient_at(&k, vec3_length(r)) * both, r);
        }
        const double share = fmin(5 * s->volume * found[i].stirring * s->step, 1);
        next[i] = all[i];
        const double wanted = limited(1, found[i].concentration, found[i].implied);
        next[i].density = found[i].inertia * (1 + share * (wanted - 1));
        next[i].pressure = solved[i];
        advance(s, &next[i], a, found[i].shift);
    }
    for (size_t i = 0; next && i < count; i++) {
        all[i] = next[i];
    }
    free(found);
    free(next);
}
