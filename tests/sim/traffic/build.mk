# traffic.mk lists the variables that choose families and runs.
TRAFFIC = $(subst tests/sim/explore.mk,tests/sim/traffic/traffic.mk,$(EXPLORE))
CHECKS += check-traffic
LINTS += tidy-traffic

.PHONY: traffic traffic-places check-traffic tidy-traffic
traffic: ## Model the smallest task that scales (FAMILIES, WORKERS, VARY)
	+@$(TRAFFIC) table

traffic-places: ## Show one run of that model: how busy, and the hot cache lines (also TASK_NS)
	+@$(TRAFFIC) places

check-traffic: ## Check that model, and that each family keeps its workers busy
	+@$(TRAFFIC) check

tidy-traffic:
	+@$(TRAFFIC) tidy-traffic
