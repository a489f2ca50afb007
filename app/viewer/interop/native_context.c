#include "interop/native_context.h"

#include "compute/compute.h"

#if defined(_WIN32)
#include <windows.h>

// On a laptop with two GPUs, these have its drivers draw with the faster, where OpenCL runs.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

bool native_context_properties(cl_context_properties pairs[4]) {
    pairs[0] = CL_GL_CONTEXT_KHR;
    pairs[1] = (cl_context_properties)wglGetCurrentContext();
    pairs[2] = CL_WGL_HDC_KHR;
    pairs[3] = (cl_context_properties)wglGetCurrentDC();
    return pairs[1] && pairs[3];
}

#elif defined(__APPLE__)
#include <OpenGL/OpenGL.h>

enum { USE_CGL_SHAREGROUP = 0x10000000 }; // of cl_APPLE_gl_sharing, which Khronos's headers lack

bool native_context_properties(cl_context_properties pairs[4]) {
    pairs[0] = USE_CGL_SHAREGROUP;
    pairs[1] = (cl_context_properties)CGLGetShareGroup(CGLGetCurrentContext());
    pairs[2] = pairs[3] = 0;
    return pairs[1];
}

#else
#include "gl/window.h"

// Looked up at run time, so that the program links to no X library.
static cl_context_properties glx_handle(const char *getter_name) {
    void *(*getter)(void) = (void *(*)(void))glfwGetProcAddress(getter_name);
    return getter ? (cl_context_properties)getter() : 0;
}

bool native_context_properties(cl_context_properties pairs[4]) {
    const bool glx = !window_is_on_wayland() && // whose native API is EGL
                     glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_CONTEXT_CREATION_API) ==
                         GLFW_NATIVE_CONTEXT_API;
    pairs[0] = CL_GL_CONTEXT_KHR;
    pairs[1] = glx ? glx_handle("glXGetCurrentContext") : 0;
    pairs[2] = CL_GLX_DISPLAY_KHR;
    pairs[3] = glx ? glx_handle("glXGetCurrentDisplay") : 0;
    return pairs[1] && pairs[3];
}

#endif
