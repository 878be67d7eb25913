CHECKS += test-packaging

.PHONY: test-packaging
test-packaging: ## Install poolgen in every way, and use it from Make, CMake and Meson
	LUA='$(LUA)' $(BUSTED) --lpath='tests/packaging/?.lua' tests/packaging
