#include "input/columns.h"

#include "input/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Names rank by their place in the list, the newer ones later, and those with a suffix last.
enum { NEWER = 100, SUFFIXED = 200, NO_MATCH = 1000, LISTED = 20 };

static span first_name(const wanted_column *wanted) {
    return (span){wanted->names, strcspn(wanted->names, " ")};
}

size_t column_number(const wanted_column *wanted) {
    const char *digits = wanted->source ? wanted->source : "";
    return digits[strspn(digits, "0123456789")] ? 0 : strtoul(digits, NULL, 10);
}

// A name without its unit.
static span stem_of(span name, quantity of) {
    take_bracketed_unit(&name);
    take_unit_suffix(&name, of);
    return name;
}

static int rank_of(const column_request *request, const wanted_column *wanted, span name) {
    if (request->lenient && span_contains(name, span_of("\xEF\xBC"))) {
        return NO_MATCH; // the first release knew no full-width brackets
    }
    take_bracketed_unit(&name);
    for (int rank = 0; rank <= SUFFIXED; rank += SUFFIXED, name = stem_of(name, wanted->of)) {
        const spelling plain = spelling_of(name);
        const int old = word_rank(span_of(plain.letters), wanted->names);
        if (old >= 0 || request->lenient) {
            return old >= 0 ? rank + old : NO_MATCH;
        }
        if (wanted->newer_names && word_is_among(span_of(plain.letters), wanted->newer_names)) {
            return rank + NEWER;
        }
    }
    return NO_MATCH;
}

// The name that the scene gives is best met as it stands. One such as z also means "Points:2".
static int rank_as_source(const column_request *request, const wanted_column *wanted, span name) {
    const span source = span_of(wanted->source);
    if (spans_match(name, source)) {
        return memcmp(name.start, source.start, name.length) == 0 ? -3 : -2;
    }
    if (spans_match(span_trimmed(stem_of(name, wanted->of)), source)) {
        return -1;
    }
    for (size_t i = 0; i < request->column_count; i++) {
        if (spans_match(first_name(&request->columns[i]), source)) {
            return rank_of(request, &request->columns[i], name);
        }
    }
    return NO_MATCH;
}

int column_named(const column_request *request, span name) {
    for (size_t i = 0; i < request->column_count; i++) {
        if (rank_of(request, &request->columns[i], name) != NO_MATCH) {
            return (int)i;
        }
    }
    return NO_COLUMN;
}

static bool is_declined(const wanted_column *wanted) {
    return wanted->source && strcmp(wanted->source, "none") == 0;
}

// `twice` is set if two of the names are equally good.
static int best_match(const column_request *request, const wanted_column *wanted, const span *names,
                      size_t count, bool *twice) {
    if (column_number(wanted) || is_declined(wanted)) {
        return column_number(wanted) <= count ? (int)column_number(wanted) - 1 : NO_COLUMN;
    }
    int best = NO_COLUMN, best_rank = NO_MATCH;
    for (size_t i = 0; i < count; i++) {
        const int rank = (wanted->source ? rank_as_source : rank_of)(request, wanted, names[i]);
        if (rank != NO_MATCH && rank <= best_rank) {
            *twice = rank == best_rank;
            best = (int)i;
            best_rank = rank;
        }
    }
    return best;
}

bool columns_are_named(const column_request *request, const span *names, size_t count) {
    bool twice = false, named = false;
    for (size_t i = 0; i < request->column_count; i++) {
        const wanted_column *wanted = &request->columns[i];
        if (wanted->required && !column_number(wanted)) {
            named = best_match(request, wanted, names, count, &twice) != NO_COLUMN;
            if (!named) {
                break;
            }
        }
    }
    return named;
}

static void list_column(text *list, const span *names, size_t i) {
    text_printf(list, "%s", list->length ? ", " : "");
    if (names[i].length > 0) {
        text_printf(list, "'%.*s'", SPAN_ARGUMENTS(names[i]));
    } else {
        text_printf(list, "column %zu", i + 1);
    }
}

static bool is_taken(const column_request *request, const int index[MAX_WANTED], int at) {
    bool taken = false;
    for (size_t i = 0; i < request->column_count; i++) {
        taken = taken || index[i] == at;
    }
    return taken;
}

