#include "scene/data_files.h"

#include <string.h>

enum { X, Y, Z, VX, VY, VZ, GROUP, DENSITY, PRESSURE, COLUMN_COUNT };

enum { POSITIONS, VELOCITIES, DENSITIES, PRESSURES, MATERIALS, FURTHER_VALUES };

// Whose a row is, in the order in which rows are taken.
typedef enum claim { OWN, NOBODYS, UNUSED_FLUID, ANOTHERS } claim;

typedef struct particle_reader {
    const shoal_scene *scene;
    const char *group;
    text stray;  // the first group in the file that the scene lacks, in quotes
    claim taken; // of the rows kept so far
    bool present[MAX_WANTED];
    double first_z;
    const spool *home; // of the file's bytes
    size_t passed, count;
    spool *arrays;
    // The columns of further fields follow the others.
    size_t first_further, further_count;
    field_number further[MAX_WANTED];
    spelling names[MAX_WANTED];
} particle_reader;

// A label keeps the ' that stops spreadsheets from running it.
static bool label_is(span label, const char *name) {
    const span rest = span_trimmed(span_of(name));
    if (label.length > 0 && *label.start == '\'' && rest.length > 0 && *rest.start != '\'') {
        span_skip(&label, 1);
    }
    label = span_trimmed(label);
    return label.length == rest.length && memcmp(label.start, rest.start, rest.length) == 0;
}

static int8_t material_named(const shoal_scene *scene, span label) {
    FOR_EACH_MATERIAL (m, scene) {
        if (label_is(label, m->name)) {
            return (int8_t)(m - scene->fluid.materials);
        }
    }
    return SCENE_NONE;
}

static claim claim_on(const particle_reader *reader, span label) {
    if (span_is(label, "fluid") || material_named(reader->scene, label) != SCENE_NONE) {
        return strcmp(reader->group, "fluid") == 0 ? OWN
               : reader->scene->fluid.present      ? ANOTHERS
                                                   : UNUSED_FLUID;
    }
    if (label_is(label, reader->group)) {
        return OWN;
    }
    for (size_t i = 0; i < reader->scene->flock_count; i++) {
        if (label_is(label, reader->scene->flocks[i].name)) {
            return ANOTHERS;
        }
    }
    return NOBODYS;
}

// A 2-D scene has no use for a z.
static bool is_given(const particle_reader *reader, const bool *present, size_t k) {
    return present[reader->first_further + k] &&
           reader->further[k].axis < reader->scene->dimensions;
}

static shoal_status take_further(particle_reader *reader, const column_row *row,
                                 shoal_error *error) {
    for (size_t k = 0, at = reader->first_further; k < reader->further_count; k++, at++) {
        const field *f = &reader->scene->fields[reader->further[k].field].is;
        const double value = row->values[at], lowest = f->type == SHOAL_INT32 ? INT32_MIN : 0;
        const bool allowed = f->type == SHOAL_FLOAT32 ? value > 0 || !(f->flags & FIELD_POSITIVE)
                                                      : value == floor(value) && value >= lowest &&
                                                            value - lowest <= UINT32_MAX;
        if (row->present[at] && !allowed) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s must be %s", f->name,
                        f->type == SHOAL_FLOAT32 ? "above 0" : "a whole number that fits 32 bits");
        }
        spool_append(&reader->arrays[FURTHER_VALUES], &value,
                     is_given(reader, row->present, k) ? sizeof value : 0);
    }
    return SHOAL_OK;
}

static void want_further(particle_reader *reader, shoal_kind kind, wanted_column *columns) {
    const shoal_scene *scene = reader->scene;
    for (size_t i = 0; i < scene->field_count; i++) {
        const scene_field *f = &scene->fields[i];
        const bool wanted = field_is_further(&f->is) && f->info.kinds >> kind & 1;
        for (int axis = 0; wanted && axis < (int)f->info.components; axis++) {
            const size_t k = reader->further_count++;
            reader->further[k] = (field_number){i, axis};
            reader->names[k] = spelling_of(span_of(field_column(&f->is, axis).text));
            columns[reader->first_further + k] =
                (wanted_column){reader->names[k].letters, .of = OTHER, .unit = f->info.unit,
                                .along = f->is.flags & FIELD_VECTOR ? &columns[axis] : NULL,
                                .is_users = f->is.flags & FIELD_STATE};
        }
    }
}

