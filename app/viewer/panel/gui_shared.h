// What the C++ files behind gui.h share.
#ifndef VIEWER_PANEL_GUI_SHARED_H
#define VIEWER_PANEL_GUI_SHARED_H

#include "panel/gui.h"

#include <imgui.h>

#include <cstddef>
#include <vector>

struct dock_triangle {
    unsigned char clip_and_texture[offsetof(ImDrawCmd, VtxOffset)]; // with which a command starts
    ImDrawVert corners[3];
};

struct gui {
    ImGuiContext *context;
    ImGuiContext *displaced; // the window's, which its callbacks need between frames
    GLFWwindow *handle;
    int width, height;
    bool takes_mouse, takes_keys;
    float scale;                  // of the screen, as the fonts were made for it
    float top, right;             // what the docks have taken, in points
    float shown_top, shown_right; // and in the frame before, round which the picture was drawn
    float button_width;           // in the toolbar
    ImFont *small;
    std::vector<const ImDrawList *> docks;          // of this frame
    std::vector<dock_triangle> drawn, drawn_before; // of theirs
};

const float gui_font_size = 14; // pixels, on a screen of the usual density
extern const ImVec4 gui_tones[];

// Between gui_begin_frame and gui_end_frame.
inline gui &current_gui() {
    return *static_cast<gui *>(ImGui::GetIO().UserData);
}

void draw_all_but_docks(const gui *g);

inline float em(float count) {
    return count * ImGui::GetFontSize();
}

// The picture's size, in points. It has the bottom left corner.
inline ImVec2 picture_room() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    return {display.x - current_gui().shown_right, display.y - current_gui().shown_top};
}

#endif
