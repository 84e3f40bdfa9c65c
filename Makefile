# make                     build build/systole
# make run [SCENE=name]    install whatever is missing, build, and start it
# make page                the same for the page that `share` needs; see .make/page.mk
# make test [ONLY=word]    the same for the tests; ONLY picks them by file or test name
# make bench               the same for the benchmarks
# make fuzz [ONLY=word]    fuzz each parser for two minutes, or for SECONDS_EACH
# make demos               render the README's GIFs
# make shaders             rebuild the bundled scenes' objects and PTX from their sources
# make lint | strict | sanitize    the checks that .ci/run makes
# make install | uninstall | dist | deb    see .make/install.mk
# make format | clean
#
# CC, CFLAGS, CPPFLAGS and LDFLAGS are honoured. BUILD=dir builds elsewhere; V=1 shows commands.
# STRICT=1 compiles src with the warnings of `make strict`, which then shares those objects.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
# Its UBSan, unlike gcc's, sees an offset added to a null pointer.
SANITIZE_CC ?= clang
# The paths that the analyser follows in a function. Its own default, 225000, takes several times as long.
ANALYSER_NODES ?= 10000
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
export CC CXX PKG_CONFIG CLANG_FORMAT CLANG_TIDY SANITIZE_CC

# Homebrew keeps its ncurses off the search path, because macOS ships an older one.
ifeq ($(shell uname -s),Darwin)
BREW := $(shell brew --prefix 2>/dev/null)
export PKG_CONFIG_PATH := $(PKG_CONFIG_PATH):$(BREW)/opt/ncurses/lib/pkgconfig
export PATH := $(PATH):$(BREW)/opt/llvm/bin
export C_INCLUDE_PATH := $(BREW)/opt/giflib/include$(C_INCLUDE_PATH:%=:%)
export LIBRARY_PATH := $(BREW)/opt/giflib/lib$(LIBRARY_PATH:%=:%)
endif

# A library's headers are system headers, so their warnings are not ours. Its feature macros are
# dropped, because ncurses asks for an older _XOPEN_SOURCE than we do.
library_cflags = $(patsubst -I%,-isystem %,$(filter-out -D_XOPEN_SOURCE% -D_DEFAULT_SOURCE \
    -D_DARWIN_C_SOURCE,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null)))
library_libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)

LIBRARIES := $(shell sh .make/deps.sh libraries build)
TEST_LIBRARIES := $(shell sh .make/deps.sh libraries test)

# A fused multiply-add rounds once instead of twice, so results would differ between machines.
STANDARD_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
    -ffp-contract=off -Wall -Wextra -Isrc
BASE_FLAGS := $(STANDARD_FLAGS) $(call library_cflags,$(LIBRARIES)) \
    $(call library_cflags,libgif) -isystem $(BUILD)/schema
TEST_FLAGS := -Itests $(call library_cflags,$(TEST_LIBRARIES))
LIBS := $(call library_libs,$(LIBRARIES)) $(or $(call library_libs,libgif),-lgif) -lm -pthread
HOSTLESS_LIBS := $(call library_libs,yaml-0.1 jansson) -lm -pthread
TEST_LIBS := $(call library_libs,$(TEST_LIBRARIES))
STRICT_FLAGS := -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
SANITIZE_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# These checks make the unrolled kernels take seven times as long to compile. ASan still sees them.
KERNEL_SANITIZE_FLAGS := -fno-sanitize=pointer-overflow,null,alignment,object-size

