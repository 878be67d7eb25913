CPUS_FLAGS := -std=c11 -D_GNU_SOURCE -Itemplates
TESTS += test-cpus
LINTS += tidy-cpus

.PHONY: test-cpus tidy-cpus
test-cpus: $(BUILD)/cpus/test_cpus ## Test what "cpus" means, on made-up cgroup trees
	cd $(<D) && ./$(<F)

$(BUILD)/cpus/test_cpus: tests/cpus/test_cpus.c templates/platform/linux_cpus.c
	@mkdir -p $(@D)
	$(CC) $(CPUS_FLAGS) $(WARNINGS) -O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
	    -o $@ $< -lcmocka

tidy-cpus:
	$(TIDY) tests/cpus/test_cpus.c -- $(CPUS_FLAGS)
