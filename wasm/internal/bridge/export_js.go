package bridge

import "syscall/js"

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
