# `make` builds bin/nodus. docs/development.md describes the other targets.

V8_PACKAGES := nodejs=26.10.0 zlib-ng=2.3.3 brotli=1.2.1 libsqlite=3.54.1 simdutf=8.2.0
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/nodus-build
# Named for its contents, so that a new pin fetches a new prefix.
V8_PREFIX ?= $(CACHE)/v8-$(firstword $(shell echo '$(V8_PACKAGES)' | cksum))

export PKG_CONFIG_PATH := $(V8_PREFIX)/pkgconfig$(if $(PKG_CONFIG_PATH),:$(PKG_CONFIG_PATH))
export CGO_ENABLED := 1
# Go's build cache does not see pkg-config's answers, and would keep what was compiled against another V8.
export CGO_CPPFLAGS += -DNODUS_V8_PREFIX=$(firstword $(shell echo '$(V8_PREFIX)' | cksum))

GO_BUILD_FLAGS ?= -trimpath
LINK_FLAGS := -w

# These, and what they need, are linked into the command, which then starts without loading them. Empty, or on
# another processor, they stay shared libraries, as they do in an embedder's program.
ifeq ($(shell uname -m),x86_64)
PRELINKED ?= libnode.so.147 libsqlite3.so.0 libz-ng.so.2 libbrotlienc.so.1 libbrotlidec.so.1 libzstd.so.1 libsimdutf.so.33
endif
ifneq ($(PRELINKED),)
PRELINKED_FOLDER := build/prelinked-$(firstword $(shell echo '$(V8_PREFIX) $(PRELINKED)' | cksum))
PRELINKED_OBJECT := $(PRELINKED_FOLDER)/libraries.o
# First on the linker's command line, so that the shared libraries after it are found to be unneeded.
LINK_FLAGS += -extld '$(CXX) -Wl,--as-needed,-z,text $(PRELINKED_OBJECT) -T $(PRELINKED_FOLDER)/libraries.ld'
endif

