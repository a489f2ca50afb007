#include "panel/gui_shared.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>
#include <cstdarg>
#include <cstdio>
#include <new>

const ImVec4 gui_tones[] = {{0.93F, 0.95F, 0.97F, 1},
                            {0.62F, 0.68F, 0.75F, 1},
                            {0.45F, 0.80F, 0.98F, 1},
                            {1.00F, 0.48F, 0.42F, 1}};

namespace {

const float small_font_size = 12, label_ems = 8.6F;

ImFont *add_font(float pixels) {
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf", "C:/Windows/Fonts/segoeui.ttf"};
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    for (const char *path : paths) {
        if (FILE *file = std::fopen(path, "rb")) {
            std::fclose(file);
            return fonts->AddFontFromFileTTF(path, pixels);
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels * 13 / gui_font_size;
    return fonts->AddFontDefault(&built_in);
}

void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowRounding = 9;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.WindowMinSize = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 5};
    style.ScrollbarSize = 9;
    style.ScaleAllSizes(scale);

    ImVec4 *colors = style.Colors;
    colors[ImGuiCol_Text] = gui_tones[GUI_PLAIN];
    colors[ImGuiCol_WindowBg] = {0.06F, 0.08F, 0.12F, 0.86F};
    colors[ImGuiCol_PopupBg] = {0.08F, 0.10F, 0.15F, 0.98F};
    colors[ImGuiCol_ScrollbarBg] = {0, 0, 0, 0};
    colors[ImGuiCol_FrameBg] = colors[ImGuiCol_Header] = {1, 1, 1, 0.07F};
    colors[ImGuiCol_Button] = colors[ImGuiCol_FrameBgHovered] = {1, 1, 1, 0.13F};
    colors[ImGuiCol_SliderGrab] = colors[ImGuiCol_PlotHistogram] = {0.16F, 0.42F, 0.66F, 1};
    colors[ImGuiCol_ButtonHovered] = colors[ImGuiCol_HeaderHovered] = {1, 1, 1, 0.2F};
    colors[ImGuiCol_Separator] = {1, 1, 1, 0.1F};
    colors[ImGuiCol_PlotLines] = gui_tones[GUI_ACCENT];
}

// Leaves the cursor in the column of values. Returns an identifier that shows nothing.
const char *put_label(const char *label, char (&identifier)[300]) {
    std::snprintf(identifier, sizeof identifier, "##%s", label);
    const char *end = label;
    while (*end && !(end[0] == '#' && end[1] == '#')) {
        end++;
    }
    ImGui::TextColored(gui_tones[GUI_QUIET], "%.*s", static_cast<int>(end - label), label);
    const float label_end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
    ImGui::SameLine(std::max(em(label_ems), label_end + em(0.4F)));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return identifier;
}

const char *put_widget_label(const char *label, char (&identifier)[300]) {
    ImGui::AlignTextToFramePadding();
    return put_label(label, identifier);
}

void put_text(gui_tone tone, const char *format, va_list arguments) {
    ImGui::PushStyleColor(ImGuiCol_Text, gui_tones[tone]);
    ImGui::TextV(format, arguments);
    ImGui::PopStyleColor();
}

ImU32 packed(const float *color) {
    return ImGui::GetColorU32({color[0], color[1], color[2], 1});
}

float content_scale(const gui *g) {
    float scale = std::max(static_cast<float>(std::min(g->width, g->height)) / 640, 0.75F);
    if (g->handle) {
        glfwGetWindowContentScale(g->handle, &scale, nullptr);
    }
    return scale;
}

// Some systems measure a window in pixels, and others in points of several pixels.
void fit_to_screen(gui *g) {
    int points = 1, pixels = 1;
    if (g->handle) {
        glfwGetWindowSize(g->handle, &points, nullptr);
        glfwGetFramebufferSize(g->handle, &pixels, nullptr);
    }
    const float pixels_per_point = static_cast<float>(std::max(pixels / std::max(points, 1), 1));
    g->scale = content_scale(g);
    ImGui::GetIO().Fonts->Clear();
    add_font(gui_font_size * g->scale);
    g->small = add_font(small_font_size * g->scale);
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_point;
    set_style(g->scale / pixels_per_point);
}

} // namespace

