shoal_test(platform LIBRARIES shoal_app_support shoal_running)
shoal_quick(platform)

if(NOT WIN32 AND SHOAL_PYTHON)
    shoal_python_test(cross_compile LABELS packaging ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
    set_tests_properties(cross_compile PROPERTIES SKIP_RETURN_CODE 77)
endif()
