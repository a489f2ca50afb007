# Installing, into a tree that can be moved: every file finds the others from its own place.
include_guard(DIRECTORY)
include(CMakePackageConfigHelpers)

# Lets a target that is installed into `folder` find the installed libraries.
function(shoal_set_rpath target folder)
    file(RELATIVE_PATH to_libraries "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    if(APPLE)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "@loader_path/${to_libraries}")
    else()
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
    endif()
endfunction()

# Installs a shared library with its headers in include/<library>, a CMake package that gives
# <library>::<library>, and a pkg-config file.
function(shoal_install_library library)
    set(templates "${SHOAL_ROOT}/cmake/templates")
    set(made "${CMAKE_CURRENT_BINARY_DIR}/${library}")
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/${library}")
    file(RELATIVE_PATH pkgconfig_to_include
         "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${templates}/library.pc.in" "${made}.pc" @ONLY)
    configure_file("${templates}/Config.cmake.in" "${made}Config.cmake" @ONLY)
    write_basic_package_version_file("${made}ConfigVersion.cmake" COMPATIBILITY SameMajorVersion)

    install(TARGETS ${library} EXPORT ${library})
    install(DIRECTORY include/${library} TYPE INCLUDE)
    install(EXPORT ${library} NAMESPACE ${library}:: FILE ${library}Targets.cmake
            DESTINATION "${package_dir}")
    install(FILES "${made}Config.cmake" "${made}ConfigVersion.cmake" DESTINATION "${package_dir}")
    install(FILES "${made}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    if(NOT WIN32)
        install(FILES "${SHOAL_ROOT}/LICENSE" RENAME copyright
                DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/lib${library}")
    endif()
endfunction()
