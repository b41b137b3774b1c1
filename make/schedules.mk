.PHONY: bench-schedules

bench-schedules: ## measure building and running schedules of 100 and of 1,000 systems
	cargo bench --locked --bench schedules --features rayon
