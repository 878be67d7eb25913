TESTS += test-fresh test-samples
CHECKS += test-output
LINTS += tidy-output

OUTPUT_BUSTED = LUA='$(LUA)' WARNINGS='$(WARNINGS)' $(BUSTED) --lpath='tests/output/?.lua'

.PHONY: test-fresh test-samples test-output tidy-output

test-fresh: ## Check that generated/ is what specs/ gives (if not: make gen)
	$(OUTPUT_BUSTED) tests/output/fresh_spec.lua

test-samples: ## Compile the code samples of the manual
	$(OUTPUT_BUSTED) tests/output/samples_spec.lua

test-output: ## Check the generated C: warnings, names, layout, indirect calls, ways to link it
	$(OUTPUT_BUSTED) $(addprefix tests/output/,pools_spec.lua layout_spec.lua programs_spec.lua \
	    small_spec.lua)

# The build folder may be outside the checkout, where clang-tidy would not find its settings.
TIDY_POOL = $(TIDY) --config-file=.clang-tidy
# The analyser takes ten seconds a pool, and the pools share most code.
ANALYSED := all_options composed handoff_grouped ranked stealing_composed timers_blocking
# StackAddressEscape cannot see that another thread takes a stack waiter off its list.
unchecked = -clang-analyzer-$(if $(filter $(1),$(ANALYSED)),core.StackAddressEscape,*)
TIDY_POOLS := $(patsubst tests/output/specs/%.lua,tidy-pool/%,$(wildcard tests/output/specs/*.lua))

tidy-output: $(TIDY_POOLS)
	$(POOLGEN) -o $(BUILD)/tidy-output tests/output/programs/*.lua
	$(TIDY_POOL) tests/output/programs/*.c -- -std=c11 -I$(BUILD)/tidy-output -Itests/output/programs

.PHONY: $(TIDY_POOLS)
$(TIDY_POOLS): tidy-pool/%: template-pools
	@$(TIDY_POOL) --checks='$(call unchecked,$*)' $(BUILD)/templates/$*/pool.c -- -std=c11 \
	    -Itests/output/specs -Xclang -analyzer-config -Xclang max-nodes=20000
