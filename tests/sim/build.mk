# explore.mk lists the variables that choose pools, mutants and seeds.
EXPLORE = $(MAKE) -f tests/sim/explore.mk $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) \
    LUA='$(LUA)' BUILD='$(BUILD)' WARNINGS='$(WARNINGS)' TIDY='$(TIDY)'
TESTS += test-sim-quick test-mutants-match
CHECKS += check-sim
LINTS += tidy-sim

.PHONY: test-sim-quick test-mutants-match test-sim check-sim sim-mutants sim-litmus soak tidy-sim
test-sim-quick:
	+@$(EXPLORE) explore SCHEDULES=2000 POOLS='ring_lanes handoff_block delay stealing_loops'

test-sim: ## Explore a few schedules of every kind of pool (POOLS, SEED, SCHEDULES)
	+@$(EXPLORE) explore SCHEDULES=$(or $(SCHEDULES),2000)

check-sim: ## Explore many schedules, and check that every mutant is caught
	+@$(EXPLORE) litmus explore mutants SCHEDULES=$(or $(SCHEDULES),8000)

sim-mutants: ## Only check that every mutant is caught (MUTANTS)
	+@$(EXPLORE) mutants

test-mutants-match: ## Only check that every mutant still matches the templates
	@$(LUA) tests/sim/prepare.lua match

sim-litmus: ## Only check the machine's memory model (SEED, PROGRAMS)
	+@$(EXPLORE) litmus

soak: ## Explore millions of new schedules (POOLS, SEED, SCHEDULES)
	+@$(EXPLORE) explore SCHEDULES=$(or $(SCHEDULES),200000) SEED=$(or $(SEED),$$(date +%s)000000)

tidy-sim:
	+@$(EXPLORE) tidy

include tests/sim/traffic/build.mk
