#include "gl/window.h"

#include "platform/advice.h"
#include "session/viewer.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>

static const char *last_glfw_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

// Before 3.4, a build of GLFW serves one platform, and Debian has a package for each.
static const char *why_no_display(void) {
    const bool has_wayland = strstr(glfwGetVersionString(), "Wayland");
    const bool has_x11 = strstr(glfwGetVersionString(), "X11");
    if (has_x11 && !has_wayland && getenv("WAYLAND_DISPLAY") && !getenv("DISPLAY")) {
        return "this GLFW needs X11, and the desktop has only Wayland: turn on XWayland, or "
               "sudo apt install libglfw3-wayland";
    }
    if (has_wayland && !has_x11 && getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) {
        return "this GLFW needs Wayland, and the desktop has only X11: sudo apt install libglfw3";
    }
    return last_glfw_error();
}

bool viewer_has_display(shoal_error *why) {
    if (!glfwInit()) {
        describe_error(why, "%s", why_no_display());
        return false;
    }
    glfwTerminate();
    return true;
}

bool window_is_on_wayland(void) {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return strstr(glfwGetVersionString(), "Wayland");
#endif
}

shoal_status window_open(window *w, picture_size size, window_kind kind, shoal_error *error) {
    *w = (window){0};
    if (!glfwInit()) {
        return FAIL(error, SHOAL_FAILED,
                    "no display (%s); `shoal run` needs none, and can save a --screenshot",
                    why_no_display());
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, kind != WINDOW_HIDDEN);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, kind == WINDOW_SCALED);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "shoal");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "shoal");
#ifdef GLFW_WAYLAND_APP_ID // by which the desktop finds the icon
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "shoal");
#endif
    w->handle = glfwCreateWindow(size.width, size.height, "Shoal", NULL, NULL);
    if (!w->handle) {
        return FAIL(error, SHOAL_FAILED,
                    "cannot open a window with OpenGL 3.3 (%s). Install your graphics card's "
                    "driver, or Mesa (" TO_GET_MESA ")",
                    last_glfw_error());
    }
    glfwMakeContextCurrent(w->handle);
    TRY(gl_load(glfwGetProcAddress, error));
    // Wayland never tears, and would hold a swap that waits for as long as the window is covered.
    glfwSwapInterval(!window_is_on_wayland());
    return SHOAL_OK;
}

double window_shortest_frame(void) {
    GLFWmonitor *monitor = window_is_on_wayland() ? glfwGetPrimaryMonitor() : NULL;
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return 1.0 / (mode && mode->refreshRate > 0 ? mode->refreshRate : 250);
}

void window_close(window *w) {
    glfwTerminate();
    w->handle = NULL;
}

bool window_is_fullscreen(const window *w) {
    return glfwGetWindowMonitor(w->handle) != NULL;
}

static GLFWmonitor *monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &left, &top, &width, &height);
        if (x >= left && x < left + width && y >= top && y < top + height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_fullscreen(window *w) {
    if (window_is_fullscreen(w)) {
        glfwSetWindowMonitor(w->handle, NULL, w->x, w->y, w->width, w->height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(w->handle, &w->x, &w->y);
    glfwGetWindowSize(w->handle, &w->width, &w->height);
    GLFWmonitor *monitor = monitor_at(w->x + w->width / 2, w->y + w->height / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(w->handle, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
    }
}

picture_size window_pixels(const window *w) {
    picture_size size = {0, 0};
    if (!glfwGetWindowAttrib(w->handle, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(w->handle, &size.width, &size.height);
    }
    return size.width > 0 && size.height > 0 ? size : (picture_size){0, 0};
}
