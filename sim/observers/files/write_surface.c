// The fluid's surface as binary STL or as OBJ.
#include "input/number.h"
#include "observers/files/volumes.h"
#include "observers/volumes/surface.h"

#include <float.h>

// Gathers small pieces into large writes.
typedef struct output {
    FILE *stream;
    size_t length;
    char bytes[1 << 16];
} output;

static void flush(output *out) {
    fwrite(out->bytes, 1, out->length, out->stream);
    out->length = 0;
}

// Before each line or record.
static void make_room(output *out) {
    enum { LONGEST_PIECE = 256 };
    if (out->length + LONGEST_PIECE > sizeof out->bytes) {
        flush(out);
    }
}

static double time_of(const world *w) {
    return engine_seconds(w->engine, w->engine->now.ticks);
}

// ---- STL

static void put_bytes(output *out, uint32_t word, int count) {
    for (int k = 0; k < count; k++) {
        out->bytes[out->length++] = (char)(word >> 8 * k);
    }
}

static void put_floats(output *out, vec3 v) {
    for (int axis = 0; axis < 3; axis++) {
        uint32_t word = 0;
        memcpy(&word, &(float){(float)v.at[axis]}, sizeof word);
        put_bytes(out, word, sizeof word);
    }
}

// Far from the origin, floats could not tell the vertices apart.
static bool floats_suffice(const world *w) {
    return length3(w->origin) * FLT_EPSILON < w->scene->fluid.spacing / 100;
}

static void put_stl(const world *w, const fluid_surface *s, output *out) {
    enum { HEADER_BYTES = 80 };
    const vec3 origin = floats_suffice(w) ? vec3_of(w->origin) : vec3_make(0, 0, 0);
    if (!floats_suffice(w)) {
        world_warn(w,
                   "STL has too few digits for this scene, so the surface is written about the "
                   "domain's centre, [%s, %s, %s]; OBJ keeps the coordinates",
                   number_exact(w->origin[0]).text, number_exact(w->origin[1]).text,
                   number_exact(w->origin[2]).text);
    }
    snprintf(out->bytes, HEADER_BYTES, "Shoal's fluid at %s s", number_exact(time_of(w)).text);
    out->length = HEADER_BYTES;
    put_bytes(out, (uint32_t)s->triangle_count, 4);
    for (size_t t = 0; t < s->triangle_count; t++) {
        make_room(out);
        put_floats(out, vec3_unit(surface_normal(s, t)));
        for (int k = 0; k < 3; k++) {
            put_floats(out, vec3_add(origin, surface_corner(s, t, k)));
        }
        put_bytes(out, 0, 2);
    }
}

// ---- OBJ

// After a space. printf would take seconds for a large mesh.
static void put_decimal(output *out, double scaled, int decimals) {
    char digits[48];
    int count = 0;
    for (uint64_t left = (uint64_t)(fabs(scaled) + 0.5); left || count <= decimals; left /= 10) {
        digits[count++] = (char)('0' + left % 10);
    }
    out->bytes[out->length++] = ' ';
    out->bytes[out->length] = '-';
    out->length += scaled <= -0.5;
    while (count-- > 0) {
        out->bytes[out->length++] = digits[count];
        out->bytes[out->length] = '.';
        out->length += count == decimals && decimals > 0;
    }
}

static void put_line(output *out, char kind, vec3 scaled, int decimals) {
    make_room(out);
    out->bytes[out->length++] = kind;
    for (int axis = 0; axis < 3; axis++) {
        put_decimal(out, scaled.at[axis], decimals);
    }
    out->bytes[out->length++] = '\n';
}

// To 1/10,000 of a spacing, as far as 64 bits go.
static void put_obj(const world *w, const fluid_surface *s, output *out) {
    const double wanted = ceil(4 - log10(w->scene->fluid.spacing));
    const int decimals = (int)fmax(fmin(wanted, 18 - log10(length3(w->origin) + 1e-9)), 0);
    const double scale = pow(10, decimals);
    fprintf(out->stream, "# Shoal's fluid at %s s\no fluid\n", number_exact(time_of(w)).text);
    for (size_t i = 0; i < s->vertex_count; i++) {
        const vec3 vertex = vec3_make(s->vertices[i][0], s->vertices[i][1], s->vertices[i][2]);
        put_line(out, 'v', vec3_scale(vec3_add(vec3_of(w->origin), vertex), scale), decimals);
    }
    for (size_t t = 0; t < s->triangle_count; t++) {
        const uint32_t *corners = s->triangles[t];
        put_line(out, 'f', vec3_make(corners[0] + 1.0, corners[1] + 1.0, corners[2] + 1.0), 0);
    }
}

static shoal_status write_surface(const world *w,
                                  void (*put)(const world *, const fluid_surface *, output *),
                                  FILE *stream, shoal_error *error) {
    fluid_surface s = {0};
    const shoal_status status = fluid_surface_make(w, &s, error);
    if (status == SHOAL_OK) {
        output out = {.stream = stream};
        put(w, &s, &out);
        flush(&out);
    }
    fluid_surface_clear(&s);
    return status;
}

shoal_status write_stl(const world *w, FILE *stream, shoal_error *error) {
    return write_surface(w, put_stl, stream, error);
}

shoal_status write_obj(const world *w, FILE *stream, shoal_error *error) {
    return write_surface(w, put_obj, stream, error);
}
