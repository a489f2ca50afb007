#include "pictures/offscreen.h"

#include "gl/gl.h"
#include "status.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

struct offscreen {
    EGLDisplay display;
    EGLContext context;
};

static bool make_current_on(EGLDisplay display, offscreen *made) {
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    // clang-format off
    static const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    // clang-format on
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLConfig config = NULL;
    EGLint config_count = 0;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display, wanted, &config, 1, &config_count) &&
        config_count > 0) {
        *made = (offscreen){display, eglCreateContext(display, config, EGL_NO_CONTEXT, version)};
        if (made->context &&
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, made->context)) {
            return true;
        }
    }
    eglTerminate(display);
    return false;
}

// Drivers list their graphics cards before the software renderer.
static bool make_current_anywhere(offscreen *made) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (list_devices && list_devices(LENGTH_OF(devices), devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (make_current_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL),
                                made)) {
                return true;
            }
        }
    }
    return make_current_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), made);
}

shoal_status offscreen_open(offscreen **opened, shoal_error *error) {
    offscreen *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_NO_MEMORY(error);
    }
    if (!make_current_anywhere(made)) {
        free(made);
        return FAIL(error, SHOAL_FAILED,
                    "pictures need OpenGL 3.3 through EGL, and no driver offers it. Install your "
                    "graphics card's, or Mesa (sudo apt install libegl-mesa0 libgl1-mesa-dri)");
    }
    const shoal_status status = gl_load(eglGetProcAddress, error);
    if (status != SHOAL_OK) {
        offscreen_close(made);
        return status;
    }
    *opened = made;
    return SHOAL_OK;
}

bool offscreen_properties(cl_context_properties pairs[4]) {
    pairs[0] = CL_GL_CONTEXT_KHR;
    pairs[1] = (cl_context_properties)eglGetCurrentContext();
    pairs[2] = CL_EGL_DISPLAY_KHR;
    pairs[3] = (cl_context_properties)eglGetCurrentDisplay();
    return true;
}

void offscreen_close(offscreen *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    eglTerminate(context->display);
    eglReleaseThread();
    free(context);
}
