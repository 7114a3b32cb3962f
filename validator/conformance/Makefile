# docs/conformance.md describes these targets and their settings.
FLAGS := $(if $(KUBERNETES),-kubernetes $(KUBERNETES)) $(if $(CONTROLLERS),-controllers $(CONTROLLERS))
HARNESS := ../../bin/conformance
SETUPS ?= 100000

.PHONY: all harness record export replay draw oracle
.NOTPARALLEL:

all: $(if $(SEED),draw,record export replay)

harness:
	go build -trimpath -o $(HARNESS) .

record export: harness
	$(HARNESS) $(FLAGS) $@

replay:
	go test -C ../.. -trimpath -v ./validator/internal/recording

draw: harness
	$(HARNESS) $(FLAGS) -seed $(SEED) $(if $(SIZE),-size $(SIZE)) compare

oracle:
	GOGC=800 go test -trimpath -v -timeout 0 ./oracle -set-ups $(SETUPS) $(if $(SEED),-first $(SEED)000000)