static shoal_status take_row(void *user, const column_row *row, shoal_error *error) {
    particle_reader *reader = user;
    spool_pass_row(reader->home, reader->passed++);
    const claim owner = claim_on(reader, row->label);
    if (owner == NOBODYS && reader->stray.length == 0) {
        text_printf(&reader->stray, "'%.*s'", SPAN_ARGUMENTS(row->label));
    }
    if (owner == ANOTHERS || owner > reader->taken) {
        return SHOAL_OK;
    }
    if (owner < reader->taken) {
        reader->taken = owner;
        reader->count = 0;
        for (int k = 0; k < PARTICLE_ARRAYS; k++) {
            spool_free(&reader->arrays[k]);
        }
        reader->first_z = row->values[Z];
        memcpy(reader->present, row->present, sizeof reader->present);
    }
    const double *value = row->values;
    const bool flat = reader->scene->dimensions == 2;
    if (flat && value[Z] != reader->first_z) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "z varies, but the scene is 2-D; for the x-z plane, give 'columns: {y: z}' "
                    "beside 'file'");
    }
    // An export of agents has densities of 0, which say nothing.
    const bool has_state = reader->first_further > PRESSURE;
    if (has_state && reader->count == 0 && value[DENSITY] == 0) {
        reader->present[DENSITY] = false;
    } else if (has_state && row->present[DENSITY] &&
               (reader->present[DENSITY] ? value[DENSITY] <= 0 : value[DENSITY] != 0)) {
        return FAIL(error, SHOAL_BAD_INPUT, "densities must all be above 0");
    }
    const double position[3] = {value[X], value[Y], flat ? 0 : value[Z]};
    const float velocity[3] = {(float)value[VX], (float)value[VY], flat ? 0 : (float)value[VZ]};
    const float density = (float)value[DENSITY], pressure = (float)value[PRESSURE];
    spool_append(&reader->arrays[POSITIONS], position, sizeof position);
    if (row->present[VX] || row->present[VY] || row->present[VZ]) {
        spool_append(&reader->arrays[VELOCITIES], velocity, sizeof velocity);
    }
    if (has_state && reader->present[DENSITY]) {
        spool_append(&reader->arrays[DENSITIES], &density, sizeof density);
    }
    if (has_state && reader->present[PRESSURE]) {
        spool_append(&reader->arrays[PRESSURES], &pressure, sizeof pressure);
    }
    if (has_state && scene_is_mixture(reader->scene)) {
        const int8_t material = material_named(reader->scene, row->label);
        spool_append(&reader->arrays[MATERIALS], &material, sizeof material);
    }
    reader->count++;
    return take_further(reader, row, error);
}

// False where memory has run out.
static bool close_arrays(scene_particles *rows) {
    const void *start[PARTICLE_ARRAYS];
    bool has_all = true;
    for (int k = 0; k < PARTICLE_ARRAYS; k++) {
        has_all &= spool_close(&rows->arrays[k]);
        start[k] = rows->arrays[k].bytes.length > 0 ? rows->arrays[k].bytes.start : NULL;
    }
    rows->position = (const double(*)[3])start[POSITIONS];
    rows->velocity = (const float(*)[3])start[VELOCITIES];
    rows->density = start[DENSITIES];
    rows->pressure = start[PRESSURES];
    rows->material = start[MATERIALS];
    rows->values = start[FURTHER_VALUES];
    return has_all;
}

// Any column that was left may be one that is missing, under a name that is not known.
static void warn_of_unused(const particle_reader *reader, const wanted_column *columns,
                           const char *path, data_file *read) {
    const int dimensions = reader->scene->dimensions;
    const bool is_fluid = strcmp(reader->group, "fluid") == 0;
    const char *const of_state = "agents keep a column that the flock's 'state' names";
    const size_t warned = read->warnings.length;
    int v = VX;
    while (v < VX + dimensions && reader->present[v]) {
        v++;
    }
    if (v < VX + dimensions && !columns[v].source) {
        text_printf(&read->warnings,
                    "%s has no %.2s, and no use is made of %s; give 'columns: {%.2s: NAME}' "
                    "beside 'file', with the column's name or none%s%s\n",
                    path, columns[v].names, read->unused.data, columns[v].names,
                    is_fluid ? "" : "; ", is_fluid ? "" : of_state);
    }
    for (size_t k = 0; k < reader->further_count; k++) {
        const field_number number = reader->further[k];
        if (number.axis < dimensions && !is_given(reader, reader->present, k)) {
            text_printf(&read->warnings, "%s has no column %s, and no use is made of %s\n", path,
                        field_column(&reader->scene->fields[number.field].is, number.axis).text,
                        read->unused.data);
            return;
        }
    }
    if (read->warnings.length == warned && !is_fluid) {
        text_printf(&read->warnings, "%s: no use is made of %s; %s\n", path, read->unused.data,
                    of_state);
    }
}

