#!/bin/sh
# Runs the compiler with AddressSanitizer, as cargo's wrapper for the workspace's own crates.
RUSTC_BOOTSTRAP=1 exec "$@" -Zsanitizer=address
