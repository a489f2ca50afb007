# The panel needs a C++ compiler and a Dear ImGui with its GLFW and OpenGL 3 back ends built in.
if(SHOAL_PANEL)
    shoal_find(IMGUI imgui imgui imgui::imgui)
endif()
if(SHOAL_PANEL AND IMGUI AND CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(${IMGUI} PROPERTIES IMPORTED_GLOBAL ON)
    foreach(folder IN LISTS IMGUI_INCLUDE_DIRS) # Debian keeps the back ends apart
        if(EXISTS "${folder}/backends")
            target_include_directories(${IMGUI} INTERFACE "${folder}/backends")
        endif()
    endforeach()
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_LIBRARIES ${IMGUI} ${GLFW} ${CMAKE_DL_LIBS})
    check_cxx_source_compiles([[
        #include <imgui.h>
        #include <imgui_impl_glfw.h>
        #include <imgui_impl_opengl3.h>
        int main() { return ImGui_ImplGlfw_InitForOpenGL(0, true) && ImGui_ImplOpenGL3_Init(); }
    ]] SHOAL_IMGUI_LINKS)
endif()

if(SHOAL_PANEL AND SHOAL_IMGUI_LINKS)
    target_sources(shoal_viewer PRIVATE gui.cpp gui_docks.cpp gui_marks.cpp gui_redraw.cpp gallery.c
                   legend.c marks.c panel.c settings.c toolbar.c)
    target_compile_features(shoal_viewer PRIVATE cxx_std_11)
    target_link_libraries(shoal_viewer PRIVATE ${IMGUI} ${GLFW} ${CMAKE_DL_LIBS})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        target_sources(shoal_viewer PRIVATE cursors.c)
        target_link_options(shoal_viewer INTERFACE LINKER:--wrap=glfwCreateStandardCursor
                            LINKER:--undefined=__wrap_glfwCreateStandardCursor)
    endif()
else()
    message(STATUS "The window is built without its panel, which needs Dear ImGui and C++")
    target_sources(shoal_viewer PRIVATE no_panel.c)
endif()
