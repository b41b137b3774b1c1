.PHONY: roguelike tanks

roguelike: ## play a small roguelike in the terminal
	@cargo run --quiet -p roguelike

tanks: ## play a tank game in three crates with no window, and print how it ended
	@cargo run --quiet -p tanks
