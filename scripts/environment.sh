# shellcheck shell=sh
# Sourced by the other scripts. Sees to the system's packages, and finds a Python for environment.py.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

# Takes Debian package names. Fails if some are missing and cannot be installed from here.
need_packages() {
    command -v dpkg-query >/dev/null || return 0
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" != 0 ]; then
        echo "Some system packages are missing. This installs them:" >&2
        echo "    sudo apt-get update && sudo apt-get install$missing" >&2
        return 1
    fi
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

need_graphics_and() {
    need_packages libgl1 libglu1-mesa libgl1-mesa-dri libglx-mesa0 libegl1 libegl-mesa0 fontconfig "$@"
}

# The system's own Python keeps its headers and its shared library in another package.
need_compiler() {
    need_packages gcc libc6-dev binutils || return
    [ "$(command -v python3)" != /usr/bin/python3 ] || need_packages python3-dev
}

# Takes play, test or bundle.
need_environment() {
    if [ -x "$venv/bin/pip" ]; then
        "$venv/bin/python" "$root/scripts/environment.py" "$1"
    elif python3 -c '' 2>/dev/null; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv || true
        python3 "$root/scripts/environment.py" "$1"
    elif command -v uv >/dev/null; then
        uv run --no-project --python 3.13 python "$root/scripts/environment.py" "$1"
    else
        echo "Drift Sandbox needs Python 3, or uv. Install one and try again." >&2
        return 1
    fi
}
