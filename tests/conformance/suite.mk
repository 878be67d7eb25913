# Builds and runs the suite for each pool in each flavour. build.mk calls it, from the top folder.
#
#   POOLS="fixed delay_abort"   names from tests/support/catalogue.lua; all by default
#   SPEC=path                   that spec instead
#   FLAVOURS="plain asan tsan"  the default
#   BY_TURNS=yes                asan and tsan on alternate pools, in place of FLAVOURS
#   TEST=text                   only the tests whose names contain the text
#
# A flavour is any name, with these variables, all optional:
#
#   NAME_CC      the compiler
#   NAME_FLAGS   for every compilation and the link
#   NAME_POOL    for the generated source alone
#   NAME_CMOCKA  what to link for cmocka
#   NAME_RUNNER  a command that runs the program
#   NAME_SUFFIX  what the linker adds to its name
#
#   make test-conformance POOLS=cached FLAVOURS=posix posix_FLAGS=-DPOOLGEN_PORTABLE
#
# Products are in $(BUILD)/conformance/POOL/: pool.c, and FLAVOUR (the program), FLAVOUR.pool.o and
# FLAVOUR.log. A flavour is not rebuilt when its variables change.

HERE := tests/conformance
WORK := $(BUILD)/conformance
PREPARE := $(LUA) $(HERE)/prepare.lua

FLAVOURS ?= plain asan tsan
asan_FLAGS ?= -fsanitize=address,undefined -fno-sanitize-recover=all -DUNDER_ASAN
asan_POOL ?= -O1 -DPOOLGEN_ASSERT_LOCKS
tsan_FLAGS ?= -fsanitize=thread -DUNDER_TSAN
tsan_POOL ?= -O1
tsan_RUNNER ?= env TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0

ifneq ($(SPEC),)
override POOLS := spec
MODE := skips
else
MODE := $(if $(POOLS)$(TEST)$(BY_TURNS)$(filter-out file,$(origin FLAVOURS)),part,whole)
override POOLS := $(or $(POOLS),$(shell $(PREPARE)))
endif

# What does not depend on the pool is compiled once for each flavour. The rest is one unit, which
# compiles several times faster than its files would.
COMMON := $(addprefix $(HERE)/support/,runner.c waiting.c faults.c resources.c spawning.c clocks.c \
    sleepers.c windows.c)
PER_POOL := $(filter-out $(COMMON),$(sort $(wildcard $(HERE)/*/*.c $(HERE)/*/*/*.c)))
HEADERS := $(wildcard $(HERE)/support/*.h)
SUITE_FLAGS := -std=c11 -D_GNU_SOURCE -iquote $(HERE) -iquote $(HERE)/support
DIVERT := -include $(HERE)/support/divert.h
# Homebrew and the BSDs keep cmocka off the compiler's own paths.
CMOCKA_FLAGS := $(shell pkg-config --cflags cmocka 2>/dev/null)
CMOCKA := $(shell pkg-config --libs cmocka 2>/dev/null || echo -lcmocka)
ifeq ($(shell uname),Darwin)
CMOCKA += -Wl,-undefined,dynamic_lookup # for the weak references of absent.h
endif

compile = $(or $($(1)_CC),$(CC)) -g1 -pthread $(WARNINGS) $($(1)_FLAGS)
common_objects = $(COMMON:$(HERE)/support/%.c=$(WORK)/common/$(1).%.o)
# $(call by_turns,POOLS,FLAVOUR,OTHER)
by_turns = $(if $(1),$(WORK)/$(firstword $(1))/$(2).log \
    $(call by_turns,$(wordlist 2,$(words $(1)),$(1)),$(3),$(2)))
LOGS := $(if $(BY_TURNS),$(call by_turns,$(POOLS),tsan,asan), \
    $(foreach pool,$(POOLS),$(FLAVOURS:%=$(WORK)/$(pool)/%.log)))

MAKEFLAGS += --no-builtin-rules
.SILENT:
.SECONDARY:
.DELETE_ON_ERROR:
.PHONY: run tidy always

run: $(LOGS)
	$(LUA) $(HERE)/summarize.lua $(MODE) $^

# Generating is quick, and leaves unchanged files alone.
$(WORK)/%/pool.c $(WORK)/%/pool.h $(WORK)/%/spec.h: always
	$(PREPARE) $(@D) $* $(if $(SPEC),"$$SPEC")

$(WORK)/suite.c: always
	mkdir -p $(@D)
	$(LUA) $(HERE)/unit.lua $(PER_POOL) > $@.new
	cmp -s $@.new $@ || mv $@.new $@

define flavour
$(WORK)/common/$(1).%.o: $(HERE)/support/%.c $(HEADERS)
	mkdir -p $$(@D)
	$$(call compile,$(1)) $(SUITE_FLAGS) $(CMOCKA_FLAGS) -O1 -c $$< -o $$@

$(WORK)/%/$(1).suite.o: $(WORK)/suite.c $(WORK)/%/pool.h $(WORK)/%/spec.h $(PER_POOL) $(HEADERS)
	$$(call compile,$(1)) $(SUITE_FLAGS) $(CMOCKA_FLAGS) -DIN_TESTS $(DIVERT) \
	    -iquote . -iquote $$(@D) -c $$< -o $$@

$(WORK)/%/$(1).pool.o: $(WORK)/%/pool.c $(WORK)/%/pool.h $(HEADERS)
	$$(call compile,$(1)) $(SUITE_FLAGS) $(DIVERT) -O2 $$($(1)_POOL) -c $$< -o $$@

$(WORK)/%/$(1): $(WORK)/%/$(1).suite.o $(WORK)/%/$(1).pool.o $(call common_objects,$(1))
	$$(call compile,$(1)) $$^ -o $$@ $$(or $$($(1)_CMOCKA),$$(CMOCKA)) -lm

$(WORK)/%/$(1).log: $(WORK)/%/$(1) always
	$(LUA) $(HERE)/run.lua $$@.part '$(TEST)' $$($(1)_RUNNER) $$<$$($(1)_SUFFIX) > $$@
	echo "$$*/$(1): $$$$(grep -c '^passed' $$@) passed, $$$$(grep -c '^failed' $$@) failed"
endef
$(foreach name,$(FLAVOURS),$(eval $(call flavour,$(name))))

tidy: $(WORK)/bounded_abort/pool.h
	$(TIDY) --header-filter=$(HERE)/ $(COMMON) $(PER_POOL) -- $(SUITE_FLAGS) $(CMOCKA_FLAGS) \
	    -iquote $(<D)
