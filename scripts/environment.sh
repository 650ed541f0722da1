# shellcheck shell=sh
# Sourced by play and test. Makes .venv, and sees to the system libraries that OpenGL needs.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

# Pymunk 6.9, which Arcade pins, has wheels for these versions only.
find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    if command -v uv >/dev/null && uv python install 3.13 >&2; then
        uv python find 3.13
        return
    fi
    echo "Drift Sandbox needs Python 3.11, 3.12 or 3.13. Install one, or uv, and try again." >&2
    return 1
}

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

# Takes a name for the install and pip's extras. Does nothing until the requirements change.
need_environment() {
    if [ ! -x "$venv/bin/pip" ]; then
        python=$(find_python)
        "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        "$python" -m venv --clear "$venv"
    fi
    stamp=$venv/installed-for-$1
    wanted=$(cat "$root/pyproject.toml" "$root/scripts/constraints.txt" | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv. The first time takes a minute or two." >&2
        "$venv/bin/pip" install --quiet --disable-pip-version-check \
            --constraint "$root/scripts/constraints.txt" --editable "$root$2"
        echo "$wanted" >"$stamp"
    fi
}
