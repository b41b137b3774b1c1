.PHONY: ui-refresh

# The page quotes the errors, so they come first.
ui-refresh: ## rewrite the expected errors in tests/ui, and docs/compile-errors.md
	UI_REFRESH=1 cargo test -p ui --locked each_mistake
	UI_REFRESH=1 cargo test -p ui --locked the_manual
