# ecs-replication; docs/replication.md has the figures and their method.

# Bevy's umbrella crate asks for a newer compiler than it needs with so few features.
REPLICATE_CARGO := --manifest-path benches/replicate/Cargo.toml --locked --ignore-rust-version

.PHONY: bench-datagrams bench-replicate bench-replicate-scale check-replicate fuzz-replica tanks-online

tanks-online: ## play the tanks as processes over a slow, lossy link on 127.0.0.1, and check what each reports
	cargo run --locked --profile playable --manifest-path examples/tanks_online/Cargo.toml

bench-replicate: ## measure a server's tick against bevy_replicon (the first run compiles Bevy)
	cargo run --profile compared $(REPLICATE_CARGO) --features replicon --bin compare

bench-replicate-scale: ## measure replication at 100,000 entities and at 320 clients
	cargo run --profile compared $(REPLICATE_CARGO) --bin scale

bench-datagrams: ## count the ticks and bytes that cross a simulated link that loses datagrams
	cargo run --profile compared $(REPLICATE_CARGO) --bin datagrams

check-replicate: ## lint the benchmark with bevy_replicon, which `make lint-packages` leaves out
	cargo clippy $(REPLICATE_CARGO) --all-targets --features replicon -- -D warnings

# The crate has no unsafe code, so it needs no sanitizer.
fuzz-replica: ## feed forged packets, pieces and inputs to a client and a server for ten minutes (needs a C++ compiler; FUZZ_SECONDS)
	$(call fuzz,replica,,-max_len=2048)
