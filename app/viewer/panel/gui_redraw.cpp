// The docks seldom change, and would take a third of a software renderer's frame. So they are kept
// in a target, in which only the box round the triangles that have changed is drawn again.
#include "panel/gui_shared.h"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace {

const float beyond = 1e6; // points
const ImVec4 nowhere = {beyond, beyond, -beyond, -beyond};

bool same(const dock_triangle &a, const dock_triangle &b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost a drawing
    return std::memcmp(&a, &b, sizeof a) == 0;
}

void list_triangles(const ImDrawList &list, std::vector<dock_triangle> &triangles) {
    dock_triangle each = {};
    for (const ImDrawCmd &command : list.CmdBuffer) {
        std::memcpy(each.clip_and_texture, &command, sizeof each.clip_and_texture);
        for (unsigned i = 0; i < command.ElemCount; i++) {
            const ImDrawIdx index = list.IdxBuffer.Data[command.IdxOffset + i];
            each.corners[i % 3] = list.VtxBuffer.Data[command.VtxOffset + index];
            if (i % 3 == 2) {
                triangles.push_back(each);
            }
        }
    }
}

// Round all that lies between the start and the end that the two have in common.
ImVec4 box_of_changes(const std::vector<dock_triangle> &a, const std::vector<dock_triangle> &b) {
    const size_t shorter = std::min(a.size(), b.size());
    size_t head = 0, tail = 0;
    while (head < shorter && same(a[head], b[head])) {
        head++;
    }
    while (head + tail < shorter && same(a[a.size() - 1 - tail], b[b.size() - 1 - tail])) {
        tail++;
    }
    ImVec4 box = nowhere;
    for (const std::vector<dock_triangle> *triangles : {&a, &b}) {
        for (size_t i = head; i + tail < triangles->size(); i++) {
            for (const ImDrawVert &corner : (*triangles)[i].corners) {
                const ImVec2 at = corner.pos;
                box = {std::min(box.x, at.x), std::min(box.y, at.y), std::max(box.z, at.x),
                       std::max(box.w, at.y)};
            }
        }
    }
    const float grid = 8; // points: a whole number of pixels at every usual scale
    return {grid * std::floor(box.x / grid), grid * std::floor(box.y / grid),
            grid * std::ceil(box.z / grid), grid * std::ceil(box.w / grid)};
}

// Draws either the docks or all else, within a box.
void draw_within(const gui *g, bool docks, ImVec4 box) {
    ImDrawData *data = ImGui::GetDrawData();
    std::vector<ImVec4> clips;
    for (int i = 0; i < data->CmdListsCount; i++) {
        const bool is_dock = std::count(g->docks.begin(), g->docks.end(), data->CmdLists[i]) > 0;
        const ImVec4 most = is_dock == docks ? box : nowhere;
        for (ImDrawCmd &command : data->CmdLists[i]->CmdBuffer) {
            const ImVec4 own = command.ClipRect;
            clips.push_back(own);
            command.ClipRect = {std::max(own.x, most.x), std::max(own.y, most.y),
                                std::min(own.z, most.z), std::min(own.w, most.w)};
        }
    }
    ImGui_ImplOpenGL3_RenderDrawData(data);
    auto clip = clips.begin();
    for (int i = 0; i < data->CmdListsCount; i++) {
        for (ImDrawCmd &command : data->CmdLists[i]->CmdBuffer) {
            command.ClipRect = *clip++;
        }
    }
}

} // namespace

void gui_redraw_docks(gui *g, bool is_blank) {
    ImGui::Render();
    std::swap(g->drawn, g->drawn_before);
    g->drawn.clear();
    if (is_blank) {
        g->drawn_before.clear();
    }
    for (const ImDrawList *list : g->docks) {
        list_triangles(*list, g->drawn);
    }
    const ImVec4 changed = box_of_changes(g->drawn, g->drawn_before);
    if (changed.x < changed.z) {
        draw_within(g, true, changed);
    }
}

void draw_all_but_docks(const gui *g) {
    draw_within(g, false, {-beyond, -beyond, beyond, beyond});
}
