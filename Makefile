LUA ?= lua
BUILD ?= build
SPECS ?= $(wildcard specs/*.lua)
OUT ?= generated

POOLGEN = $(LUA) gen/poolgen
# What a generated file depends on, besides its spec.
GENERATOR := gen/poolgen $(wildcard gen/*.lua templates/*.[ch] templates/*/*.[ch])
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
TIDY := clang-tidy --quiet

.PHONY: gen
gen: ## Generate SPECS (specs/*.lua) into OUT (generated/)
	$(POOLGEN) -o $(OUT) $(SPECS)

include $(wildcard tests/*/build.mk examples/build.mk bench/build.mk)
