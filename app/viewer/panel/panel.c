#include "panel/cards.h"
#include "status.h"

#include <stdlib.h>

struct panel {
    gui *widgets;
    gallery pictures;
    target docks; // of the window's size
    bool shows_help;
};

panel *panel_create(struct GLFWwindow *handle) {
    panel *overlay = calloc(1, sizeof *overlay);
    if (overlay && !(overlay->widgets = gui_create(handle, 0, 0))) {
        free(overlay);
        return NULL;
    }
    return overlay;
}

picture_size panel_leaves(const panel *overlay, picture_size whole) {
    float across = 1, upward = 1;
    if (overlay) {
        gui_picture_shares(overlay->widgets, &across, &upward);
    }
    return (picture_size){(int)fmaxf(roundf(across * (float)whole.width), 1),
                          (int)fmaxf(roundf(upward * (float)whole.height), 1)};
}

bool panel_has_room(const panel *overlay) {
    return overlay && gui_window_width(overlay->widgets) >= 3 * SIDE_WIDTH;
}

bool panel_takes_mouse(const panel *overlay) {
    return overlay && (overlay->shows_help || gui_takes_mouse(overlay->widgets));
}

bool panel_takes_keys(const panel *overlay) {
    return overlay && gui_takes_keys(overlay->widgets);
}

void panel_free(panel *overlay) {
    if (overlay) {
        glDeleteTextures(LENGTH_OF(overlay->pictures.textures), overlay->pictures.textures);
        target_free(&overlay->docks);
        gui_destroy(overlay->widgets);
        free(overlay);
    }
}

static void show_help(const panel_subject *subject) {
    gui_begin_card("help", 0.5F, 0.5F, 0, true);
    gui_text(GUI_ACCENT, "A click closes this. Point at a tool for its own key.");
    for (size_t i = 0; i < subject->shortcut_count; i++) {
        const shortcut *row = &subject->shortcuts[i];
        if (row->label) {
            gui_fact(row->label, "%s", row->help);
        }
    }
    gui_end_card();
}

// Whatever makes the picture differ from the scene running in real time.
static void show_status(const panel_subject *subject) {
    const dashboard *board = subject->board;
    const studio *source = subject->source;
    const bool paused = subject->wishes->paused;
    const bool leans = board->lean >= 0.5, records = board->clip_seconds >= 0;
    const bool respeeded = source->dress.speed != source->given.speed;
    if (!board->busy_with && !paused && board->pace >= 1 && !leans && !records && !respeeded) {
        return;
    }
    gui_begin_card("status", 1, 0, 0, false);
    if (board->busy_with) {
        gui_text(GUI_ACCENT, "%s...", board->busy_with);
    } else if (paused) {
        gui_text(GUI_PLAIN, "Paused at step %llu", (unsigned long long)board->step);
    } else if (board->pace < 1) {
        gui_text(GUI_PLAIN, "Slow motion: %.2g x",
                 board->pace * source->dress.speed / source->given.speed);
    } else if (respeeded) {
        gui_text(GUI_PLAIN, "Speed: %.3g x", source->dress.speed / source->given.speed);
    }
    if (records) {
        gui_text(GUI_ALARM, "Recording: %.0f s", board->clip_seconds);
    }
    if (leans) {
        gui_text(GUI_PLAIN, "Gravity leans %.0f\u00b0. G levels it", board->lean);
    }
    gui_end_card();
}

static void show_notice(const dashboard *board) {
    const char *notice = dashboard_notice(board);
    if (notice) {
        gui_begin_card("notice", 0.5F, 1, 0, false);
        gui_text(board->notice_is_error ? GUI_ALARM : GUI_PLAIN, "%s", notice);
        gui_end_card();
    }
}

// They fill all that the picture has left, and cover some of it in a frame in which they grow.
static void draw_docks(panel *overlay, const panel_subject *subject, picture_size picture) {
    const target window = {.width = subject->window.width, .height = subject->window.height};
    target *kept = &overlay->docks;
    const bool is_blank = kept->width != window.width || kept->height != window.height;
    target_fit(kept, window.width, window.height, GL_RGBA8, false);
    target_bind(kept);
    if (is_blank) {
        target_clear(kept, PANEL_GREY);
    }
    gui_redraw_docks(overlay->widgets, is_blank);

    const picture_size next = panel_leaves(overlay, subject->window);
    const int left = next.width < picture.width ? next.width : picture.width;
    const int below = next.height < picture.height ? next.height : picture.height;
    const pass p = {.tools = &subject->source->tools};
    pass_copy_part(&p, kept, &window, (pixel_box){0, below, window.width, window.height - below});
    pass_copy_part(&p, kept, &window, (pixel_box){left, 0, window.width - left, below});
}

void panel_draw(panel *overlay, const panel_subject *subject) {
    if (!overlay) {
        return;
    }
    const controls *wishes = subject->wishes;
    const picture_size picture = panel_leaves(overlay, subject->window);
    gui_begin_frame(overlay->widgets);
    if (studio_has_scene(subject->source)) {
        const bool has_side = wishes->show_toolbar && wishes->show_panel;
        if (wishes->show_toolbar) {
            show_toolbar(subject);
        }
        if (has_side) {
            show_side(subject, &overlay->pictures);
        }
        show_marks(subject);
    }
    show_legend(subject->source);
    show_status(subject);
    show_notice(subject->board);
    if (wishes->show_help) {
        show_help(subject);
    }
    overlay->shows_help = wishes->show_help;
    if (studio_has_scene(subject->source)) {
        draw_docks(overlay, subject, picture);
    }
    gui_end_frame(overlay->widgets);
}
