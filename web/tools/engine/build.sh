#!/bin/sh
# Usage, from the repository's root: build.sh MODULE LICENCES PACKAGES
# Builds ./wasm against a pruned copy of its dependencies, gathers their licences, and lists the packages.
set -eu

root=$PWD
stage=.cache/engine

rm -rf "$stage"
mkdir -p "$stage"
tar -cf - --exclude='*_test.go' --exclude=testdata --exclude=conformance go.mod go.sum validator wasm | tar -xf - -C "$stage"
cd "$stage"
export GOWORK=off
go mod vendor

cd vendor
"$root/web/tools/engine/prune.sh"
# Given several files, tail heads each with its name.
find . -type f \( -name 'LICENSE*' -o -name 'NOTICE*' \) | cut -c3- | LC_ALL=C sort | xargs tail -n +1 >"$root/$2"
cd ..

export GOOS=js GOARCH=wasm
go list -mod=vendor -deps ./wasm >"$root/$3"
# finish.ts reads the functions' names, and then drops them.
go build -mod=vendor -trimpath -ldflags=-w -o "$root/$1" ./wasm
