LEDGER := $(BUILD)/ledger
LEDGER_SOURCES := $(wildcard tests/ledger/*.c)

FLEETING := keep_alive=200us
RESIZED := resizable=true $(FLEETING)
ELASTIC := core_size=1 max_size=3 $(RESIZED)
HOOKED := on_thread_start=take_seat on_thread_stop=leave_seat on_terminated=note_end
EAGER := growth=threads_first
POSTS := completions=true

ledger_bounded_abort := $(ELASTIC) capacity=4 $(HOOKED) $(POSTS)
ledger_bounded_caller_runs := $(ELASTIC) capacity=2 policy=caller_runs $(EAGER)
ledger_bounded_discard := $(ELASTIC) capacity=1 policy=discard core_timeout=true
ledger_bounded_discard_oldest := $(ELASTIC) capacity=5 policy=discard_oldest $(POSTS)
ledger_bounded_block := $(ELASTIC) capacity=3 policy=block
ledger_unbounded := $(ELASTIC) queue=unbounded $(EAGER) $(POSTS)
ledger_single := preset=single capacity=2 policy=block
ledger_handoff_abort := $(ELASTIC) queue=handoff
ledger_handoff_caller_runs := $(ELASTIC) queue=handoff policy=caller_runs $(POSTS)
ledger_handoff_discard := $(ELASTIC) queue=handoff policy=discard spin=0
ledger_handoff_block := $(ELASTIC) queue=handoff policy=block $(HOOKED)
ledger_priority_abort := $(ELASTIC) queue=priority $(EAGER)
ledger_priority_caller_runs := $(ELASTIC) queue=priority capacity=6 policy=caller_runs
ledger_priority_discard := $(ELASTIC) queue=priority capacity=3 policy=discard $(POSTS)
ledger_priority_block := $(ELASTIC) queue=priority capacity=2 policy=block $(EAGER) $(HOOKED)
ledger_delay_abort := queue=delay core_size=2 $(RESIZED) $(HOOKED) $(POSTS)
ledger_delay_discard := queue=delay core_size=0 $(RESIZED) capacity=6 policy=discard \
    delayed_after_shutdown=cancel
ledger_delay_block := queue=delay core_size=2 $(RESIZED) capacity=4 policy=block \
    periodic_after_shutdown=run
ledger_stealing := preset=work_stealing core_size=4 $(FLEETING)
ledger_stealing_hooked := preset=work_stealing core_size=2 $(FLEETING) $(HOOKED)

LEDGER_POOLS := $(patsubst ledger_%,%,$(sort $(filter ledger_%,$(.VARIABLES))))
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

# $(call LEDGER_TRAITS,POOL) tells the C which calls the pool has.
LEDGER_TRAITS = $(if $(filter resizable=true,$(ledger_$(1))),-DRESIZABLE) \
    $(if $(filter completions=true,$(ledger_$(1))),-DCOMPLETIONS) \
    $(if $(filter queue=delay,$(ledger_$(1))),-DTIMERS) \
    $(if $(filter preset=work_stealing,$(ledger_$(1))),-DFORKS)
LEDGER_PROGRAMS := $(foreach pool,$(LEDGER_POOLS),$(LEDGER_TOOLS:%=$(LEDGER)/$(pool)/%))

CHECKS += test-ledger
LINTS += tidy-ledger

.PHONY: test-ledger tidy-ledger $(LEDGER_PROGRAMS:%=%.run)
test-ledger: $(LEDGER_PROGRAMS:%=%.run) ## Race real threads under TSan, ASan and valgrind

$(LEDGER_PROGRAMS:%=%.run): %.run: %
	@$(LEDGER_RUN_$(<F)) $< $(notdir $(<D))/$(<F) $(LEDGER_SEED) \
	    $$(($(LEDGER_ROUNDS) / $(if $(filter valgrind,$(<F)),4,1)))

.PRECIOUS: $(LEDGER)/%/pool.c
$(LEDGER)/%/pool.c: tests/ledger/pool.lua tests/ledger/build.mk $(GENERATOR)
	@$(POOLGEN) --strict -o $(@D) $(ledger_$*:%=-D %) $<
	@touch $@

define LEDGER_PROGRAM
$(LEDGER)/%/$(1): $(LEDGER)/%/pool.c $(LEDGER_SOURCES) $(wildcard tests/ledger/*.h)
	@$(CC) $(LEDGER_FLAGS) $(LEDGER_FLAGS_$(1)) $(WARNINGS) -g1 -I$$(@D) $$(call LEDGER_TRAITS,$$*) \
	    -o $$@ $$(filter %.c,$$^)
endef
$(foreach tool,$(LEDGER_TOOLS),$(eval $(call LEDGER_PROGRAM,$(tool))))

tidy-ledger: $(LEDGER)/delay_abort/pool.c $(LEDGER)/stealing/pool.c
	$(TIDY) --header-filter=tests/ledger/ $(LEDGER_SOURCES) -- $(LEDGER_FLAGS) \
	    -I$(LEDGER)/delay_abort $(call LEDGER_TRAITS,delay_abort)
	$(TIDY) --header-filter=tests/ledger/ tests/ledger/tasks.c -- $(LEDGER_FLAGS) \
	    -I$(LEDGER)/stealing $(call LEDGER_TRAITS,stealing)
