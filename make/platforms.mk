# Other platforms, and the library as its users install it; see docs/platforms.md.

.PHONY: targets firmware wasm package-check semver

# The `library` folder of the standard library's source, for a target that is not installed.
RUST_SRC ?= $(shell rustc --print sysroot)/lib/rustlib/src/rust/library

PLATFORMS_OUT := $(abspath $(or $(CARGO_TARGET_DIR),target))/platforms
BOARD := thumbv6m-none-eabi
WASM := wasm32-unknown-unknown

need-tool = command -v $1 >/dev/null || { echo "$1 is missing. $2"; exit 1; }
has-target = $(wildcard $(shell rustc --print target-libdir --target $1)/libcore-*)
need-target = $(if $(call has-target,$1),true,test -d "$(RUST_SRC)/core") || { \
	echo "The target is missing. Run 'rustup target add $1', or set RUST_SRC to the 'library' folder of the standard library's source."; exit 1; }

# Cargo for the target $1. If that is not installed, it builds the standard crates $2 from their source.
cross-cargo = $(if $(call has-target,$1),cargo,RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$(RUST_SRC)" cargo -Zbuild-std=$2)
PLATFORMS_FLAGS = --release --target-dir "$(PLATFORMS_OUT)"
WASM_CRATES := std,panic_abort

# Targets with every atomic, with none of 64 bits, with loads and stores only, and with none at all.
BARE_TARGETS ?= aarch64-unknown-none thumbv7em-none-eabihf riscv32imafc-unknown-none-elf \
	riscv32imc-unknown-none-elf thumbv6m-none-eabi thumbv4t-none-eabi

define check-target
@$(call need-target,$1)
@set -e; for features in '' serde alloc,serde,tracing; do \
	echo "targets: $1 [$$features]"; \
	$(call cross-cargo,$1,core$(COMMA)alloc) check --quiet --locked -p bare --features "$$features" \
		--target $1 --target-dir "$(PLATFORMS_OUT)"; \
done
@echo "targets: $1 [ecs-replication]"
@$(call cross-cargo,$1,core$(COMMA)alloc) check --quiet --locked -p ecs-replication --no-default-features \
	--target $1 --target-dir "$(PLATFORMS_OUT)"

endef
COMMA := ,

targets: ## check a registry on each kind of bare-metal target, with each feature that needs no `std` (BARE_TARGETS)
	$(foreach target,$(BARE_TARGETS),$(call check-target,$(target)))

firmware: ## play a game on an emulated Cortex-M0, and compare its state with the host's
	@$(call need-tool,qemu-system-arm,Install QEMU: the package qemu-system-arm on Debian or qemu in Homebrew.)
	@$(call need-target,$(BOARD))
	@mkdir -p "$(PLATFORMS_OUT)"
	cd examples/firmware && cargo run $(PLATFORMS_FLAGS) --bin host >"$(PLATFORMS_OUT)/host.txt"
	cd examples/firmware && $(call cross-cargo,$(BOARD),core) run $(PLATFORMS_FLAGS) --target $(BOARD) \
		--features board --bin board >"$(PLATFORMS_OUT)/board.txt"
	@cd "$(PLATFORMS_OUT)" && diff host.txt board.txt && head -n 1 board.txt && echo "The board and the host agree."

wasm: ## run a simulation as WebAssembly in Node, and compare its checksums with the host's
	@$(call need-tool,node,Install Node.js 18 or later.)
	@$(call need-target,$(WASM))
	@mkdir -p "$(PLATFORMS_OUT)"
	cd examples/wasm && cargo run $(PLATFORMS_FLAGS) >"$(PLATFORMS_OUT)/native.txt"
	cd examples/wasm && $(call cross-cargo,$(WASM),$(WASM_CRATES)) rustc $(PLATFORMS_FLAGS) --target $(WASM) --lib --crate-type cdylib
	node examples/wasm/run.mjs "$(PLATFORMS_OUT)/$(WASM)/release/swarm.wasm" >"$(PLATFORMS_OUT)/node.txt"
	@cd "$(PLATFORMS_OUT)" && diff native.txt node.txt && cat node.txt && echo "Node and the host agree."

package-check: ## build and run a fresh game from `cargo package` output and from a git URL
	@$(call need-tool,git,Install git.)
	sh tests/package/check.sh "$(PLATFORMS_OUT)"

# The facade only re-exports, and the tool does not follow re-exports into other crates, so all three are checked.
semver: ## check that the public API has not broken since REV=<tag or commit>
	@test -n "$(REV)" || { echo "Name the release to compare with, as in 'make semver REV=v0.1.0'."; exit 1; }
	@$(call need-tool,cargo-semver-checks,Run 'cargo install --locked cargo-semver-checks'.)
	cargo semver-checks --baseline-rev "$(REV)" --all-features -p ecs-registry -p ecs-core -p ecs-macros
