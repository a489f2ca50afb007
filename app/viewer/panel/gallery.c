// The scenes to choose from, each with its picture. scripts/gallery makes those.
#include "panel/cards.h"

#include "compute/embedded.h"
#include "gl/target.h"

#include <png.h>
#include <stdlib.h>

extern const embedded_file shoal_thumbnails[];

static GLuint load_thumbnail(const char *name) {
    const embedded_file *file =
        embedded_find(shoal_thumbnails, key("assets/thumbnails/%s.png", name).text);
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!file || !png_image_begin_read_from_memory(&png, file->data, file->size)) {
        return 0;
    }
    png.format = PNG_FORMAT_RGBA;
    void *pixels = calloc((size_t)png.width * png.height, 4);
    GLuint texture = 0;
    if (pixels && png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
        texture = texture_create(GL_RGBA8, (int)png.width, (int)png.height);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (int)png.width, (int)png.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, pixels);
    }
    png_image_free(&png);
    free(pixels);
    return texture;
}

typedef enum shelf { OWN_FILES, PLAYGROUNDS, SHOWS, BENCHMARKS, SHELF_COUNT } shelf;

static shelf shelf_of(const playlist *scenes, size_t index) {
    const char *name = playlist_name(scenes, index);
    return playlist_is_file(scenes, index)        ? OWN_FILES
           : strncmp(name, "play-", 5) == 0       ? PLAYGROUNDS
           : playlist_is_benchmark(scenes, index) ? BENCHMARKS
                                                  : SHOWS;
}

static void show_shelf(const panel_subject *subject, const gallery *pictures, shelf which) {
    static const char *const titles[] = {"Your files", "Playgrounds, in 2-D", "Water and animals",
                                         "Benchmarks"};
    const playlist *scenes = subject->scenes;
    bool is_empty = true;
    for (size_t i = 0; i < scenes->count; i++) {
        const char *name = playlist_name(scenes, i), *summary = playlist_summary(scenes, i);
        if (shelf_of(scenes, i) != which) {
            continue;
        }
        if (is_empty) {
            gui_heading(titles[which]);
        }
        is_empty = false;
        if (gui_tile(pictures->textures[i], path_name(name),
                     strcmp(name, subject->source->scene_name) == 0, 2)) {
            subject->wishes->asked.has_scene = true;
            subject->wishes->asked.scene = i;
        }
        gui_tooltip("%s", *summary ? summary : name);
    }
}

void show_gallery(const panel_subject *subject, gallery *pictures) {
    for (size_t i = 0; i < subject->scenes->count && !pictures->is_loaded; i++) {
        const bool is_built_in = !playlist_is_file(subject->scenes, i);
        pictures->textures[i] = is_built_in ? load_thumbnail(playlist_name(subject->scenes, i)) : 0;
    }
    pictures->is_loaded = true;
    for (int which = 0; which < SHELF_COUNT; which++) {
        show_shelf(subject, pictures, (shelf)which);
    }
    gui_text(GUI_QUIET, "Drop a scene, a saved state or a mesh on the window to load it.");
}
