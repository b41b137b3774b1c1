# The strategies against each other, and the advisor; docs/choosing-a-strategy.md explains the results.
#   make bench FILTER="get join 64B 100000 scattered"

STRATEGIES_TARGET := $(abspath $(or $(CARGO_TARGET_DIR),benches/strategies/target))
STRATEGIES_RESULTS := $(STRATEGIES_TARGET)/results
STRATEGIES_CARGO := --manifest-path benches/strategies/Cargo.toml --target-dir $(STRATEGIES_TARGET)

# One package at a time, so that none switches a feature on for another.
strategies_run = cargo run --release $(STRATEGIES_CARGO) --package $1

.PHONY: bench bench-placements bench-fit bench-advice advise check-strategies

bench: ## time the strategies against each other and under both placements, and write a report with plots (FILTER= narrows it)
	$(call strategies_run,grid) -- $(STRATEGIES_RESULTS)/results.json $(FILTER)
	$(call strategies_run,report) -- $(STRATEGIES_RESULTS)/results.json $(STRATEGIES_RESULTS)
	@$(MAKE) --no-print-directory bench-placements

bench-placements: ## time each strategy under Lowest and under ByKind (FILTER= narrows it)
	$(call strategies_run,placements) -- $(FILTER)

bench-fit: ## refit the advisor, and redraw the manual's plots, from the last whole `make bench`
	$(call strategies_run,report) -- $(STRATEGIES_RESULTS)/results.json --fit src/advisor/fitted.rs
	cp $(STRATEGIES_RESULTS)/strategy-*.svg docs/images/

bench-advice: ## check the advisor against timings of workloads that it was not fitted to
	$(call strategies_run,validate) --features profile -- $(STRATEGIES_RESULTS)/advice.json
	$(call strategies_run,validate) -- $(STRATEGIES_RESULTS)/advice.json

advise: ## show the advisor on the space battle, then paste its advice and compare time and memory
	$(call strategies_run,battle) --features profile -- $(STRATEGIES_RESULTS)/components.txt
	ADVICE=$(STRATEGIES_RESULTS)/components.txt $(call strategies_run,battle)

check-strategies: ## test the strategy benchmark, and lint it with the advisor on
	cargo clippy $(STRATEGIES_CARGO) --workspace --all-targets --all-features -- -D warnings
	cargo test $(STRATEGIES_CARGO) --package common --package report
