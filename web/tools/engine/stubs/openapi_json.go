// Package json stands in for the codec of OpenAPI documents. Schemas reach the validator as Go values.
package json

const absent = "the WebAssembly module has no codec for OpenAPI documents"

func Deterministic(bool) any              { panic(absent) }
func Marshal(any, ...any) ([]byte, error) { panic(absent) }
func MarshalEncode(any, any) error        { panic(absent) }
func Unmarshal([]byte, any) error         { panic(absent) }
func UnmarshalDecode(any, any) error      { panic(absent) }
