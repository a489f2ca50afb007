// The handles that OpenCL is given to share buffers are those of the window.
#include "compute/compute.h"
#include "gl/window.h"
#include "interop/native_context.h"
#include "support/running.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#define GLFW_EXPOSE_NATIVE_WGL
#include <GLFW/glfw3native.h>

static void the_context_and_its_device_context_are_the_windows(void **state) {
    (void)state;
    window w;
    cl_context_properties pairs[4];
    assert_ok(window_open(&w, (picture_size){64, 64}, WINDOW_HIDDEN, &last_error));
    assert_true(native_context_properties(pairs));
    assert_int_equal(pairs[0], CL_GL_CONTEXT_KHR);
    assert_ptr_equal(pairs[1], glfwGetWGLContext(w.handle));
    assert_int_equal(pairs[2], CL_WGL_HDC_KHR);
    assert_ptr_equal(WindowFromDC((HDC)pairs[3]), glfwGetWin32Window(w.handle));
    window_close(&w);
    assert_false(native_context_properties(pairs));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_context_and_its_device_context_are_the_windows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
