TEMPLATE_SPECS := $(wildcard tests/output/specs/*.lua)
TEMPLATE_POOLS := $(TEMPLATE_SPECS:tests/output/specs/%.lua=lint-template/%)
LINTS += lint-templates
CHECKS += test-templates

.PHONY: test-templates lint-templates template-pools $(TEMPLATE_POOLS)
test-templates: ## Test options, holes and pruning, and how a mistake in a template is reported
	LUA='$(LUA)' $(BUSTED) --lpath='gen/?.lua' tests/templates/*_spec.lua

lint-templates: $(TEMPLATE_POOLS) ## Compile every line of the templates in place, and set up clangd

template-pools:
	@$(LUA) tests/templates/lint.lua $(BUILD)/templates \
	    $(wildcard templates/*.[ch] templates/*/*.[ch] templates/*/*/*.c) $(TEMPLATE_SPECS)

# clang, since gcc reports no unused function unless it generates code.
$(TEMPLATE_POOLS): lint-template/%: template-pools
	@clang -std=c11 -fsyntax-only $(WARNINGS) -Itests/output/specs $(BUILD)/templates/$*/pool.c
