package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	goyaml "go.yaml.in/yaml/v2"
	"sigs.k8s.io/yaml"
)

const (
	exportedNodes = 5000
	queuesFile    = "validator/testdata/speed/queues.yaml"
)

type object = map[string]any

// writeExports writes a large cluster as kubectl prints it, to export.json and export.yaml: the sample's queues, and Nodes in racks of 16.
func writeExports(dir string) error {
	queues, err := os.ReadFile(queuesFile)
	if err != nil {
		return err
	}
	var items []object
	for document := range strings.SplitSeq(string(queues), "---\n") {
		var o object
		if err := yaml.Unmarshal([]byte(document), &o); err != nil {
			return err
		}
		items = append(items, o)
	}
	for i := range exportedNodes {
		items = append(items, node(i))
	}
	list := object{"apiVersion": "v1", "kind": "List", "items": items}
	asJSON, jsonErr := json.MarshalIndent(list, "", "    ")
	asYAML, yamlErr := goyaml.Marshal(list)
	return errors.Join(jsonErr, yamlErr,
		os.WriteFile(filepath.Join(dir, "export.json"), asJSON, 0o600), os.WriteFile(filepath.Join(dir, "export.yaml"), asYAML, 0o600))
}

// node has the bulk of a real one: 34 labels, 5 conditions and 45 images.
func node(i int) object {
	const stamp = "2026-01-05T10:00:00Z"
	name := fmt.Sprintf("gpu-%05d", i)
	labels := object{
		"kubernetes.io/hostname": name, "example.com/pool": "gpu", "example.com/rack": fmt.Sprint("rack-", i/16), "example.com/block": fmt.Sprint("block-", i/256),
	}
	for n := range 30 {
		labels[fmt.Sprint("feature.example.com/cpu-flag-", n)] = "true"
	}
	var conditions, images []object
	for _, kind := range []string{"NetworkUnavailable", "MemoryPressure", "DiskPressure", "PIDPressure", "Ready"} {
		conditions = append(conditions, object{
			"type": kind, "status": map[bool]string{true: "True", false: "False"}[kind == "Ready"], "reason": "Kubelet" + kind,
			"message": "reported by the kubelet", "lastHeartbeatTime": stamp, "lastTransitionTime": stamp,
		})
	}
	for n := range 45 {
		image := fmt.Sprint("registry.example.com/team/image-", n)
		images = append(images, object{"names": []string{fmt.Sprintf("%s@sha256:%x", image, sha256.Sum256([]byte(image))), image + ":1.0"}, "sizeBytes": 1e8 + n})
	}
	room := object{"cpu": "96", "memory": "1400Gi", "ephemeral-storage": "5000Gi", "pods": "110", "nvidia.com/gpu": "8"}
	return object{
		"apiVersion": "v1", "kind": "Node",
		"metadata": object{"name": name, "labels": labels, "creationTimestamp": stamp, "resourceVersion": fmt.Sprint(i + 1), "uid": name},
		"spec":     object{"providerID": "example://" + name},
		"status":   object{"allocatable": room, "capacity": room, "conditions": conditions, "images": images},
	}
}

// compareExport times a check of the sample with an export, and a bare parse of that export, in turn.
func compareExport(ctx context.Context, file string) (comparison, error) {
	return compare(3, func() (timing, error) {
		return timed(exec.CommandContext(ctx, ourProgram, "--complete", sampleFile, file))
	}, func() (timing, error) {
		if filepath.Ext(file) == ".json" {
			return timed(exec.CommandContext(ctx, "python3", "-c", "import json, sys; json.load(open(sys.argv[1]))", file))
		}
		return timed(exec.CommandContext(ctx, os.Args[0], "-parse-yaml", file))
	})
}

func parseYAML(file string) error {
	text, err := os.ReadFile(file)
	return errors.Join(err, goyaml.Unmarshal(text, new(any)))
}
