.PHONY: bench-layers

bench-layers: ## compare 8 layers of 10 components with the same 80 declared flat: build time and frame time
	benches/layers/compare.sh build
	benches/layers/compare.sh run
