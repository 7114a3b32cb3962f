package main

import (
	"fmt"
	"io"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// slowInput is the size from which reading takes long enough to show.
const slowInput = 4 << 20

// validateShowingProgress keeps one line of a terminal up to date, and clears it at the end. The terminal may be nil.
func validateShowingProgress(request validator.Request, terminal io.Writer) validator.Report {
	const clearLine = "\r\x1b[K"
	shown := false
	checked := validator.ValidateWithProgress(request, func(done, total int) {
		if shown = terminal != nil && total >= slowInput; shown {
			_, _ = fmt.Fprintf(terminal, "%sReading %d MB: %d%%", clearLine, total/1e6, done/(total/100))
		}
	})
	if shown {
		_, _ = io.WriteString(terminal, clearLine)
	}
	return checked
}
