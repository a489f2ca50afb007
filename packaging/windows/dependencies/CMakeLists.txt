# Shoal's dependencies for MinGW-w64, from the source packages of Debian 12 that scripts/package-windows
# unpacks in SOURCES. They are installed as the CMake packages that vcpkg has, each with its licence.
cmake_minimum_required(VERSION 3.24)
project(shoal_dependencies LANGUAGES C CXX)
include(ExternalProject)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-w -ffunction-sections)

# Sets the variable `name` to the folder of that source package.
macro(use_source name)
    file(GLOB ${name} "${SOURCES}/${name}-*")
    install(FILES "${${name}}/debian/copyright" DESTINATION licences RENAME ${name}.txt)
endmacro()

function(use_licence name installed_package)
    install(FILES /usr/share/doc/${installed_package}/copyright DESTINATION licences RENAME ${name}.txt)
endfunction()

# ---- Those whose own CMake files will do.

macro(build_own_way name)
    use_source(${name})
    ExternalProject_Add(${name} SOURCE_DIR "${${name}}" CMAKE_ARGS ${ARGN} -Wno-dev
        "--toolchain=${CMAKE_TOOLCHAIN_FILE}" "-DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}"
        "-DCMAKE_C_FLAGS=${CMAKE_C_FLAGS}" -DBUILD_SHARED_LIBS=OFF)
endmacro()

build_own_way(libyaml -DBUILD_TESTING=OFF -DINSTALL_CMAKE_DIR=share/yaml)
build_own_way(jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON)
build_own_way(glfw3 -DGLFW_BUILD_DOCS=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF)
build_own_way(libpng1.6 -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF)

# ---- Those that have none, or that would build much more than Shoal uses.

# Installs `target` as <package>::<target>, with its headers in `folder` of include/.
function(provide package target folder)
    file(GLOB headers ${ARGN})
    target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:include>)
    install(FILES ${headers} DESTINATION include/${folder})
    install(TARGETS ${target} EXPORT ${package})
    install(EXPORT ${package} NAMESPACE ${package}:: FILE ${package}Config.cmake DESTINATION share/${package})
endfunction()

# A DLL, so that users can replace it as the LGPL asks.
use_source(libcsv)
add_library(csv SHARED "${libcsv}/libcsv.c")
provide(csv csv . "${libcsv}/csv.h")

use_source(qhull)
file(GLOB sources "${qhull}/src/libqhull_r/*.c")
add_library(qhull_r STATIC ${sources})
provide(Qhull qhull_r libqhull_r "${qhull}/src/libqhull_r/*.h")

use_source(imgui)
file(GLOB sources "${imgui}/imgui*.cpp")
list(FILTER sources EXCLUDE REGEX "_demo.cpp$")
add_library(imgui STATIC ${sources}
    "${imgui}/backends/imgui_impl_glfw.cpp" "${imgui}/backends/imgui_impl_opengl3.cpp")
target_include_directories(imgui PRIVATE "${imgui}" "${glfw3}/include")
provide(imgui imgui . "${imgui}/im*.h" "${imgui}/backends/imgui_impl_glfw.h" "${imgui}/backends/imgui_impl_opengl3.h")

# Only for the tests, so its licence is not shipped.
file(GLOB cmocka "${SOURCES}/cmocka-*")
add_library(cmocka STATIC "${cmocka}/src/cmocka.c")
target_include_directories(cmocka PRIVATE "${cmocka}/include")
target_compile_definitions(cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_VSNPRINTF)
provide(cmocka cmocka . "${cmocka}/include/cmocka.h")

