# Fuzzing the loader of saves, starting from the fixtures.
#   make fuzz-loader FUZZ_SECONDS=60

FUZZ_SECONDS ?= 600

.PHONY: fuzz-loader

# RUSTC_BOOTSTRAP lets a stable compiler use AddressSanitizer. The limit on one allocation catches any that a count in
# the input sizes.
fuzz-loader: ## feed damaged saves to the loader for ten minutes (needs cargo-fuzz)
	@cargo fuzz --version >/dev/null 2>&1 || { echo 'this needs a C++ compiler and `cargo install cargo-fuzz`'; exit 1; }
	@mkdir -p fuzz/corpus/loader
	RUSTC_BOOTSTRAP=1 cargo fuzz run --release --debug-assertions loader fuzz/corpus/loader tests/saves/fixtures -- \
		-max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 -malloc_limit_mb=32
