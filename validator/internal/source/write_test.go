package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteRefusesToLoseAnything(t *testing.T) {
	const loneSurrogate = "\xFF\xFEa\x00\x00\xD8b\x00"
	for want, c := range map[string]struct{ read, atWrite string }{
		"changed while it was checked": {"a: 1\n", "a: 2\n"},
		"not valid UTF-16":             {loneSurrogate, loneSurrogate},
	} {
		name := filepath.Join(t.TempDir(), "a.yaml")
		save := func(text string) {
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		save(c.read)
		files, err := new(Reader).Read([]string{name})
		if err != nil {
			t.Fatal(err)
		}
		save(c.atWrite)
		if err := files[0].Write("fixed\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if kept, _ := os.ReadFile(name); string(kept) != c.atWrite {
			t.Errorf("the file now holds %q", kept)
		}
	}
}
