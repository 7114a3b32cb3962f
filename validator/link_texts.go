package validator

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

var errLinkTooLarge = fmt.Errorf("the input is too large for a link: the limit is %d MiB", MaxLinkBytes>>20)

// linkFiles is the value of a link's "files" parameter.
type linkFiles struct {
	Files []File `json:"files"`
	Old   []File `json:"old,omitempty"`
}

// linkTexts returns the parameters that hold a request's files: "old" and "m" for one file a side, and else "files".
func linkTexts(request Request) ([]string, error) {
	input := linkFiles{slices.Clone(request.Files), slices.Clone(request.Old)}
	if len(input.Files) == 0 {
		input.Files = []File{{}}
	}
	if err := cmp.Or(prepareForLink(input.Files), prepareForLink(input.Old)); err != nil {
		return nil, err
	}
	if len(input.Files) > 1 || len(input.Old) > 1 {
		encoded, err := json.Marshal(input)
		if len(encoded) > 2*MaxLinkBytes {
			return nil, errLinkTooLarge
		}
		return []string{"files=" + pack(encoded)}, err
	}
	var parameters []string
	for _, old := range input.Old {
		parameters = append(parameters, "old="+pack([]byte(old.Text)))
	}
	return append(parameters, "m="+pack([]byte(input.Files[0].Text))), nil
}

// prepareForLink drops the files' byte-order marks, and says why the page would refuse them.
func prepareForLink(files []File) error {
	size := 0
	for i, file := range files {
		files[i].Text = strings.TrimPrefix(file.Text, "\uFEFF")
		if size += len(files[i].Text); size > MaxLinkBytes {
			return errLinkTooLarge
		}
		if !utf8.ValidString(file.Text) {
			return errNotUTF8
		}
	}
	return nil
}

// pack returns unpadded base64url of raw DEFLATE.
func pack(plain []byte) string {
	// The level is valid and the buffer takes any write, so nothing here fails.
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = writer.Write(plain)
	_ = writer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}
