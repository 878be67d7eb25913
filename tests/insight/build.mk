CHECKS += test-insight
LINTS += tidy-insight

.PHONY: test-insight tidy-insight

test-insight: ## Read stuck pools with gdb, and metrics and traces with promtool and jq
	LUA='$(LUA)' WARNINGS='$(WARNINGS)' $(BUSTED) tests/insight

tidy-insight:
	pyflakes3 gen/gdb/poolgen.py
	$(POOLGEN) -o $(BUILD)/tidy-insight -D queue=stealing -D groups=true -D metrics=true -D trace=8 \
	    -D configurable=true tests/insight/specs/app.lua
	$(POOLGEN) -o $(BUILD)/tidy-insight tests/insight/specs/life.lua
	$(call tidy,tests/insight/*.c,-std=c11 -D_GNU_SOURCE -DFORKS -DGROUPS -I$(BUILD)/tidy-insight)
