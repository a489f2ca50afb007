if(NOT TARGET shoal_mpi)
    return()
endif()

# The same tests start either library's program with its own launcher.
set(programs "SHOAL_MPI=$<TARGET_FILE:shoal_mpi>")
if(SHOAL_MPI STREQUAL mpich)
    list(APPEND programs MPIRUN=mpirun.mpich)
endif()
pkg_check_modules(MPICH QUIET IMPORTED_TARGET mpich)
if(MPICH_FOUND AND NOT SHOAL_MPI STREQUAL mpich)
    shoal_mpi_program(shoal_mpich shoal-mpich tests/bin PkgConfig::MPICH)
    list(APPEND programs "SHOAL_MPICH=$<TARGET_FILE:shoal_mpich>")
endif()

foreach(name ranks_answers ranks_files)
    shoal_python_test(${name} LABELS slow ENVIRONMENT ${programs})
endforeach()
if(TEST ranks_files) # side by side, each rank of both would compile the same kernels
    set_tests_properties(ranks_files PROPERTIES DEPENDS ranks_answers)
endif()
foreach(name ranks_answers ranks_files)
    shoal_python_test(${name} AS ${name}_full LABELS full ENVIRONMENT ${programs} FULL=1)
endforeach()

# Validation cases at their coarse sizes, with their own limits.
foreach(case drop column kleefsman standing-wave couette towed layers diffusion epidemic)
    if(SHOAL_PYTHON)
        add_test(NAME ranks_validation_${case}
                 COMMAND "${SHOAL_PYTHON}" -B "${SHOAL_ROOT}/tests/validation/test_validation.py" ${case})
        set(environment ${programs} "SHOAL=${CMAKE_CURRENT_SOURCE_DIR}/on_ranks" "SHOAL_SHARED_DIR=${SHOAL_SHARED_DIR}")
        set_tests_properties(ranks_validation_${case} PROPERTIES LABELS full SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
    endif()
endforeach()
