// Command timezones writes the names in the time zone database that Go ships, which is the one that kube-apiserver embeds.
package main

import (
	"archive/zip"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := write("time_zones.txt"); err != nil {
		log.Fatal(err)
	}
}

func write(file string) error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	database, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		return err
	}
	var names []string
	for _, zone := range database.File {
		names = append(names, zone.Name+"\n")
	}
	slices.Sort(names)
	return errors.Join(database.Close(), os.WriteFile(file, []byte(strings.Join(names, "")), 0o644))
}
