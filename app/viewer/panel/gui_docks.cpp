#include "panel/gui_shared.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace {

const float narrowest_button = 3.1F, widest_button = 3.9F, group_gap = 0.8F;
const float button_height = 3.3F, icon_size = 1.5F, narrowest_hint = 16;
const ImVec4 dock_color = {0.075F, 0.09F, 0.125F, 1}, chosen_color = {0.16F, 0.42F, 0.66F, 1};

void begin_dock(const char *name, ImVec2 corner, ImVec2 size, ImVec2 padding) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, dock_color);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    current_gui().docks.push_back(ImGui::GetWindowDrawList());
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::PushTextWrapPos(0);
}

void draw_icon(const char *strokes, ImVec2 corner, float unit, ImU32 color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float radians = 3.14159265F / 180;
    while (*strokes) {
        const char kind = *strokes++;
        float n[24];
        int count = 0;
        for (char *end = nullptr; count < 24; strokes = end) {
            n[count] = static_cast<float>(std::strtol(strokes, &end, 10));
            if (end == strokes) {
                break;
            }
            count++;
        }
        strokes += *strokes == ' ';
        for (int i = 0; kind == 'L' && i + 1 < count; i += 2) {
            list->PathLineTo({corner.x + unit * n[i], corner.y + unit * n[i + 1]});
        }
        if (kind != 'L' && count >= 3) {
            list->PathArcTo({corner.x + unit * n[0], corner.y + unit * n[1]}, unit * n[2],
                            count > 4 ? radians * n[3] : 0, radians * (count > 4 ? n[4] : 360), 24);
        }
        if (kind == 'D') {
            list->PathFillConvex(color);
        }
        list->PathStroke(color, 0, 1.5F * unit);
    }
}

// Keeps to the line of the item before, if there is room on it.
void follow_on(float gap, float width) {
    const float end = ImGui::GetItemRectMax().x + gap + width;
    const bool is_first = ImGui::GetCursorPosY() <= ImGui::GetCursorStartPos().y;
    if (!is_first && end <= ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x + 1) {
        ImGui::SameLine(0, gap);
    }
}

bool flat_button(const char *label, ImVec2 size, bool is_chosen) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_chosen ? chosen_color : ImVec4(0, 0, 0, 0));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_chosen ? chosen_color : ImVec4(1, 1, 1, 0.12F));
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(2);
    return pressed;
}

} // namespace

void gui_picture_shares(const gui *g, float *across, float *upward) {
    int width = 1, height = 1;
    glfwGetWindowSize(g->handle, &width, &height);
    *across = 1 - g->right / static_cast<float>(std::max(width, 1));
    *upward = 1 - g->top / static_cast<float>(std::max(height, 1));
}

float gui_window_width(const gui *g) {
    int pixels = 0;
    glfwGetFramebufferSize(g->handle, &pixels, nullptr);
    return static_cast<float>(pixels) / (gui_font_size * g->scale);
}

// A height of 0 fits what it holds.
void gui_begin_toolbar(int buttons) {
    begin_dock("toolbar", {0, 0}, {ImGui::GetIO().DisplaySize.x, 0}, {em(0.5F), em(0.35F)});
    current_gui().top = std::floor(ImGui::GetWindowHeight());
    const float each =
        (ImGui::GetContentRegionAvail().x - 2 * em(group_gap)) / static_cast<float>(buttons);
    current_gui().button_width =
        std::floor(std::min(std::max(each, em(narrowest_button)), em(widest_button)));
}

void gui_begin_side(float width) {
    gui &g = current_gui();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    g.right = std::floor(std::min(em(width), 0.8F * display.x));
    begin_dock("side", {display.x - g.right, g.top}, {g.right, display.y - g.top},
               {em(0.7F), em(0.3F)});
}

void gui_begin_page(const char *name) {
    ImGui::Separator();
    ImGui::BeginChild(name, {0, 0}, false, ImGuiWindowFlags_NoNav);
    current_gui().docks.push_back(ImGui::GetWindowDrawList());
    ImGui::PushTextWrapPos(0);
}

void gui_end_page() {
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
}