gui *gui_create(GLFWwindow *handle, int width, int height) {
    gui *g = new (std::nothrow) gui();
    if (!g) {
        return nullptr;
    }
    g->displaced = ImGui::GetCurrentContext();
    g->handle = handle;
    g->width = width, g->height = height;
    g->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(g->context);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = g;
    if (handle) {
        ImGui_ImplGlfw_InitForOpenGL(handle, true);
    }
    fit_to_screen(g);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    if (g->displaced) {
        ImGui::SetCurrentContext(g->displaced);
    }
    return g;
}

void gui_destroy(gui *g) {
    if (!g) {
        return;
    }
    ImGuiContext *current = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(g->context);
    ImGui_ImplOpenGL3_Shutdown();
    if (g->handle) {
        ImGui_ImplGlfw_Shutdown();
    }
    ImGui::DestroyContext(g->context);
    ImGui::SetCurrentContext(current == g->context ? nullptr : current);
    delete g;
}

bool gui_has_size(const gui *g, int width, int height) {
    return g && g->width == width && g->height == height;
}

bool gui_takes_mouse(const gui *g) {
    return g && g->takes_mouse;
}

bool gui_takes_keys(const gui *g) {
    return g && g->takes_keys;
}

void gui_begin_frame(gui *g) {
    g->displaced = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(g->context);
    if (content_scale(g) != g->scale) { // the window is on another screen
        ImGui_ImplOpenGL3_DestroyDeviceObjects();
        fit_to_screen(g);
    }
    g->shown_top = g->top, g->shown_right = g->right;
    g->top = g->right = 0;
    ImGui_ImplOpenGL3_NewFrame();
    if (g->handle) {
        ImGui_ImplGlfw_NewFrame();
    } else {
        ImGui::GetIO().DisplaySize = {static_cast<float>(g->width), static_cast<float>(g->height)};
    }
    ImGui::NewFrame();
    g->docks.clear();
    const ImVec2 room = picture_room(); // for the marks
    ImGui::GetBackgroundDrawList()->PushClipRect({0, g->shown_top},
                                                 {room.x, g->shown_top + room.y});
}

void gui_end_frame(gui *g) {
    g->takes_mouse = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    draw_all_but_docks(g);
    g->takes_keys = ImGui::GetIO().WantTextInput;
    ImGui::SetCurrentContext(g->displaced);
}

void gui_begin_card(const char *name, float x, float y, float width, bool interactive) {
    const float margin = em(0.8F);
    const ImVec2 display = picture_room();
    const ImVec2 room(std::max(display.x - 2 * margin, 1.0F),
                      std::max(display.y - 2 * margin, 1.0F));
    ImGui::SetNextWindowPos({margin + x * room.x, current_gui().shown_top + margin + y * room.y},
                            ImGuiCond_Always, {x, y});
    ImGui::SetNextWindowSizeConstraints({em(width), 0}, {width > 0 ? em(width) : room.x, room.y});
    // A card that took the focus as it appeared would break off a drag on another.
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing |
                     (interactive ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar));
    ImGui::PushTextWrapPos(width > 0 ? 0 : std::min(em(48), room.x - em(1)));
}

