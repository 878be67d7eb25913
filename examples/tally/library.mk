# libtally as a static library, a shared one and a Windows DLL, with a program linked to each.
TALLY := $(BUILD)/examples/tally
TALLY_PROGRAMS := $(TALLY) $(TALLY)-shared
TALLY_SOURCES := examples/tally/tally.c $(TALLY)-pool/tally_pool.c
TALLY_CFLAGS = $(EXAMPLE_CFLAGS) $(WARNINGS) -I$(TALLY)-pool
TALLY_OBJECTS := $(TALLY)-pool/tally.o $(TALLY)-pool/tally_pool.o
MINGW ?= x86_64-w64-mingw32-gcc

$(TALLY)-pool/tally_pool.c: examples/tally/pool.lua $(GENERATOR) | have-lua
	$(POOLGEN) -o $(@D) $<
	@touch $@

# Only what tally.h marks is exported. The pool's spec hides its calls, with no flag.
$(TALLY)-pool/tally.o: TALLY_CFLAGS += -fvisibility=hidden
$(TALLY)-pool/tally.o: $(TALLY_SOURCES) examples/tally/tally.h
$(TALLY)-pool/tally_pool.o: $(TALLY)-pool/tally_pool.c
$(TALLY_OBJECTS):
	$(CC) $(TALLY_CFLAGS) -pthread -fPIC -DTALLY_BUILD_SHARED -c -o $@ $<

$(BUILD)/examples/libtally.a: $(TALLY_OBJECTS)
	$(AR) rcs $@ $^

$(BUILD)/examples/libtally.so: $(TALLY_OBJECTS)
	$(CC) $(EXAMPLE_CFLAGS) -pthread -shared -o $@ $^

$(BUILD)/examples/libtally.dll: $(TALLY_SOURCES) examples/tally/tally.h
	$(MINGW) $(TALLY_CFLAGS) -DTALLY_BUILD_SHARED -shared -static -o $@ $(TALLY_SOURCES)

$(TALLY): examples/tally/main.c $(BUILD)/examples/libtally.a
	$(CC) $(TALLY_CFLAGS) -pthread -o $@ $^

$(TALLY)-shared: examples/tally/main.c $(BUILD)/examples/libtally.so
	$(CC) $(TALLY_CFLAGS) -o $@ $< -L$(@D) -ltally -Wl,-rpath,$(abspath $(@D))

$(TALLY).exe: examples/tally/main.c $(BUILD)/examples/libtally.dll
	$(MINGW) $(TALLY_CFLAGS) -o $@ $^
