TESTS += test-examples
LINTS += tidy-test-examples

.PHONY: test-examples tidy-test-examples
test-examples: examples $(BUILD)/examples/test_crcserver ## Run the examples and check what they do
	timeout 120 bash tests/examples/commands.sh $(abspath $(BUILD))/examples
	cd $(BUILD)/examples && ./test_crcserver

$(BUILD)/examples/test_crcserver: tests/examples/test_crcserver.c
	@mkdir -p $(@D)
	$(CC) -g $(WARNINGS) -D_GNU_SOURCE -o $@ $< -lcmocka

tidy-test-examples:
	$(call tidy,tests/examples/test_crcserver.c,-D_GNU_SOURCE)
