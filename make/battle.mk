# The space battle. ARGS passes options on: make run ARGS="--ships 4000 --seed 7"

.PHONY: run play rollback bench-battle

run: ## play the space battle with no window, and print what it cost
	cargo run --release -p space_battle -- $(ARGS)

play: ## watch the space battle in a window
	cargo run --release --manifest-path examples/play/Cargo.toml -- $(ARGS)

rollback: ## check the battle under rollback netcode: a sync test, then two processes over UDP
	cargo run --release --manifest-path examples/rollback/Cargo.toml -- sync-test $(ARGS)
	cargo run --release --manifest-path examples/rollback/Cargo.toml -- duel $(ARGS)

bench-battle: ## measure the battle's cost per entity at 400, 4,000 and 40,000 ships
	cargo bench -p space_battle --bench scaling
