# The kernels as clang compiles them for devices that are not here.
add_library(recording_driver MODULE recording_driver.c)
shoal_target(recording_driver)
add_executable(library_calls library_calls.c)
shoal_target(library_calls)
target_link_libraries(library_calls PRIVATE shoal_running)

set(programs "RECORDING_DRIVER=$<TARGET_FILE:recording_driver>"
    "LIBRARY_CALLS=$<TARGET_FILE:library_calls>")
if(TARGET shoal_mpi)
    list(APPEND programs "SHOAL_MPI=$<TARGET_FILE:shoal_mpi>")
endif()
shoal_python_test(other_devices LABELS slow ENVIRONMENT ${programs})
shoal_python_test(other_devices AS other_devices_in_full LABELS full ENVIRONMENT ${programs} FULL=1)
