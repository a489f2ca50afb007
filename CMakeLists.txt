cmake_minimum_required(VERSION 3.20)
project(shoal VERSION 0.2.0 DESCRIPTION "Real-time flocks and fluids on OpenCL" LANGUAGES C)

include(cmake/Common.cmake)

# A project that takes this one in by FetchContent gets only the two libraries, unless it asks.
option(SHOAL_PROGRAM "Build the shoal program" ${SHOAL_IS_TOP_LEVEL})
option(SHOAL_VIEWER "Give the program its window and pictures, which need OpenGL" ON)
set(SHOAL_MPI mpi-c CACHE STRING
    "The pkg-config name of the MPI for shoal-mpi, which is built where that is installed; or OFF")
option(SHOAL_TESTS "Build the tests, where cmocka is installed" ON)

# Only the window's panel needs C++, and the viewer builds without it.
if(SHOAL_PROGRAM AND SHOAL_VIEWER)
    include(CheckLanguage)
    check_language(CXX)
    if(CMAKE_CXX_COMPILER)
        enable_language(CXX)
    endif()
endif()

# Each part installs as a component of its own, and so becomes a package of its own.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME clprim)
add_subdirectory(primitives)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
add_subdirectory(sim)
if(SHOAL_PROGRAM)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
    add_subdirectory(app)
    if(NOT WIN32)
        set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME python)
        add_subdirectory(python)
    endif()
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
    add_subdirectory(packaging)
endif()

if(SHOAL_TESTS AND SHOAL_PROGRAM AND SHOAL_IS_TOP_LEVEL)
    enable_testing()
    add_subdirectory(tests)
endif()
