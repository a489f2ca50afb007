// The agents' state: fields that the user names. Every agent carries all of them, and starts with
// its own flock's values, or with 0 for a name that only other flocks have.
#include "input/units.h"
#include "models/flocks/flocks.h"
#include "rules/code.h"

// A vector counts as three. With the other fields they fit a record, and a row of a table.
enum { MOST_STATE_NUMBERS = 32, LONGEST_NAME = sizeof(column_name) - sizeof "_x" };

static const char keywords[] =
    "auto bool break case char const constant continue default do double else enum extern false "
    "float for global goto half if inline int kernel local long private register restrict return "
    "short signed sizeof static struct switch true typedef union unsigned void volatile while";

static field field_of(const scene_state *state) {
    return (field){state->name, state->type,
                   .flags = FIELD_STATE | (state->is_vector ? FIELD_VECTOR : 0)};
}

// Files are read without regard to letter case and underscores.
static bool have_a_column_alike(const field *a, const field *b) {
    bool alike = false;
    for (int k = 0; k < 9; k++) {
        alike |= same_word(spelling_of(span_of(field_column(a, k / 3).text)).letters,
                           spelling_of(span_of(field_column(b, k % 3).text)).letters);
    }
    return alike;
}

shoal_status state_check_name(const shoal_scene *scene, const node *entry, const field *f) {
    const document *doc = &scene->store->doc;
    if (strlen(f->name) > LONGEST_NAME || !is_letter(*f->name) || !is_identifier(f->name)) {
        return REJECT(doc, entry,
                      "the name begins with a letter, and has at most %d letters, digits and _",
                      LONGEST_NAME);
    }
    if (word_is_among(span_of(f->name), "group density pressure speed cell id_high")) {
        return REJECT(doc, entry, "files and colours use this name already; choose another");
    }
    if (is_one_of(span_of(f->name), keywords)) {
        return REJECT(doc, entry, "is a word of OpenCL C, which no rule could use; choose another");
    }
    unsigned numbers = f->flags & FIELD_VECTOR ? 3 : 1;
    for (const scene_field *other = scene->fields; other < scene->fields + scene->field_count;
         other++) {
        if (same_word(f->name, other->is.name) || have_a_column_alike(f, &other->is)) {
            return REJECT(doc, entry, "would be taken for the field '%s'; choose another name",
                          other->is.name);
        }
        numbers += other->is.flags & FIELD_STATE ? other->info.components : 0;
    }
    return numbers <= MOST_STATE_NUMBERS
               ? SHOAL_OK
               : REJECT(doc, entry, "a scene's state is at most %d numbers; a vector is three",
                        MOST_STATE_NUMBERS);
}

static shoal_status declare_entry(shoal_scene *scene, const node *entry, size_t flock,
                                  const scene_state *state) {
    document *doc = &scene->store->doc;
    field wanted = field_of(state);
    size_t index = scene_find_field(scene, state->name);
    if (index == NO_FIELD || !(scene->fields[index].is.flags & FIELD_STATE)) {
        TRY(state_check_name(scene, entry, &wanted));
        wanted.group_starts = arena_array(&doc->memory, scene->flock_count, sizeof(double[3]));
        TRY(wanted.group_starts ? SHOAL_OK : FAIL_NO_MEMORY(doc->error));
        index = scene->field_count;
        TRY(scene_add_fields(scene, SHOAL_AGENTS, (field[]){wanted, {0}}));
    }
    const field *known = &scene->fields[index].is;
    if (known->type != wanted.type || known->flags != wanted.flags) {
        return REJECT(doc, entry, "is %s in an earlier flock, and must be one here too",
                      known->flags & FIELD_VECTOR  ? "a vector"
                      : known->type == SHOAL_INT32 ? "an integer, {int: N},"
                                                   : "a number");
    }
    memcpy((double *)known->group_starts[flock], state->start, sizeof state->start);
    return SHOAL_OK;
}

shoal_status state_declare(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "flocks")) {
        const scene_flock *f = n->field;
        const scene_state *state = f->state;
        FOR_EACH_ENTRY (entry, node_child(n, "state")) {
            TRY(declare_entry(scene, entry, (size_t)(f - scene->flocks), state++));
        }
    }
    return SHOAL_OK;
}
