// Vectors in double precision.
#ifndef SIM_VECTOR_H
#define SIM_VECTOR_H

#include <math.h>

#define PI 3.14159265358979323846
#define STANDARD_GRAVITY 9.81 // m/s^2

typedef union vec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} vec3;

static inline vec3 vec3_make(double x, double y, double z) {
    return (vec3){.at = {x, y, z}};
}

static inline vec3 vec3_of(const double v[3]) {
    return vec3_make(v[0], v[1], v[2]);
}

static inline void vec3_store(vec3 a, double v[3]) {
    v[0] = a.x;
    v[1] = a.y;
    v[2] = a.z;
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec3_scale(vec3 a, double factor) {
    return vec3_make(a.x * factor, a.y * factor, a.z * factor);
}

// `a` at 0, and `b` at 1.
static inline vec3 vec3_mix(vec3 a, vec3 b, double share) {
    return vec3_add(a, vec3_scale(vec3_sub(b, a), share));
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(vec3 a) {
    return sqrt(vec3_dot(a, a));
}

// Zero stays zero.
static inline vec3 vec3_unit(vec3 a) {
    const double length = vec3_length(a);
    return length > 0 ? vec3_make(a.x / length, a.y / length, a.z / length) : a;
}

// ---- The same on arrays, as scenes hold them. `out` may be one of the operands.

static inline double dot3(const double a[3], const double b[3]) {
    return vec3_dot(vec3_of(a), vec3_of(b));
}

static inline double length3(const double v[3]) {
    return vec3_length(vec3_of(v));
}

static inline double distance3(const double a[3], const double b[3]) {
    return vec3_length(vec3_sub(vec3_of(a), vec3_of(b)));
}

static inline void cross3(const double a[3], const double b[3], double out[3]) {
    vec3_store(vec3_cross(vec3_of(a), vec3_of(b)), out);
}

// out = a + scale * b
static inline void add_scaled3(const double a[3], double scale, const double b[3], double out[3]) {
    vec3_store(vec3_add(vec3_of(a), vec3_scale(vec3_of(b), scale)), out);
}

// Returns the length that it had.
static inline double normalize3(double v[3]) {
    const double length = length3(v);
    vec3_store(vec3_unit(vec3_of(v)), v);
    return length;
}

#endif
