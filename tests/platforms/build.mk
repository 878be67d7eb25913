PLATFORMS := portable darwin musl aarch64 arm s390x windows
PLATFORM_RUNS := $(PLATFORMS:%=platform-%)

# Between them: every kind of queue, worker loop and hook. PLATFORM_POOLS names others.
POOLS_ON_portable := priority_block
POOLS_ON_darwin := groups_delay groups_handoff
POOLS_ON_musl := fixed
POOLS_ON_aarch64 := groups_stealing
POOLS_ON_arm := delay_abort
POOLS_ON_s390x := both_bounded
POOLS_ON_windows := both_bounded groups_delay stealing_four

# $(call stand_in,NAME,COMPILER,FLAGS) is a flavour for which Debian has no cmocka.
stand_in = $(1)_CC=$(2) $(1)_FLAGS='-Itests/platforms $(3)' $(1)_CMOCKA=-lm
# $(call emulated,NAME,TRIPLE)
emulated = $(call stand_in,$(1),$(2)-gcc,-DUNDER_QEMU) $(1)_RUNNER='qemu-$(1) -L /usr/$(2)'
WITH_WINE = WINEPREFIX='$(abspath $(BUILD))/wine' sh tests/platforms/with_wine.sh

PLATFORM_portable := portable_FLAGS=-DPOOLGEN_PORTABLE
PLATFORM_darwin := darwin_FLAGS='-Itests/platforms/darwin -include darwin.h'
PLATFORM_musl := $(call stand_in,musl,musl-gcc)
PLATFORM_aarch64 := $(call emulated,aarch64,aarch64-linux-gnu)
PLATFORM_arm := $(call emulated,arm,arm-linux-gnueabihf)
PLATFORM_s390x := $(call emulated,s390x,s390x-linux-gnu)
PLATFORM_windows := $(call stand_in,windows,x86_64-w64-mingw32-gcc,-static) \
    windows_RUNNER=wine windows_SUFFIX=.exe

SYSTEMS_BUSTED = LUA='$(LUA)' WARNINGS='$(WARNINGS)' ZIG_GLOBAL_CACHE_DIR='$(abspath $(BUILD))/zig' \
    $(AROUND) $(BUSTED) --lpath='tests/platforms/?.lua'

CHECKS += test-platforms test-systems
LINTS += tidy-platforms

.PHONY: test-platforms $(PLATFORM_RUNS) test-systems test-rare-systems tidy-platforms
test-platforms: $(PLATFORM_RUNS) ## Run the shared suite on other systems (narrow it: PLATFORMS)

$(PLATFORM_RUNS): platform-%:
	+@$(AROUND) $(CONFORMANCE) run BUILD='$(BUILD)/platforms/$*' FLAVOURS=$* $(PLATFORM_$*) \
	    POOLS='$(or $(PLATFORM_POOLS),$(POOLS_ON_$*))'

platform-windows test-systems: AROUND = $(WITH_WINE)

test-systems: ## Link for macOS and the BSDs; run in unusual programs and builds
	$(SYSTEMS_BUSTED) --exclude-tags=slow tests/platforms

test-rare-systems: ## Run on WebAssembly, riscv32 and i386; not part of check
	$(SYSTEMS_BUSTED) --tags=slow tests/platforms

tidy-platforms:
	$(POOLGEN) -o $(BUILD)/tidy-platforms tests/platforms/programs/*.lua
	$(TIDY) --header-filter=tests/platforms/ tests/platforms/programs/*.c -- \
	    -std=c11 -D_GNU_SOURCE -I$(BUILD)/tidy-platforms
