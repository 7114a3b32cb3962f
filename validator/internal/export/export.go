// Package export reads from a cluster what a check needs, through the user's own kubectl.
package export

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// A query is one run of kubectl get.
type query struct {
	resource string
	scope    scope
	args     []string
}

type scope int

const (
	clusterWide scope = iota
	// inNamespace is for what acts only on the job's own namespace.
	inNamespace
	// everywhere is for what holds quota or Nodes in any namespace. If that is denied, the job's own is read.
	everywhere
)

const (
	kueueGroup = ".kueue.x-k8s.io"
	// kueueNamespace is where Kueue's manifests put its Configuration.
	kueueNamespace = "kueue-system"
	mostAtOnce     = 6
)

func queries(namespace string) []query {
	all := []query{
		{"namespaces", clusterWide, []string{namespace}},
		{"configmaps", clusterWide, []string{"--namespace=" + kueueNamespace, "--ignore-not-found", "kueue-manager-config"}},
	}
	add := func(scope scope, group, resources string) {
		for resource := range strings.FieldsSeq(resources) {
			all = append(all, query{resource: resource + group, scope: scope})
		}
	}
	add(clusterWide, "", "priorityclasses runtimeclasses validatingadmissionpolicies validatingadmissionpolicybindings")
	add(inNamespace, "", "limitranges resourcequotas resourceclaimtemplates")
	add(clusterWide, ".trainer.kubeflow.org", "clustertrainingruntimes")
	add(inNamespace, ".trainer.kubeflow.org", "trainingruntimes")
	add(clusterWide, kueueGroup, "resourceflavors topologies admissionchecks provisioningrequestconfigs multikueueconfigs multikueueclusters "+
		"workloadpriorityclasses cohorts clusterqueues")
	add(everywhere, kueueGroup, "localqueues workloads")
	add(clusterWide, "", "nodes")
	return all
}

// boundPods take room on Nodes, which only topology-aware scheduling counts.
var boundPods = query{"pods", everywhere, []string{"--field-selector=spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed"}}

// Export is what could be read of a cluster.
type Export struct {
	Objects []Object
	// Unread says what could not be read, and why. If there is any, the export is not complete.
	Unread []Unread
}

// Unread is a resource that kubectl could not list, in whole or in part.
type Unread struct{ What, Why string }

// Cluster reads the queues, what runs in them, the Nodes, and the policies of one namespace. It fails only if it can read nothing.
func (k Kubectl) Cluster(ctx context.Context, namespace string) (Export, error) {
	all := queries(namespace)
	parts := make([]Export, len(all))
	var running errgroup.Group
	running.SetLimit(mostAtOnce)
	for i, q := range all {
		running.Go(func() error {
			parts[i] = k.ask(ctx, q, namespace)
			return ctx.Err()
		})
	}
	if err := running.Wait(); err != nil {
		return Export{}, err
	}
	var whole Export
	for _, part := range parts {
		whole.add(part)
	}
	if len(whole.Objects) == 0 && len(whole.Unread) > 0 {
		return whole, fmt.Errorf("cannot read the cluster: %s", whole.Unread[0].Why)
	}
	if whole.has("Topology") && whole.has("Node") {
		whole.add(k.ask(ctx, boundPods, namespace))
	}
	return whole, nil
}

// Events returns those of a namespace that are about a job, or about an object that is named after it.
func (k Kubectl) Events(ctx context.Context, namespace, job string) []Object {
	events := k.ask(ctx, query{resource: "events", scope: inNamespace}, namespace).Objects
	return slices.DeleteFunc(events, func(event Object) bool {
		return !strings.Contains("-"+fieldpath.Path("involvedObject.name").Text(event)+"-", "-"+job+"-")
	})
}

func (k Kubectl) ask(ctx context.Context, q query, namespace string) Export {
	where := map[scope][]string{inNamespace: {"--namespace=" + namespace}, everywhere: {"--all-namespaces"}}[q.scope]
	objects, err := k.get(ctx, slices.Concat([]string{q.resource}, where, q.args)...)
	if err == nil || errors.Is(err, errUnknownType) {
		return Export{Objects: objects}
	}
	what := strings.TrimSuffix(q.resource, kueueGroup)
	if q.scope == everywhere {
		q.scope = inNamespace
		if own := k.ask(ctx, q, namespace); len(own.Unread) == 0 {
			objects, what = own.Objects, what+" of other namespaces"
		}
	}
	return Export{Objects: objects, Unread: []Unread{{what, err.Error()}}}
}

func (e *Export) add(other Export) {
	e.Objects, e.Unread = append(e.Objects, other.Objects...), append(e.Unread, other.Unread...)
}

func (e *Export) has(kind string) bool {
	return slices.ContainsFunc(e.Objects, func(o Object) bool { return o["kind"] == kind })
}

// Missing names what could not be read.
func (e *Export) Missing() (names []string) {
	for _, unread := range e.Unread {
		names = append(names, unread.What)
	}
	return names
}

// YAML returns the objects under a comment that says whether they are complete.
func (e *Export) YAML() (string, error) {
	coverage := "The queue set-up is complete."
	if len(e.Unread) > 0 {
		coverage = "It is not complete: it lacks " + strings.Join(e.Missing(), ", ") + "."
	}
	documents, err := Documents(e.Objects)
	return "# Exported by jobsetcheck, without environment values and commands.\n# " + coverage + "\n" + documents, err
}

// Documents returns objects as YAML, a document each.
func Documents(objects []Object) (string, error) {
	documents := make([]string, len(objects))
	for i, o := range objects {
		document, err := yaml.Marshal(o)
		if err != nil {
			return "", err
		}
		documents[i] = string(document)
	}
	return strings.Join(documents, "---\n"), nil
}
