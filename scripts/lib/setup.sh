# Sourced by the scripts: finds the project, and installs the Debian packages that are missing.

project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

build_packages=(
    g++ cmake ninja-build ccache mold
    qt6-base-dev qt6-charts-dev qt6-pdf-dev qt6-svg-dev libqt6opengl6-dev libgl-dev libqt6sql6-sqlite libqt6svg6
    libboost-dev libcli11-dev libexpected-dev libfmt-dev libicu-dev libyaml-cpp-dev libeigen3-dev nlohmann-json3-dev zlib1g-dev fonts-inter
    libxapian-dev libbenchmark-dev librapidcheck-dev
    pkgconf libfreexl-dev libzip-dev libpugixml-dev libxlsxwriter-dev
)
test_packages=(libreoffice-calc-nogui poppler-utils python3-jsonschema)
packaging_packages=(dpkg-dev file)
fuzz_packages=(clang-19 libclang-rt-19-dev)
lint_packages=(clang-format-19 clang-tidy-22 python3)

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not a Debian system, so nothing is installed. Needed, by their Debian names: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}
