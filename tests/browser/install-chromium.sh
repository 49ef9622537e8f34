#!/bin/sh
# Get a Chromium for the browser tests, if there is none. The argument is Playwright's command.
# Failing is no error: the other tests still run, and their summary says what was left out.

for name in "$CHROMIUM" chromium-headless-shell chromium chromium-browser google-chrome; do
    [ -n "$name" ] && command -v "$name" && exit
done

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo --non-interactive "$@"; fi
}

# Debian's package comes first, since Playwright's download lacks the libraries that it needs.
if command -v apt-get >/dev/null && as_root apt-get update -qq; then
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell && exit
fi
"$1" install --only-shell chromium || echo "No Chromium could be installed. Going on without one."
