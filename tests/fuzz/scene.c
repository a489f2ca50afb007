// An input is a scene, and after each '`' a setting. Whatever loads must be stored without loss.
#include "fuzz.h"
#include "scene/store.h"
#include "simulation/parts.h"

static const char *const files[][2] = {
    {"/particles.csv", "x,y,z\n2,0.5,0.5\n"},
    {"/motion.csv", "time,y,angle\n0,0,0\n1,1,10\n"},
    {"/tank.obj", "v 0 0 -1\nv 900 0 0\nv 0 500 0\nv 0 0 100\nf 1 3 2\nf 1 2 4\nf 2 3 4\n"},
};

static shoal_status prepare(char *input, size_t size, shoal_scene **draft, shoal_error *error) {
    char *setting = memchr(input, '`', size);
    TRY(draft_from_text(shoal_sections, "/s.yaml",
                        (span){input, setting ? (size_t)(setting - input) : size}, draft, error));
    scene_store *store = (*draft)->store;
    store->resources.sealed = true;
    for (size_t i = 0; i < LENGTH_OF(files); i++) {
        TRY(resources_add_file(&store->resources, files[i][0], span_of(files[i][1]), NULL, error));
    }
    while (setting) {
        char *key = setting + 1;
        setting = strchr(key, '`');
        key[strcspn(key, "`")] = '\0';
        char *equals = strchr(key, '=');
        if (equals) {
            *equals = '\0';
            TRY(setting_apply(&store->doc, key, equals + 1));
        }
    }
    return SHOAL_OK;
}

static void check_storing(const shoal_scene *scene) {
    text first = {0}, second = {0};
    shoal_scene *again = NULL;
    shoal_error error = {""};
    require(scene_pack(scene, NULL, sink_of_text(&first), &error) == SHOAL_OK &&
                scene_unpack(shoal_sections, (packed_scene){.bytes = {first.data, first.length}},
                             &again, &error) == SHOAL_OK &&
                scene_pack(again, NULL, sink_of_text(&second), &error) == SHOAL_OK,
            error.message);
    require(first.length == second.length && memcmp(first.data, second.data, first.length) == 0,
            "a stored scene is stored alike");
    shoal_scene_destroy(again);
    text_free(&first);
    text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text input = {0};
    text_append(&input, (const char *)data, size);
    shoal_scene *scene = NULL;
    shoal_error error = {""};
    if (is_accepted(draft_finish(prepare(input.data, size, &scene, &error), &scene), &error)) {
        check_storing(scene);
        shoal_key key;
        for (size_t i = 0; i < 3 && shoal_scene_live_key_at(scene, i, &key); i++) {
            require(scene_key_is_live(scene, key.path), key.path);
        }
        if (!scene->fluid.present) { // whose lattice would be counted, slowly
            is_accepted(shoal_scene_rescale(scene, 5000, NULL, 0, &error), &error);
        }
    }
    shoal_scene_destroy(scene);
    text_free(&input);
    return 0;
}
