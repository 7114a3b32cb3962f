package output

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSON prints a value as indented JSON. It escapes the characters that a terminal would act on, not all of which the library does.
func JSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	var escaped strings.Builder
	escaped.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r > '~' && actsOnTerminal(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, escaped.String())
	return err
}
