// Ear clipping (Meisters 1975). The order of cuts and corners is assimp's, and must stay: a
// checkpoint holds the file, and resumes with the same bits only on the same triangles.
#include "mesh/reader.h"

// Positive where the way from a by b to c turns anticlockwise about the normal.
static double turn(vec3 a, vec3 b, vec3 c, vec3 normal) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, b)), normal);
}

// Along the axis that the polygon faces most.
static vec3 normal_of(const vec3 *polygon, size_t count) {
    vec3 sum = {0};
    for (size_t i = 2; i < count; i++) {
        sum = vec3_add(sum, vec3_cross(vec3_sub(polygon[i - 1], polygon[0]),
                                       vec3_sub(polygon[i], polygon[0])));
    }
    const double x = fabs(sum.x), y = fabs(sum.y), z = fabs(sum.z);
    return x > y && x > z ? vec3_make(sum.x, 0, 0)
           : y > z        ? vec3_make(0, sum.y, 0)
                          : vec3_make(0, 0, sum.z);
}

static double angle_at(vec3 apex, vec3 a, vec3 b) {
    return acos(vec3_dot(vec3_unit(vec3_sub(a, apex)), vec3_unit(vec3_sub(b, apex))));
}

// The diagonal starts at the reflex corner, or else at the first.
static void split_quad(const vec3 quad[4], vec3 corners[6]) {
    size_t start = 0;
    while (start < 4 && !(angle_at(quad[start], quad[(start + 1) % 4], quad[(start + 2) % 4]) +
                              angle_at(quad[start], quad[(start + 2) % 4], quad[(start + 3) % 4]) >
                          PI + 1e-6)) {
        start++;
    }
    static const size_t order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < LENGTH_OF(order); i++) {
        corners[i] = quad[(start + order[i]) % 4];
    }
}

// No other corner lies within it, nor if `careful` on its two sides, which may be earlier cuts.
static bool is_ear(const vec3 *polygon, size_t count, const size_t ear[3], vec3 normal,
                   bool careful) {
    const vec3 a = polygon[ear[0]], b = polygon[ear[1]], c = polygon[ear[2]];
    bool empty = turn(a, b, c, normal) >= 0;
    for (const vec3 *p = polygon; empty && p < polygon + count; p++) {
        const double first = turn(a, b, *p, normal), second = turn(b, c, *p, normal);
        const bool touches = careful && first >= 0 && second >= 0 && first + second > 0;
        empty = !(touches || (first > 0 && second > 0)) || turn(c, a, *p, normal) <= 0;
    }
    return empty;
}

// False if a triangle faces the wrong way, and so lies over others.
static bool clip_ears(const vec3 *polygon, size_t count, bool careful, vec3 *corners) {
    bool sound = true;
    const vec3 normal = normal_of(polygon, count);
    size_t next[MAX_POLYGON_CORNERS], before = count - 1;
    for (size_t i = 0; i < count; i++) {
        next[i] = (i + 1) % count;
    }
    // A polygon that crosses itself may have no ear, and is cut all the same after a whole round.
    for (size_t left = count, passed = 0, lead = count; left > 2;) {
        while (left == 3 && (before > next[before] || next[before] > next[next[before]])) {
            before = next[before]; // the last triangle begins at its lowest corner
        }
        const size_t ear[3] = {before, next[before], next[next[before]]};
        if (left > 3 && passed++ < left && !is_ear(polygon, count, ear, normal, careful)) {
            before = ear[1];
            continue;
        }
        const size_t first = ear[0] == lead ? 2 : 0; // no two in a row begin at one corner
        for (size_t k = 0; k < 3; k++) {
            *corners++ = polygon[ear[(first + k) % 3]];
        }
        sound = sound && turn(corners[-3], corners[-2], corners[-1], normal) >= 0;
        lead = ear[first];
        next[before] = ear[2];
        left--;
        passed = 0;
    }
    return sound;
}

void triangulate(const vec3 *polygon, size_t count, bool lenient, vec3 *corners) {
    if (count == 4) {
        split_quad(polygon, corners);
    } else if (!clip_ears(polygon, count, false, corners) && !lenient) {
        clip_ears(polygon, count, true, corners);
    }
}
