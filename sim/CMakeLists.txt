find_package(OpenCL REQUIRED)
find_package(ZLIB REQUIRED) # for its CRC-32
shoal_find(YAML yaml-0.1 yaml yaml REQUIRED)
shoal_find(ASSIMP assimp assimp assimp::assimp REQUIRED)
shoal_find(JANSSON jansson jansson jansson::jansson REQUIRED)
shoal_find(QHULL qhull_r Qhull Qhull::qhull_r REQUIRED)
shoal_find(QHULL_STATIC qhullstatic_r Qhull Qhull::qhull_r REQUIRED) # which only a program can link
set(qhull "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${QHULL_STATIC},${QHULL}>")
find_library(CSV_LIBRARY NAMES csv libcsv REQUIRED)
find_package(Threads REQUIRED)

# The tests link these objects, to reach what the library does not export.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/platform/${SHOAL_OTHER_SYSTEM}/[^/]*$")
add_library(shoal_objects STATIC ${sources})
shoal_target(shoal_objects)
shoal_embed(shoal_objects shoal_kernels kernels/primitives/shared.h kernels/primitives/pass.cl kernels/primitives/merged.cl
            kernels/primitives/grid/* kernels/scene/* kernels/core/* kernels/geometry/* kernels/models/* kernels/modifiers/* kernels/observers/*)
shoal_embed(shoal_objects shoal_assets assets/scenes/*)
target_compile_definitions(shoal_objects PRIVATE SHOAL_BUILDING SHOAL_VERSION="${PROJECT_VERSION}")
target_include_directories(shoal_objects PUBLIC include . "${SHOAL_ROOT}")
target_link_libraries(shoal_objects PUBLIC clprim_grid ${YAML} ${ASSIMP} ${JANSSON} "${qhull}"
                      "${CSV_LIBRARY}" Threads::Threads ZLIB::ZLIB ${SHOAL_MATH} $<$<PLATFORM_ID:Darwin>:iconv>)

add_library(shoal SHARED $<TARGET_OBJECTS:shoal_objects>)
add_library(shoal::shoal ALIAS shoal)
shoal_target(shoal)
set_target_properties(shoal PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(shoal PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(shoal PUBLIC OpenCL::OpenCL PRIVATE shoal_objects)
shoal_set_rpath(shoal "${CMAKE_INSTALL_FULL_LIBDIR}")
shoal_install_library(shoal)
