// What a particle of a paste carries from step to step, and how a step changes it.
#include "kernels/core/matrices.cl"
#include "kernels/models/fluid/materials.cl"
#include "kernels/modifiers/rheology/laws.cl"

typedef struct memory {
    symmetric stress;    // free of its trace, Pa
    symmetric unrelaxed; // the change of that which has yet to relax
    float3 hourglass;    // Pa m; see passes.cl
} memory;

INLINE paste paste_of(const world *w, particle self) {
    return w->pastes[MATERIAL_OF(self)];
}

INLINE bool is_paste(const paste *m) {
    return m->kind >= PASTE_VISCOPLASTIC;
}

// A tensor with no trace has five numbers, and in 2-D two.
#if DIMENSIONS == 3
#define TENSOR_IN(p, name)                                                                         \
    ((symmetric){(float3)(p.name##_xx, p.name##_yy, -p.name##_xx - p.name##_yy),                   \
                 (float3)(p.name##_yz, p.name##_zx, p.name##_xy)})
#define PUT_TENSOR(p, name, t)                                                                     \
    p.name##_xx = t.diagonal.x, p.name##_yy = t.diagonal.y, p.name##_yz = t.mixed.x,               \
    p.name##_zx = t.mixed.y, p.name##_xy = t.mixed.z
#else
#define TENSOR_IN(p, name)                                                                         \
    ((symmetric){(float3)(p.name##_xx, -p.name##_xx, 0), (float3)(0, 0, p.name##_xy)})
#define PUT_TENSOR(p, name, t) p.name##_xx = t.diagonal.x, p.name##_xy = t.mixed.z
#endif

INLINE memory memory_of(particle self) {
    return (memory){TENSOR_IN(self, shear), TENSOR_IN(self, unrelaxed), self.hourglass};
}

INLINE particle remembering(particle self, memory m) {
    PUT_TENSOR(self, shear, m.stress);
    PUT_TENSOR(self, unrelaxed, m.unrelaxed);
    self.hourglass = m.hourglass;
    return self;
}

// By a small angle about each axis, as in Jaumann's rate.
INLINE symmetric turned(symmetric t, float3 angle) {
    const matrix m = matrix_of(t);
    return symmetric_sum(
        1, t, 2, symmetric_part((matrix){cross(angle, m.x), cross(angle, m.y), cross(angle, m.z)}));
}

// What a step does to a particle, were it elastic.
typedef struct loading {
    matrix gradient;  // of the velocity
    float3 hourglass; // the rate at which that grows, over the modulus
    float modulus;
    float pressure;          // that the grains bear
    float3 inward;           // where that rises; on a slope, its normal
    float relaxed, relaxing; // the share of the unrelaxed stress that fades, and of that, what goes
} loading;

// The mu(I) law bounds the stress by the mean pressure. A slope that is pressed along its length
// has more of that than lies on it, so it could stand at up to asin(mu), where it flows at
// atan(mu). Grains therefore also slip on the plane of equal pressure, by Coulomb's law. That
// friction is 1 + I / I0 times the law's, which leaves a real flow to the law. Returns the shear
// stress on the plane that is too much.
INLINE float3 excess_on_plane(const paste *m, const loading *by, symmetric stress, flow found) {
    const float3 traction = applied(stress, by->inward), shear = across(traction, by->inward);
    const float pressing = max(by->pressure - dot(traction, by->inward), 0.0f);
    const float pressure = max(by->pressure, 1e-20f);
    const float friction = max(found.stress / pressure, m->friction) *
                           (1 + found.rate * m->grain_time * rsqrt(pressure));
    return shear - no_longer_than(friction * pressing, shear);
}

// The spring gives way as a viscous stress does, which keeps a stretched thread whole. Near the
// yield stress it goes so many times as fast, or it would stiffen the edge of a plug.
#define HOURGLASS_FADING 16.0f

// An elastic trial, and a radial return to what the law allows (Wilkins 1964). The stress relaxes
// in part as the pressure does, which stills waves of shear.
INLINE particle loaded(particle self, const paste *m, const loading *by, float dt) {
    const memory old = memory_of(self);
    const matrix g = by->gradient;
    const float3 angle = dt / 2 * (float3)(g.z.y - g.y.z, g.x.z - g.z.x, g.y.x - g.x.y);
    const float stiffness = by->modulus * dt;
    const symmetric unrelaxed = turned(old.unrelaxed, angle);
    const symmetric before =
        symmetric_sum(1, turned(old.stress, angle), -by->relaxing * by->relaxed, unrelaxed);
    const symmetric trial = symmetric_sum(1, before, 2 * stiffness, deviator(symmetric_part(g)));

    const float size = sqrt(contracted(trial, trial) / 2);
    const bool is_grain = GRAINS && m->kind == PASTE_GRANULAR;
    const flow found = is_grain ? granular_flow(m, by->pressure, size, stiffness)
                                : viscoplastic_flow(m, size, stiffness);
    float kept = found.rate > 0 ? found.stress / size : 1;
    symmetric change = symmetric_sum(kept, trial, -1, before);
    self.shear_rate = found.rate;
    if (is_grain) {
        const float3 excess = excess_on_plane(m, by, symmetric_sum(1, before, 1, change), found);
        change = symmetric_sum(1, change, -2, symmetric_part(outer(excess, by->inward)));
        self.shear_rate += length(excess) / stiffness;
        kept = max(kept - length(excess) / max(size, 1e-20f), 0.0f);
    }
    const float3 spring = old.hourglass + cross(angle, old.hourglass) + stiffness * by->hourglass;
    const float plastic = is_grain ? 1 : m->yield_stress / max(found.stress, 1e-20f);
    const float held = kept / (kept + mix(1.0f, HOURGLASS_FADING, min(plastic, 1.0f)) * (1 - kept));
    return remembering(self, (memory){symmetric_sum(1, before, 1, change),
                                      symmetric_sum(1 - by->relaxed, unrelaxed, 1, change),
                                      held * spring});
}
