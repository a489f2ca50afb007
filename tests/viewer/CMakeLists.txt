if(NOT SHOAL_VIEWER)
    return()
endif()
shoal_test(viewing LIBRARIES shoal_viewer)
shoal_test(drawing LIBRARIES shoal_viewer shoal_running)
shoal_python_test(shaders)
shoal_python_test(pictures LABELS slow)
shoal_python_test(pictures AS pictures_in_full LABELS full ENVIRONMENT FULL=1)
shoal_python_test(colors LABELS slow)
shoal_python_test(window LABELS slow)
shoal_python_test(wayland LABELS slow)
shoal_python_test(window_full LABELS slow)
shoal_python_test(window_full AS window_in_full LABELS full ENVIRONMENT FULL=1)
shoal_python_test(play LABELS slow)

shoal_quick(viewing)
shoal_quick_cases(pictures Pictures.test_a_fish_lies_along_its_heading
    Pictures.test_a_solid_shows_through_water_and_is_tinted_by_it
    Pictures.test_frames_are_the_screenshots_of_their_times)
