WORKLOADS ?= all
PEERS ?= all
# Only a whole run replaces the README's chart.
CHART ?= $(if $(filter-out all,$(WORKLOADS) $(PEERS)),$(BUILD)/bench,docs)/bench.svg

BENCH := $(BUILD)/bench
BENCH_OPTIMIZE := -O2 -flto=auto -g
BENCH_CXXFLAGS := -std=c++17 -pthread -Ibench -I$(BENCH)/pools
TASKFLOW_FLAGS := -std=c++20 -idirafter '$(TOOLS)/include'
BENCH_HARNESS := $(wildcard bench/harness/*)
BENCH_PEERS := $(wildcard bench/peers/*.cpp)
BENCH_POOLS := $(basename $(notdir $(wildcard bench/specs/*.lua)))
BENCH_SOURCES := $(BENCH_POOLS:%=$(BENCH)/pools/%.c)
BENCH_DRIVER = BUILD='$(BUILD)' MAKE='$(MAKE)' LUA='$(LUA)' CC='$(CC)' WORKLOADS='$(WORKLOADS)' \
    PEERS='$(PEERS)' ROUNDS='$(ROUNDS)' $(LUA) bench/driver/main.lua
BENCH_OURS := $(addprefix $(BENCH)/,poolgen poolgen-compose poolgen-extra poolgen-options \
    poolgen-programs poolgen-scale)
CHECKS += test-bench
LINTS += tidy-bench

.PHONY: bench bench-extra test-bench run-bench-checks tidy-bench
bench: ROUNDS ?= 3
bench-extra: ROUNDS ?= 1

bench: $(addprefix $(BENCH)/,poolgen poolgen-compose poolgen-programs) ## Compare with a plain pool, the JDK, oneTBB and others (WORKLOADS, PEERS, ROUNDS)
	@CHART='$(CHART)' $(BENCH_DRIVER) main

bench-extra: $(BENCH_OURS) $(BUILD)/examples/pgzip ## Measure growth, latency, code size and more
	@$(BENCH_DRIVER) extra

# Without optimisation, which would be most of its time.
test-bench: ## Run our side of each benchmark once, small, for its checks
	+@$(MAKE) run-bench-checks BUILD='$(BUILD)/bench-checks' BENCH_OPTIMIZE=-O0 \
	    WORKLOADS=memory PEERS=none ROUNDS=1

run-bench-checks: $(BENCH_OURS)
	for program in $^; do timeout 120 $$program --check || exit; done
	$(BENCH_DRIVER) main | grep '^| `memory`.* | [0-9]'

# Left alone, the analyzer spends minutes on paths through the C++ libraries.
BENCH_ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=2000
tidy-bench: $(BENCH_SOURCES)
	$(TIDY) bench/poolgen/*.c -- -I$(BENCH)/pools
	$(TIDY) bench/poolgen/*.cpp $(filter-out %/taskflow.cpp,$(BENCH_PEERS)) -- $(BENCH_CXXFLAGS) \
	    $(BENCH_ANALYSIS) $$(pkg-config --cflags glib-2.0 | sed 's/-I/-isystem /g')
	$(TIDY) bench/peers/taskflow.cpp -- $(BENCH_CXXFLAGS) $(BENCH_ANALYSIS) $(TASKFLOW_FLAGS)

# Our side.

.SECONDARY: $(BENCH_SOURCES)
$(BENCH)/pools/%.c: bench/specs/%.lua $(GENERATOR)
	$(POOLGEN) --strict -o $(@D) $<
	@touch $@

$(BENCH)/pools/%.o: $(BENCH)/pools/%.c
	$(CC) $(BENCH_OPTIMIZE) $(WARNINGS) -pthread -Ibench -c -o $@ $<

$(BENCH)/fib.o: bench/poolgen/fib.c $(BENCH)/pools/stealing.c
	$(CC) $(BENCH_OPTIMIZE) $(WARNINGS) -I$(BENCH)/pools -c -o $@ $<

$(BENCH)/libfib.so: bench/poolgen/library.c bench/poolgen/fib.c $(BENCH)/pools/stealing.c
	$(CC) $(BENCH_OPTIMIZE) $(WARNINGS) -pthread -shared -fPIC -fvisibility=hidden \
	    -I$(BENCH)/pools -o $@ $^

$(BENCH)/tasks.o: bench/poolgen/tasks.cpp $(BENCH_HARNESS)
	@mkdir -p $(@D)
	$(CXX) $(BENCH_OPTIMIZE) $(BENCH_CXXFLAGS) $(WARNINGS) -c -o $@ $<

bench_pools = $(1:%=$(BENCH)/pools/%.o)
$(BENCH)/poolgen: bench/poolgen/main.cpp $(BENCH)/fib.o \
    $(call bench_pools,bounded cached crowded fifo mixed scheduled single sleepy stealing)
$(BENCH)/poolgen-extra: bench/poolgen/extra.cpp $(call bench_pools,fifo indirect wide)
$(BENCH)/poolgen-scale: bench/poolgen/scale.cpp \
    $(call bench_pools,arguments400 arguments4k roomy scheduled sleepers thieves wide)
$(BENCH)/poolgen-compose: bench/poolgen/compose.cpp $(call bench_pools,graphed grouped laned looping)
$(BENCH)/poolgen-programs: bench/poolgen/programs.cpp $(call bench_pools,heated packer tiled)
$(BENCH)/poolgen-programs: BENCH_LIBRARY = -lz
$(BENCH)/poolgen-options: bench/poolgen/options.cpp $(BENCH)/libfib.so \
    $(call bench_pools,configured metered timed traced)
$(BENCH)/poolgen-options: BENCH_LIBRARY = -L$(BENCH) -lfib -Wl,-rpath,'$$ORIGIN'
$(BENCH_OURS): $(BENCH)/tasks.o bench/poolgen/adapter.hpp $(BENCH_HARNESS)
	$(CXX) $(BENCH_OPTIMIZE) $(BENCH_CXXFLAGS) $(WARNINGS) -o $@ $(filter %.cpp %.o,$^) \
	    $(BENCH_LIBRARY)

# The peers. The driver builds them, and skips those that do not build.

$(BENCH)/jdk/Bench.class: bench/peers/Bench.java
	javac -d $(@D) $<

$(BENCH)/glib: BENCH_LIBRARY = $$(pkg-config --cflags --libs glib-2.0)
$(BENCH)/tbb: BENCH_LIBRARY = -ltbb -lz
$(BENCH)/taskflow: BENCH_LIBRARY = $(TASKFLOW_FLAGS)
$(BENCH)/openmp: BENCH_LIBRARY = -fopenmp
$(BENCH)/pthreadpool: BENCH_LIBRARY = -lpthreadpool
$(BENCH)/htslib: BENCH_LIBRARY = -l:libhts.so.3 -lz
$(BENCH)/plain: BENCH_LIBRARY = -lz
$(BENCH)/plain: bench/peers/plain.hpp
$(BENCH_PEERS:bench/peers/%.cpp=$(BENCH)/%): $(BENCH)/%: bench/peers/%.cpp $(BENCH_HARNESS)
	@mkdir -p $(@D)
	$(CXX) $(BENCH_OPTIMIZE) $(BENCH_CXXFLAGS) -DNDEBUG -Wall -Wextra -o $@ $< $(BENCH_LIBRARY)

CARGO_FLAGS ?= --offline --config 'source.crates-io.replace-with="debian"' \
    --config 'source.debian.directory="/usr/share/cargo/registry"'
$(BENCH)/rayon: bench/peers/Cargo.toml bench/peers/rayon.rs
	mkdir -p $@-crate && cp $^ $@-crate
	cd $@-crate && cargo build --release --target-dir target $(CARGO_FLAGS)
	cp $@-crate/target/release/peer $@

include bench/overload/build.mk
