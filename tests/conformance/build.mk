# suite.mk lists the variables that choose pools, flavours and tests.
CONFORMANCE = $(MAKE) -f tests/conformance/suite.mk \
    $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) \
    LUA='$(LUA)' BUILD='$(BUILD)' WARNINGS='$(WARNINGS)' TIDY='$(TIDY)'
TESTS += test-conformance-quick test-behaviours
CHECKS += check-conformance
LINTS += tidy-conformance

# The presets, and one pool for each feature.
QUICK_POOLS := fixed single cached scheduled work_stealing delay_retiring both_bounded \
    bounded_tailored manual_delay

.PHONY: test-conformance-quick check-conformance
test-conformance-quick:
	+@$(CONFORMANCE) run POOLS='$(QUICK_POOLS)' FLAVOURS=plain

check-conformance: ## Run the shared suite on every pool, under ASan and TSan by turns
	+@$(CONFORMANCE) run BY_TURNS=yes

.PHONY: test-conformance conformance test-behaviours tidy-conformance
test-conformance: ## Run it on every pool in every flavour (narrow it: POOLS, FLAVOURS, TEST)
	+@$(CONFORMANCE) run

conformance: ## Run the shared suite on your own spec: make conformance SPEC=path
	@test -n "$$SPEC" || { echo 'Name a spec: make conformance SPEC=path' >&2; exit 2; }
	+@$(CONFORMANCE) run

test-behaviours: ## Check that docs/behaviours.md is complete and names real tests
	@$(LUA) tests/conformance/check_behaviours.lua

tidy-conformance:
	+@$(CONFORMANCE) tidy
