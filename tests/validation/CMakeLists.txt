if(NOT SHOAL_PYTHON OR NOT TARGET shoal_program)
    return()
endif()

set(validate "${SHOAL_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_validation.py")
set(environment "SHOAL=$<TARGET_FILE:shoal_program>;SHOAL_SHARED_DIR=${SHOAL_SHARED_DIR}")
set(coarse still-tank calm-start standing-wave poiseuille couette taylor-green drop disc towed column
    kleefsman dam-break regular-waves)
list(APPEND coarse epidemic segregation)
list(APPEND coarse diffusion convection lock-exchange)
list(APPEND coarse layers laplace sessile lens hysing cushion)
list(APPEND coarse paste-channel standing-paste staron sand-heap landslide)
foreach(case IN LISTS coarse)
    add_test(NAME validation_${case} COMMAND ${validate} ${case})
    set_tests_properties(validation_${case} PROPERTIES SKIP_RETURN_CODE 77 LABELS slow
        ENVIRONMENT "${environment}")
endforeach()
foreach(case IN LISTS coarse ITEMS kleefsman-air thick-paste incline wind porous predators crowd schaefer-turek sharp-weir tail-water flume sphere box irregular-waves bar run-up)
    add_test(NAME validation_${case}_full COMMAND ${validate} ${case} --full)
    set_tests_properties(validation_${case}_full PROPERTIES SKIP_RETURN_CODE 77 LABELS full
        ENVIRONMENT "${environment}" TIMEOUT 100000)
endforeach()
