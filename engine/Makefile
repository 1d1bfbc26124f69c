# `make` builds the native program and library, with only a C compiler.

BUILD ?= build
CFLAGS ?= -O2 -g
# Contraction would make simulated runs differ between platforms.
REQUIRED_FLAGS := -std=gnu11 -D_GNU_SOURCE -ffp-contract=off -Iinclude -Isrc -MMD -MP \
	-Wall -Wextra -Wno-missing-field-initializers
LIBRARIES := -pthread -lm -ldl

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources,src))
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources,cli))
TESTS := $(patsubst ../tests/engine/%.c,$(BUILD)/tests/%,$(wildcard ../tests/engine/*_test.c))

.PHONY: all test clean
all: $(BUILD)/libstealscope.a $(if $(PROGRAM_OBJECTS),$(BUILD)/stealscope)

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED_FLAGS) -pthread $(CFLAGS) -c $< -o $@

$(BUILD)/libstealscope.a: $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# Plug-ins call back into the program, so it keeps and exports the whole library.
$(BUILD)/stealscope: $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $^ $(LIBRARIES) -o $@

$(BUILD)/tests/%: ../tests/engine/%.c $(BUILD)/libstealscope.a
	@mkdir -p $(@D)
	$(CC) $(REQUIRED_FLAGS) $(CFLAGS) $(LDFLAGS) $< $(BUILD)/libstealscope.a $(LIBRARIES) -o $@

test: $(TESTS)
	@set -e; for test in $(TESTS); do $$test; done

clean:
	rm -rf $(BUILD)

-include $(LIBRARY_OBJECTS:.o=.d) $(PROGRAM_OBJECTS:.o=.d) $(TESTS:=.d)
