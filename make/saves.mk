# Saves: the cost of their checks, and fuzzing the loader, starting from the fixtures.
#   make fuzz-loader FUZZ_SECONDS=60

FUZZ_SECONDS ?= 600

# What cargo-fuzz would pass. Naming the target keeps these flags from build scripts.
FUZZ_TARGET = $(shell rustc -vV | sed -n 's/^host: //p')
FUZZ_FLAGS := -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
	-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
	-Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions -Copt-level=1 --cfg fuzzing

.PHONY: bench-save-file fuzz-loader

bench-save-file: ## measure saving and loading through ecs-files, against the same bytes unchecked
	cargo bench --locked -p ecs-files --bench save_file

# RUSTC_BOOTSTRAP lets a stable compiler use AddressSanitizer. The limit on one allocation catches any that a count in
# the input sizes.
fuzz-loader: ## feed damaged saves to the loader for ten minutes (needs a C++ compiler)
	@mkdir -p fuzz/corpus/loader fuzz/artifacts
	RUSTC_BOOTSTRAP=1 RUSTFLAGS='$(FUZZ_FLAGS) -Zsanitizer=address' \
		cargo run --locked --manifest-path fuzz/Cargo.toml --target $(FUZZ_TARGET) --release --bin loader -- \
		fuzz/corpus/loader tests/saves/fixtures -artifact_prefix=fuzz/artifacts/ \
		-max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 -malloc_limit_mb=32