NATIVE_SOURCES := go.mod $(wildcard *.go internal/looptrace/*.js) $(shell find cmd internal loop lib -type f \
	\( -name '*.go' -o -name '*.cc' -o -name '*.c' -o -name '*.h' -o -name '*.html' \) ! -name '*_test.go')
LIBRARY := $(shell find lib -name '*.js')

.PHONY: all install dist run test conformance bench-embed soak race sanitize bench bench-loop lint format generate v8 pkg-config-path clean
.DELETE_ON_ERROR:

all: bin/nodus

# The executable followed by its start-up image: the snapshot, the library and its code cache.
bin/nodus: build/nodus-bare $(LIBRARY)
	@mkdir -p bin
	NODUS_BUILD_IMAGE=lib build/nodus-bare > $@.tmp
	@chmod +x $@.tmp && mv $@.tmp $@

build/nodus-bare: $(NATIVE_SOURCES) $(PRELINKED_OBJECT) | v8
	@$(MAKE) -s generate
	@rm -f $@
	go build $(GO_BUILD_FLAGS) -ldflags="$(LINK_FLAGS)" -o $@ ./cmd/nodus

build/prelinked-%/libraries.o: $(wildcard scripts/prelink/*.go) | v8
	@rm -rf build/prelinked-* && mkdir -p $(@D)
	go run -trimpath ./scripts/prelink "$(V8_PREFIX)/lib" $(@D) $(PRELINKED)
	cd $(@D) && $(CC) -c libraries.s && rm libraries.s libraries.bin

v8:
	@command -v go >/dev/null || { echo "nodus: install Go 1.26 or later" >&2; exit 1; }
	@command -v g++ >/dev/null || { echo "nodus: install g++ 12 or later" >&2; exit 1; }
	@command -v pkg-config >/dev/null || { echo "nodus: install pkg-config" >&2; exit 1; }
	@test -f "$(V8_PREFIX)/pkgconfig/nodus-v8.pc" || scripts/fetch-v8.sh "$(V8_PREFIX)" $(V8_PACKAGES)

pkg-config-path: v8
	@echo "$(V8_PREFIX)/pkgconfig"

generate:
	@go run -trimpath ./internal/op/opgen

# What is shipped. The image is made by the relocated executable, which proves that it runs there.
build/stage: build/nodus-bare $(LIBRARY) LICENSE NOTICE $(wildcard scripts/stage/*.go)
	@rm -rf $@ $@.tmp
	go run -trimpath ./scripts/stage build/nodus-bare "$(V8_PREFIX)" $@.tmp $(if $(PRELINKED),$$(cat $(PRELINKED_FOLDER)/libraries.txt))
	NODUS_BUILD_IMAGE=lib $@.tmp/bin/nodus-bare > $@.tmp/bin/nodus
	@rm $@.tmp/bin/nodus-bare && chmod +x $@.tmp/bin/nodus && chmod -R a+rX $@.tmp && mv $@.tmp $@

PREFIX ?= /usr/local
# Files are unlinked and not overwritten, since a running nodus has them mapped.
install: build/stage
	mkdir -p "$(DESTDIR)$(PREFIX)"
	rm -rf "$(DESTDIR)$(PREFIX)/lib/nodus" "$(DESTDIR)$(PREFIX)/share/licenses/nodus"
	cp -R --remove-destination build/stage/* "$(DESTDIR)$(PREFIX)"

DIST = nodus-$(shell sed -n 's/^\tNodus *= "\(.*\)"/\1/p' internal/version/version.go)-linux-$(shell uname -m)
dist: build/stage
	@mkdir -p dist
	tar -czf dist/$(DIST).tar.gz --owner=0 --group=0 --sort=name -C build --transform 's,^stage,$(DIST),' stage

run: bin/nodus
	@bin/nodus $(ARGS)

test: bin/nodus node_modules
	go test -trimpath -count=1 ./...

SOAK ?= 10m
soak: bin/nodus
	go test -trimpath -count=1 -timeout=0 -v -run TestSoak ./test -soak=$(SOAK) -connections=10000

race: bin/nodus node_modules
	go test -trimpath -count=1 -race . ./internal/... ./loop/...

# The command with its C, C++ and Go under AddressSanitizer, which looks for leaks at exit.
build/nodus-sanitized: $(NATIVE_SOURCES) $(LIBRARY) | v8
	CGO_CXXFLAGS="-O1 -fno-omit-frame-pointer" go build -trimpath -asan -o $@-bare ./cmd/nodus
	ASAN_OPTIONS=detect_leaks=0 NODUS_BUILD_IMAGE=lib $@-bare > $@
	@chmod +x $@

# The sanitizer's dlopen does not search the executable's own path.
sanitize: build/nodus-sanitized node_modules
	LD_LIBRARY_PATH="$(V8_PREFIX)/lib" go test -trimpath -count=1 -run 'TestPrograms/js/(addons|v8|vm|worker)/' ./test -command=../$<

conformance: bin/nodus
	go run -trimpath ./conformance $(CONFORMANCE_FLAGS) bin/nodus "$(NODE_TESTS)"

PEERS ?= node
build/primes.node: examples/addon/primes.c | v8
	$(CC) -O2 -shared -fPIC $$(pkg-config --cflags nodus-v8) -o $@ $<

bench: bin/nodus node_modules build/primes.node
	go run -trimpath ./bench $(BENCH_FLAGS) bin/nodus $(PEERS)

bench-embed: node_modules | v8
	cd bench/embed && go run -trimpath . $(firstword $(PEERS))

bench-loop: v8
	@mkdir -p build
	$(CC) -O2 -Wall -Wextra -Werror -o build/libuv-peer bench/libuv/peer/peer.c \
		-I"$(V8_PREFIX)/include" -L"$(V8_PREFIX)/lib" -Wl,-rpath,"$(V8_PREFIX)/lib" -luv
	CGO_ENABLED=0 go run -trimpath ./bench/libuv build/libuv-peer $(ROUNDS)

# The packages that tests, benchmarks and linters use.
node_modules: package-lock.json
	@command -v npm >/dev/null || { echo "nodus: install npm; tests and benchmarks use packages from its registry" >&2; exit 1; }
	npm ci --no-audit --no-fund
	@touch $@

lint: bin/nodus node_modules
	scripts/lint.sh "$(CACHE)/lint"

format:
	gofmt -w $$(git ls-files '*.go')
	clang-format -i $$(git ls-files '*.cc' '*.h' '*.c')
	node_modules/.bin/biome format --write

clean:
	rm -rf bin build dist
