TESTS += test-examples
CHECKS += test-recipes test-examples-windows
LINTS += tidy-test-examples

RECIPES = LUA='$(LUA)' $(BUSTED) tests/examples/recipes_spec.lua

.PHONY: test-examples test-recipes test-examples-windows tidy-test-examples
test-examples: examples $(BUILD)/examples/test_crcserver ## Run the examples and check what they do
	timeout 120 bash tests/examples/commands.sh $(abspath $(BUILD))/examples
	cd $(BUILD)/examples && ./test_crcserver

test-recipes: ## Run the recipes and the tutorial of the manual
	$(RECIPES) tests/examples/tutorial_spec.lua --exclude-tags=tidy

test-examples-windows: $(TALLY).exe ## Run the example library as a DLL
	test "$$($(MINGW:gcc=objdump) -p $(BUILD)/examples/libtally.dll | grep -o 'tally_[a-z_]*$$' | xargs)" \
	    = 'tally_add tally_close tally_open'
	seq 500000 >$(TALLY).txt
	$(WITH_WINE) timeout 60 wine $< $(TALLY).txt 3 2 1000 >$(TALLY).out
	printf '500000 lines, 3388895 bytes\r\n0 bytes were not given back\r\n' | cmp - $(TALLY).out

$(BUILD)/examples/test_crcserver: tests/examples/test_crcserver.c
	@mkdir -p $(@D)
	$(CC) -g $(WARNINGS) -D_GNU_SOURCE -o $@ $< -lcmocka

tidy-test-examples:
	$(call tidy,tests/examples/test_crcserver.c,-D_GNU_SOURCE)
	$(RECIPES) --tags=tidy
