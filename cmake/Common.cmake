# Settings and functions that every part uses, including clprim when it is built alone.
include_guard(DIRECTORY)
include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/Install.cmake")

get_filename_component(SHOAL_ROOT "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" SHOAL_IS_TOP_LEVEL)

if(SHOAL_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

# Each platform/ has a folder for either.
if(WIN32)
    set(SHOAL_SYSTEM windows)
    set(SHOAL_OTHER_SYSTEM posix)
else()
    set(SHOAL_SYSTEM posix)
    set(SHOAL_OTHER_SYSTEM windows)
endif()

# Windows looks for a program's libraries beside it.
if(WIN32 AND SHOAL_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
if(NOT MSVC)
    set(SHOAL_MATH m)
endif()

option(SHOAL_STRICT "Treat compiler warnings as errors" OFF)
set(SHOAL_SANITIZE "" CACHE STRING "Sanitizers for the host code, such as address,undefined")

# Applies the project's language level, warnings and sanitizers to a target.
function(shoal_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=120)
    get_target_property(type ${target} TYPE)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            WIN32_LEAN_AND_MEAN NOMINMAX _USE_MATH_DEFINES _CRT_SECURE_NO_WARNINGS)
        if(type STREQUAL EXECUTABLE AND MSVC) # Linux's 8 MiB of stack, for every thread
            target_link_options(${target} PRIVATE /STACK:8388608)
        elseif(type STREQUAL EXECUTABLE)
            target_link_options(${target} PRIVATE LINKER:--stack,8388608)
        else() # or MSVC's shoal.dll and shoal.exe would share their .lib and .pdb
            set_target_properties(${target} PROPERTIES PREFIX lib IMPORT_PREFIX lib)
        endif()
    else()
        target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    endif()
    if(MSVC)
        target_compile_definitions(${target} PRIVATE _UCRT_NOISY_NAN) # which keeps NAN a constant
        target_compile_options(${target} PRIVATE /utf-8
            $<$<COMPILE_LANG_AND_ID:C,MSVC>:/experimental:c11atomics>)
    elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wno-format-truncation
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-unknown-warning-option>
            $<$<BOOL:${MINGW}>:-Wno-float-conversion> # which its own isnan sets off
            $<$<BOOL:${SHOAL_STRICT}>:-Werror>)
    endif()
    if(SHOAL_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${SHOAL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${SHOAL_SANITIZE})
        if(type STREQUAL EXECUTABLE AND SHOAL_SANITIZE MATCHES address)
            target_sources(${target} PRIVATE "${SHOAL_ROOT}/cmake/sanitizers.c")
        endif()
    endif()
endfunction()

# Sets `variable` to the target of a library, if that is found: by its pkg-config name, or on Windows
# by the CMake package and target that vcpkg gives it. REQUIRED may follow.
macro(shoal_find variable module package target)
    if(WIN32)
        find_package(${package} CONFIG ${ARGN})
        set(${variable} ${target})
    else()
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(${variable} ${ARGN} IMPORTED_TARGET ${module})
        set(${variable} PkgConfig::${variable})
    endif()
    if(NOT TARGET ${${variable}})
        unset(${variable})
    endif()
endmacro()

# Compiles the files that match the patterns (relative to the repository's root, searched
# recursively) into `const embedded_file <table>[]`. See primitives/compute/embedded.h.
function(shoal_embed target table)
    list(TRANSFORM ARGN PREPEND "${SHOAL_ROOT}/" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${table}.c")
    set(list "${CMAKE_CURRENT_BINARY_DIR}/${table}.list") # too long for a command on Windows
    file(GENERATE OUTPUT "${list}" CONTENT "${files}")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${SHOAL_ROOT}" "-DTABLE=${table}" "-DLIST=${list}"
                "-DOUTPUT=${output}" -P "${SHOAL_ROOT}/cmake/Embed.cmake"
        DEPENDS ${files} "${list}" "${SHOAL_ROOT}/cmake/Embed.cmake"
        COMMENT "Embedding ${table}" VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    target_include_directories(${target} PRIVATE "${SHOAL_ROOT}/primitives")
endfunction()
