JDK := $(BUILD)/jdk
JDK_SEED := 1
JDK_SCRIPTS := 60

# Both sides read these settings. A script for a resizable pool starts by choosing its sizes.
JDK_ANY_SIZE := core_size=1 resizable=true keep_alive=1h
jdk_bounded_abort := $(JDK_ANY_SIZE) queue=bounded capacity=3 policy=abort
jdk_bounded_caller_runs := $(JDK_ANY_SIZE) queue=bounded capacity=1 policy=caller_runs
jdk_bounded_discard := $(JDK_ANY_SIZE) queue=bounded capacity=2 policy=discard
jdk_bounded_discard_oldest := $(JDK_ANY_SIZE) queue=bounded capacity=2 policy=discard_oldest
jdk_handoff_abort := $(JDK_ANY_SIZE) queue=handoff policy=abort
jdk_handoff_caller_runs := $(JDK_ANY_SIZE) queue=handoff policy=caller_runs
jdk_handoff_discard := $(JDK_ANY_SIZE) queue=handoff policy=discard
jdk_unbounded := $(JDK_ANY_SIZE) queue=unbounded
jdk_priority := $(JDK_ANY_SIZE) queue=priority
jdk_fixed := preset=fixed core_size=3
jdk_cached := preset=cached
JDK_POOLS := $(patsubst jdk_%,%,$(sort $(filter jdk_%,$(.VARIABLES))))

# SCRIPTS/POOL: one pool's scripts on another pool, where the comparison must fail.
JDK_MISMATCHES := bounded_discard/bounded_discard_oldest bounded_abort/unbounded \
    unbounded/priority handoff_abort/handoff_discard fixed/cached

JDK_SOURCES := $(wildcard tests/jdk/*.c) tests/conformance/support/waiting.c
JDK_FLAGS := -std=c11 -D_GNU_SOURCE -pthread -iquote tests/conformance/support
JDK_MATCH_RUNS := $(JDK_POOLS:%=jdk-match/%)
JDK_MISMATCH_RUNS := $(JDK_MISMATCHES:%=jdk-mismatch/%)

CHECKS += test-jdk
LINTS += tidy-jdk

.PHONY: test-jdk tidy-jdk jdk-scripts $(JDK_MATCH_RUNS) $(JDK_MISMATCH_RUNS)
test-jdk: $(JDK_MATCH_RUNS) $(JDK_MISMATCH_RUNS) ## Compare with the real ThreadPoolExecutor

$(JDK_MATCH_RUNS): jdk-match/%: $(JDK)/%/player jdk-scripts
	@$< $(JDK)/$*.scripts

$(JDK_MISMATCH_RUNS): jdk-mismatch/%: $(JDK_POOLS:%=$(JDK)/%/player) jdk-scripts
	@$(JDK)/$(*F)/player $(JDK)/$(*D).scripts 2>&1 | grep -q 'the pool differs from the JDK'
	@echo "jdk: $(*F) is told apart from $(*D)"

jdk-scripts: $(JDK)/classes/Oracle.class
	@java -cp $(<D) Oracle $(JDK_SEED) $(JDK_SCRIPTS) \
	    $(foreach pool,$(JDK_POOLS),$(JDK)/$(pool).scripts '$(jdk_$(pool))')

$(JDK)/classes/Oracle.class: $(wildcard tests/jdk/*.java)
	@javac -Xlint:all -Werror -d $(@D) $^

.PRECIOUS: $(JDK)/%/pool.c
$(JDK)/%/pool.c: tests/jdk/pool.lua tests/jdk/build.mk $(GENERATOR)
	@$(POOLGEN) --strict -o $(@D) $(jdk_$*:%=-D %) $<
	@touch $@

$(JDK)/%/player: $(JDK)/%/pool.c $(JDK_SOURCES) $(wildcard tests/jdk/*.h)
	@$(CC) $(JDK_FLAGS) $(WARNINGS) -O1 -g1 -I$(@D) $(if $(filter resizable=true,$(jdk_$*)),-DRESIZABLE) \
	    -o $@ $(filter %.c,$^) -Wl,--wrap=nanosleep

tidy-jdk: $(JDK)/bounded_abort/pool.c
	$(TIDY) --header-filter=tests/jdk/ $(wildcard tests/jdk/*.c) -- $(JDK_FLAGS) -I$(<D) -DRESIZABLE
