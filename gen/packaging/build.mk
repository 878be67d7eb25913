PREFIX ?= /usr/local

VERSION = $(shell $(LUA) -e 'print((dofile("gen/version.lua")))')
DIST = poolgen-$(VERSION).tar.gz
DESTINATION = $(if $(DESTDIR),$(call path,$(DESTDIR)))$(call path,$(PREFIX))
CMAKE_FILES := poolgen-config.cmake poolgen-config-version.cmake poolgen-add-pool.cmake
# For editors, and for gdb.
HELPERS := gen/spec.d.lua $(wildcard gen/gdb/*.py)

# $(call bundle,FILE,INTERPRETER)
bundle = $(LUA) gen/packaging/bundle.lua $(1) $(2) $(sort $(GENERATOR)) && chmod 755 $(1)

.PHONY: bundle install uninstall dist

bundle: have-lua ## Write the generator and its templates as one file, build/poolgen
	@mkdir -p $(BUILD)
	@$(call bundle,$(BUILD)/poolgen,lua)

# Writes nothing in the source tree, which `sudo make install` would leave owned by root.
install: have-lua ## Install into PREFIX (/usr/local), under DESTDIR if it is set
	umask 022 && mkdir -p $(DESTINATION)/bin $(DESTINATION)/share/poolgen/cmake
	@echo bundle $(DESTINATION)/bin/poolgen
	@$(call bundle,$(DESTINATION)/bin/poolgen,$(LUA))
	install -m 644 LICENSE $(HELPERS) $(DESTINATION)/share/poolgen
	install -m 644 $(CMAKE_FILES:%=gen/packaging/%) $(DESTINATION)/share/poolgen/cmake
	umask 022 && sed 's/@VERSION@/$(VERSION)/' gen/packaging/poolgen-config-version.cmake \
	    >$(DESTINATION)/share/poolgen/cmake/poolgen-config-version.cmake

uninstall: ## Remove what install wrote, given the same PREFIX and DESTDIR
	rm -f $(DESTINATION)/bin/poolgen
	for file in LICENSE $(notdir $(HELPERS)) $(CMAKE_FILES:%=cmake/%); do \
	    rm -f $(DESTINATION)/share/poolgen/$$file; done
	@rmdir $(DESTINATION)/share/poolgen/cmake $(DESTINATION)/share/poolgen 2>/dev/null || true

dist: have-lua ## Pack the last commit as poolgen-VERSION.tar.gz
	git archive --format=tar.gz --prefix=poolgen-$(VERSION)/ --output=$(call path,$(DIST)) HEAD
