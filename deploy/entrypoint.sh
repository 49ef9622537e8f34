# Numba reads only a cache that it can also write to, and the image's own may be read-only.
# Without the copy the workers compile for themselves, so its failure isn't fatal.
mkdir -p "$NUMBA_CACHE_DIR" && cp -R /opt/qarcade/compiled/. "$NUMBA_CACHE_DIR"
exec "$@"
