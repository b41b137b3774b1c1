# The inspector; see docs/inspector.md. `make test` has its HTTP tests, which need none of these tools.

INSPECTOR_TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
INSPECTOR_TOOLS := ecs-inspector/node_modules/.package-lock.json
IS_DEBIAN_ROOT = test "$$(id -u)" = 0 -a -f /etc/debian_version
apt-install = { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1; }

.PHONY: inspect lint-page test-browser test-firefox screenshots bench-inspector chromium

inspect: ## run the tanks under the inspector, and print its address (PORT= fixes the port)
	@cargo run --quiet -p ecs-inspector --features profile --example tanks -- $(PORT)

$(INSPECTOR_TOOLS): ecs-inspector/package-lock.json
	@command -v npm >/dev/null || ! $(IS_DEBIAN_ROOT) || $(call apt-install,nodejs npm)
	@$(call need-tool,npm,Install Node.js 20 or later.)
	cd ecs-inspector && npm ci --no-audit --no-fund

# One that is named or on the PATH; else Debian's, for root; else Playwright's own.
chromium: $(INSPECTOR_TOOLS)
	@if test -n "$$CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)"; then :; \
	elif $(IS_DEBIAN_ROOT); then $(call apt-install,chromium fonts-dejavu-core); \
	else cd ecs-inspector && npx playwright-core install chromium; fi

lint-page: $(INSPECTOR_TOOLS) ## check the types, lints and formatting of the inspector's page (needs Node.js)
	cd ecs-inspector && npx tsc && npx biome ci --error-on-warnings

test-browser: chromium ## do a user's jobs in Chromium, on the tanks under the inspector (needs Node.js)
	cargo build -p ecs-inspector --all-features --example browser_game --locked
	cd ecs-inspector && GAMES="$(INSPECTOR_TARGET)/debug/examples" node --test --test-concurrency=1 browser/*.test.js

test-firefox: $(INSPECTOR_TOOLS) ## run the tests of editing and of the keyboard in Firefox ESR (needs Node.js)
	@command -v "$${FIREFOX:-firefox-esr}" >/dev/null || command -v firefox >/dev/null || ! $(IS_DEBIAN_ROOT) || $(call apt-install,firefox-esr)
	cargo build -p ecs-inspector --all-features --example browser_game --locked
	cd ecs-inspector && BROWSER=firefox GAMES="$(INSPECTOR_TARGET)/debug/examples" node --test --test-concurrency=1 browser/editing.test.js browser/access.test.js

screenshots: chromium ## picture each screen of the inspector, light and dark and in three widths, in target/screenshots
	cargo build -p ecs-inspector --all-features --example tanks --locked
	GAMES="$(INSPECTOR_TARGET)/debug/examples" node ecs-inspector/browser/screenshots.js "$(INSPECTOR_TARGET)/screenshots"

bench-inspector: chromium ## measure the inspector: the battle with no page open, and a page on a million entities
	cargo bench -p ecs-inspector --bench idle
	cargo build --release -p ecs-inspector --example crowd
	GAMES="$(INSPECTOR_TARGET)/release/examples" node ecs-inspector/browser/crowd.js
