# Copy this folder, run `make`, and try it: stealscope run example.json --plugin ./plugin.so
# INCLUDE is the folder that holds stealscope.h: PREFIX/include after `make install`, or
# engine/include in the source.

PREFIX ?= /usr/local
INCLUDE ?= $(if $(wildcard ../include/stealscope.h),../include,$(PREFIX)/include)
CFLAGS ?= -O2 -g
# Not every shell expands the ~ of PREFIX=~/.local.
HEADERS := $(patsubst ~/%,$(HOME)/%,$(INCLUDE))

# GCC can point at a local that a task would lose when it resumes.
LOST_LOCALS := $(shell $(CC) -Werror -Wjump-misses-init -E -xc /dev/null >/dev/null 2>&1 && \
	echo -Werror=jump-misses-init)
# Contraction would make simulated runs differ between platforms.
REQUIRED_FLAGS := -std=gnu11 -fPIC -ffp-contract=off -Wall -Wextra \
	-Wno-missing-field-initializers $(LOST_LOCALS)
# The program supplies the engine's functions when it loads the plug-in.
SHARED := -shared $(if $(filter Darwin,$(shell uname)),-undefined dynamic_lookup)

plugin.so: $(wildcard *.c *.h)
	$(CC) $(REQUIRED_FLAGS) -I"$(HEADERS)" $(CFLAGS) $(SHARED) $(filter %.c,$^) -lm -o $@

.PHONY: clean
clean:
	rm -f plugin.so
