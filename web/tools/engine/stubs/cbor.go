// Package direct stands in for the CBOR codec. Manifests are YAML or JSON.
package direct

const absent = "the WebAssembly module has no CBOR codec"

func Marshal(any) ([]byte, error)     { panic(absent) }
func Unmarshal([]byte, any) error     { panic(absent) }
func Diagnose([]byte) (string, error) { panic(absent) }
