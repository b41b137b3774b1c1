# Build times against hecs; benches/rebuild/README.md has the method.
#   make bench-rebuild ROWS="component system" ROUNDS=5

.PHONY: bench-rebuild

bench-rebuild: ## measure rebuilds and a release build of one game, against hecs (ROWS= and ROUNDS= narrow it)
	cargo run --quiet --locked --manifest-path benches/rebuild/Cargo.toml -- $(ROWS) $(if $(ROUNDS),--rounds $(ROUNDS))