void gui_end_card() {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void gui_heading(const char *title) {
    ImGui::Dummy({0, em(0.2F)});
    ImGui::TextColored(gui_tones[GUI_ACCENT], "%s", title);
    ImGui::Separator();
}

void gui_same_line() {
    ImGui::SameLine();
}

void gui_text(gui_tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_text(tone, format, arguments);
    va_end(arguments);
}

void gui_fact(const char *label, const char *format, ...) {
    char identifier[300];
    put_label(label, identifier);
    va_list arguments;
    va_start(arguments, format);
    put_text(GUI_PLAIN, format, arguments);
    va_end(arguments);
}

void gui_tooltip(const char *format, ...) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(26));
        va_list arguments;
        va_start(arguments, format);
        put_text(GUI_PLAIN, format, arguments);
        va_end(arguments);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool gui_button(const char *label, int per_row) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float row = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    return ImGui::Button(label, {(row + gap) / static_cast<float>(per_row) - gap, 0});
}

bool gui_choice(const char *label, int *chosen, const char *const *names, int count) {
    char identifier[300];
    return ImGui::Combo(put_widget_label(label, identifier), chosen, names, count, 20);
}

bool gui_slider(const char *label, float *value, float low, float high, const char *format,
                bool logarithmic) {
    char identifier[300];
    return ImGui::SliderFloat(put_widget_label(label, identifier), value, low, high, format,
                              ImGuiSliderFlags_NoRoundToFormat |
                                  (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

void gui_bar(const char *label, float share, const char *value) {
    char identifier[300];
    put_label(label, identifier);
    ImGui::ProgressBar(share, {-FLT_MIN, em(1)}, value);
}

void gui_plot(const char *label, const char *unit, const float *values, int count, int capacity) {
    gui_fact(label, "%.4g %s", count > 0 ? static_cast<double>(values[count - 1]) : 0.0, unit);
    const ImVec2 corner = ImGui::GetCursorScreenPos(),
                 size(ImGui::GetContentRegionAvail().x, em(4.4F));
    ImGui::Dummy(size);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(corner, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                        em(0.3F));
    if (count == 0) {
        return;
    }
    const float low = *std::min_element(values, values + count);
    const float high = *std::max_element(values, values + count), margin = em(0.35F);
    for (int i = 0; i < count; i++) {
        const float share = high > low ? (high - values[i]) / (high - low) : 0.5F;
        list->PathLineTo(
            {corner.x + size.x * static_cast<float>(i) / static_cast<float>(capacity - 1),
             corner.y + margin + share * (size.y - 2 * margin)});
    }
    list->PathStroke(ImGui::GetColorU32(ImGuiCol_PlotLines), 0, em(0.11F));
    for (const float bound : {high, low}) {
        char number[32];
        std::snprintf(number, sizeof number, "%.3g", static_cast<double>(bound));
        list->AddText(current_gui().small, em(0.85F),
                      {corner.x + margin, corner.y + (bound < high ? size.y - em(1) : em(0.1F))},
                      ImGui::GetColorU32(gui_tones[GUI_QUIET]), number);
    }
}

void gui_gradient(const float *colors, int stop_count, const char *const *ticks, int tick_count) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = em(17), bottom = corner.y + em(0.9F);
    const float stride = width / static_cast<float>(stop_count - 1);
    for (int i = 0; i + 1 < stop_count; i++) {
        const float left = corner.x + stride * static_cast<float>(i);
        const ImU32 from = packed(colors + 3 * i), to = packed(colors + 3 * i + 3);
        list->AddRectFilledMultiColor({left, corner.y}, {left + stride, bottom}, from, to, to,
                                      from);
    }
    for (int i = 0; i < tick_count; i++) {
        const float share = static_cast<float>(i) / static_cast<float>(tick_count - 1);
        const float left = corner.x + share * (width - ImGui::CalcTextSize(ticks[i]).x);
        list->AddText({left, bottom + em(0.25F)}, ImGui::GetColorU32(ImGuiCol_Text), ticks[i]);
    }
    ImGui::Dummy({width, em(2.1F)});
}

void gui_swatch(const float color[3], const char *label) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + em(0.5F), corner.y + em(0.5F)},
                                                em(0.42F), packed(color));
    ImGui::Dummy({em(1), em(1)});
    ImGui::SameLine();
    ImGui::TextUnformatted(label);
}
