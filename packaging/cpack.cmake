# Read by cpack. Debian's two builds of GLFW exclude each other and either serves, so the package
# names both, in place of the one that it was built with.
set(SHLIBDEPS_EXECUTABLE dpkg-shlibdeps -xlibglfw3 -xlibglfw3-wayland)
