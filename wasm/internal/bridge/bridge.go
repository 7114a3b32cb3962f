// Package bridge turns Go functions into functions from JSON to JSON, for JavaScript to call.
package bridge

import (
	"encoding/json"
	"fmt"
)

// Method takes one argument as JSON and returns its result as JSON.
type Method func(argument string) (string, error)

// Of wraps a function. A panic in it becomes an error, so that the module lives to take the next call.
func Of[In, Out any](f func(In) (Out, error)) Method {
	return func(argument string) (result string, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error: %v", cause)
			}
		}()
		var in In
		if err := json.Unmarshal([]byte(argument), &in); err != nil {
			return "", fmt.Errorf("the argument cannot be read: %w", err)
		}
		out, err := f(in)
		if err != nil {
			return "", err
		}
		encoded, err := json.Marshal(out)
		return string(encoded), err
	}
}

// Pure wraps a function that returns no error.
func Pure[In, Out any](f func(In) Out) Method {
	return Of(func(in In) (Out, error) { return f(in), nil })
}

// Action wraps a function whose result is null.
func Action[In any](f func(In) error) Method {
	return Of(func(in In) (any, error) { return nil, f(in) })
}

// Query wraps a function whose argument is null.
func Query[Out any](f func() (Out, error)) Method {
	return Of(func(any) (Out, error) { return f() })
}
