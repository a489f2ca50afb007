// The panel, the help and the legend. A build without Dear ImGui has no_panel.c in their place.
#ifndef VIEWER_PANEL_PANEL_H
#define VIEWER_PANEL_PANEL_H

#include "controls/controls.h"
#include "controls/dashboard.h"
#include "controls/playlist.h"
#include "studio/studio.h"

struct GLFWwindow;
typedef struct panel panel;
typedef struct gui caption;

typedef struct panel_subject {
    studio *source;
    controls *wishes;
    dashboard *board;
    const playlist *scenes;
    const shortcut *shortcuts;
    size_t shortcut_count;
    float aspect; // of the picture
    picture_size window;
} panel_subject;

#define PANEL_GREY 0.06F // where nothing is drawn yet

// Every call takes the NULL that this may return.
panel *panel_create(struct GLFWwindow *handle);
// Once there is a scene, this fills all of the window that the picture does not.
void panel_draw(panel *overlay, const panel_subject *subject);
// The size of the picture, which has the window's bottom left corner.
picture_size panel_leaves(const panel *overlay, picture_size whole);
// Whether the window is wide enough for the panel to start open.
bool panel_has_room(const panel *overlay);
// Even within the picture.
bool panel_takes_mouse(const panel *overlay);
bool panel_takes_keys(const panel *overlay);
void panel_free(panel *overlay);

// Draws a picture's legend, if it has one, onto the bound target. `*legend` starts as NULL.
void caption_draw(caption **legend, const studio *source, int width, int height);
void caption_free(caption *legend);

#endif
