# The window and the pictures: the static library shoal_viewer, which implements app/session/viewer.h.
option(SHOAL_PANEL "Give the window its panel, where Dear ImGui is installed" ON)

find_package(PNG REQUIRED)
shoal_find(GLFW glfw3>=3.3 glfw3 glfw REQUIRED)
shoal_find(CGLM cglm cglm cglm::cglm REQUIRED) # of which only the inline functions are used
if(NOT WIN32)
    pkg_check_modules(EGL IMPORTED_TARGET egl)
endif()

# glad's own script names the Python that it was installed for. --reproducible keeps it offline.
find_program(SHOAL_GLAD glad REQUIRED)
set(glad_folder "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
    COMMAND "${SHOAL_GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions ""
            --out-path "${glad_folder}" c
    COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(shoal_glad STATIC "${glad_folder}/src/gl.c")
set_target_properties(shoal_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(shoal_glad SYSTEM PUBLIC "${glad_folder}/include")

file(GLOB sources CONFIGURE_DEPENDS
     controls/*.c gl/*.c interop/*.c pictures/*.c render/*.c studio/*.c view/*.c window/*.c)
list(FILTER sources EXCLUDE REGEX "offscreen_[a-z]+\\.c$")
add_library(shoal_viewer STATIC ${sources})
shoal_target(shoal_viewer)
shoal_embed(shoal_viewer shoal_shaders shaders/*)
shoal_embed(shoal_viewer shoal_thumbnails assets/thumbnails/*)
target_include_directories(shoal_viewer PUBLIC .)
get_target_property(cglm_headers ${CGLM} INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(shoal_viewer SYSTEM PUBLIC "$<$<BOOL:${cglm_headers}>:${cglm_headers}>")
# Unaligned matrices, since the structs that hold them come from calloc.
target_compile_definitions(shoal_viewer PUBLIC GLFW_INCLUDE_NONE CGLM_ALL_UNALIGNED)
target_link_libraries(shoal_viewer PUBLIC shoal_app_support shoal_glad ${GLFW} PNG::PNG)

if(APPLE)
    target_link_libraries(shoal_viewer PRIVATE "-framework OpenGL")
elseif(WIN32)
    target_link_libraries(shoal_viewer PRIVATE opengl32)
endif()
if(EGL_FOUND)
    target_sources(shoal_viewer PRIVATE pictures/offscreen_egl.c)
    target_link_libraries(shoal_viewer PRIVATE PkgConfig::EGL)
else()
    target_sources(shoal_viewer PRIVATE pictures/offscreen_hidden.c)
endif()

add_subdirectory(panel)
