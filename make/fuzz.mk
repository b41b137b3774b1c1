# Fuzzing with libFuzzer, on the stable compiler. It needs a C++ compiler.
#   make fuzz-loader FUZZ_SECONDS=60

FUZZ_SECONDS ?= 600

# What cargo-fuzz would pass. Naming the target keeps these flags from build scripts.
FUZZ_TARGET = $(shell rustc -vV | sed -n 's/^host: //p')
FUZZ_FLAGS := -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
	-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
	-Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions -Copt-level=1 --cfg fuzzing

# Runs fuzz/targets/$1.rs, with $2 for the compiler and $3 for libFuzzer. RUSTC_BOOTSTRAP lets $2 name a sanitizer.
define fuzz
@mkdir -p fuzz/corpus/$1 fuzz/artifacts
RUSTC_BOOTSTRAP=1 RUSTFLAGS='$(FUZZ_FLAGS) $2' \
	cargo run --locked --manifest-path fuzz/Cargo.toml --target $(FUZZ_TARGET) --release --bin $1 -- \
	fuzz/corpus/$1 $3 -artifact_prefix=fuzz/artifacts/ -max_total_time=$(FUZZ_SECONDS) -timeout=10
endef
