#!/bin/sh
# Usage, from the repository's root: dist.sh VERSION LDFLAGS OS/ARCH...
# Leaves the built site and the command line for each platform in dist/.
set -eu

version=$1
ldflags=$2
shift 2

archive() {
  tar -czf "dist/$1.tar.gz" -C dist "$1"
  rm -r "dist/$1"
}

rm -rf dist
mkdir dist
cp -R web/dist "dist/jobsetcheck-$version-site"
archive "jobsetcheck-$version-site"

for platform; do
  os=${platform%/*}
  arch=${platform#*/}
  name=jobsetcheck-$version-$os-$arch
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags="-s -w $ldflags" -o "dist/$name/" ./validator/cmd/jobsetcheck
  # Under this name kubectl runs it as a plugin. A hard link takes no room in the archive.
  for program in "dist/$name"/jobsetcheck*; do ln "$program" "dist/$name/kubectl-${program##*/}"; done
  cp LICENSE NOTICE "dist/$name"
  mkdir "dist/$name/licenses"
  cp web/dist/licenses/go.txt "dist/$name/licenses"
  archive "$name"
done

ls dist
