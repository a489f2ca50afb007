if(NOT SHOAL_PYTHON OR NOT TARGET shoal_program)
    return()
endif()

set(validate "${SHOAL_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_validation.py")
foreach(case IN ITEMS still-tank standing-wave poiseuille couette taylor-green drop column
        kleefsman dam-break)
    add_test(NAME validation_${case} COMMAND ${validate} ${case})
    add_test(NAME validation_${case}_full COMMAND ${validate} ${case} --full)
    set_tests_properties(validation_${case} validation_${case}_full PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "SHOAL=$<TARGET_FILE:shoal_program>;SHOAL_SHARED_DIR=${SHOAL_SHARED_DIR}")
    set_tests_properties(validation_${case} PROPERTIES LABELS slow)
    set_tests_properties(validation_${case}_full PROPERTIES LABELS full TIMEOUT 100000)
endforeach()
