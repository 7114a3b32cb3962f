//go:build !unix

package source

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where a new file takes its permissions from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
