# Versioned names come first: on Debian, plain lua is 5.1 wherever that is installed.
LUA_NAMES := lua5.4 lua5.3 lua5.5 lua54 lua53 lua55
LUA := $(or $(LUA),$(notdir $(shell $(LUA_NAMES:%=command -v % ||) echo lua)))
BUILD ?= build
SPECS ?= $(if $(SPEC),$(call path,$(SPEC)),$(wildcard specs/*.lua))
OUT ?= generated

POOLGEN = $(LUA) gen/poolgen
# What a generated file depends on, besides its spec.
GENERATOR := gen/poolgen \
    $(filter-out gen/packaging/%,$(wildcard gen/*.lua gen/*/*.lua)) \
    $(wildcard templates/*.[ch] templates/*/*.c templates/*/*/*.c)
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
BUSTED = busted --lua=$(LUA) --lpath='tests/support/?.lua'
TIDY := clang-tidy --quiet
# $(call tidy,FILES,CFLAGS)
tidy = $(TIDY) $(1) -- $(2)
# $(call path,TEXT) is one shell word. Not every shell expands the tilde in `make OUT=~/pools`.
path = '$(subst ','\'',$(if $(filter ~/%,$(firstword $(1))),$(patsubst ~/%,$(HOME)/%,$(1)),$(1)))'

# Where `make deps lint` puts the linters that Debian lacks.
TOOLS := $(abspath $(BUILD))/tools
export PATH := $(PATH):$(TOOLS)/bin

MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# A second make runs the other goals, so that even under -j they start after the installation.
GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(GOALS)
deps: ## Install what the goals named with it lack: make deps demo, make deps test
	@LUA='$(LUA)' CC='$(CC)' TOOLS='$(TOOLS)' sh gen/packaging/deps $(GOALS)
	$(if $(GOALS),+@$(MAKE) $(GOALS))
$(GOALS): deps
	@:

else

.PHONY: gen help have-lua test check lint lint-format lint-lua lint-types format clean

gen: have-lua ## Generate SPECS (specs/*.lua), or one SPEC, into OUT (generated/)
	$(POOLGEN) -o $(call path,$(OUT)) $(SPECS)

have-lua:
	@$(LUA) -e 'assert(math.type)' 2>/dev/null || { \
	    echo "poolgen needs Lua 5.3 or later, and '$(LUA)' is missing or older."; \
	    echo "Run 'make deps gen', or install it yourself (Debian: apt-get install lua5.4;"; \
	    echo "macOS: brew install lua), or name your interpreter: make gen LUA=lua5.4"; exit 1; } >&2

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z][a-z0-9-]*:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

include gen/packaging/build.mk

# Each part adds its targets to TESTS, CHECKS and LINTS. Generating and installing need none.
ifneq ($(filter-out gen bundle install uninstall dist format clean,$(MAKECMDGOALS)),)
include $(wildcard examples/build.mk bench/build.mk tests/*/build.mk)
endif

test: have-lua $(TESTS) ## Run the quick tests
	@echo 'All tests passed.'

check: have-lua $(CHECKS) ## Run the slow tests

FILES = gen/poolgen $(shell find $(wildcard gen templates specs tests examples bench) \
    -name '*.lua' -o -name '*.rockspec' -o -name '*.[ch]' -o -name '*.[ch]pp')
C_FILES = $(filter %.c %.h %.cpp %.hpp,$(FILES))
LUA_FILES = $(filter %.lua %.rockspec gen/poolgen,$(FILES))

lint: lint-format lint-lua lint-types $(LINTS) ## Run the linters and the type checker

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
	@stylua --check $(LUA_FILES)

lint-lua:
	@luacheck --quiet $(LUA_FILES)

lint-types:
	lua-language-server --check=gen --checklevel=Warning --configpath='$(CURDIR)/.luarc.json' \
	    --logpath='$(abspath $(BUILD))/luals/log' --metapath='$(abspath $(BUILD))/luals/meta'

format: ## Format the C and Lua sources, or only FILES
	@$(if $(C_FILES),clang-format -i $(C_FILES))
	@$(if $(LUA_FILES),stylua $(LUA_FILES))

clean: ## Remove the build folder
	rm -rf $(call path,$(BUILD))

endif
