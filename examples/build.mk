EXAMPLES := demo monitor mergesort kmeans pdu prun pgzip crcserver
EXAMPLE_PROGRAMS := $(EXAMPLES:%=$(BUILD)/examples/%)
EXAMPLE_TESTS := $(BUILD)/examples/monitor-test $(BUILD)/examples/crcserver-test
EXAMPLE_CFLAGS ?= -O2 -g
LINTS += tidy-examples

include examples/tally/library.mk

.PHONY: demo examples tidy-examples
demo: $(BUILD)/examples/demo ## Generate, build and run a small example
	$< examples/*/main.c

examples: $(EXAMPLE_PROGRAMS) $(EXAMPLE_TESTS) $(TALLY_PROGRAMS) ## Build the examples

# The second prerequisite is the spec.
define build_example
$(POOLGEN) -o $@-pool $(EXAMPLE_SETTINGS) $(word 2,$^)
$(CC) $(EXAMPLE_CFLAGS) $(WARNINGS) -D_GNU_SOURCE -pthread -I$(<D) -I$@-pool -o $@ \
    $(filter examples/%.c,$^) $@-pool/*.c $(EXAMPLE_LIBS)
endef

# A warning from a newer compiler should not stop a first try.
$(BUILD)/examples/demo: WARNINGS := $(filter-out -Werror,$(WARNINGS))
$(addprefix $(BUILD)/examples/,pgzip crcserver crcserver-test): EXAMPLE_LIBS := -lz
# These wait for the clock or the disk, so optimizing them would only slow the build.
$(addprefix $(BUILD)/examples/,monitor pdu prun crcserver) $(EXAMPLE_TESTS): EXAMPLE_CFLAGS += -O0
$(EXAMPLE_PROGRAMS): $(BUILD)/examples/%: examples/%/main.c examples/%/pool.lua $(GENERATOR) | have-lua
	$(build_example)

$(EXAMPLE_TESTS): EXAMPLE_SETTINGS := -D clock=manual
$(EXAMPLE_TESTS): $(BUILD)/examples/%-test: examples/%/test.c examples/%/pool.lua $(GENERATOR) | have-lua
	$(build_example)

$(BUILD)/examples/monitor $(BUILD)/examples/monitor-test: $(wildcard examples/monitor/schedule.*)
$(BUILD)/examples/kmeans: examples/kmeans/clusters.h
$(BUILD)/examples/crcserver $(BUILD)/examples/crcserver-test: $(wildcard examples/crcserver/request.*)

# The tests' pools come first, since each has all that its program's has.
EXAMPLE_POOLS := $(addsuffix -pool,$(EXAMPLE_TESTS) $(EXAMPLE_PROGRAMS) $(TALLY))
tidy-examples: examples
	$(call tidy,$(wildcard examples/*/*.c),-D_GNU_SOURCE -Iexamples/kmeans $(EXAMPLE_POOLS:%=-isystem %))
