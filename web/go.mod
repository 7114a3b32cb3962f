// This file keeps web/, and the Go files inside node_modules, out of the Go module above.
module web
