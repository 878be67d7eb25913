OVERLOAD := $(BENCH)/overload
OVERLOAD_POOLS := $(OVERLOAD)/untuned $(OVERLOAD)/by_hand
# Only a whole run replaces the manual's chart.
OVERLOAD_CHART ?= $(if $(filter-out all,$(WORKLOADS)),$(OVERLOAD),docs)/overload.svg
LINTS += tidy-overload

.PHONY: bench-overload tidy-overload
bench-overload: $(OVERLOAD)/overload $(OVERLOAD)/Overload.class ## Measure goodput against offered load (WORKLOADS)
	@$(LUA) bench/overload/run.lua $(OVERLOAD) $(OVERLOAD_CHART) $(filter-out all,$(WORKLOADS))

tidy-overload: $(OVERLOAD_POOLS:%=%.c)
	$(TIDY) bench/overload/main.cpp -- $(BENCH_CXXFLAGS) -I$(OVERLOAD) $(BENCH_ANALYSIS)

$(OVERLOAD_POOLS:%=%.c): $(OVERLOAD)/%.c: bench/overload/specs/%.lua $(GENERATOR)
	$(POOLGEN) --strict -o $(@D) $<
	@touch $@

$(OVERLOAD_POOLS:%=%.o): %.o: %.c
	$(CC) -O2 $(WARNINGS) -pthread -c -o $@ $<

$(OVERLOAD)/main.o: bench/overload/main.cpp bench/peers/plain.hpp $(BENCH_HARNESS) $(OVERLOAD_POOLS:%=%.c)
	$(CXX) -O2 $(BENCH_CXXFLAGS) -I$(OVERLOAD) $(WARNINGS) -c -o $@ $<

$(OVERLOAD)/overload: $(OVERLOAD)/main.o $(OVERLOAD_POOLS:%=%.o)
	$(CXX) -pthread -o $@ $^

$(OVERLOAD)/Overload.class: bench/overload/Overload.java
	javac -d $(@D) $<
