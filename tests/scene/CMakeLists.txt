foreach(name scene_reading scene_mistakes scene_changes scene_limits)
    shoal_test(${name} LIBRARIES shoal_running)
endforeach()
target_compile_definitions(test_scene_reading PRIVATE
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# Once more in German, which tests/files compiles.
if(TARGET test_german_locale)
    foreach(name scene_reading tables mesh_files)
        add_test(NAME ${name}_in_german COMMAND test_${name})
        set_tests_properties(${name}_in_german PROPERTIES
            ENVIRONMENT "LOCPATH=${PROJECT_BINARY_DIR}/tests/files;SHOAL_TEST_LOCALE=$<IF:$<BOOL:${WIN32}>,German,de_DE>")
    endforeach()
endif()

shoal_python_test(scene_docs)

shoal_quick(scene_reading scene_mistakes scene_changes scene_limits scene_docs
    scene_reading_in_german tables_in_german mesh_files_in_german)
