// A scene and its files as bytes: a tag, then pieces that each follow their length, as 8 bytes
// with the lowest first. The pieces are the name, the YAML with its defaults written out, and the
// path and the content of each file. A name or path includes its zero byte.
#include "input/binary.h"
#include "input/file.h"
#include "scene/store.h"
#include "scene/yaml_text.h"

#include <string.h>

// The first release guessed at files that are now refused or converted. Its runs go on with its
// guesses, and keep its tag.
static const char tag[] = "shoal scene 2\n", lenient_tag[] = "shoal scene 1\n";

enum { LENGTH_BYTES = 8 };

static void put_piece(byte_sink to, span piece, const spool *home) {
    char length[LENGTH_BYTES];
    for (int i = 0; i < LENGTH_BYTES; i++) {
        length[i] = (char)((uint64_t)piece.length >> 8 * i);
    }
    to.put(to.user, length, sizeof length);
    sink_pour(to, piece, home);
}

static void put_string(byte_sink to, const char *string) {
    put_piece(to, (span){string, strlen(string) + 1}, NULL);
}

shoal_status scene_pack(const shoal_scene *scene, const shoal_scene *beside, byte_sink to,
                        shoal_error *error) {
    const resource_set *resources = &scene->store->resources;
    text yaml = {0};
    yaml_text_write(scene->store->doc.root, &yaml);
    to.put(to.user, resources->lenient ? lenient_tag : tag, strlen(tag));
    put_string(to, scene->name);
    put_piece(to, span_of_text(&yaml), NULL);
    const char *path = NULL;
    const spool *file = NULL;
    for (size_t i = 0; (file = resources_file_at(resources, i, &path)); i++) {
        if (!beside || !resources_hold(&beside->store->resources, file)) {
            put_string(to, path);
            put_piece(to, file->bytes, file);
        }
    }
    const bool failed = yaml.failed;
    text_free(&yaml);
    return failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

// Takes a string and the piece that goes with it.
static shoal_status take_pair(span *rest, const char **string, span *content, shoal_error *error) {
    span pieces[2];
    for (int piece = 0; piece < 2; piece++) {
        const bool has_length = rest->length >= LENGTH_BYTES;
        const uint64_t length = has_length ? unsigned_at(rest->start, LENGTH_BYTES, false) : 0;
        if (!has_length || length > rest->length - LENGTH_BYTES) {
            return FAIL(error, SHOAL_BAD_INPUT, "the stored scene is cut short");
        }
        pieces[piece] = (span){rest->start + LENGTH_BYTES, (size_t)length};
        span_skip(rest, LENGTH_BYTES + (size_t)length);
    }
    if (pieces[0].length == 0 || pieces[0].start[pieces[0].length - 1]) {
        return FAIL(error, SHOAL_BAD_INPUT, "the stored scene is damaged");
    }
    *string = pieces[0].start;
    *content = pieces[1];
    return SHOAL_OK;
}

// Lines of the stored text would mean nothing to the author of the file.
static void forget_places(node *n) {
    n->place = n->name_place = (node_place){0};
    FOR_EACH_ENTRY (entry, n) {
        forget_places(entry);
    }
}

static shoal_status draft_from_bytes(section_list sections, packed_scene packed,
                                     shoal_scene **draft, shoal_error *error) {
    span rest = packed.bytes;
    const bool lenient = span_starts_with(rest, lenient_tag);
    if (!lenient && !span_starts_with(rest, tag)) {
        return FAIL(error, SHOAL_BAD_INPUT, "the stored scene is damaged, or from a newer Shoal");
    }
    span_skip(&rest, strlen(tag));
    const char *name = NULL;
    span content;
    TRY(take_pair(&rest, &name, &content, error));
    TRY(draft_from_text(sections, name, content, draft, error));
    scene_store *store = (*draft)->store;
    forget_places(store->doc.root);
    store->resources.sealed = true;
    while (rest.length > 0) {
        TRY(take_pair(&rest, &name, &content, error));
        TRY(resources_add_file(&store->resources, name, content, packed.home, error));
    }
    if (packed.beside) {
        TRY(resources_share(&packed.beside->store->resources, &store->resources, error));
    }
    store->resources.lenient = lenient;
    return SHOAL_OK;
}

shoal_status scene_unpack(section_list sections, packed_scene packed, shoal_scene **scene,
                          shoal_error *error) {
    *scene = NULL;
    return draft_finish(draft_from_bytes(sections, packed, scene, error), scene);
}
