# What is installed beside the program, and the packages: `cpack` in the build folder makes them.

install(FILES "${SHOAL_ROOT}/README.md" "${SHOAL_ROOT}/CHANGELOG.md" "${SHOAL_ROOT}/LICENSE" TYPE DOC)
install(DIRECTORY "${SHOAL_ROOT}/docs" "${SHOAL_ROOT}/examples" TYPE DOC)
install(DIRECTORY "${SHOAL_ROOT}/primitives/example" DESTINATION "${CMAKE_INSTALL_DOCDIR}/primitives")
if(WIN32) # whose package scripts/package-windows makes
    return()
endif()

# The man page comes from the same tables as --help.
add_executable(shoal_man_page man_page.c)
shoal_target(shoal_man_page)
target_link_libraries(shoal_man_page PRIVATE shoal_app_support)
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT shoal.1 COMMAND shoal_man_page > shoal.1 DEPENDS shoal_man_page)
    add_custom_target(shoal_manual ALL DEPENDS shoal.1)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/shoal.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(share "${CMAKE_INSTALL_DATAROOTDIR}")
install(FILES completion.bash RENAME shoal DESTINATION "${share}/bash-completion/completions")
install(FILES "${SHOAL_ROOT}/LICENSE" RENAME copyright TYPE DOC)
if(SHOAL_VIEWER)
    install(FILES shoal.desktop DESTINATION "${share}/applications")
    install(FILES shoal.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
endif()

if(NOT SHOAL_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Shoal authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/cpack.cmake")
set(CPACK_RESOURCE_FILE_LICENSE "${SHOAL_ROOT}/LICENSE")

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${PROJECT_BINARY_DIR}/primitives")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=") # a built program works with later releases
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)

# Drivers are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_CLPRIM_PACKAGE_NAME libclprim)
set(CPACK_DEBIAN_CLPRIM_DESCRIPTION "clprim: sort, scan, reduce and neighbour search for OpenCL")
set(CPACK_DEBIAN_CLPRIM_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_CLPRIM_PACKAGE_RECOMMENDS "ocl-icd-opencl-dev")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libshoal)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "libshoal: the simulation as a C library")
set(CPACK_COMPONENT_LIBRARY_DEPENDS clprim)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME shoal)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The shoal program: boids and SPH, in a window or headless")
set(CPACK_COMPONENT_PROGRAM_DEPENDS clprim)
if(SHOAL_VIEWER)
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl1, libgl1, libglfw3 | libglfw3-wayland")
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, fonts-dejavu-core")
endif()

set(CPACK_DEBIAN_MPI_PACKAGE_NAME shoal-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "shoal-mpi: one run of shoal on many devices")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS "openmpi-bin | mpich")
set(CPACK_COMPONENT_MPI_DEPENDS clprim program)

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-shoal)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "The Python package: simulations and the neighbour search on NumPy's arrays")
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "python3 (>= 3.11), python3-numpy")
set(CPACK_DEBIAN_PYTHON_PACKAGE_SUGGESTS python3-pyopencl)
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/prerm")
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_COMPONENT_PYTHON_DEPENDS clprim library program)

include(CPack)
