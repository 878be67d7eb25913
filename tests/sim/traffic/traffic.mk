# Builds and runs the model of cache traffic, with the explorer's flags and its rule for pool.o.
#
#   FAMILIES="delay forks"   names from families.lua; all by default
#   WORKERS="8 64"           the sizes of pool
#   VARY="harsh paced"       any of harsh, paced, priorities and chains
#   TASK_NS                  the mean task of the run whose places are listed

include tests/sim/explore.mk

TRAFFIC := $(WORK)/traffic
MODEL := $(LUA) $(HERE)/traffic/model.lua
override FAMILIES := $(or $(FAMILIES),$(shell $(MODEL) families '$(VARY)'))
WORKERS ?= $(if $(filter table,$(MAKECMDGOALS)),2 8 64,$(if $(filter check,$(MAKECMDGOALS)),8 64,8))
MODELS := $(foreach workers,$(WORKERS),$(FAMILIES:%=$(TRAFFIC)/%.$(workers)/model))
CHOICE := $(TRAFFIC) '$(FAMILIES)' '$(WORKERS)' '$(VARY)'
TASK_NS ?= 8000

TRAFFIC_FLAGS := $(FLAGS) -DSIM_MAX_THREADS=65 -DSTEP_LIMIT=1000000000
TRAFFIC_HEADERS := $(HEADERS) $(HERE)/traffic/traffic.h
PARTS := $(filter-out %/main.c %/races.c,$(MACHINE)) \
    $(addprefix $(HERE)/traffic/,caches.c cpus.c places.c)
PART_OBJECTS := $(PARTS:$(HERE)/%.c=$(TRAFFIC)/parts/%.o)
UNFAKED := $(UNFAKED)|fprintf|fflush|str.*
TIMED := sim_step sim_block sim_wake advance_clock yield flush_all_stores
LINK = $(CC) -no-pie $(TIMED:%=-Wl,--wrap=%) $^ -o $@

.PHONY: table places check known tidy-traffic

table: $(MODELS)
	$(MODEL) table $(CHOICE)

places: $(MODELS)
	$(MODEL) places $(CHOICE) $(TASK_NS)

check: known $(MODELS)
	$(MODEL) check $(CHOICE)

known: $(TRAFFIC)/known
	timeout 120 $<

$(TRAFFIC)/%/pool.c $(TRAFFIC)/%/pool.h $(TRAFFIC)/%/spec.h: always
	$(MODEL) prepare $(TRAFFIC) $(subst ., ,$*)

# Optimised, so that only the accesses of a real build count, but with every call kept for the list.
$(TRAFFIC)/%/pool.o: INSTRUMENT += -O1 -fno-inline

$(TRAFFIC)/parts/%.o: $(HERE)/%.c $(TRAFFIC_HEADERS)
	mkdir -p $(@D)
	$(CC) $(TRAFFIC_FLAGS) $(WARNINGS) -O2 -c $< -o $@

$(TRAFFIC)/%/load.o: $(HERE)/traffic/load.c $(TRAFFIC)/%/pool.h $(TRAFFIC)/%/spec.h $(TRAFFIC_HEADERS)
	$(CC) $(TRAFFIC_FLAGS) $(WARNINGS) -iquote $(@D) -c $< -o $@

$(TRAFFIC)/%/model: $(TRAFFIC)/%/pool.o $(TRAFFIC)/%/load.o $(PART_OBJECTS)
	$(LINK)

$(TRAFFIC)/known: $(TRAFFIC)/parts/traffic/known.o $(PART_OBJECTS)
	$(LINK)

tidy-traffic: $(TRAFFIC)/forks.8/pool.h
	for file in $(HERE)/traffic/*.c; do \
	    $(TIDY) --header-filter=$(HERE)/ $$file -- $(TRAFFIC_FLAGS) -iquote $(<D) || exit; \
	done
