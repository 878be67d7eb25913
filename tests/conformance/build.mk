# suite.mk lists the variables that choose pools, flavours and tests.
CONFORMANCE = $(MAKE) -f tests/conformance/suite.mk \
    $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) \
    LUA='$(LUA)' BUILD='$(BUILD)' WARNINGS='$(WARNINGS)' TIDY='$(TIDY)'
TESTS += test-conformance test-behaviours
LINTS += tidy-conformance

.PHONY: test-conformance conformance test-behaviours tidy-conformance
test-conformance: ## Run the shared suite on every kind of pool (narrow it: POOLS, FLAVOURS, TEST)
	+@$(CONFORMANCE) run

conformance: ## Run the shared suite on your own spec: make conformance SPEC=path
	@test -n "$$SPEC" || { echo 'Name a spec: make conformance SPEC=path' >&2; exit 2; }
	+@$(CONFORMANCE) run

test-behaviours: ## Check that docs/behaviours.md is complete and names real tests
	@$(LUA) tests/conformance/check_behaviours.lua

tidy-conformance:
	+@$(CONFORMANCE) tidy
