# The space battle. ARGS passes options on: make run ARGS="--ships 4000 --seed 7"

.PHONY: run bench-battle

run: ## play the space battle with no window, and print what it cost
	cargo run --release -p space_battle -- $(ARGS)

bench-battle: ## measure the battle's cost per entity at 400, 4,000 and 40,000 ships
	cargo bench -p space_battle --bench scaling
