#include "core/layout.h"

#include "scene/scene.h"

static void place_fields(layout *l, const shoal_scene *scene, shoal_kind kind, uint64_t wanted) {
    for (size_t i = 0; i < scene->field_count; i++) {
        const scene_field *f = &scene->fields[i];
        if (i != ID_FIELD && f->info.kinds >> kind & 1 && wanted >> i & 1 &&
            l->word_of[i] == NO_WORD) {
            l->word_of[i] = (int)l->words;
            l->words += f->info.components;
        }
    }
}

layout layout_plan(const shoal_scene *scene, shoal_kind kind, bool long_ids, uint64_t hottest) {
    _Static_assert(MAX_FIELDS <= 64, "a bit for each field");
    layout l = {.long_ids = long_ids};
    uint64_t hot = 0;
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        l.word_of[i] = NO_WORD;
        hot |= (uint64_t)(i < scene->field_count && scene->fields[i].is_hot[kind]) << i;
    }
    place_fields(&l, scene, kind, 1 << POSITION_FIELD | hottest);
    place_fields(&l, scene, kind, hot);
    l.hot_words = hottest ? 0 : l.words;
    place_fields(&l, scene, kind, UINT64_MAX);
    l.id_word = l.words;
    l.word_of[ID_FIELD] = (int)l.id_word;
    l.words += long_ids ? 2 : 1;
    return l;
}

const char *field_kernel_type(const field *f) {
    return f->flags & FIELD_VECTOR    ? "float3"
           : f->type == SHOAL_FLOAT32 ? "float"
           : f->type == SHOAL_INT32   ? "int"
                                      : "uint";
}

void layout_define(const layout *l, const shoal_scene *scene, program *p) {
    const field *group = NULL;
    text_printf(&p->defines, "#define FOR_EACH_FIELD(X)");
    for (size_t i = 0; i < scene->field_count; i++) {
        const field *f = &scene->fields[i].is;
        if (i != POSITION_FIELD && l->word_of[i] != NO_WORD) {
            text_printf(&p->defines, " X(%s, %s%s, %d)", field_kernel_type(f),
                        f->flags & FIELD_STATE ? "state_" : "", f->name, l->word_of[i]);
            group = f->groups > 0 ? f : group;
        }
    }
    if (l->long_ids) {
        text_printf(&p->defines, " X(uint, id_high, %u)", l->id_word + 1);
    }
    text_printf(&p->defines, "\n");
    if (group) {
        text_printf(&p->defines, "#define GROUP_FIELD %s\n", group->name);
        program_define(p, "GROUP_MASK", MOST_GROUPS - 1);
    }
    text_printf(&p->defines, "#define FOR_EACH_DENSITY(X)");
    for (size_t i = 0; group && i < scene->field_count; i++) {
        if (scene->fields[i].is.flags & FIELD_PER_VOLUME && l->word_of[i] != NO_WORD) {
            text_printf(&p->defines, " X(%s)", scene->fields[i].is.name);
        }
    }
    text_printf(&p->defines, "\n");
    program_define(p, "LIQUIDS", scene_liquids(scene));
    program_define(p, "WATERS", scene_waters(scene));
    program_define(p, "LONG_IDS", l->long_ids);
}

uint32_t field_word(const field *f, double value) {
    uint32_t word = 0;
    memcpy(&word, &(float){(float)value}, sizeof word);
    return f->type == SHOAL_FLOAT32 ? word : (uint32_t)(int64_t)value;
}

void layout_blank(const layout *l, const shoal_scene *scene, uint32_t record[MAX_RECORD_WORDS]) {
    memset(record, 0, MAX_RECORD_WORDS * sizeof *record);
    for (size_t i = 0; i < scene->field_count; i++) {
        const field *f = &scene->fields[i].is;
        if (l->word_of[i] != NO_WORD && !(f->flags & FIELD_VECTOR)) {
            record[l->word_of[i]] = field_word(f, f->start);
        }
    }
}

uint32_t layout_groups(const shoal_scene *scene, shoal_kind kind) {
    uint32_t groups = 1;
    for (size_t i = 0; i < scene->field_count; i++) {
        groups = scene->fields[i].groups[kind] > 0 ? scene->fields[i].groups[kind] : groups;
    }
    return groups;
}

void layout_join(const layout *l, const shoal_scene *scene, uint32_t group, uint32_t *record) {
    for (size_t i = 0; i < scene->field_count; i++) {
        const scene_field *f = &scene->fields[i];
        for (int k = 0; k < (int)f->info.components && l->word_of[i] != NO_WORD; k++) {
            if (f->is.groups > 0 || f->is.group_starts) {
                record[l->word_of[i] + k] =
                    field_word(&f->is, f->is.groups > 0 ? group : f->is.group_starts[group][k]);
            }
        }
    }
}

static quantity word_at(const layout *l, const shoal_scene *scene, size_t index, unsigned k) {
    const bool absent = l->word_of[index] == NO_WORD || (index == ID_FIELD && k > l->long_ids);
    return (quantity){absent ? QUANTITY_ZERO : QUANTITY_BITS, (u32)l->word_of[index] + k,
                      field_mask(&scene->fields[index].is)};
}

bool layout_pack_field(const layout *l, const shoal_scene *scene, size_t index, pack_plan *plan) {
    const size_t words = field_bytes(&scene->fields[index]) / sizeof(u32);
    if (plan->words + words > PACK_MAX_WORDS) {
        return false;
    }
    for (unsigned k = 0; k < words; k++) {
        plan->columns[plan->words++] = word_at(l, scene, index, k);
    }
    return true;
}

quantity layout_quantity(const layout *l, const shoal_scene *scene, field_number number) {
    const field *f = &scene->fields[number.field].is;
    const bool whole = number.axis == WHOLE_FIELD;
    quantity q = word_at(l, scene, number.field, whole ? 0 : (unsigned)number.axis);
    if (q.kind != QUANTITY_ZERO) {
        q.kind = whole && f->flags & FIELD_VECTOR ? QUANTITY_LENGTH
                 : f->type == SHOAL_FLOAT32       ? QUANTITY_BITS
                 : f->type == SHOAL_INT32         ? QUANTITY_FROM_INT
                                                  : QUANTITY_FROM_UINT;
    }
    return q;
}
