# shellcheck shell=bash disable=SC2034
# Installs packages and builds. The other scripts source it from the top of the tree.

build_packages=(
  g++ cmake ninja-build libopenmpi-dev openmpi-bin librocksdb-dev libprotobuf-dev
  protobuf-compiler libfmt-dev libcli11-dev nlohmann-json3-dev libtomlplusplus-dev libzstd-dev
  zlib1g-dev libicu-dev libcsv-dev libboost1.81-dev
  # RocksDB's CMake package looks for these.
  libbz2-dev libgflags-dev liblz4-dev libsnappy-dev
)
test_packages=(
  libgtest-dev libgmock-dev chromium chromium-driver curl python3 python3-jsonschema python3-numpy
  python3-pandas python3-selenium
  pybind11-dev python3-dev python3-matplotlib
)

say() { printf '%s\n' "$*" >&2; }

# Installs those of the Debian packages that are missing, if it may. If not, it lists them and goes
# on, since a cluster often has the same libraries by other means.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed. You need the like of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }; then
      say "Installing them takes root or sudo. Going on with what is here."
      return
    fi
    as_root=(sudo)
  fi
  say "Installing them."
  "${as_root[@]}" apt-get update -qq >&2 || say "The package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    say "They could not be installed. Going on with what is here."
}

# Configures a folder, with any further CMake options.
configure() {
  local folder=$1 generator=()
  shift
  if ! command -v cmake >/dev/null; then
    say "CMake is missing, so nothing can be built."
    exit 1
  fi
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# Builds targets of a folder, or all of them. A login node is shared, so eight cores will do.
build() {
  local folder=$1 cores
  shift
  cores=$(nproc)
  cmake --build "$folder" --parallel "$((cores < 8 ? cores : 8))" ${1:+--target} "$@" >&2
}
