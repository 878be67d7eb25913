TESTS += test-generator

.PHONY: test-generator
test-generator: ## Test the generator; SEED=N varies its random specs
	LUA='$(LUA)' WARNINGS='$(WARNINGS)' timeout --verbose 300 \
	    $(BUSTED) --lpath='gen/?.lua' --lpath='tests/generator/?.lua' tests/generator
