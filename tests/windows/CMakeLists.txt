shoal_test(platform LIBRARIES shoal_app_support shoal_running)
shoal_quick(platform)

if(WIN32 AND SHOAL_VIEWER)
    shoal_test(wgl LIBRARIES shoal_viewer shoal_running LABELS quick)
endif()

if(NOT WIN32 AND SHOAL_PYTHON)
    shoal_python_test(cross_compile LABELS packaging ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
    set_tests_properties(cross_compile PROPERTIES SKIP_RETURN_CODE 77)
endif()
if(WIN32 AND CMAKE_CROSSCOMPILING_EMULATOR)
    add_executable(mock_ffmpeg mock_ffmpeg.c)
    target_link_options(mock_ffmpeg PRIVATE -municode)
    shoal_python_test(wine LABELS wine
        ENVIRONMENT "SHOAL_FOR_LINUX=${SHOAL_ROOT}/build/shoal" "MOCK_FFMPEG=$<TARGET_FILE:mock_ffmpeg>")
endif()
