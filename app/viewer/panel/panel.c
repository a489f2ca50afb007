#include "panel/cards.h"

panel *panel_create(struct GLFWwindow *handle) {
    return gui_create(handle, 0, 0);
}

bool panel_takes_mouse(const panel *overlay) {
    return gui_takes_mouse(overlay);
}

bool panel_takes_keys(const panel *overlay) {
    return gui_takes_keys(overlay);
}

void panel_free(panel *overlay) {
    gui_destroy(overlay);
}

static void show_help(const panel_subject *subject) {
    gui_begin_card("help", 0.5F, 0.5F, 0, true);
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
    const float lean = glms_vec3_norm(subject->wishes->tilt);
    const bool respeeded = source->dress.speed != source->given.speed;
    if (!board->busy_with && !paused && board->pace >= 1 && lean < 1e-3F && !respeeded) {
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
    if (lean >= 1e-3F) {
        gui_text(GUI_PLAIN, "Gravity leans %.0f\u00b0", glm_deg(atanf(lean)));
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

void panel_draw(panel *overlay, const panel_subject *subject) {
    if (!overlay) {
        return;
    }
    const controls *wishes = subject->wishes;
    gui_begin_frame(overlay);
    if (wishes->show_panel && studio_has_scene(subject->source)) {
        show_settings(subject);
    }
    show_legend(subject->source);
    show_status(subject);
    show_notice(subject->board);
    if (wishes->show_help) {
        show_help(subject);
    }
    if (wishes->hand.stirring) {
        gui_ring(HAND_RADIUS);
    }
    gui_end_frame(overlay);
}
