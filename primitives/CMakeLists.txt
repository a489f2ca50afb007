cmake_minimum_required(VERSION 3.20)
project(clprim VERSION 0.2.0 DESCRIPTION "Parallel primitives for OpenCL" LANGUAGES C)

include(../cmake/Common.cmake)
find_package(OpenCL REQUIRED)

file(GLOB compute_sources CONFIGURE_DEPENDS compute/*.c)
add_library(clprim_compute STATIC ${compute_sources})
shoal_target(clprim_compute)
target_include_directories(clprim_compute PUBLIC .)
target_link_libraries(clprim_compute PUBLIC OpenCL::OpenCL)

file(GLOB sources CONFIGURE_DEPENDS src/*.c search/*.c grid/*.c)
add_library(clprim SHARED ${sources})
add_library(clprim::clprim ALIAS clprim)
shoal_target(clprim)
shoal_embed(clprim clprim_kernels kernels/primitives/*)
set_target_properties(clprim PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
    DEFINE_SYMBOL CLPRIM_BUILDING)
target_include_directories(clprim PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE "${SHOAL_ROOT}")
target_link_libraries(clprim PUBLIC OpenCL::OpenCL PRIVATE clprim_compute ${SHOAL_MATH})
shoal_install_library(clprim)

# The same neighbour grid for libshoal, which embeds its kernels and compiles them with its own.
file(GLOB grid_sources CONFIGURE_DEPENDS grid/*.c)
add_library(clprim_grid STATIC EXCLUDE_FROM_ALL ${grid_sources})
shoal_target(clprim_grid)
target_include_directories(clprim_grid PUBLIC "${SHOAL_ROOT}")
target_link_libraries(clprim_grid PUBLIC clprim clprim_compute ${SHOAL_MATH})
