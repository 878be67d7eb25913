JDK := $(BUILD)/jdk
JDK_SEED := 1
JDK_SCRIPTS := 60

JDK_PREPARE := $(LUA) tests/support/prepare.lua jdk
JDK_POOLS := $(shell $(JDK_PREPARE) 2>/dev/null)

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
	    $(foreach pool,$(JDK_POOLS),$(JDK)/$(pool).scripts "$$($(JDK_PREPARE) $(pool))")

$(JDK)/classes/Oracle.class: $(wildcard tests/jdk/*.java)
	@javac -Xlint:all -Werror -d $(@D) $^

.PRECIOUS: $(JDK)/%/pool.c
$(JDK)/%/pool.c: tests/jdk/pool.lua $(wildcard tests/support/*.lua) $(GENERATOR)
	@$(JDK_PREPARE) $* $(@D)
	@touch $@

$(JDK)/%/player: $(JDK)/%/pool.c $(JDK_SOURCES) $(wildcard tests/jdk/*.h)
	@$(CC) $(JDK_FLAGS) $(WARNINGS) -O1 -g1 -I$(@D) -include flags.h \
	    -o $@ $(filter %.c,$^) -Wl,--wrap=nanosleep

tidy-jdk: $(JDK)/bounded_abort/pool.c
	$(TIDY) --header-filter=tests/jdk/ $(wildcard tests/jdk/*.c) -- $(JDK_FLAGS) -I$(<D) -include flags.h
