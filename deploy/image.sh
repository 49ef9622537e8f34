#!/usr/bin/env bash
# Build the image, run it on loopback with a read-only root, and play every game through it.
# Uses Docker or Podman where one works. Otherwise it uses buildah, as root, on a base made by
# debootstrap, which needs neither an engine nor a registry.
set -euo pipefail
cd "$(dirname "$0")/.."

port=${PORT:-8001}
smoke() { "${PYTHON:-python3}" deploy/smoke.py "http://127.0.0.1:$port"; }

with_engine() {
    engine=$1
    if [[ $engine == podman ]]; then export BUILDAH_FORMAT=docker; fi # keeps the health check
    "$engine" build ${BASE_IMAGE:+--build-arg "BASE_IMAGE=$BASE_IMAGE"} --tag qarcade .
    container=$("$engine" run --detach --rm --read-only --env "PORT=$port" \
        --publish "127.0.0.1:$port:$port" qarcade)
    trap '"$engine" stop "$container"' EXIT
    smoke
}

make_base() {
    local root mirror base
    root=$(mktemp -d)
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase --include=python3,python3-venv,python-is-python3,ca-certificates \
        bookworm "$root" ${mirror:+"$mirror"} >/dev/null
    rm "$root"/var/cache/apt/archives/*.deb
    base=$(buildah from scratch)
    buildah add --quiet "$base" "$root" /
    buildah config --env PATH=/usr/local/bin:/usr/bin:/bin "$base"
    buildah commit --quiet --rm "$base" qarcade-base
    rm -rf "$root"
}

with_buildah() {
    export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
    local certificates=/etc/ssl/certs/ca-certificates.crt
    [[ -n ${BASE_IMAGE:-} ]] || buildah inspect qarcade-base &>/dev/null || make_base
    buildah build --pull-never --build-arg "BASE_IMAGE=${BASE_IMAGE:-qarcade-base}" \
        --volume "$certificates:$certificates:ro" --tag qarcade .

    container=$(buildah from --pull-never qarcade)
    # buildah has no --read-only, and shares the host's /dev/shm. In their place, the image's user
    # gets one scratch folder and no other that it can write to.
    buildah run --user 0 "$container" chmod a-w /tmp /var/tmp /run/lock
    scratch=$(mktemp -d)
    chmod 1777 "$scratch"
    buildah run --env "PORT=$port" --env QARCADE_HOST=127.0.0.1 --volume "$scratch:/scratch" \
        --env TMPDIR=/scratch --env NUMBA_CACHE_DIR=/scratch/numba \
        "$container" sh -c 'echo $$ >/scratch/pid; exec sh /opt/qarcade/entrypoint.sh qarcade serve' &
    # buildah would turn SIGTERM into SIGKILL, so the signal goes straight to the server.
    trap 'kill "$(cat "$scratch/pid")" || true; wait; buildah rm "$container"; rm -r "$scratch"' EXIT
    smoke
}

if docker info &>/dev/null; then
    with_engine docker
elif podman info &>/dev/null; then
    with_engine podman
elif command -v buildah >/dev/null; then
    with_buildah
else
    echo "Install Docker, Podman, or buildah and debootstrap." >&2
    exit 1
fi
