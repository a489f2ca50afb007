# Read by cpack. Debian's two builds of GLFW exclude each other and either serves, so the package
# names both, in place of the one that it was built with.
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xlibglfw3 -xlibglfw3-wayland)

# It would warn that the Python package's module has no soname, which only a library needs.
set(CMAKE_SUPPRESS_DEVELOPER_WARNINGS ON)
