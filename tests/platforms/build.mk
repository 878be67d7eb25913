PLATFORMS := portable musl aarch64 arm
# Between them: every kind of queue, worker loop and hook, and the completion descriptor.
PLATFORM_POOLS := bounded_abort fixed handoff_block priority_block delay_abort stealing_four

# Linked dynamically, or the suite would count the libc's own allocations as the pool's.
STAND_IN := -Itests/platforms
PLATFORM_portable := portable_FLAGS=-DPOOLGEN_PORTABLE
PLATFORM_musl := musl_CC=musl-gcc musl_FLAGS=$(STAND_IN) musl_CMOCKA=-lc
PLATFORM_aarch64 := aarch64_CC=aarch64-linux-gnu-gcc aarch64_FLAGS='$(STAND_IN) -DUNDER_QEMU' \
    aarch64_CMOCKA=-lc aarch64_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
PLATFORM_arm := arm_CC=arm-linux-gnueabihf-gcc arm_FLAGS='$(STAND_IN) -DUNDER_QEMU' \
    arm_CMOCKA=-lc arm_RUNNER='qemu-arm -L /usr/arm-linux-gnueabihf'

CHECKS += test-platforms

.PHONY: test-platforms
test-platforms: ## Run the shared suite on plain POSIX, musl, aarch64 and ARM (narrow it: PLATFORMS)
	+@$(CONFORMANCE) run BUILD='$(BUILD)/platforms' POOLS='$(PLATFORM_POOLS)' \
	    FLAVOURS='$(PLATFORMS)' $(foreach name,$(PLATFORMS),$(PLATFORM_$(name)))