# assimp with glTF's importers, Draco's decoder, the steps that sim/mesh/read_gltf.c asks for, and those
# that they do not compile or link without.
use_source(assimp)
use_source(draco)
use_licence(utfcpp libutfcpp-dev)
use_licence(stb libstb-dev)
set(made "${CMAKE_CURRENT_BINARY_DIR}/made")
foreach(part GIT_COMMIT_HASH ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
    set(${part} 0)
endforeach()
set(ASSIMP_VERSION_MAJOR 5)
set(ASSIMP_VERSION_MINOR 2)
configure_file("${assimp}/revision.h.in" "${made}/revision.h")
configure_file("${assimp}/include/assimp/config.h.in" "${made}/assimp/config.h")
file(COPY /usr/include/utf8cpp/ /usr/include/stb DESTINATION "${made}")
file(CONFIGURE OUTPUT "${made}/draco/draco_features.h" CONTENT "")

file(GLOB_RECURSE sources RELATIVE "${draco}/src/draco" "${draco}/src/draco/*.cc")
list(FILTER sources INCLUDE REGEX "^(attributes|compression|core|mesh|metadata|point_cloud)/")
list(FILTER sources EXCLUDE REGEX "test|encod|kd_tree|points_tree")
list(TRANSFORM sources PREPEND "${draco}/src/draco/")
add_library(draco OBJECT ${sources})
target_include_directories(draco PUBLIC "${draco}/src" "${made}")
target_compile_definitions(draco PUBLIC DRACO_MESH_COMPRESSION_SUPPORTED DRACO_NORMAL_ENCODING_SUPPORTED
    DRACO_STANDARD_EDGEBREAKER_SUPPORTED DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED
    DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED)

file(READ "${assimp}/code/Common/ImporterRegistry.cpp" importers)
file(READ "${assimp}/code/Common/PostStepRegistry.cpp" steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${importers}${steps}")
list(FILTER left_out EXCLUDE REGEX "_(GLTF|TRIANGULATE|VALIDATEDS|PRETRANSFORM|ARMATURE|MAKELEFTHANDED|FLIP)")
file(GLOB sources "${assimp}/code/Common/*.cpp" "${assimp}/code/CApi/*.cpp" "${assimp}/code/Material/*.cpp")
list(FILTER sources EXCLUDE REGEX "(Export|Exporter|ZipArchiveIOSystem|Compression|Subdivision).cpp$")
foreach(step TriangulateProcess ValidateDataStructure PretransformVertices ArmaturePopulate
        ConvertToLHProcess ProcessHelper)
    list(APPEND sources "${assimp}/code/PostProcessing/${step}.cpp")
endforeach()
file(GLOB importers "${assimp}/code/AssetLib/glTF*/*Common.cpp" "${assimp}/code/AssetLib/glTF*/*Importer.cpp")
add_library(assimp STATIC ${sources} ${importers})
file(GLOB with_windows_h "${assimp}/code/Common/Default*.cpp")
set_source_files_properties(${importers} ${with_windows_h} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(assimp draco PROPERTIES UNITY_BUILD ON)
target_include_directories(assimp PRIVATE "${assimp}" "${assimp}/include" "${assimp}/code"
    "${assimp}/contrib/rapidjson/include" "${assimp}/contrib/pugixml/src")
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_ENABLE_DRACO
    RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
target_compile_options(assimp PRIVATE -fno-strict-aliasing -Wa,-mbig-obj)
target_link_libraries(assimp PRIVATE $<BUILD_INTERFACE:draco> INTERFACE stdc++)
provide(assimp assimp assimp "${assimp}/include/assimp/*.h" "${assimp}/include/assimp/*.inl" "${made}/assimp/config.h")
install(DIRECTORY "${assimp}/include/assimp/Compiler" DESTINATION include/assimp)

# ---- Those that need no compiling.

add_library(cglm INTERFACE)
provide(cglm cglm .)
install(DIRECTORY /usr/include/cglm TYPE INCLUDE)
use_licence(cglm libcglm-dev)

# OpenCL.dll comes with the driver. This is its import library.
file(READ /usr/include/CL/cl.h core)
file(READ /usr/include/CL/cl_gl.h sharing)
string(REGEX MATCHALL "\ncl[A-Z][A-Za-z0-9]+" functions "${core}${sharing}")
file(WRITE "${made}/OpenCL.def" "LIBRARY OpenCL.dll\nEXPORTS" ${functions} "\n")
execute_process(COMMAND "${CMAKE_DLLTOOL}" -d OpenCL.def -l libOpenCL.a WORKING_DIRECTORY "${made}"
    COMMAND_ERROR_IS_FATAL ANY)
install(FILES "${made}/libOpenCL.a" TYPE LIB)
install(DIRECTORY /usr/include/CL TYPE INCLUDE)

use_licence(glad python3-glad)
use_licence(zlib libz-mingw-w64-dev)
use_licence(mingw-w64 mingw-w64-common)
use_licence(gcc gcc-mingw-w64-base)
use_licence(opencl-headers opencl-c-headers)
