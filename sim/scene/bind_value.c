// The values at the leaves of a document: checked against their key, and stored.
#include "input/encoding.h"
#include "input/limits.h"
#include "input/number.h"
#include "scene/store.h"
#include "vector.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

shoal_status reject_value(const document *doc, const scene_key *key, const node *n) {
    char values[sizeof(shoal_key){0}.values];
    key_describe_values(key, values, sizeof values);
    if (key->type == KEY_GROUP) {
        text names = {0};
        append_key_names(key, &names);
        const size_t length = strlen(values);
        snprintf(values + length, sizeof values - length, " (%.80s%s)", span_of_text(&names).start,
                 names.length > 80 ? "..." : "");
        text_free(&names);
    }
    if (!n->word) {
        return REJECT(doc, n, "must be %s, not %s", values,
                      n->kind == NODE_MAP    ? "a map"
                      : n->kind == NODE_LIST ? "a list"
                                             : "empty");
    }
    nearest_word nearest = {.typed = span_of(n->word)};
    for (const char *const *choice = key->choices; choice && *choice; choice++) {
        nearest_word_offer(&nearest, *choice);
    }
    if (nearest_word_is_close(&nearest)) {
        return REJECT(doc, n, "must be %s, not '%.60s'; did you mean '%s'?", values, n->word,
                      nearest.best);
    }
    double number = 0;
    const bool has_decimal_comma =
        strchr(n->word, ',') && number_read_marked(n->word, strlen(n->word), ',', &number);
    const bool has_unit =
        key->unit && is_digit(*n->word) && is_letter(n->word[strlen(n->word) - 1]);
    return REJECT(doc, n, "must be %s, not '%.60s'%s%s", values, n->word,
                  has_decimal_comma ? "; write a decimal point, not a comma"
                  : has_unit        ? "; write the number alone, in "
                                    : "",
                  has_unit ? key->unit : "");
}

static bool is_in_range(const key_range *range, double number) {
    return !range || (number <= range->max &&
                      (range->above_min ? number > range->min : number >= range->min));
}

static shoal_status bind_number(document *doc, const scene_key *key, node *n) {
    if (n->word && key_allows_auto(key) && same_word(n->word, "auto")) {
        return node_set_word(doc, n, span_of("auto"));
    }
    if (!n->word || !number_read(n->word, &n->number) || !is_in_range(key->range, n->number)) {
        return reject_value(doc, key, n);
    }
    const bool divides = key->range && key->range->above_min;
    if (fabs(n->number) > MAX_MAGNITUDE || (divides && n->number < 1 / MAX_MAGNITUDE)) {
        return REJECT(doc, n, "%.60s is beyond the limit of sizes, %s to %s", n->word,
                      number_exact(1 / MAX_MAGNITUDE).text, number_exact(MAX_MAGNITUDE).text);
    }
    return SHOAL_OK;
}

static shoal_status bind_whole(document *doc, node *n) {
    uint64_t whole = 0;
    if (!n->word || shoal_parse_count(n->word, &whole, NULL) != SHOAL_OK ||
        !is_in_range(n->key->range, (double)whole)) {
        return reject_value(doc, n->key, n);
    }
    n->number = (double)whole;
    if (n->key->size == sizeof whole) {
        *(uint64_t *)n->field = whole;
    } else if (n->field) {
        *(int *)n->field = (int)whole;
    }
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, whole);
    return node_set_word(doc, n, span_of(digits));
}

static shoal_status bind_switch(document *doc, node *n) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; n->word && i < LENGTH_OF(words); i++) {
        if (same_word(n->word, words[i])) {
            n->word = words[i % 2];
            n->number = (double)(i % 2);
            if (n->field) {
                *(bool *)n->field = i % 2;
            }
            return SHOAL_OK;
        }
    }
    return reject_value(doc, n->key, n);
}

shoal_status bind_choice(const document *doc, const scene_key *key, node *n, int *choice) {
    for (int i = 0; n->word && key->choices[i]; i++) {
        if (same_word(n->word, key->choices[i])) {
            n->word = key->choices[i];
            if (choice) {
                *choice = i;
            }
            return SHOAL_OK;
        }
    }
    return n->word && key->flags & KEY_OR_FIELD ? SHOAL_OK : reject_value(doc, key, n);
}

