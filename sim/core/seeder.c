#include "core/seeder.h"

#include "core/inspect.h"
#include "core/world.h"
#include "vector.h"

#include <stdlib.h>

enum { CHUNK = 1 << 18 };

seeder seeder_open(population *pop) {
    seeder s = {.pop = pop, .records = malloc(CHUNK * pop->layout.words * sizeof(uint32_t))};
    layout_blank(&pop->layout, pop->world->scene, s.blank);
    compute_check_memory(pop->world->compute, s.records, "placing particles");
    return s;
}

static void flush(seeder *s) {
    particle_counts *those = population_counts(s->pop);
    population_reserve(s->pop, those->count + s->pending);
    population_import(s->pop, those->count, s->pending, s->records);
    those->count += (u32)s->pending;
    s->pending = 0;
}

static float device_coordinate(const world *w, int axis, double x) {
    const scene_domain *domain = &w->scene->domain;
    const double low = domain->min[axis], high = domain->max[axis];
    if (axis < w->scene->dimensions && domain->boundary[axis][0] == SCENE_PERIODIC &&
        (x < low || x > high)) {
        x -= (high - low) * floor((x - low) / (high - low));
    }
    return (float)(x - w->origin[axis]);
}

void seeder_add(seeder *s, const double position[3], const double velocity[3]) {
    const world *w = s->pop->world;
    const layout *l = &s->pop->layout;
    const uint64_t id = w->engine->now.next_id++;
    s->newest = NULL;
    if (!s->records || !division_seeds(w, id)) {
        return;
    }
    if (s->pending == CHUNK) {
        flush(s);
    }
    float place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = device_coordinate(w, axis, position[axis]);
    }
    uint32_t *record = s->newest = s->records + s->pending++ * l->words;
    memcpy(record, s->blank, l->words * sizeof *record);
    memcpy(record + l->word_of[POSITION_FIELD], place, sizeof place);
    memcpy(record + l->word_of[VELOCITY_FIELD], device_vector(velocity).s, sizeof place);
    for (size_t i = ID_FIELD + 1; i < w->scene->field_count; i++) {
        if (w->scene->fields[i].is.flags & FIELD_HEADING && l->word_of[i] != NO_WORD) {
            memcpy(record + l->word_of[i], device_vector(vec3_unit(vec3_of(velocity)).at).s,
                   sizeof place);
        }
    }
    record[l->id_word] = (uint32_t)id;
    if (l->long_ids) {
        record[l->id_word + 1] = (uint32_t)(id >> 32);
    }
}

static void set_word(seeder *s, field_number number, double value) {
    const int word = s->pop->layout.word_of[number.field];
    if (s->newest && word != NO_WORD) {
        s->newest[word + (number.axis == WHOLE_FIELD ? 0 : number.axis)] =
            field_word(&s->pop->world->scene->fields[number.field].is, value);
    }
}

void seeder_set(seeder *s, size_t field_index, double value) {
    set_word(s, (field_number){field_index, WHOLE_FIELD}, value);
}

void seeder_take_row(seeder *s, const scene_particles *file, size_t row) {
    for (size_t k = 0; k < file->column_count; k++) {
        set_word(s, file->columns[k], file->values[row * file->column_count + k]);
    }
}

void seeder_join(seeder *s, uint32_t group) {
    if (s->newest) {
        layout_join(&s->pop->layout, s->pop->world->scene, group, s->newest);
    }
}

void seeder_close(seeder *s) {
    flush(s);
    free(s->records);
}
