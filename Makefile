# Every target sets itself up, given Go, Node and make. docs/deploy.md lists them.

PORT ?= 8080
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# The site that the command line's findings link to, if not the default.
SITE_URL ?=
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

LDFLAGS := -X main.version=$(VERSION) $(if $(SITE_URL),-X github.com/jobsetcheck/jobsetcheck/validator.DefaultSiteURL=$(SITE_URL))
BUILD_CLI := go build -trimpath -ldflags='$(LDFLAGS)' -o bin/jobsetcheck ./validator/cmd/jobsetcheck
LINTER_VERSION := 2.12.2
LINTER := $(CURDIR)/.cache/golangci-lint-$(LINTER_VERSION)/bin/golangci-lint
KUBECONFORM := $(CURDIR)/.cache/kubeconform-v0.8.0/kubeconform
NODE_MODULES := web/node_modules/.package-lock.json
NPM_RUN := npm --prefix web run --silent

# Folders are inputs too, so that deleting a file counts as a change.
sources = $(shell find $(1) \( -name testdata -o -name conformance -o -name '*_test.go' $(2) \) -prune -o -print)
ENGINE_INPUTS := go.mod go.sum $(call sources,wasm validator,-o -name cmd)
NATIVE_INPUTS := go.mod go.sum $(call sources,validator)

# What Go makes for the site. web/tools/generated.ts hands it to the page.
GENERATED := $(addprefix web/generated/,engine.wasm.brotli wasm_exec.js go-licenses.txt rules.json examples.json.gzip descriptions.json)

.PHONY: serve site page cli dist test test-go test-race test-oracle test-web test-browser test-parity test-integration test-plain-module test-dist lint lint-go lint-web check-generated conformance oracle bench clean
.DELETE_ON_ERROR:

serve: site
	PORT=$(PORT) $(NPM_RUN) serve

site: $(GENERATED) $(NODE_MODULES)
	$(NPM_RUN) build

# The site around the engine that was last built, however much Go has changed since.
page: $(filter-out $(wildcard $(GENERATED)),$(GENERATED)) $(NODE_MODULES)
	$(NPM_RUN) build

# Go itself sees whether anything changed, the flags included.
cli:
	$(BUILD_CLI)

dist: site
	web/tools/dist.sh '$(VERSION)' '$(LDFLAGS)' $(PLATFORMS)

test: test-go test-web test-browser

test-go:
	go test -trimpath ./...

# Each of these compiles Kubernetes once more.
test-race:
	go test -trimpath -race -run Concurrent ./validator

test-oracle:
	go test -C validator/conformance -trimpath ./oracle ./recorder

test-web: $(NODE_MODULES)
	$(NPM_RUN) test

test-browser: site
	$(NPM_RUN) test:browser

test-parity: site
	PARITY_STRIDE=1 $(NPM_RUN) test:browser -- parity

# Needs Hugo, MkDocs with its Material theme, WebKitWebDriver, xvfb-run, helm, kustomize, kubectl and Neovim, which .ci/run installs.
test-integration: site
	go test -trimpath -tags integration -run 'Render|Neovim' ./validator/cmd/jobsetcheck
	xvfb-run -a $(NPM_RUN) test:integration

# The module as Go alone builds it, which is what remains if a step in web/tools/engine breaks.
test-plain-module: web/generated/wasm_exec.js $(NODE_MODULES)
	GOOS=js GOARCH=wasm go build -trimpath -o .cache/plain.wasm ./wasm
	$(NPM_RUN) try-engine -- $(abspath .cache/plain.wasm)

# Installs the last commit outside the checkout, as users would.
test-dist: PLATFORMS = $(shell go env GOOS)/$(shell go env GOARCH)
test-dist: dist
	VERSION='$(VERSION)' $(NPM_RUN) test:dist

lint: lint-go lint-web

# With the same flag as every other build, the linter shares their compiled packages.
lint-go: export GOFLAGS += -trimpath
lint-go: $(LINTER)
	$(LINTER) run ./...
	GOOS=js GOARCH=wasm $(LINTER) run ./wasm/...
	cd validator/conformance && $(LINTER) run ./...

lint-web: $(NODE_MODULES)
	$(NPM_RUN) lint

check-generated:
	go generate ./...
	git diff --exit-code
	test -z "$$(git ls-files --others --exclude-standard | tee /dev/stderr)"

conformance:
	$(MAKE) -C validator/conformance

oracle:
	$(MAKE) -C validator/conformance oracle

# KUBERNETES and CONTROLLERS name ready-made programs, as for conformance.
bench: site cli $(KUBECONFORM)
	go build -C validator/conformance -trimpath -o ../../bin/bench ./bench
	bin/bench -kubeconform $(KUBECONFORM) $(if $(KUBERNETES),-kubernetes $(KUBERNETES)) $(if $(CONTROLLERS),-controllers $(CONTROLLERS))
	go test -trimpath -run '^$$' -bench Growth ./validator

clean:
	rm -rf bin dist .cache web/dist web/generated

bin/jobsetcheck: $(NATIVE_INPUTS)
	$(BUILD_CLI)

.cache/linked.wasm: $(ENGINE_INPUTS) $(wildcard web/tools/engine/*.sh web/tools/engine/stubs/*)
	web/tools/engine/build.sh $@ .cache/go-licenses.txt .cache/go-packages.txt

.cache/engine.wasm: .cache/linked.wasm web/generated/wasm_exec.js $(wildcard web/tools/engine/*.ts) | $(NODE_MODULES)
	$(NPM_RUN) finish-engine -- $(abspath $< .cache/go-packages.txt web/generated/wasm_exec.js $@)

web/generated/engine.wasm.brotli: .cache/engine.wasm
	$(NPM_RUN) ship-engine -- $(abspath $<)

web/generated/wasm_exec.js: .cache/linked.wasm
	mkdir -p $(@D)
	cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" >$@

web/generated/go-licenses.txt: .cache/linked.wasm
	mkdir -p $(@D)
	cp .cache/go-licenses.txt $@

web/generated/rules.json: bin/jobsetcheck $(wildcard docs/rules docs/rules/*.md docs/examples/* docs/examples/*/*.yaml web/tools/collect-rules.ts web/tools/example-files.ts web/tools/pages/*.ts) | $(NODE_MODULES)
	$(NPM_RUN) collect-rules -- $(abspath $<)

web/generated/examples.json.gzip: .cache/engine.wasm web/generated/rules.json web/tools/answer-early.ts
	$(NPM_RUN) answer-early -- $(abspath $<)

web/generated/descriptions.json: validator/internal/lsp/descriptions.json
	mkdir -p $(@D)
	cp $< $@

$(NODE_MODULES): web/package-lock.json
	npm --prefix web ci

# A built linter saves minutes of compiling, where micromamba can fetch one.
$(LINTER):
	command -v micromamba >/dev/null && micromamba create -qy -p $(abspath $(@D)/..) -c conda-forge golangci-lint=$(LINTER_VERSION) || \
		GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION)

$(KUBECONFORM):
	GOBIN=$(@D) go install github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0
