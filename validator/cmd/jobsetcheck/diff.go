package main

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

func (c *check) showFixes(cmd *cobra.Command, in input, run output.Run) error {
	fixed, _, err := fixAll(cmd, in, run, func(file source.File) error {
		if file.IsUTF16() {
			return errors.New("a diff cannot change a UTF-16 file; use --fix, or save it as UTF-8")
		}
		return nil
	})
	if err != nil {
		return err
	}
	var changed []string
	for i, file := range in.files {
		if !file.Stdin && file.Text != fixed.Request.Files[i].Text {
			changed = append(changed, file.Name)
		}
	}
	dir, names := patchNames(changed)
	if dir != source.Canonical(".") {
		cmd.PrintErrf("Apply this diff in %s, as patch and git change no file outside their own folder.\n", output.Plain(dir))
	}
	out := cmd.OutOrStdout()
	for i, file := range in.files {
		name, before, after := file.Name, file.Mark()+file.Text, file.Mark()+fixed.Request.Files[i].Text
		if !file.Stdin {
			name = names[name]
		}
		if err := output.Diff(out, name, before, after, isTerminal(out), c.colored(out)); err != nil {
			return err
		}
	}
	return nil
}

// patchNames returns the folder to apply a diff in, and each file's name from there. That is the working folder if it holds them all.
// Neither patch nor git follows a link.
func patchNames(files []string) (dir string, names map[string]string) {
	outside := func(file string) bool { return !filepath.IsLocal(source.Relative(dir, source.Canonical(file))) }
	if dir = source.Canonical("."); slices.ContainsFunc(files, outside) {
		for dir = filepath.Dir(source.Canonical(files[0])); slices.ContainsFunc(files, outside) && dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
		}
	}
	// git apply drops the first step of each name, unless the first name has only one. patch -p0 drops none.
	names, prefix := map[string]string{}, ""
	for _, file := range files {
		if names[file] = source.Relative(dir, source.Canonical(file)); filepath.Dir(names[file]) != "." {
			prefix = "./"
		}
	}
	for file, name := range names {
		names[file] = prefix + name
	}
	return dir, names
}