// The first column that has no use, or better one of the same quantity that is not needed.
static int spare_column(const column_request *request, const wanted_column *wanted,
                        const span *names, size_t count, const int index[MAX_WANTED]) {
    int spare = NO_COLUMN, alike = NO_COLUMN;
    for (int at = (int)count; at-- > 0;) {
        const int known = column_named(request, names[at]);
        spare = is_taken(request, index, at) ? spare : at;
        if (known != NO_COLUMN && wanted != request->columns &&
            request->columns[known].of == wanted->of && !request->columns[known].required) {
            alike = at; // as z is for y in 2-D
        }
    }
    return alike != NO_COLUMN ? alike : spare;
}

static shoal_status reject_missing(const wanted_column *wanted, const span *names, size_t count,
                                   int spare, shoal_error *error) {
    text list = {0};
    for (size_t i = 0; i < count && i < LISTED; i++) {
        list_column(&list, names, i);
    }
    const span key = first_name(wanted);
    if (spare != NO_COLUMN) {
        const span name = names[spare];
        text_printf(&list,
                    "; give its name or number, as in 'columns: {%.*s: ", SPAN_ARGUMENTS(key));
        if (name.length == 1 && is_letter(*name.start)) {
            text_printf(&list, "%c}' beside 'file'", *name.start);
        } else {
            text_printf(&list, "%d}' beside 'file'", spare + 1);
        }
    }
    describe_error(error, "there is no column '%.*s' among %s",
                   SPAN_ARGUMENTS(wanted->source ? span_of(wanted->source) : key),
                   span_of_text(&list).start);
    text_free(&list);
    return SHOAL_BAD_INPUT;
}

// Where the scene takes y from the file's z, vy is the file's vz.
static const wanted_column *followed(const column_request *request, const wanted_column *wanted,
                                     const span *names, const int index[MAX_WANTED]) {
    const wanted_column *position = wanted->source ? NULL : wanted->along;
    const int at = position && position->source ? index[position - request->columns] : NO_COLUMN;
    for (int axis = 0; at != NO_COLUMN && axis < 3; axis++) {
        if (rank_of(request, &request->columns[axis], names[at]) != NO_MATCH) {
            return wanted + (&request->columns[axis] - position);
        }
    }
    return wanted;
}

// A column that the scene has given one meaning does not keep its usual one as well. And a lone
// "v" is more likely a speed than the y of (u, v, w), and with no "v0" the "v1" is no y.
static void drop_doubtful(const column_request *request, const span *names, int index[MAX_WANTED]) {
    const wanted_column *columns = request->columns;
    uint64_t found = 0;
    for (size_t i = 0; i < request->column_count; i++) {
        for (size_t j = 0; j < request->column_count && !columns[i].source; j++) {
            const bool is_named = columns[j].source || (columns[j].is_users && j != i);
            index[i] = is_named && index[j] == index[i] ? NO_COLUMN : index[i];
        }
        found |= index[i] != NO_COLUMN ? 1ULL << i : 0;
    }
    for (size_t i = 0; i < request->column_count; i++) {
        const unsigned all = columns[i].companions, first = all & -all;
        if (index[i] == NO_COLUMN || columns[i].source || !(all & ~found)) {
            continue;
        }
        const spelling name = spelling_of(stem_of(names[index[i]], columns[i].of));
        if (strlen(name.letters) == 1 ||
            (!request->lenient && !(first & found) && strpbrk(name.letters, "12"))) {
            index[i] = NO_COLUMN;
        }
    }
}

shoal_status columns_match(const column_request *request, const span *names, size_t count,
                           int index[MAX_WANTED], shoal_error *error) {
    for (size_t i = 0; i < request->column_count; i++) {
        wanted_column wanted = *followed(request, &request->columns[i], names, index);
        wanted.source = request->columns[i].source;
        bool twice = false;
        index[i] = best_match(request, &wanted, names, count, &twice);
        if (twice) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "two columns are named '%.*s'; choose one by its number, as in "
                        "'columns: {%.*s: %d}' beside 'file'",
                        SPAN_ARGUMENTS(names[index[i]]), SPAN_ARGUMENTS(first_name(&wanted)),
                        index[i] + 1);
        }
    }
    drop_doubtful(request, names, index);
    for (size_t i = 0; i < request->column_count; i++) {
        const wanted_column *wanted = &request->columns[i];
        if (index[i] == NO_COLUMN &&
            (wanted->required || (wanted->source && !is_declined(wanted)))) {
            return reject_missing(wanted, names, count,
                                  spare_column(request, wanted, names, count, index), error);
        }
    }
    return SHOAL_OK;
}

