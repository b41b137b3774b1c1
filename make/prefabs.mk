# Prefabs; see docs/prefabs.md.

.PHONY: bench-prefabs

bench-prefabs: ## measure opening, reloading and spawning prefabs
	cargo bench --locked -p ecs-files --bench prefab_files --bench spawn_prefab
