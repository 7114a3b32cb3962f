//go:build unix

package source

import (
	"cmp"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsTheOwner(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.yaml")
	// Root can give the file away, and others can give it to one of their groups.
	owner, group := 1234, 5678
	if os.Geteuid() != 0 {
		groups, _ := os.Getgroups()
		groups = append([]int{os.Getegid()}, groups...)
		owner, group = os.Geteuid(), groups[len(groups)-1]
	}
	if err := cmp.Or(os.WriteFile(name, []byte("a: 1\n"), 0o600), os.Chown(name, owner, group)); err != nil {
		t.Fatal(err)
	}
	files, err := new(Reader).Read([]string{name})
	if err != nil {
		t.Fatal(err)
	}
	var got syscall.Stat_t
	if err := cmp.Or(files[0].Write("a: 2\n"), syscall.Stat(name, &got)); err != nil || int(got.Uid) != owner || int(got.Gid) != group {
		t.Errorf("got %d:%d and %v, want %d:%d", got.Uid, got.Gid, err, owner, group)
	}
}

func TestAFailedWriteLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "folder")
	if err := os.Mkdir(target, 0o755); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(target)
	err := replace(target, []byte("a: 1\n"), info)
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) != 1 {
		t.Errorf("got %v, and %v is left", err, entries)
	}
}
