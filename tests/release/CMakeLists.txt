shoal_python_test(stored AS release_stored)
shoal_python_test(interface AS release_interface)
shoal_test(release_program SOURCES release_layout.c LIBRARIES shoal::shoal clprim::clprim)
target_compile_definitions(test_release_program PRIVATE HERE="${CMAKE_CURRENT_SOURCE_DIR}"
    SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
