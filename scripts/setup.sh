# shellcheck shell=bash
# Installing what is missing, and building. Sourced by run, test and .ci/run; prints only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The names in Debian 12 and Ubuntu 24.04.
# shellcheck disable=SC2034
{
    build_packages=(
        gcc g++ libc6-dev cmake make ninja-build pkgconf
        ocl-icd-opencl-dev opencl-c-headers libyaml-dev zlib1g-dev libassimp-dev
        libcsv-dev libjansson-dev libqhull-dev
        libglfw3-dev python3-glad libcglm-dev libegl-dev libgl-dev libpng-dev libimgui-dev libstb-dev
        libegl-mesa0 libglx-mesa0 libgl1-mesa-dri fonts-dejavu-core
    )
    test_packages=(
        libcmocka-dev oclgrind xvfb xauth xdotool openbox x11-utils ffmpeg locales git file dpkg-dev
        strace python3-numpy python3-vtk9 python3-meshio python3-pytest python3-pyopencl python3-pip
        python3-pil glslang-tools weston xwayland draco
    )
    mpi_packages=(libopenmpi-dev openmpi-bin libmpich-dev mpich)
    windows_packages=(gcc-mingw-w64-x86-64-win32)
}
cpu_driver=pocl-opencl-icd

say() {
    echo "${0##*/}: $*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# Prints those of the packages that are not installed.
missing_among() {
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null) || true
    for package in "$@"; do
        [[ " $installed" == *" installed:$package "* ]] || echo "$package"
    done
}

apt_install() {
    local known apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300
        -o Dpkg::Use-Pty=0)
    if [ "$(id -u)" -eq 0 ]; then
        say "installing: $*"
    elif has sudo; then
        say "installing with sudo: $*"
        apt=(sudo "${apt[@]}")
    else
        say "there is no sudo here; as root, run: apt-get install $*"
        return 1
    fi
    # One unreachable source need not stop the others from serving.
    "${apt[@]}" update >&2 </dev/null || true
    # Nor need one name that this release lacks.
    mapfile -t known < <(apt-cache show --no-all-versions "$@" | sed -n 's/^Package: //p')
    "${apt[@]}" install -y --no-install-recommends "${known[@]}" >&2 </dev/null &&
        [ ${#known[@]} -ge $# ]
}

# A failure is not the end, since the same things may have been installed in another way.
install_missing() {
    local missing
    if ! has apt-get || ! has dpkg-query; then
        [ -x "$root/build/shoal" ] ||
            say "there is no apt here; install your system's equivalents of: $* $cpu_driver"
        return
    fi
    mapfile -t missing < <(missing_among "$@")
    if [ ${#missing[@]} -gt 0 ]; then
        apt_install "${missing[@]}" || say "could not install them all; going on without"
        packages_changed=true
    fi
}

# Where no driver at all is registered, PoCL comes with the other packages in one installation.
# GLFW's build for Wayland comes only where the usual one is of no use, and would not be removed.
install_for_building() {
    if [ -n "${WAYLAND_DISPLAY:-}" ] && [ -z "${DISPLAY:-}" ] && [ -n "$(missing_among libglfw3)" ]; then
        set -- "$@" libglfw3-wayland
    fi
    compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || set -- "$@" "$cpu_driver"
    install_missing "${build_packages[@]}" "$@"
}

# The tests need both builds of GLFW, which cannot be installed together.
unpack_wayland_glfw() (
    local folder=$root/build/wayland
    [ ! -e "$folder/libglfw.so.3" ] || return 0
    mkdir -p "$folder" && cd "$folder" &&
        apt-get -qq download libglfw3-wayland >&2 &&
        dpkg-deb --extract libglfw3-wayland_*.deb . && ln -sf usr/lib/*/libglfw.so.3 .
)

# A driver can be registered and still have no device.
ensure_a_device() {
    if has dpkg-query && [ -n "$(missing_among "$cpu_driver")" ] &&
        ! "$root/build/shoal" devices >/dev/null 2>&1; then
        install_missing "$cpu_driver"
    fi
}

configure_if_needed() {
    local cache=$root/build/CMakeCache.txt generator=()
    if [ -f "$cache" ] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
        rm "$cache" # the folder was moved
    fi
    if [ ! -f "$cache" ] && has ninja; then
        generator=(-G Ninja)
    fi
    if [ ! -f "$cache" ] || [ ! -x "$root/build/shoal" ] || [ -n "${packages_changed:-}" ]; then
        say "building in $root/build"
        cmake -S "$root" -B "$root/build" "${generator[@]}" "$@"
    elif [ $# -gt 0 ]; then
        cmake -S "$root" -B "$root/build" "$@"
    fi
}

# build TARGET [CMAKE OPTION...]. The tools' output is shown only if they fail.
build() (
    local target=$1 log=$root/build/setup.log
    shift
    mkdir -p "$root/build"
    if has flock; then # two runs at once take turns
        exec 9<"$root/build"
        flock 9
    fi
    exec </dev/null >"$log"
    if ! configure_if_needed "$@" ||
        ! cmake --build "$root/build" --target "$target" -j "$(getconf _NPROCESSORS_ONLN)"; then
        tail -n 40 "$log" >&2
        say "the build failed; all its output is in $log"
        exit 1
    fi
)
