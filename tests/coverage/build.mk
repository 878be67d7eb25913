COVERAGE := $(BUILD)/coverage
COVERAGE_GOALS := 96 90

CHECKS += coverage

.PHONY: coverage
coverage: ## Report the lines and branches of the generated code that the shared suite reaches
	@rm -f $(COVERAGE)/conformance/*/*.gc[do][av]
	+@$(CONFORMANCE) run BUILD='$(COVERAGE)' MODE=whole FLAVOURS=gcov gcov_CC=gcc \
	    gcov_FLAGS=-DUNDER_GCOV gcov_POOL='-O0 --coverage -fprofile-update=atomic' \
	    gcov_CMOCKA='-lcmocka -lgcov'
	@for counts in $(COVERAGE)/conformance/*/gcov.pool.gcda; do \
	    gcov --stdout --branch-probabilities --branch-counts $$counts \
	        > $${counts%/*}/pool.c.gcov || exit 1; \
	done
	@$(LUA) tests/coverage/report.lua $(COVERAGE_GOALS) $(COVERAGE)/conformance/*/pool.c.gcov
