#include "window/input.h"

#include "window/shortcuts.h"

#include <ctype.h>
#include <string.h>

static void run_shortcut(viewer *v, unsigned character, int key) {
    for (size_t i = 0; i < shortcut_count && !panel_takes_keys(v->panel); i++) {
        const shortcut *row = &shortcuts[i];
        if (row->act && row->character == character && row->key == key) {
            row->act(v, row->argument);
        }
    }
}

static void on_character(GLFWwindow *handle, unsigned character) {
    const unsigned lower = character < 128 ? (unsigned)tolower((int)character) : character;
    run_shortcut(glfwGetWindowUserPointer(handle), lower, 0);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)modifiers;
    viewer *v = glfwGetWindowUserPointer(handle);
    const char *name = glfwGetKeyName(key, scancode);
    const bool is_arrow = key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP;
    if (name && strcmp(name, "w") == 0) {
        v->controls.hand.pouring = action != GLFW_RELEASE && !panel_takes_keys(v->panel);
    } else if (action == GLFW_PRESS || (action == GLFW_REPEAT && is_arrow)) {
        run_shortcut(v, 0, key);
    }
}

static drag drag_of(int button, int modifiers) {
    if (button == GLFW_MOUSE_BUTTON_RIGHT || (modifiers & GLFW_MOD_CONTROL)) {
        return DRAG_STIR;
    }
    return button == GLFW_MOUSE_BUTTON_LEFT && !(modifiers & GLFW_MOD_SHIFT) ? DRAG_ORBIT
                                                                             : DRAG_PAN;
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    viewer *v = glfwGetWindowUserPointer(handle);
    const bool starts = action == GLFW_PRESS && !panel_takes_mouse(v->panel);
    v->dragging = starts ? drag_of(button, modifiers) : DRAG_NONE;
    v->controls.hand.stirring = v->dragging == DRAG_STIR;
}

static void on_move(GLFWwindow *handle, double x, double y) {
    viewer *v = glfwGetWindowUserPointer(handle);
    int width = 0, height = 0;
    glfwGetWindowSize(handle, &width, &height);
    const double unit = fmax(height, 1);
    const vec2s at = {{(float)((x - width / 2.0) / unit), (float)((height / 2.0 - y) / unit)}};
    const vec2s way = glms_vec2_sub(at, v->controls.hand.at);
    v->controls.hand.at = at;
    if (v->dragging == DRAG_ORBIT && studio_has_scene(&v->studio)) {
        director_orbit(&v->studio.camera_crew, way);
    } else if (v->dragging == DRAG_PAN && studio_has_scene(&v->studio)) {
        director_pan(&v->studio.camera_crew, way);
    }
}

static void on_scroll(GLFWwindow *handle, double across, double upward) {
    (void)across;
    viewer *v = glfwGetWindowUserPointer(handle);
    if (!panel_takes_mouse(v->panel)) {
        director_zoom(&v->studio.camera_crew, powf(0.88F, (float)upward));
    }
}

void input_attach(viewer *v) {
    GLFWwindow *handle = v->window.handle;
    glfwSetWindowUserPointer(handle, v);
    glfwSetCharCallback(handle, on_character);
    glfwSetKeyCallback(handle, on_key);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetScrollCallback(handle, on_scroll);
}
