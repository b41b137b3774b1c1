#!/bin/sh
# Builds and runs game.rs outside the checkout, in each way that a user can depend on the library.
# The argument is a folder for build output.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
export CARGO_TARGET_DIR="${1:-$root/target/platforms}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"
version=$(cargo pkgid -p ecs-registry | sed 's/.*[#@]//')

# The game is the check that the packages build.
cargo package --quiet --no-verify --allow-dirty -p ecs-value -p ecs-core -p ecs-macros -p ecs-registry -p ecs-files -p ecs-replication -p ecs-inspector
patches='[patch.crates-io]'
for crate in ecs-value ecs-core ecs-macros ecs-registry ecs-files ecs-replication ecs-inspector; do
    tar -xzf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C "$scratch"
    for file in README.md LICENSE-APACHE LICENSE-MIT; do
        test -s "$scratch/$crate-$version/$file" || { echo "The package $crate has no $file." >&2; exit 1; }
    done
    patches="$patches
$crate = { path = \"../$crate-$version\" }"
done

diff -r docs "$scratch/ecs-registry-$version/docs" || { echo "The package lacks some of the manual." >&2; exit 1; }

# play WHAT NAME SOURCE [PATCHES]: runs the game with a dependency called NAME, from SOURCE.
play() {
    game=$(mktemp -d "$scratch/game-XXXXXX")
    mkdir "$game/src"
    sed "s/ecs_registry/$(echo "$2" | tr - _)/g" tests/package/game.rs >"$game/src/main.rs"
    cat >"$game/Cargo.toml" <<MANIFEST
[package]
name = "game"
edition = "2024"

[dependencies]
$2 = { package = "ecs-registry", $3, features = ["rayon", "serde"] }
ecs-files = { $3 }
ecs-inspector = { $3 }
ecs-replication = { $3 }
serde = { version = "1", features = ["derive"] }

${4:-}
MANIFEST
    (cd "$game" && cargo run --quiet)
    echo "ok: $1, as \`$2\`"
}

git clone --quiet "$root" "$scratch/repository"
for name in ecs-registry renamed; do
    play "from cargo package" "$name" "version = \"=$version\"" "$patches"
    play "from a git URL (the last commit)" "$name" "git = \"file://$scratch/repository\""
done