static shoal_status check_component_count(const shoal_scene *scene, node *n) {
    const scene_key *key = n->key;
    const size_t usual = (size_t)(key->components ? key->components : scene->dimensions);
    const size_t fewest = key->flags & KEY_ON_A_FACE ? usual - 1 : usual;
    const size_t most = key->flags & KEY_ON_A_FACE ? 2 : key->flags & KEY_ALLOWS_Z ? 3 : usual;
    if (n->defaulted && n->length > usual) {
        node_remove(n->last); // the table's defaults are written for 3-D
    }
    if (n->length >= fewest && n->length <= most) {
        return SHOAL_OK;
    }
    return REJECT(&scene->store->doc, n, "needs %zu components%s, not %zu%s", fewest,
                  key->components          ? ""
                  : scene->dimensions == 2 ? " in a 2-D scene"
                                           : " in a 3-D scene",
                  n->length, n->length == 1 ? "; put commas between them" : "");
}

static shoal_status bind_vector(shoal_scene *scene, node *n) {
    document *doc = &scene->store->doc;
    if (n->kind != NODE_LIST) {
        return REJECT(doc, n, "must be a vector such as [0, 1%s]",
                      (n->key->components ? n->key->components : scene->dimensions) == 3 ? ", 0"
                                                                                         : "");
    }
    TRY(check_component_count(scene, n));
    if (n->key->derived && !node_is_whole(n)) {
        return SHOAL_OK; // until default_vector fills the gaps
    }
    const scene_key component_key = {"", KEY_NUMBER, .unit = n->key->unit, .range = n->key->range};
    FOR_EACH_ENTRY (component, n) {
        TRY(bind_number(doc, &component_key, component));
    }
    double vector[3] = {0};
    node_numbers(n, vector, 3);
    if (n->key->type == KEY_DIRECTION) {
        const vec3 direction = vec3_of(vector);
        if (vec3_length(direction) < 1 / MAX_MAGNITUDE) {
            return REJECT(doc, n, "is a direction, so it cannot be zero");
        }
        vec3_store(vec3_unit(direction), vector);
    }
    if (n->field) {
        memcpy(n->field, vector, n->key->size);
    }
    return SHOAL_OK;
}

static shoal_status bind_text(const document *doc, node *n) {
    if (!n->word || !*n->word) {
        return reject_value(doc, n->key, n);
    }
    if (n->key->type == KEY_NAME && strlen(n->word) > MAX_NAME_BYTES) {
        return REJECT(doc, n, "is longer than the limit of %d bytes", MAX_NAME_BYTES);
    }
    if (!is_one_line(span_of(n->word))) {
        return REJECT(doc, n, "must be UTF-8 text without line breaks or control characters");
    }
    if (n->field) {
        *(const char **)n->field = n->word;
    }
    return SHOAL_OK;
}

static shoal_status bind_boundary(const shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    if (n->kind != NODE_LIST || n->length != (size_t)scene->dimensions) {
        return REJECT(doc, n, "must be one word, or a list with an entry for each of %d axes",
                      scene->dimensions);
    }
    scene_boundary(*sides)[2] = n->field;
    FOR_EACH_ENTRY (axis, n) {
        if (axis->kind != NODE_LIST || axis->length != 2) {
            return REJECT(doc, axis, "must be one word, or a pair for the low and the high side");
        }
        int low = 0, high = 0;
        TRY(bind_choice(doc, n->key, axis->first, &low));
        TRY(bind_choice(doc, n->key, axis->last, &high));
        if ((low == SCENE_PERIODIC) != (high == SCENE_PERIODIC)) {
            return REJECT(doc, axis, "an axis is periodic on both sides or on neither");
        }
        (*sides)[0] = (scene_boundary)low;
        (*sides++)[1] = (scene_boundary)high;
    }
    return SHOAL_OK;
}

shoal_status bind_value(shoal_scene *scene, node *n) {
    document *doc = &scene->store->doc;
    switch (n->key->type) {
    case KEY_NUMBER:
        TRY(bind_number(doc, n->key, n));
        if (n->field) {
            *(double *)n->field = n->number;
        }
        return SHOAL_OK;
    case KEY_WHOLE:
        return bind_whole(doc, n);
    case KEY_SWITCH:
        return bind_switch(doc, n);
    case KEY_CHOICE:
        return bind_choice(doc, n->key, n, n->field);
    case KEY_VECTOR:
    case KEY_DIRECTION:
        return bind_vector(scene, n);
    case KEY_BOUNDARY:
        return bind_boundary(scene, n);
    default:
        return bind_text(doc, n);
    }
}
