# The slower checks of the unsafe code. `make test` needs none of their tools.

.PHONY: fuzz sanitize sanitize-address sanitize-short sanitize-thread miri mutants

FUZZ_OPERATIONS ?= 100000000
FUZZ_SEED ?= 0
# The `library` folder of the standard library's source.
RUST_SRC ?= $(shell rustc --print sysroot)/lib/rustlib/src/rust/library
# Passed to cargo-mutants: `--re Sparse` tries only the mutants whose description matches.
MUTANTS_FLAGS ?=

CHECKS_HOST = $(shell rustc -vV | sed -n 's/^host: //p')
CORE_SUITES = $(addprefix --test=,behaviour model systems allocation)
THREADED_SUITES = $(addprefix --test=,schedule soundness)
OTHER_SUITES = $(addprefix --test=,features saves relations)
MUTANT_SUITES = --lib $(CORE_SUITES) --test=soundness --test=features

# Sanitizers are unstable options, which RUSTC_BOOTSTRAP opens on a stable compiler. A sanitized program is slow, so the
# schedule's model gets few seeds.
sanitized = MODEL_SEEDS=3 RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=$(1) \
	cargo test --quiet --no-fail-fast --package ecs-registry --target $(CHECKS_HOST) --target-dir target/sanitize-$(1)

need-runtime = ls "$$(rustc --print target-libdir)"/librustc-*_rt.$(1).* >/dev/null 2>&1 || { \
	echo "This compiler has no $(1) runtime. Install Rust with rustup (https://rustup.rs) on x86-64 or Arm64 Linux."; exit 1; }

fuzz: ## check 100 million random operations against a model (FUZZ_OPERATIONS, FUZZ_SEED)
	FUZZ_OPERATIONS=$(FUZZ_OPERATIONS) FUZZ_SEED=$(FUZZ_SEED) CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=true \
	cargo test --release --package ecs-registry --features serde --target-dir target/fuzz --test model -- long_sequences --nocapture

sanitize: sanitize-address sanitize-thread ## run the suites under AddressSanitizer and ThreadSanitizer

sanitize-address sanitize-short: export ASAN_OPTIONS = detect_leaks=1:detect_stack_use_after_return=1

sanitize-address:
	@$(call need-runtime,asan)
	$(call sanitized,address) --features rayon,serde $(CORE_SUITES) $(THREADED_SUITES) $(OTHER_SUITES)

# Only the workspace's own crates are instrumented, so the others are those that `make test` has built.
sanitize-short: ## run only the soundness and model suites under AddressSanitizer
	@$(call need-runtime,asan)
	RUSTC_WORKSPACE_WRAPPER="$(CURDIR)/make/address-sanitizer.sh" $(TEST) --quiet --test=soundness --test=model

# The standard library is rebuilt too: ThreadSanitizer reports false races across locks that it cannot see.
sanitize-thread:
	@$(call need-runtime,tsan)
	@test -d "$(RUST_SRC)/std" || { \
		echo "The standard library's source is missing. Run 'rustup component add rust-src', or set RUST_SRC to its 'library' folder."; exit 1; }
	__CARGO_TESTS_ONLY_SRC_ROOT="$(RUST_SRC)" TSAN_OPTIONS=halt_on_error=1 \
	$(call sanitized,thread) -Zbuild-std --features rayon,serde $(THREADED_SUITES)

miri: ## run the suites under Miri (needs a nightly compiler)
	@cargo +nightly miri --version >/dev/null 2>&1 || { \
		echo "Miri is missing. Run 'rustup toolchain install nightly --component miri,rust-src'."; exit 1; }
	MIRIFLAGS=-Zmiri-disable-isolation cargo +nightly miri test --package ecs-registry $(CORE_SUITES) -- --skip long_sequences
# It edits the source in place, so that each build is incremental. The files left out need `serde` or `profile`.
mutate = cargo mutants --in-place --package ecs-core --features rayon --output target \
	$(foreach layer,base/entity storage view,--file 'ecs-core/src/$(layer)/**') \
	$(addprefix --exclude=,saving.rs encoding.rs counting.rs) \
	--test-package ecs-registry,ecs-core --baseline skip --timeout 60 $(MUTANTS_FLAGS)

# The model builds in seconds and catches most mutants, so only those that it misses meet the other suites.
# cargo-mutants fails for a single miss, and some mutants change only speed, so the share caught decides.
mutants: ## check that the suites catch 90% of the bugs that cargo-mutants plants (hours; MUTANTS_FLAGS)
	@cargo mutants --version >/dev/null 2>&1 || { echo "cargo-mutants is missing. Run 'cargo install --locked cargo-mutants'."; exit 1; }
	cargo test --quiet --package ecs-registry --package ecs-core --features rayon $(MUTANT_SUITES)
	rm -rf target/mutants.out
	-$(mutate) --cargo-arg=--test=model
	cp target/mutants.out/caught.txt target/mutants-caught.txt
	-$(mutate) --iterate $(addprefix --cargo-arg=,$(MUTANT_SUITES))
	@awk 'FILENAME ~ /missed/ { missed++; next } { caught++ } \
		END { printf "%d of %d viable mutants caught\n", caught, caught + missed; exit !(caught && caught >= 9 * missed) }' \
		target/mutants-caught.txt $(addprefix target/mutants.out/,caught.txt timeout.txt missed.txt)
