package main

import (
	_ "embed"
	"encoding/json"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/wasm/internal/bridge"
)

//go:embed warm-up.yaml
var sample string

// warmUp does with a sample what the page does. That prepares the known messages, parses the usual schemas and compiles their CEL rules.
func warmUp(validate bridge.Method) {
	validator.LooksLikeMessage(sample)
	request, err := json.Marshal(validator.Request{Files: []validator.File{{Name: "warm-up.yaml", Text: sample}}})
	if err == nil {
		_, err = validate(string(request))
	}
	if err != nil {
		panic(err)
	}
}