void columns_list_unused(const column_request *request, const span *names, size_t count,
                         const int index[MAX_WANTED]) {
    for (size_t at = 0, listed = 0; at < count && listed < LISTED; at++) {
        // Row numbers, which have no name in a table from pandas or R, say nothing.
        bool used = at == 0 && count > 1 && names[1].length > 0 &&
                    (names[0].length == 0 ||
                     word_is_among(span_of(spelling_of(names[0]).letters), "id index unnamed0"));
        used |= request->expected &&
                word_is_among(span_of(spelling_of(names[at]).letters), request->expected);
        if (!used && !is_taken(request, index, (int)at)) {
            list_column(request->unused, names, at);
            listed++;
        }
    }
}

double column_factor(const wanted_column *wanted, double unit) {
    const double inherited = wanted->along ? wanted->along->scale : 0;
    unit = wanted->of == OTHER ? 1 : unit;
    return wanted->scale != 0 ? wanted->scale
           : unit > 0         ? copysign(unit, inherited)
           : inherited != 0   ? inherited
                              : 1;
}

static shoal_status take_unit(const column_request *request, const wanted_column *wanted, span name,
                              span unit, double *known, shoal_error *error) {
    if (wanted->of == OTHER) {
        return span_is(unit, wanted->unit)
                   ? SHOAL_OK
                   : FAIL(error, SHOAL_BAD_INPUT, "the column '%.*s' is in '%.*s', and must %s%s",
                          SPAN_ARGUMENTS(name), SPAN_ARGUMENTS(unit),
                          *wanted->unit ? "be in " : "have no unit", wanted->unit);
    }
    static const char *const quantities[] = {"length",  "time",     "angle",    "speed",
                                             "density", "pressure", "discharge"};
    const double size = unit_size(unit, wanted->of);
    const bool scaled = wanted->scale != 0;
    if (scaled && size > 0 && fabs(fabs(wanted->scale) / size - 1) > 1e-4) {
        text_printf(request->warnings,
                    "%s: the column '%.*s' is in %.*s, but 'scale' takes the place of its unit\n",
                    request->file, SPAN_ARGUMENTS(name), SPAN_ARGUMENTS(unit));
    } else if (!scaled && (size == 0 || (*known > 0 && *known != size))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the column '%.*s' is in '%.*s', which is %s unit of %s; say what one of it is "
                    "in SI or in degrees, as in 'scale: {%.*s: 0.001}' beside 'file'",
                    SPAN_ARGUMENTS(name), SPAN_ARGUMENTS(unit),
                    size > 0 ? "its second" : "no known", quantities[wanted->of],
                    SPAN_ARGUMENTS(first_name(wanted)));
    }
    *known = size;
    return SHOAL_OK;
}

shoal_status columns_take_units(const column_request *request, const span *cells, size_t count,
                                const int index[MAX_WANTED], bool are_names,
                                double sizes[MAX_WANTED], shoal_error *error) {
    for (size_t i = 0; i < request->column_count && !request->lenient; i++) {
        const wanted_column *wanted = &request->columns[i];
        if (index[i] == NO_COLUMN || (size_t)index[i] >= count || wanted->of == LABEL) {
            continue;
        }
        const span cell = cells[index[i]];
        span stem = cell, unit = take_bracketed_unit(&stem);
        if (unit.length == 0) {
            const bool is_name = are_names || rank_of(request, wanted, cell) != NO_MATCH;
            unit = is_name ? take_unit_suffix(&stem, wanted->of) : stem;
        }
        if (unit.length == 0 && are_names) {
            unit = unit_sign(stem);
        }
        if (span_count(stem, '(') + span_count(stem, '[') >
            span_count(stem, ')') + span_count(stem, ']')) {
            unit = unit.length ? cell : unit; // the "mm" of "x (0.1 mm)" is not all of its unit
        }
        if (!unit_is_blank(unit)) {
            const span name = are_names ? cell : first_name(wanted);
            TRY(take_unit(request, wanted, name, unit, &sizes[i], error));
        }
    }
    return SHOAL_OK;
}
