// A document as YAML for people: in the key table's order, with whatever fits on one line.
#include "input/encoding.h"
#include "input/number.h"
#include "scene/keys.h"
#include "scene/yaml_text.h"

#include <string.h>
#include <yaml.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

// libyaml quotes what would break the syntax, but not what would read as a number, a switch or
// null.
static bool reads_as_text(const char *word) {
    return (is_letter(*word) || *word == '/') &&
           !word_is_among(span_of(word), "null true false yes no y n on off");
}

void yaml_text_quote(const char *word, text *yaml) {
    const bool plain =
        number_read(word, &(double){0}) || (reads_as_text(word) && !strpbrk(word, " ,:#'\"[]{}?"));
    text_printf(yaml, "%s", plain ? "" : "'");
    for (; *word; word++) {
        text_printf(yaml, "%s%c", *word == '\'' ? "'" : "", *word);
    }
    text_printf(yaml, "%s", plain ? "" : "'");
}

// Says nothing that its absence would not.
static bool is_idle(const node *n) {
    return n->defaulted && n->kind != NODE_WORD && n->length == 0;
}

// A group may have several keys of one name.
static bool is_bound_to(const node *n, const scene_key *key) {
    return n->key == key || n->key == key_as_table(key);
}

// On one line, with its key and a separator.
static size_t width_of(const node *n) {
    size_t width = (n->name ? strlen(n->name) + 2 : 0) + (n->word ? strlen(n->word) : 0) + 2;
    FOR_EACH_ENTRY (entry, n) {
        width += width_of(entry);
    }
    return is_idle(n) ? 0 : width;
}

// These return libyaml's number of what they add, or 0 when memory runs out.
static int add_word(yaml_document_t *out, const char *word, bool plain) {
    const yaml_scalar_style_t style =
        plain ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    int id = yaml_document_add_scalar(out, NULL, (const yaml_char_t *)word, -1, style);
    text utf8 = {0}; // a folder's name may be in Latin-1
    if (!id && decode_text("", span_of(word), &utf8, NULL) == SHOAL_OK) {
        id = yaml_document_add_scalar(out, NULL, (const yaml_char_t *)utf8.data, -1, style);
    }
    text_free(&utf8);
    return id;
}

static int add_node(yaml_document_t *out, const node *n, size_t indent);

static int add_entry(yaml_document_t *out, int parent, const node *entry, size_t indent) {
    const int value = add_node(out, entry, indent);
    if (!entry->name) {
        return value && yaml_document_append_sequence_item(out, parent, value);
    }
    const int key = add_word(out, entry->name,
                             entry->parent->key->type == KEY_GROUP || reads_as_text(entry->name));
    return value && key && yaml_document_append_mapping_pair(out, parent, key, value);
}

static int add_node(yaml_document_t *out, const node *n, size_t indent) {
    if (n->kind == NODE_WORD) {
        return add_word(out, n->word, !isnan(n->number) || reads_as_text(n->word));
    }
    const bool flow = n->parent && indent + width_of(n) <= LINE_WIDTH;
    int id = n->kind == NODE_MAP
                 ? yaml_document_add_mapping(
                       out, NULL, flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE)
                 : yaml_document_add_sequence(
                       out, NULL, flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
    indent += n->parent ? INDENT : 0;
    if (n->kind == NODE_MAP && n->key->type == KEY_GROUP) {
        FOR_EACH_KEY (key, n->key) {
            const node *entry = node_child(n, key->name);
            if (id && entry && is_bound_to(entry, key) && !is_idle(entry)) {
                id = add_entry(out, id, entry, indent) ? id : 0;
            }
        }
        return id;
    }
    FOR_EACH_ENTRY (entry, n) {
        id = id && add_entry(out, id, entry, indent) ? id : 0;
    }
    return id;
}

static int append_output(void *yaml, unsigned char *bytes, size_t size) {
    text_append(yaml, bytes, size);
    return 1;
}

void yaml_text_write(const node *root, text *yaml) {
    yaml_emitter_t emitter = {0};
    yaml_document_t out = {0};
    bool ok = yaml_emitter_initialize(&emitter) &&
              yaml_document_initialize(&out, NULL, NULL, NULL, 1, 1) && add_node(&out, root, 0);
    if (ok) {
        yaml_emitter_set_output(&emitter, append_output, yaml);
        yaml_emitter_set_unicode(&emitter, 1);
        yaml_emitter_set_width(&emitter, -1);
        ok = yaml_emitter_dump(&emitter, &out);
    }
    yaml->failed = yaml->failed || !ok;
    yaml_document_delete(&out);
    yaml_emitter_delete(&emitter);
}