bool gui_icon_button(const char *icon, const char *label, gui_tone tone, bool is_chosen) {
    const float width = current_gui().button_width;
    follow_on(0, width);
    ImGui::PushID(label);
    const bool pressed = flat_button("", {width, em(button_height)}, is_chosen);
    ImGui::PopID();
    const float middle = ImGui::GetItemRectMin().x + width / 2, top = ImGui::GetItemRectMin().y;
    const ImU32 color = ImGui::GetColorU32(gui_tones[tone]);
    draw_icon(icon, {middle - em(icon_size / 2), top + em(0.35F)}, em(icon_size / 20), color);
    const float baseline = top + em(icon_size + 0.6F);
    ImGui::PushFont(current_gui().small);
    ImGui::GetWindowDrawList()->AddText({middle - ImGui::CalcTextSize(label).x / 2, baseline},
                                        color, label);
    ImGui::PopFont();
    return pressed;
}

void gui_icon_group(int count, bool at_the_end) {
    const float room =
        ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x - ImGui::GetItemRectMax().x;
    const float spare = room - current_gui().button_width * static_cast<float>(count);
    if (spare >= em(group_gap)) {
        ImGui::SameLine(0, 0);
        ImGui::Dummy({at_the_end ? spare : em(group_gap), em(button_height)});
        const float x = ImGui::GetItemRectMax().x - em(group_gap / 2),
                    top = ImGui::GetItemRectMin().y;
        ImGui::GetWindowDrawList()->AddLine(
            {x, top + em(0.4F)}, {x, top + em(button_height - 0.4F)}, IM_COL32(255, 255, 255, 40));
    }
}

bool gui_tab(const char *label, bool is_chosen) {
    const bool pressed = flat_button(label, {0, 0}, is_chosen);
    ImGui::SameLine(0, em(0.15F));
    return pressed;
}

bool gui_short_slider(const char *name, float *value, float low, float high, const char *format) {
    ImGui::SetNextItemWidth(em(11));
    ImGui::PushID(name);
    const bool changed =
        ImGui::SliderFloat("", value, low, high, format,
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp |
                               ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    ImGui::SameLine();
    return changed;
}

void gui_end_row() {
    ImGui::NewLine();
}

// Words that need a second line are small, so that the toolbar keeps its height with every tool.
void gui_hint(const char *words) {
    if (ImGui::GetContentRegionAvail().x < em(narrowest_hint) &&
        ImGui::GetCursorPosX() > ImGui::GetCursorStartPos().x) {
        ImGui::NewLine();
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = corner.x + em(0.3F), width = ImGui::GetContentRegionAvail().x - em(0.3F);
    const float usual = ImGui::GetFrameHeight();
    ImGui::PushFont(ImGui::CalcTextSize(words).x <= width ? ImGui::GetFont() : current_gui().small);
    const float height = ImGui::CalcTextSize(words, nullptr, false, width).y;
    const float overhang = ImGui::GetFontSize() / 2; // into the padding, above and below together
    const float row = std::max(usual, height - overhang);
    ImGui::GetWindowDrawList()->AddText(
        nullptr, 0, {left, std::floor(corner.y + (row - height) / 2)},
        ImGui::GetColorU32(gui_tones[GUI_QUIET]), words, nullptr, width);
    ImGui::PopFont();
    ImGui::Dummy({0, row});
}

bool gui_tile(unsigned texture, const char *label, bool is_chosen, int per_row) {
    const float gap = em(0.5F), count = static_cast<float>(per_row);
    const float width = std::floor((ImGui::GetWindowContentRegionMax().x + gap) / count - gap);
    follow_on(gap, width);
    const bool pressed = ImGui::InvisibleButton(label, {width, width * 9 / 16 + em(1.4F)});
    const ImVec2 low = ImGui::GetItemRectMin(), high(low.x + width, low.y + width * 9 / 16);
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (texture) { // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui's way
        list->AddImageRounded(ImTextureID(static_cast<intptr_t>(texture)), low, high, {0, 0},
                              {1, 1}, IM_COL32_WHITE, em(0.35F));
    } else {
        list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.35F));
    }
    const ImU32 color = ImGui::GetColorU32(gui_tones[is_chosen ? GUI_ACCENT : GUI_PLAIN]);
    if (is_chosen || ImGui::IsItemHovered()) {
        list->AddRect({low.x + 1, low.y + 1}, {high.x - 1, high.y - 1}, color, em(0.35F), 0,
                      em(0.14F));
    }
    const ImVec4 clip(low.x, high.y, high.x, high.y + em(1.4F));
    list->AddText(nullptr, 0, {low.x, high.y + em(0.15F)}, color, label, nullptr, 0, &clip);
    return pressed;
}
