EXAMPLES := demo monitor mergesort pgzip crcserver
EXAMPLE_PROGRAMS := $(EXAMPLES:%=$(BUILD)/examples/%)
EXAMPLE_CFLAGS ?= -O2 -g
LINTS += tidy-examples

.PHONY: demo examples tidy-examples
demo: $(BUILD)/examples/demo ## Generate, build and run a small example
	$< examples/*/main.c

examples: $(EXAMPLE_PROGRAMS) ## Build the examples

# A warning from a newer compiler should not stop a first try.
$(BUILD)/examples/demo: WARNINGS := $(filter-out -Werror,$(WARNINGS))
$(BUILD)/examples/pgzip $(BUILD)/examples/crcserver: EXAMPLE_LIBS := -lz
$(EXAMPLE_PROGRAMS): $(BUILD)/examples/%: examples/%/main.c examples/%/pool.lua $(GENERATOR)
	$(MAKE) gen SPECS=examples/$*/pool.lua OUT=$@-pool
	$(CC) $(EXAMPLE_CFLAGS) $(WARNINGS) -D_GNU_SOURCE -pthread -I$@-pool -o $@ $< $@-pool/*.c $(EXAMPLE_LIBS)

tidy-examples: $(EXAMPLE_PROGRAMS)
	$(call tidy,$(EXAMPLES:%=examples/%/main.c),-D_GNU_SOURCE $(EXAMPLE_PROGRAMS:%=-isystem %-pool))