WEB_SOURCES := $(sort $(wildcard src/web/*.c))
SOURCES := $(filter-out $(WEB_SOURCES),$(sort $(shell find src -name '*.c')))
TEST_FOLDERS := support unit formats array onnx r600 simt cuda cells isa check rtl dump screen terminal web
TEST_SOURCES := tests/main.c \
    $(sort $(foreach kind,$(TEST_FOLDERS),$(wildcard tests/$(kind)/*.c)))
BENCH_SOURCES := $(sort $(wildcard tests/bench/*.c))
SHADERS := $(sort $(wildcard scenes/*.c scenes/*.cl))
CUDA_SOURCES := $(sort $(wildcard scenes/*.cu))
SCENES := $(sort $(wildcard scenes/*.yaml scenes/*.o scenes/*.ptx scenes/*.png scenes/*.txt scenes/*.vcd \
    assets/shaders/*.h assets/networks/*.csv assets/*.in) $(SHADERS) $(CUDA_SOURCES))
C_FILES := $(sort $(filter-out tests/isa/programs/%,$(shell find src tests -name '*.[ch]')))

OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/bundled_scenes.o $(BUILD)/bundled_page.o \
    $(BUILD)/schema/onnx.pb-c.o
CORE_OBJECTS := $(filter-out $(BUILD)/src/cli/main.o,$(OBJECTS))
HOSTLESS_OBJECTS := $(filter-out $(foreach folder,host terminal cli,$(BUILD)/src/$(folder)/%) \
    $(BUILD)/schema/%,$(OBJECTS)) $(BUILD)/tests/core/main.o
TOY_OBJECTS := $(filter-out $(BUILD)/src/machines/list.o,$(OBJECTS)) $(BUILD)/toy_list.o \
    $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/toy/*.c))
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
BENCH_OBJECTS := $(BENCH_SOURCES:%.c=$(BUILD)/%.o)
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))

MAKEFLAGS += --no-print-directory
PARALLEL = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(JOBS))
show = $(if $(V),,@printf '  %-5s %s\n' $(1) $(2);)
quote = '$(subst ','\'',$(1))'
compile = $(CC) $(BASE_FLAGS) $(1) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
link_with = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(1) $(LDLIBS)
link = $(call link_with,$(1) $(LIBS))

# Writes $(1) to the target only when it differs, so that a change of text triggers a rebuild.
remember = mkdir -p $(@D); text=$(call quote,$(1)); \
    [ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@

.PHONY: all run test bench demos shaders lint strict sanitize format clean objects always \
    $(TIDY_TARGETS)
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/systole

# These build in a sub-make, so that pkg-config is asked again once the packages are there.
run:
	@sh .make/deps.sh install build fonts page
	@$(MAKE) -s $(PARALLEL) all
	@$(BUILD)/systole $(SCENE)

test:
	@sh .make/deps.sh install build fonts page test
	@$(MAKE) -s $(PARALLEL) all $(BUILD)/systole-tests $(BUILD)/systole-core-check \
	    $(BUILD)/systole-toy
	@$(BUILD)/systole-tests $(ONLY)

bench:
	@sh .make/deps.sh install build page test bench
	@$(MAKE) -s $(PARALLEL) all $(BUILD)/systole-bench
	@$(BUILD)/systole-bench $(ONLY)
	@case page in *$(call quote,$(ONLY))*) SYSTOLE=$(abspath $(BUILD)/systole) node tests/web/bench.js ;; esac

demos: all
	$(BUILD)/systole record demo-array --size 100x30 --bare -o assets/demos/array.gif
	$(BUILD)/systole record demo-dispatch --size 100x30 --bare -o assets/demos/dispatch.gif
	$(BUILD)/systole record demo-both --size 110x36 --bare -o assets/demos/both.gif

# The objects are committed, so that the bundled scenes run without a compiler.
shaders: all
	@for source in $(SHADERS) $(CUDA_SOURCES); do $(BUILD)/systole compile $$source || exit; done
	@$(MAKE) -s all

lint:
	@sh .make/deps.sh check build page test lint
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)
	@$(PAGE_TOOLS)/prettier --log-level=warn --print-width=100 --check $(PAGE_SCRIPTS) src/web/page/*.css
	@$(PAGE_TOOLS)/eslint --config .make/page/eslint.config.js $(PAGE_SCRIPTS)
	@$(MAKE) -k $(PARALLEL) $(TIDY_TARGETS)

strict:
	@$(PAGE_TOOLS)/tsc --project .make/page
	@$(PAGE_CC) $(PAGE_FLAGS) $(STRICT_FLAGS) -fsyntax-only $(WEB_SOURCES)
	@$(MAKE) -k $(PARALLEL) $(if $(STRICT),,BUILD=$(BUILD)/strict STRICT=1) objects

# Both flags are for time alone. A fixed address saves relocating the sanitizers' tables at every
# start, and a test case takes longer to optimise than to run.
sanitize:
	@sh .make/deps.sh install build sanitize
	@$(MAKE) CC=$(SANITIZE_CC) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 -fno-pie $(SANITIZE_FLAGS)' \
	    LDFLAGS=-no-pie CASE_FLAGS=-O0 KERNEL_FLAGS=$(KERNEL_SANITIZE_FLAGS) test

format:
	@$(CLANG_FORMAT) -i $(C_FILES)
	@$(PAGE_TOOLS)/prettier --log-level=warn --print-width=100 --write $(PAGE_SCRIPTS) src/web/page/*.css

clean:
	rm -rf $(BUILD)

objects: $(SOURCES:%.c=$(BUILD)/%.o)

$(BUILD)/systole: $(OBJECTS) $(BUILD)/link.stamp
	$(call show,LINK,$@) $(call link)

$(BUILD)/systole-tests: $(TEST_OBJECTS) $(CORE_OBJECTS) $(BUILD)/link.stamp
	$(call show,LINK,$@) $(call link,$(TEST_LIBS))

# It links only if nothing above host/ needs host/, a front end, or one of their libraries.
$(BUILD)/systole-core-check: $(HOSTLESS_OBJECTS) $(BUILD)/link.stamp
	$(call show,LINK,$@) $(call link_with,$(HOSTLESS_LIBS))

# The whole program, with the machine of tests/toy as one more row of its list.
$(BUILD)/systole-toy: $(TOY_OBJECTS) $(BUILD)/link.stamp
	$(call show,LINK,$@) $(call link)

$(BUILD)/toy_list.c: src/machines/list.c
	$(call show,SED,$@) sed 's/NULL/\&delay_kind, NULL/' $< >$@

$(BUILD)/toy_list.o: $(BUILD)/toy_list.c $(BUILD)/compile.stamp
	$(call show,CC,$<) $(call compile,-Itests -include toy/kind.h)

$(BUILD)/systole-bench: $(BENCH_OBJECTS) $(CORE_OBJECTS) $(BUILD)/link.stamp
	$(call show,LINK,$@) $(call link)

$(BUILD)/src/%.o: src/%.c $(BUILD)/compile.stamp
	@mkdir -p $(@D)
	$(call show,CC,$<) $(call compile,$(if $(STRICT),$(STRICT_FLAGS))) \
	    $(if $(filter machines/array/model/kernel_%,$*),$(KERNEL_FLAGS))

$(BUILD)/tests/%.o: tests/%.c $(BUILD)/compile.stamp
	@mkdir -p $(@D)
	$(call show,CC,$<) $(call compile,$(TEST_FLAGS)) \
	    $(if $(filter test_%,$(notdir $*)),$(CASE_FLAGS))

$(BUILD)/bundled_scenes.o $(BUILD)/bundled_page.o: %.o: %.c $(BUILD)/compile.stamp
	$(call show,CC,$<) $(call compile)

$(BUILD)/bundled_scenes.c: .make/embed.sh $(SCENES) $(BUILD)/scenes.stamp
	$(call show,EMBED,scenes) sh .make/embed.sh $(SCENES) >$@

$(BUILD)/compile.stamp: always
	@sh .make/deps.sh check build
	@$(call remember,$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(STRICT))

$(BUILD)/link.stamp: always
	@$(call remember,$(LDFLAGS) $(LIBS) $(LDLIBS) $(SOURCES) $(TEST_SOURCES) $(BENCH_SOURCES))

$(BUILD)/scenes.stamp: always
	@$(call remember,scenes: $(SCENES))

# Output is shown only on failure: a clean run still counts the warnings in system headers.
$(TIDY_TARGETS): tidy/%:
	$(call show,TIDY,$*) report=$$($(CLANG_TIDY) --quiet $* -- $(BASE_FLAGS) $(TEST_FLAGS) \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES) 2>&1) \
	    || { printf '%s\n' "$$report"; exit 1; }

include .make/onnx.mk
include .make/page.mk
include .make/fuzz.mk
include .make/install.mk
-include $(patsubst %.o,%.d,$(sort $(OBJECTS) $(TEST_OBJECTS) $(BENCH_OBJECTS) $(TOY_OBJECTS) \
    $(HOSTLESS_OBJECTS)))
