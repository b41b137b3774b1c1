# Saves: the cost of their checks, and fuzzing the loader, starting from the fixtures.

.PHONY: bench-save-file fuzz-loader

bench-save-file: ## measure saving and loading through ecs-files, against the same bytes unchecked
	cargo bench --locked -p ecs-files --bench save_file

# The limit on one allocation catches any that a count in the input sizes.
fuzz-loader: ## feed damaged saves to the loader for ten minutes (needs a C++ compiler)
	$(call fuzz,loader,-Zsanitizer=address,tests/saves/fixtures -max_len=16384 -malloc_limit_mb=32)
