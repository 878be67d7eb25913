WORKLOADS ?= all
PEERS ?= all
ROUNDS ?= 3
# Only a whole run replaces the README's chart.
CHART ?= $(if $(filter-out all,$(WORKLOADS) $(PEERS)),$(BUILD)/bench,docs)/bench.svg

BENCH := $(BUILD)/bench
BENCH_OPTIMIZE := -O2 -flto=auto -g
BENCH_CXXFLAGS := -std=c++17 -pthread -Ibench -I$(BENCH)/pools
BENCH_HARNESS := $(wildcard bench/harness/*.hpp)
BENCH_POOLS := $(basename $(notdir $(wildcard bench/specs/*.lua)))
BENCH_SOURCES := $(BENCH_POOLS:%=$(BENCH)/pools/%.c)
BENCH_DRIVER = BUILD='$(BUILD)' MAKE='$(MAKE)' LUA='$(LUA)' CC='$(CC)' WORKLOADS='$(WORKLOADS)' \
    PEERS='$(PEERS)' ROUNDS='$(ROUNDS)' $(LUA) bench/driver/main.lua
TESTS += test-bench
LINTS += tidy-bench

.PHONY: bench bench-extra test-bench tidy-bench
bench: $(BENCH)/poolgen ## Compare with the JDK, GLib, oneTBB and rayon (WORKLOADS, PEERS, ROUNDS)
	@CHART='$(CHART)' $(BENCH_DRIVER) main

bench-extra: $(BENCH)/poolgen $(BENCH)/poolgen-extra $(BUILD)/examples/pgzip ## Measure growth, latency, code size and more
	@$(BENCH_DRIVER) extra

test-bench: override WORKLOADS := memory
test-bench: override PEERS := none
test-bench: override ROUNDS := 1
test-bench: $(BENCH)/poolgen $(BENCH)/poolgen-extra ## Run our side of each benchmark once, small, for its checks
	timeout 120 $(BENCH)/poolgen --check
	timeout 120 $(BENCH)/poolgen-extra --check
	$(BENCH_DRIVER) main | grep '^| poolgen  *|  *[0-9]'

tidy-bench: $(BENCH_SOURCES)
	$(TIDY) bench/poolgen/*.c -- -I$(BENCH)/pools
	$(TIDY) bench/poolgen/*.cpp bench/peers/*.cpp -- $(BENCH_CXXFLAGS) \
	    $$(pkg-config --cflags glib-2.0 | sed 's/-I/-isystem /g')

# Our side.

.SECONDARY: $(BENCH_SOURCES)
$(BENCH)/pools/%.c: bench/specs/%.lua $(GENERATOR)
	$(POOLGEN) --strict -o $(@D) $<
	@touch $@

$(BENCH)/pools/%.o: $(BENCH)/pools/%.c
	$(CC) $(BENCH_OPTIMIZE) $(WARNINGS) -pthread -Ibench -c -o $@ $<

$(BENCH)/fib.o: bench/poolgen/fib.c $(BENCH)/pools/stealing.c
	$(CC) $(BENCH_OPTIMIZE) $(WARNINGS) -I$(BENCH)/pools -c -o $@ $<

$(BENCH)/poolgen: bench/poolgen/main.cpp $(BENCH)/fib.o \
    $(patsubst %,$(BENCH)/pools/%.o,bounded cached fifo mixed scheduled single stealing)
$(BENCH)/poolgen-extra: bench/poolgen/extra.cpp \
    $(patsubst %,$(BENCH)/pools/%.o,fifo indirect sleepy wide)
$(BENCH)/poolgen $(BENCH)/poolgen-extra: bench/poolgen/tasks.cpp bench/poolgen/adapter.hpp \
    $(BENCH_HARNESS)
	$(CXX) $(BENCH_OPTIMIZE) $(BENCH_CXXFLAGS) $(WARNINGS) -o $@ $(filter %.cpp %.o,$^)

# The peers. The driver builds them, and skips those that do not build.

$(BENCH)/jdk/Bench.class: bench/peers/Bench.java
	javac -d $(@D) $<

$(BENCH)/glib: BENCH_LIBRARY = $$(pkg-config --cflags --libs glib-2.0)
$(BENCH)/tbb: BENCH_LIBRARY = -ltbb
$(BENCH)/glib $(BENCH)/tbb: $(BENCH)/%: bench/peers/%.cpp $(BENCH_HARNESS)
	$(CXX) $(BENCH_OPTIMIZE) $(BENCH_CXXFLAGS) -DNDEBUG -Wall -Wextra -o $@ $< $(BENCH_LIBRARY)

CARGO_FLAGS ?= --offline --config 'source.crates-io.replace-with="debian"' \
    --config 'source.debian.directory="/usr/share/cargo/registry"'
$(BENCH)/rayon: bench/peers/Cargo.toml bench/peers/rayon.rs
	mkdir -p $@-crate && cp $^ $@-crate
	cd $@-crate && cargo build --release --target-dir target $(CARGO_FLAGS)
	cp $@-crate/target/release/peer $@
