.PHONY: roguelike

roguelike: ## play a small roguelike in the terminal
	@cargo run --quiet -p roguelike
