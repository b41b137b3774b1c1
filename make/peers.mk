# The benchmark against other libraries; benches/peers/README.md has the method.
#   make bench-peers ROWS="dense kernel" ONLY=hecs,gecs BUILDS=default
#   make bench-peers PUBLISH=1

PEERS_TARGET := $(abspath $(or $(CARGO_TARGET_DIR),benches/peers/target))
PEERS_RESULTS := $(PEERS_TARGET)/results
PEERS_BUILDS := $(or $(BUILDS),default $(if $(shell grep -s -m1 -w avx2 /proc/cpuinfo),x86-64-v3))

peers_dir = $(PEERS_TARGET)$(if $(filter default,$1),,/$1)
peers_program = $(call peers_dir,$1)/release/bench-peers

define peers_build
RUSTFLAGS='$(if $(filter default,$1),,-C target-cpu=$1)' cargo build --release --manifest-path benches/peers/Cargo.toml --target-dir $(call peers_dir,$1)

endef

define peers_run
$(call peers_program,$1) $(ROWS) $(if $(ONLY),--only $(ONLY)) --json $(PEERS_RESULTS)/$1.json

endef

.PHONY: bench-peers check-peers

bench-peers: ## measure against other ECS libraries (ROWS=, ONLY= and BUILDS= narrow it; PUBLISH=1 updates the manual)
	$(if $(and $(PUBLISH),$(ROWS)$(ONLY)$(BUILDS)),$(error PUBLISH needs a whole run; leave out ROWS and ONLY and BUILDS))
	$(foreach build,$(PEERS_BUILDS),$(call peers_build,$(build)))
	@mkdir -p $(PEERS_RESULTS)
	$(foreach build,$(PEERS_BUILDS),$(call peers_run,$(build)))
	$(call peers_program,$(firstword $(PEERS_BUILDS))) report $(PEERS_BUILDS:%=$(PEERS_RESULTS)/%.json) \
		--markdown $(PEERS_RESULTS)/peers.md \
		$(if $(PUBLISH),--charts docs/images --page docs/performance.md --page README.md,--charts $(PEERS_RESULTS))

check-peers: ## test the harness of the benchmark against other libraries
	cd benches/peers && cargo test --package harness --package work
