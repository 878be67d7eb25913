CHECKS += test-insight
LINTS += tidy-insight

.PHONY: test-insight tidy-insight

test-insight: ## Read stuck pools with gdb, and metrics and traces with promtool and jq
	LUA='$(LUA)' WARNINGS='$(WARNINGS)' $(BUSTED) tests/insight

tidy-insight:
	pyflakes3 gen/gdb/poolgen.py
	$(POOLGEN) -o $(BUILD)/tidy-insight -D queue=stealing -D groups=true -D metrics=true -D trace=8 \
	    -D configurable=true tests/insight/specs/app.lua
	$(POOLGEN) -o $(BUILD)/tidy-insight tests/insight/specs/life.lua tests/insight/specs/names.lua
	$(call tidy,$(filter-out %_stream.c,$(wildcard tests/insight/*.c)),\
	    -std=c11 -D_GNU_SOURCE -DFORKS -DGROUPS -I$(BUILD)/tidy-insight)
	$(POOLGEN) -o $(BUILD)/tidy-insight/lanes -D capacity=9 -D lanes=true tests/insight/specs/app.lua
	$(call tidy,tests/insight/stuck_stream.c,-std=c11 -D_GNU_SOURCE -I$(BUILD)/tidy-insight/lanes)
