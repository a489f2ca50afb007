# The shoal program. Of sim/ it includes the public headers, scene/{files_read,yaml_text}.h,
# simulation/{action,checkpoint,ranks_report,replay}.h, and the utilities that know nothing of the simulation: status.h, platform/, input/ and output/.
find_package(Threads REQUIRED)

# What the commands and the viewer both compile and link with.
file(GLOB shared_sources CONFIGURE_DEPENDS command_line/*.c platform/*.c platform/${SHOAL_SYSTEM}/*.c
     play/*.c report/*.c session/*.c)
add_library(shoal_app_support STATIC ${shared_sources})
shoal_target(shoal_app_support)
target_include_directories(shoal_app_support PUBLIC .)
target_link_libraries(shoal_app_support PUBLIC shoal_objects Threads::Threads)
if(MSVC) # the only C library without getopt_long
    find_library(GETOPT_LIBRARY getopt REQUIRED)
    target_link_libraries(shoal_app_support PUBLIC "${GETOPT_LIBRARY}")
endif()

# viewer/ defines the static library shoal_viewer, which implements viewer.h.
if(SHOAL_VIEWER)
    add_subdirectory(viewer)
else()
    add_library(shoal_viewer STATIC no_viewer.c)
    shoal_target(shoal_viewer)
    target_link_libraries(shoal_viewer PRIVATE shoal_app_support)
endif()

file(GLOB command_sources CONFIGURE_DEPENDS bench/*.c commands/*.c selftest/*.c)
add_library(shoal_commands OBJECT main.c ${command_sources})
shoal_target(shoal_commands)
target_link_libraries(shoal_commands PUBLIC shoal_viewer shoal_app_support clprim::clprim)

add_executable(shoal_program no_mpi.c)
shoal_target(shoal_program)
set_target_properties(shoal_program PROPERTIES
    OUTPUT_NAME shoal RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(shoal_program PRIVATE shoal_commands)
shoal_set_rpath(shoal_program "${CMAKE_INSTALL_FULL_BINDIR}")
install(TARGETS shoal_program)

# The same commands over the ranks of one MPI library.
function(shoal_mpi_program target name folder library)
    add_executable(${target} "${SHOAL_ROOT}/app/platform/mpi/job.c")
    shoal_target(${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
    target_link_libraries(${target} PRIVATE shoal_commands ${library})
    shoal_set_rpath(${target} "${CMAKE_INSTALL_FULL_BINDIR}")
endfunction()

if(SHOAL_MPI AND NOT WIN32)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(MPI IMPORTED_TARGET ${SHOAL_MPI})
endif()
if(SHOAL_MPI AND MPI_FOUND)
    shoal_mpi_program(shoal_mpi shoal-mpi . PkgConfig::MPI)
    install(TARGETS shoal_mpi COMPONENT mpi)
endif()
