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
	$(OUTPUT_BUSTED) $(addprefix tests/output/,pools_spec.lua layout_spec.lua programs_spec.lua)

# The build folder may be outside the checkout, where clang-tidy would not find its settings.
# The analyser's default budget of paths costs ten seconds a pool, and the pools share most code.
# StackAddressEscape cannot see that another thread takes a stack waiter off its list.
tidy-output:
	rm -rf $(BUILD)/tidy-output
	$(POOLGEN) -o $(BUILD)/tidy-output tests/output/specs/*.lua tests/output/programs/*.lua
	$(TIDY) --config-file=.clang-tidy --checks=-clang-analyzer-core.StackAddressEscape \
	    $(BUILD)/tidy-output/*.c tests/output/programs/*.c -- \
	    -std=c11 -I$(BUILD)/tidy-output -Itests/output/specs -Itests/output/programs \
	    -Xclang -analyzer-config -Xclang max-nodes=20000
