package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

// Object is one Kubernetes object, as kubectl prints it.
type Object = map[string]any

// Kubectl runs the user's own kubectl. It only ever reads.
type Kubectl struct {
	// Flags choose the cluster and the user: "--context=prod".
	Flags []string
}

// errUnknownType is for a kind that the cluster lacks, as its project is not installed.
var errUnknownType = errors.New("the cluster does not have this kind")

func (k Kubectl) run(ctx context.Context, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, "kubectl", slices.Concat(k.Flags, args)...)
	command.Stderr = &complaint
	printed, err := command.Output()
	lines := strings.Split(strings.TrimSpace(complaint.String()), "\n")
	switch last := strings.TrimPrefix(lines[len(lines)-1], "error: "); {
	case err == nil:
		return printed, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("kubectl is not on the PATH; this command reads the cluster through it")
	case strings.Contains(last, "doesn't have a resource type"):
		return nil, fmt.Errorf("%w: %s", errUnknownType, last)
	default:
		return nil, errors.New(cmp.Or(last, err.Error()))
	}
}

// Namespace returns that of kubectl's context.
func (k Kubectl) Namespace(ctx context.Context) (string, error) {
	printed, err := k.run(ctx, "config", "view", "--minify", "--output=jsonpath={..namespace}")
	return cmp.Or(strings.TrimSpace(string(printed)), "default"), err
}

// get returns the objects that kubectl get prints for the arguments, without what a check does not read.
func (k Kubectl) get(ctx context.Context, args ...string) ([]Object, error) {
	printed, err := k.run(ctx, append([]string{"get", "--output=json"}, args...)...)
	if err != nil || len(printed) == 0 {
		return nil, err
	}
	var whole Object
	if err := json.Unmarshal(printed, &whole); err != nil {
		return nil, fmt.Errorf("kubectl did not print JSON: %w", err)
	}
	items, isList := whole["items"].([]any)
	if !isList {
		items = []any{whole}
	}
	var objects []Object
	for _, item := range items {
		if o, ok := item.(Object); ok {
			objects = append(objects, redact(o))
		}
	}
	return objects, nil
}

// Job returns one object, named as kubectl takes it: "jobset/train".
func (k Kubectl) Job(ctx context.Context, namespace, reference string) (Object, error) {
	objects, err := k.get(ctx, "--namespace="+namespace, "--", reference)
	if err == nil && len(objects) != 1 {
		err = fmt.Errorf("%q names %d objects; name one, as in jobset/train", reference, len(objects))
	}
	if err != nil {
		return nil, err
	}
	return objects[0], nil
}
