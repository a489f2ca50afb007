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
target_link_libraries(paddle_example PRIVATE shoal ${SHOAL_MATH})
add_test(NAME paddle_example COMMAND paddle_example)
set_tests_properties(paddle_example PROPERTIES LABELS slow
    PASS_REGULAR_EXPRESSION "the ball is in the goal")

shoal_quick(layers passes fields)
shoal_quick_cases(edits reading_gives_what_a_snapshot_has_in_the_order_of_the_ids
    written_values_move_the_particles_from_the_host_or_a_buffer ids_run_on_and_never_return)
shoal_quick_cases(drives it_reaches_a_pose_on_time_and_rests_there
    a_free_solid_that_is_let_go_flies_on_at_its_speed_and_spin ARGUMENTS 2 wcsph)
