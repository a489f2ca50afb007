shoal_test(passes LIBRARIES shoal_running)
foreach(name IN ITEMS fields edits resets)
    shoal_test(${name} LIBRARIES shoal_running LABELS slow)
endforeach()
shoal_test(drives SOURCES ../solids/worlds.c LIBRARIES shoal_running LABELS slow)
shoal_test(null_arguments LIBRARIES shoal_running)

if(SHOAL_PYTHON)
    add_test(NAME layers COMMAND "${SHOAL_PYTHON}" "${SHOAL_ROOT}/scripts/check-layers")
endif()

add_executable(paddle_example "${SHOAL_ROOT}/examples/paddle.c")
shoal_target(paddle_example)
target_link_libraries(paddle_example PRIVATE shoal m)
add_test(NAME paddle_example COMMAND paddle_example)
set_tests_properties(paddle_example PROPERTIES LABELS slow
    PASS_REGULAR_EXPRESSION "the ball is in the goal")
