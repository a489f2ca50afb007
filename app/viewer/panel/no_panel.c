// Without Dear ImGui the help goes to the terminal, where errors go anyway.
#include "panel/panel.h"

#include <ctype.h>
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
    for (int which = 0; which < TOOL_COUNT && subject->wishes->show_help; which++) {
        fprintf(stderr, "  %-12c %s: %s\n", toupper(toolbox[which].key), toolbox[which].label,
                toolbox[which].help);
    }
    subject->wishes->show_help = false;
    fflush(stderr);
}

picture_size panel_leaves(const panel *overlay, picture_size whole) {
    (void)overlay;
    return whole;
}

bool panel_has_room(const panel *overlay) {
    (void)overlay;
    return false;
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
