# traffic.mk lists the variables that choose families and runs.
TRAFFIC = $(subst tests/sim/explore.mk,tests/sim/traffic/traffic.mk,$(EXPLORE))
CHECKS += check-traffic
LINTS += tidy-traffic

.PHONY: traffic traffic-places check-traffic tidy-traffic
traffic: ## Model the smallest task that scales to 2, 8 and 64 workers (FAMILIES)
	+@$(TRAFFIC) table

traffic-places: ## List where cache lines change hands in that model (FAMILIES, WORKERS, TASK_NS)
	+@$(TRAFFIC) places

check-traffic: ## Check that model, and each family's budget of cache lines
	+@$(TRAFFIC) budgets

tidy-traffic:
	+@$(TRAFFIC) tidy-traffic
