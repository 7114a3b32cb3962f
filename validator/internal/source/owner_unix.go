//go:build unix

package source

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a new file the owner and the group of another.
func copyOwner(to *os.File, from fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	has, wanted := info.Sys().(*syscall.Stat_t), from.Sys().(*syscall.Stat_t)
	if has.Uid == wanted.Uid && has.Gid == wanted.Gid {
		return nil
	}
	return to.Chown(int(wanted.Uid), int(wanted.Gid))
}