// What an export of this scene has beside the agents' own columns.
static void list_exported(const shoal_scene *scene, text *spellings) {
    text_printf(spellings, "id group x y z vx vy vz density pressure");
    for (const scene_field *f = scene->fields; f < scene->fields + scene->field_count; f++) {
        for (int axis = 0; axis < (int)f->info.components && field_is_further(&f->is); axis++) {
            text_printf(spellings, " %s",
                        spelling_of(span_of(field_column(&f->is, axis).text)).letters);
        }
    }
}

// The spellings of one component, whose axis is `a`, counted `n` and whose velocity is also `u`.
#define POSITION(a, n)                                                                             \
    a " points" n " points" a " position" a " position" n " pos" a " pos" n " p" a " " a "m " a    \
      "pos",                                                                                       \
        a "position " a "coordinate " a "coord coord" a " coordinate" a, .of = LENGTH
#define VELOCITY(a, n, u)                                                                          \
    "v" a " velocity" n " velocity" a " vel" a " vel" n " v" n " u" n " u" a " " u,                \
        a "velocity " a "vel " a "speed speed" a " velocity" u " " u "velocity", .of = SPEED

shoal_status particle_file_read(const data_source *source, const shoal_scene *scene,
                                const char *group, data_file *read, shoal_error *error) {
    static const char *const flat_layouts[] = {"x y", "x y vx vy", "x y z", "x y z vx vy vz", NULL};
    const bool flat = scene->dimensions == 2;
    const unsigned uvw = 1U << VX | 1U << VY | (flat ? 0 : 1U << VZ);
    wanted_column columns[MAX_WANTED] = {
        [X] = {POSITION("x", "0"), .required = true},
        [Y] = {POSITION("y", "1"), .required = true},
        [Z] = {POSITION("z", "2"), .required = !flat},
        [VX] = {VELOCITY("x", "0", "u"), .companions = uvw, .along = &columns[X]},
        [VY] = {VELOCITY("y", "1", "v"), .companions = uvw, .along = &columns[Y]},
        [VZ] = {VELOCITY("z", "2", "w"), .companions = uvw, .along = &columns[Z]},
        [GROUP] = {"group", .of = LABEL},
        [DENSITY] = {"density rho rhop", .of = MASS_DENSITY},
        [PRESSURE] = {"pressure press p", .of = STRESS},
    };
    const bool is_fluid = strcmp(group, "fluid") == 0;
    particle_reader reader = {.scene = scene,
                              .group = group,
                              .taken = ANOTHERS,
                              .home = source->home,
                              .arrays = read->particles.arrays,
                              .first_further = is_fluid ? COLUMN_COUNT : DENSITY};
    want_further(&reader, is_fluid ? SHOAL_FLUID : SHOAL_AGENTS, columns);
    text exported = {0};
    list_exported(scene, &exported);
    const column_request request = {
        .column_count = reader.first_further + reader.further_count,
        .bare_layouts = flat ? flat_layouts : flat_layouts + 2,
        .expected = is_fluid ? NULL : exported.data,
        .on_row = take_row,
        .user = &reader,
    };
    const shoal_status status = data_file_read(source, request, columns, read, error);
    const bool has_all = close_arrays(&read->particles);
    read->particles.count = reader.count;
    spool_shed(source->home);
    for (size_t k = 0; k < reader.further_count; k++) {
        if (is_given(&reader, reader.present, k)) {
            read->particles.columns[read->particles.column_count++] = reader.further[k];
        }
    }
    if (reader.count > 0 && read->unused.length > 0) {
        warn_of_unused(&reader, columns, source->path, read);
    }
    if (reader.taken == OWN && reader.stray.length > 0) {
        text_printf(&read->warnings,
                    "%s: the scene has no group %s, whose rows are left out of '%s'\n",
                    source->path, reader.stray.data, group);
    }
    text_free(&reader.stray);
    text_free(&exported);
    return has_all ? status : FAIL_NO_MEMORY(error);
}
