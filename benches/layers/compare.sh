#!/usr/bin/env bash
# Compares the layered game with the flat one. Each figure is the least of several rounds, in which the two take turns.
#   compare.sh build   the processor time to compile the game's own crate from nothing
#   compare.sh run     the time of a frame, in the programs that `build` left
set -euo pipefail
cd "$(dirname "$0")"
export CARGO_INCREMENTAL=0 LC_ALL=C TIMEFORMAT='%U %S'
rounds=${ROUNDS:-3}

compile() {
    touch "src/$1.rs"
    { time cargo "${@:2}" --quiet --locked --bin "$1"; } 2>&1 | awk 'END { print $1 + $2 }'
}

frame() {
    "${CARGO_TARGET_DIR:-../../extras/target}/release/$1" | cut -d ' ' -f "$2"
}

# row TITLE FUNCTION ARGUMENTS..: calls the function with each program's name and the arguments.
row() {
    for _ in $(seq "$rounds"); do
        echo "$("$2" flat "${@:3}") $("$2" layered "${@:3}")"
    done | awk -v title="$1" '
        NR == 1 || $1 < flat { flat = $1 }
        NR == 1 || $2 < layered { layered = $2 }
        END { printf "%-18s flat %7.2f   layered %7.2f   %.2fx\n", title, flat, layered, layered / flat }'
}

if [ "$1" = build ]; then
    cargo check --quiet --locked
    cargo build --quiet --locked
    cargo build --quiet --locked --release
    row 'check, s' compile check
    row 'debug build, s' compile build
    row 'release build, s' compile build --release
else
    [ "$(frame flat 2)" = "$(frame layered 2)" ] || { echo 'The two games disagree.' >&2; exit 1; }
    row 'frame, us' frame 1
fi
