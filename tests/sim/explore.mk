# Builds and runs the schedule explorer. build.mk calls it, from the top folder.
#
#   POOLS="delay heap"   names from tests/support/catalogue.lua; all by default
#   MUTANTS=POOL.NAME    names from mutants.lua; all by default
#   SEED, SCHEDULES      the first seed, and how many each pool gets
#   PROGRAMS             how many random litmus tests are held to the axioms
#
# Products are in $(BUILD)/sim/POOL/ and $(BUILD)/sim/POOL.MUTANT/: pool.c and explorer.

HERE := tests/sim
WORK := $(BUILD)/sim
PREPARE := $(LUA) $(HERE)/prepare.lua

override POOLS := $(or $(POOLS),$(shell $(PREPARE) pools))
override MUTANTS := $(or $(MUTANTS),$(shell $(PREPARE) mutants))
SEED ?= 1
PROGRAMS ?= 100
# A mutant stops at its first failure. This leaves room for luck to change with the templates.
MUTANT_SCHEDULES := 60000

MACHINE := $(wildcard $(HERE)/machine/*.c)
PROGRAM := $(wildcard $(HERE)/*.c)
HEADERS := $(wildcard $(HERE)/*.h $(HERE)/machine/*.h)
MACHINE_OBJECTS := $(MACHINE:$(HERE)/machine/%.c=$(WORK)/machine/%.o)

# Hardening would take a switch between fibres for an attack, and add calls that are not modelled.
FLAGS := -std=c11 -D_GNU_SOURCE -g1 -fno-pie -U_FORTIFY_SOURCE -fno-stack-protector -iquote $(HERE)
# The compiler adds a call to every access. The machine answers them in place of the sanitizer.
# A real pause would only cost time.
INSTRUMENT := -DPOOLGEN_ASSERT_LOCKS -fsanitize=thread -Wno-tsan -D'__builtin_ia32_pause()=(void)0' \
    -D_Thread_local='__attribute__((section("sim_locals")))'
# What the pool may call under its own name.
UNFAKED := __tsan_.*|work|stall|forget|piece|join_spans|on_.*|before_task|after_task

MAKEFLAGS += --no-builtin-rules
.SILENT:
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.PHONY: explore mutants litmus tidy always

explore: $(POOLS:%=explore-%)
	echo "sim: $(words $(POOLS)) pools passed $$(($(words $(POOLS)) * $(SCHEDULES))) schedules"

explore-%: $(WORK)/%/explorer
	$< $(SEED) $(SCHEDULES) > $<.log || { echo "$*: $$(cat $<.log)"; exit 1; }

mutants: $(MUTANTS:%=catch-%)
	echo "sim: all $(words $(MUTANTS)) mutants were caught"

catch-%: $(WORK)/%/explorer
	$< $(SEED) $(MUTANT_SCHEDULES) > $<.log; \
	grep -H '^FAILED' --label=$* < $<.log || { echo "$* SURVIVED: $$(cat $<.log)"; exit 1; }

litmus: $(WORK)/litmus
	$(LUA) $(HERE)/litmus/run.lua $< $(SEED) $(PROGRAMS)

$(WORK)/litmus: $(HERE)/litmus/interpreter.c $(HEADERS) $(MACHINE_OBJECTS)
	$(CC) $(FLAGS) $(WARNINGS) $(INSTRUMENT) -c $< -o $@.o
	$(CC) -no-pie $@.o $(MACHINE_OBJECTS) -o $@

# Generating leaves unchanged files alone.
$(WORK)/%/pool.c $(WORK)/%/pool.h $(WORK)/%/spec.h: always
	$(PREPARE) $(@D) $*

$(MUTANTS:%=$(WORK)/%/pool.c): $(WORK)/%/pool.c: $(WORK)/$$(basename $$*)/pool.c always
	mkdir -p $(@D)
	$(PREPARE) $(@D) $(subst ., ,$*)
$(MUTANTS:%=$(WORK)/%/pool.h): %.h: %.c always ;

# No constructor may run, since the machine has not started by then.
$(WORK)/%/pool.o: $(WORK)/%/pool.c $(WORK)/%/pool.h
	$(CC) $(FLAGS) $(INSTRUMENT) $(if $(findstring _portable,$*),-DPOOLGEN_PORTABLE) -c $< -o $@
	nm -uj $@ | grep -Evx '$(UNFAKED)' | sed 's/.*/& fake_&/' > $@.fakes
	objcopy --redefine-syms=$@.fakes --remove-section=.init_array $@

$(WORK)/machine/%.o: $(HERE)/machine/%.c $(HEADERS)
	mkdir -p $(@D)
	$(CC) $(FLAGS) $(WARNINGS) -O2 -c $< -o $@

# As one unit, which compiles several times faster than its files would.
$(WORK)/%/program.o: $(WORK)/%/pool.h $(WORK)/%/spec.h $(PROGRAM) $(HEADERS)
	printf '#include "%s"\n' $(notdir $(PROGRAM)) | \
	    $(CC) $(FLAGS) $(WARNINGS) -iquote $(@D) -x c -c - -o $@

$(WORK)/%/explorer: $(WORK)/%/pool.o $(WORK)/$$(basename $$*)/program.o $(MACHINE_OBJECTS)
	$(CC) -no-pie $^ -o $@

# One file at a time: given several, clang-tidy 14 takes every va_list for uninitialized.
tidy: $(addprefix tidy/,$(MACHINE) $(PROGRAM) $(HERE)/litmus/interpreter.c)
tidy/%: $(WORK)/ring_lanes/pool.h
	$(TIDY) --header-filter=$(HERE)/ $* -- $(FLAGS) -iquote $(<D)
