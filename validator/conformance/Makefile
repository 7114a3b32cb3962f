# Settings for ready-made programs: make conformance KUBERNETES=DIR CONTROLLERS=DIR. See docs/conformance.md.
FLAGS := $(if $(KUBERNETES),-kubernetes $(KUBERNETES)) $(if $(CONTROLLERS),-controllers $(CONTROLLERS))
HARNESS := ../../bin/conformance

.PHONY: all harness record export replay
.NOTPARALLEL:

all: record export replay

harness:
	go build -o $(HARNESS) .

record export: harness
	$(HARNESS) $(FLAGS) $@

replay:
	go test -C ../.. -v ./validator/internal/recording
