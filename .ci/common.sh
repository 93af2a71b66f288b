# What ./dev and the jobs in this folder share: installing packages, building, and running tests.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # read by the scripts that source this one
unpark=$root/build/release/unpark

build_packages=(gcc libc6-dev meson ninja-build pkg-config libmicrohttpd-dev libjansson-dev
    libunistring-dev help2man)
test_packages=(check)
# Debian has three kinds of libcurl to build on. Any will do, and each removes the others.
pkg-config --exists libcurl 2>/dev/null || test_packages+=(libcurl4-openssl-dev)

say() {
    echo "dev: $*" >&2
}

die() {
    say "$@"
    exit 1
}

# Installs those of the named Debian packages that are missing. It fails rather than remove one.
need() {
    if ! command -v apt-get >/dev/null; then
        say "this needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID)); then
        command -v sudo >/dev/null || die "run this as root first: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing ${missing[*]}${as_root:+ (with sudo)}"
    # One broken third-party source fails the update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-remove --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the tools of tests/package.json, and puts them on the PATH.
need_node_tools() {
    command -v npm >/dev/null || die "this needs Node.js 20.19 or later, with npm"
    if [[ ! $root/tests/node_modules/.package-lock.json -nt $root/tests/package-lock.json ]]; then
        say "installing the tools of tests/package.json"
        (cd "$root/tests" && npm ci >&2)
    fi
    PATH=$root/tests/node_modules/.bin:$PATH
}

# configure NAME [MESON OPTIONS]: sets up build/NAME. It always looks again, to find the libraries
# that were installed since the last time.
configure() {
    local directory=$root/build/$1 options=("${@:2}") log
    need "${build_packages[@]}"
    if [[ ${CI:-} ]]; then
        options+=(-Dwerror=true --fatal-meson-warnings)
    else
        options+=(-Dwerror=false)
    fi
    [[ ! -f $directory/build.ninja ]] || options+=(--reconfigure)
    log=$(meson setup "${options[@]}" "$directory" "$root") || die "$log"
}

# build NAME [TARGETS]
build() {
    configure "$1"
    ninja -C "$root/build/$1" "${@:2}" >&2
}

# run_tests NAME [MESON TEST OPTIONS]: ends with a count of the tests inside all the programs.
run_tests() {
    local status=0
    need "${build_packages[@]}" "${test_packages[@]}"
    build "$1"
    meson test -C "$root/build/$1" --no-rebuild --print-errorlogs "${@:2}" || status=$?
    awk -F '[ ,]+' '/^[0-9]+%: Checks: / { all += $3; failed += $5 + $7 }
        END { print all - failed " passed, " failed + 0 " failed"; exit !all }' \
        "$root/build/$1/meson-logs/testlog.txt"
    return $status
}

# run_node_tests FILES: they find the server in UNPARK.
run_node_tests() {
    need_node_tools
    build release unpark
    UNPARK=$unpark node --test --test-concurrency=1 --test-reporter=spec "$@"
}

# Lists the project's files that match the patterns, new ones included.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# Runs each command, going on after one that fails.
run_each() {
    local command status failed=()
    for command; do
        echo "--- $command"
        SECONDS=0
        # Not `command || ...`, which would turn `set -e` off inside a function.
        set +e
        (set -e; eval "$command")
        status=$?
        set -e
        ((status == 0)) || failed+=("$command")
        echo "--- $command took $SECONDS s"
    done
    ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
}

# Makes the folder $scratch. On exit it is removed, and the background jobs are ended.
use_scratch() {
    scratch=$(mktemp -d)
    trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
}

# Tries a command until it succeeds, for up to a minute.
eventually() {
    for _ in {1..300}; do
        "$@" &>/dev/null && return
        sleep 0.2
    done
    "$@"
}

# Runs a command that starts unpark on a free port, and sets $url. Call use_scratch first.
start_server() {
    UNPARK_PORT=0 "$@" >"$scratch/server.log" &
    eventually grep http:// "$scratch/server.log"
    url=$(grep -o -m 1 'http://[0-9.:]*' "$scratch/server.log")
}

# Fails unless the server at $url solves a board, and serves the files that are built into it.
try_server() {
    need curl
    curl -fsS "$url/solve" -d 'AAB/..B/...' | grep -F '"moves":2'
    curl -fsS -o /dev/null "$url/" -o /dev/null "$url/openapi.json" --fail-early
}

# Runs the independent acceptance checks against $url, where they lie beside the checkout.
accept() {
    local checks=$root/../shared/tools/accept.py
    if [[ -f $checks ]]; then
        python3 "$checks" "$url"
        python3 "$checks" "$url" files dense packs
    else
        say "skipped: there are no acceptance checks beside the checkout"
    fi
}

# make_bare_root [DEBOOTSTRAP OPTIONS] RELEASE FOLDER: a Debian with only what apt needs.
make_bare_root() {
    ((EUID == 0)) || die "this must run as root"
    need debootstrap
    debootstrap --variant=minbase "$@" >/dev/null
}
