// Without Dear ImGui the help goes to the terminal, where errors go anyway.
#include "panel/panel.h"

#include <stdio.h>

panel *panel_create(struct GLFWwindow *handle) {
    (void)handle;
    return NULL;
}

void panel_draw(panel *overlay, const panel_subject *subject) {
    (void)overlay;
    for (size_t i = 0; i < subject->shortcut_count && subject->wishes->show_help; i++) {
        const shortcut *row = &subject->shortcuts[i];
        if (row->label) {
            fprintf(stderr, "  %-12s %s\n", row->label, row->help);
        }
    }
    subject->wishes->show_help = false;
}

bool panel_takes_mouse(const panel *overlay) {
    (void)overlay;
    return false;
}

bool panel_takes_keys(const panel *overlay) {
    (void)overlay;
    return false;
}

void panel_free(panel *overlay) {
    (void)overlay;
}

void caption_draw(caption **legend, const studio *source, int width, int height) {
    (void)legend;
    (void)source;
    (void)width;
    (void)height;
}

void caption_free(caption *legend) {
    (void)legend;
}
