# Every target sets itself up, given Go, Node and make. docs/deploy.md lists them.

PORT ?= 8080
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

GO_BUILD := go build -trimpath
NODE_MODULES := web/node_modules/.package-lock.json
NPM_RUN := npm --prefix web run --silent

# Folders are inputs too, so that deleting a file counts as a change.
sources = $(shell find $(1) \( -name testdata -o -name conformance -o -name '*_test.go' $(2) \) -prune -o -print)
ENGINE_INPUTS := go.mod go.sum $(call sources,$(wildcard wasm) validator,-o -name cmd)
NATIVE_INPUTS := go.mod go.sum $(call sources,validator)

# What Go makes for the site. web/tools/generated.ts hands it to the page.
GENERATED := $(addprefix web/generated/,engine.wasm.gzip wasm_exec.js rules.json)

.PHONY: serve site page cli test test-go test-web test-browser lint lint-web conformance clean
.DELETE_ON_ERROR:

serve: site
	PORT=$(PORT) $(NPM_RUN) serve

site: $(GENERATED) $(NODE_MODULES)
	$(NPM_RUN) build

# The site around the engine that was last built, however much Go has changed since.
page: $(filter-out $(wildcard $(GENERATED)),$(GENERATED)) $(NODE_MODULES)
	$(NPM_RUN) build

cli: bin/jobsetcheck

test: test-go test-web test-browser

test-go:
	go test -trimpath ./...
	go test -trimpath -race -run Concurrent ./validator

test-web: $(NODE_MODULES)
	$(NPM_RUN) test

test-browser: site
	$(NPM_RUN) test:browser

lint: lint-web

lint-web: $(NODE_MODULES)
	$(NPM_RUN) lint

conformance:
	$(MAKE) -C validator/conformance

clean:
	rm -rf bin dist .cache web/dist web/generated

bin/jobsetcheck: $(NATIVE_INPUTS)
	$(GO_BUILD) -ldflags='-X main.version=$(VERSION)' -o $@ ./validator/cmd/jobsetcheck

.cache/engine.wasm: $(ENGINE_INPUTS)
	GOOS=js GOARCH=wasm $(GO_BUILD) -ldflags='-s -w' -o $@ ./wasm

web/generated/engine.wasm.gzip: .cache/engine.wasm web/tools/pack-engine.ts | $(NODE_MODULES)
	$(NPM_RUN) pack-engine -- $(abspath $<) $(abspath $@)

web/generated/wasm_exec.js: .cache/engine.wasm
	mkdir -p $(@D)
	cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" >$@

web/generated/rules.json: bin/jobsetcheck $(wildcard docs/rules docs/rules/*.md web/tools/collect-rules.ts web/tools/pages/*.ts) | $(NODE_MODULES)
	$(NPM_RUN) collect-rules -- $(abspath $<)

$(NODE_MODULES): web/package-lock.json
	npm --prefix web ci
