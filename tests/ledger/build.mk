LEDGER := $(BUILD)/ledger
LEDGER_SOURCES := $(wildcard tests/ledger/*.c)

LEDGER_PREPARE := $(LUA) tests/support/prepare.lua ledger
# Quiet, since every goal reads this file. The last step of test-ledger shows any error.
LEDGER_POOLS := $(shell $(LEDGER_PREPARE) 2>/dev/null)
LEDGER_TOOLS := tsan asan valgrind
# The seed of the first round, and how many follow. Valgrind runs a quarter of them.
LEDGER_SEED := 1
LEDGER_ROUNDS := 40

LEDGER_FLAGS := -std=c11 -D_GNU_SOURCE -pthread
LEDGER_FLAGS_tsan := -O1 -fsanitize=thread
LEDGER_FLAGS_asan := -fsanitize=address,undefined -fno-sanitize-recover=all
LEDGER_RUN_tsan := TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0
LEDGER_RUN_valgrind := valgrind --quiet --error-exitcode=1 --fair-sched=yes --leak-check=full \
    --read-inline-info=no

# Valgrind is slow, so it gets a pool or two of each family.
LEDGER_VALGRIND_POOLS := bounded_block bounded_discard both_unbounded priority_block handoff_block \
    delay_abort stealing
LEDGER_PROGRAMS := $(foreach pool,$(LEDGER_POOLS),$(LEDGER)/$(pool)/tsan $(LEDGER)/$(pool)/asan) \
    $(LEDGER_VALGRIND_POOLS:%=$(LEDGER)/%/valgrind)

CHECKS += test-ledger
LINTS += tidy-ledger

.PHONY: test-ledger tidy-ledger $(LEDGER_PROGRAMS:%=%.run)
test-ledger: $(LEDGER_PROGRAMS:%=%.run) ## Race real threads under TSan, ASan and valgrind
	@$(LEDGER_PREPARE) >/dev/null

$(LEDGER_PROGRAMS:%=%.run): %.run: %
	@$(LEDGER_RUN_$(<F)) $< $(notdir $(<D))/$(<F) $(LEDGER_SEED) \
	    $$(($(LEDGER_ROUNDS) / $(if $(filter valgrind,$(<F)),4,1)))

.PRECIOUS: $(LEDGER)/%/pool.c
$(LEDGER)/%/pool.c: tests/ledger/pool.lua $(wildcard tests/support/*.lua) $(GENERATOR)
	@$(LEDGER_PREPARE) $* $(@D)
	@touch $@

define LEDGER_PROGRAM
$(LEDGER)/%/$(1): $(LEDGER)/%/pool.c $(LEDGER_SOURCES) $(wildcard tests/ledger/*.h)
	@$(CC) $(LEDGER_FLAGS) $(LEDGER_FLAGS_$(1)) $(WARNINGS) -g1 -I$$(@D) -include flags.h \
	    -o $$@ $$(filter %.c,$$^)
endef
$(foreach tool,$(LEDGER_TOOLS),$(eval $(call LEDGER_PROGRAM,$(tool))))

tidy-ledger: $(LEDGER)/delay_abort/pool.c $(LEDGER)/stealing/pool.c \
    $(LEDGER)/both_block/pool.c
	$(TIDY) --header-filter=tests/ledger/ $(LEDGER_SOURCES) -- $(LEDGER_FLAGS) \
	    -I$(LEDGER)/delay_abort -include flags.h
	$(TIDY) --header-filter=tests/ledger/ tests/ledger/tasks.c -- $(LEDGER_FLAGS) \
	    -I$(LEDGER)/stealing -include flags.h
	$(TIDY) --header-filter=tests/ledger/ tests/ledger/tracks.c -- $(LEDGER_FLAGS) \
	    -I$(LEDGER)/both_block -include flags.h
