# `make run` and `make test` need only Rust and make. Each file in make/ adds the targets of one topic.

FEATURES := std alloc rayon serde tracing profile

# Cargo would find make's jobserver there, and warn that it is closed.
unexport MAKEFLAGS MFLAGS

.DEFAULT_GOAL := help
.PHONY: help test test-suites test-errors test-docs test-long test-release lint lint-packages features

help: ## list the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sort | sed -E 's/:.*## /\t/' | awk -F '\t' '{ printf "%-18s %s\n", $$1, $$2 }'

# One set of packages and features, so that nothing is built twice. With no `--tests`, it would also build the examples
# that only a browser drives.
TEST := CARGO_INCREMENTAL=0 cargo test --workspace --exclude shipped --all-features --locked --no-fail-fast

test: ## run every test, and every example in the docs
	$(TEST) --tests --no-run
	@$(MAKE) --no-print-directory --jobs=3 --output-sync=target --keep-going test-errors test-docs test-suites

# The parts of `test`. Each leaves a core idle for much of its time.
test-suites:
	$(TEST) --tests -- --skip each_mistake_gives_its_error

test-errors:
	$(TEST) --test cases each_mistake_gives_its_error

test-docs:
	$(TEST) --doc

test-long: ## run optimised the suites that then try more seeds, longer games and more entities
	CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo test --release --package ecs-registry --package tanks --locked --target-dir target/long \
		--test=model --test=schedule --test=relations --test=game

test-release: ## test the loops as users ship them: optimised, and with the default features
	cargo test --release --package shipped --locked

lint: ## check formatting, clippy and rustdoc
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc -p ecs-registry -p ecs-core -p ecs-value -p ecs-macros -p ecs-files -p ecs-replication -p ecs-inspector --no-deps --all-features --locked

# Those with heavy dependencies, or for other targets.
WORKSPACES := extras $(dir $(shell grep -l '^\[workspace\]' benches/*/Cargo.toml examples/*/Cargo.toml))

lint-packages: ## check formatting and clippy in the other workspaces
	@set -e; for workspace in $(WORKSPACES); do \
		echo "lint: $$workspace"; \
		(cd $$workspace && cargo fmt --all --check && CARGO_PROFILE_DEV_DEBUG=false \
			cargo clippy --workspace --all-targets --locked --target-dir "$(CURDIR)/target/packages" -- -D warnings); \
	done

features: ## check the library with no feature, and with each one alone
	@set -e; for feature in '' $(FEATURES); do \
		echo "features: [$$feature]"; \
		RUSTFLAGS='-D warnings' cargo check -p ecs-registry --no-default-features --features "$$feature" --locked --target-dir target/features; \
	done

include $(wildcard make/*.mk)
