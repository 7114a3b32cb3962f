package bridge

import (
	"errors"
	"strings"
	"syscall/js"
)

// Export defines a global object whose functions each take a JSON string and return a promise of one.
func Export(name string, methods map[string]Method) {
	functions := map[string]any{}
	for key, method := range methods {
		functions[key] = js.FuncOf(func(_ js.Value, args []js.Value) any {
			argument := "null"
			if len(args) > 0 {
				argument = args[0].String()
			}
			return promise(func() (string, error) { return method(argument) })
		})
	}
	js.Global().Set(name, functions)
}

// promise runs work in a goroutine: waiting for IndexedDB inside a callback would deadlock.
func promise(work func() (string, error)) js.Value {
	var resolve, reject js.Value
	executor := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve, reject = args[0], args[1]
		return nil
	})
	defer executor.Release()
	result := js.Global().Get("Promise").New(executor)
	// Started in the executor, work would run there. The promise would then swallow a stack overflow, and Go run on broken.
	go func() {
		if answer, err := work(); err != nil {
			reject.Invoke(js.Global().Get("Error").New(err.Error()))
		} else {
			resolve.Invoke(answer)
		}
	}()
	return result
}

// ExportLarge adds a function to an exported object. After its JSON string, it takes a text as a Uint8Array, which JSON would copy many times.
func ExportLarge(name, key string, method func(text string) Method) {
	js.Global().Get(name).Set(key, js.FuncOf(func(_ js.Value, args []js.Value) any {
		return promise(func() (string, error) {
			if len(args) < 2 || !args[1].InstanceOf(js.Global().Get("Uint8Array")) {
				return "", errors.New("the second argument must be a Uint8Array")
			}
			return method(textOf(args[1]))(args[0].String())
		})
	}))
}

// textOf copies in pieces, so that Go holds the text only once.
func textOf(bytes js.Value) string {
	var text strings.Builder
	size, piece := bytes.Length(), make([]byte, 1<<20)
	text.Grow(size)
	for text.Len() < size {
		text.Write(piece[:js.CopyBytesToGo(piece, bytes.Call("subarray", text.Len()))])
	}
	return text.String()
}

// Notify calls a function that JavaScript has set on an exported object, if it has.
func Notify(name, key string, value any) {
	if listener := js.Global().Get(name).Get(key); listener.Type() == js.TypeFunction {
		listener.Invoke(value)
	}
}

// Await calls a function that JavaScript has set on an exported object, and waits for the text that it promises.
// A rejection is JavaScript's to handle: Await then never returns.
func Await(name, key, argument string) string {
	answer := make(chan string, 1)
	resolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0].String()
		return nil
	})
	defer resolved.Release()
	js.Global().Get(name).Call(key, argument).Call("then", resolved)
	return <-answer
}
