package queueing

import (
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const specPath rule.Path = "spec"

// index holds the objects that admission depends on. It is built once for an input.
type index struct {
	localQueues, clusterQueues, cohorts, flavors, topologies       *shelf
	checks, provisioningConfigs, multiKueueConfigs, workerClusters *shelf
	workloadPriorities, podPriorities                              *shelf
	namespaces, limitRanges, runtimeClasses                        *shelf

	forest forest
	// needed has a key for each object that some ClusterQueue uses. Its value says whether a fault in the object stops a queue.
	needed map[*definitions]bool
	// nodeSets holds the Nodes of each pair of a flavor and a Topology.
	nodeSets cache[[2]*rule.Object, *nodeSet]
}

func indexOf(in *rule.Input) *index { return rule.Memo(in, newIndex) }

func newIndex(in *rule.Input) *index {
	ix := &index{
		localQueues:         shelve[api.LocalQueue](in),
		clusterQueues:       shelve[api.ClusterQueue](in),
		cohorts:             shelve[api.Cohort](in),
		flavors:             shelve[api.ResourceFlavor](in),
		topologies:          shelve[api.Topology](in),
		checks:              shelve[api.AdmissionCheck](in),
		provisioningConfigs: shelve[api.ProvisioningRequestConfig](in),
		multiKueueConfigs:   shelve[api.MultiKueueConfig](in),
		workerClusters:      shelve[api.MultiKueueCluster](in),
		workloadPriorities:  shelve[api.WorkloadPriorityClass](in),
		podPriorities:       shelve[schedulingv1.PriorityClass](in),
		namespaces:          shelve[corev1.Namespace](in),
		limitRanges:         shelve[corev1.LimitRange](in),
		runtimeClasses:      shelve[nodev1.RuntimeClass](in),
		needed:              map[*definitions]bool{},
	}
	ix.forest.plant(ix)
	cohorts := map[string]bool{}
	for _, o := range rule.Objects[api.ClusterQueue](in) {
		ix.markNeeds(&o.View.(*api.ClusterQueue).Spec)
		ix.markUpwards(parentOf(o), cohorts)
	}
	for name := range cohorts {
		ix.needed[ix.cohorts.find("", name)] = true
	}
	return ix
}

func (ix *index) markNeeds(spec *api.ClusterQueueSpec) {
	local := !ix.dispatches(spec)
	for _, group := range spec.ResourceGroups {
		for _, flavor := range group.Flavors {
			d := ix.flavors.find("", string(flavor.Name))
			ix.needed[d] = ix.needed[d] || local
		}
	}
	for _, check := range admissionChecks(spec) {
		ix.needed[ix.checks.find("", string(check.Name))] = true
	}
}

// shelf holds the objects of one kind.
type shelf struct {
	kind    string
	byName  map[[2]string]*definitions
	inOrder []*definitions
	// names lists each namespace's names, and homes each name's namespaces, in input order.
	names, homes map[string][]string
	// blurred is set if an object's name cannot be read, so that it may be any that is sought.
	blurred bool
}

func shelve[T any](in *rule.Input) *shelf {
	s := &shelf{kind: reflect.TypeFor[T]().Name(), byName: map[[2]string]*definitions{}, names: map[string][]string{}, homes: map[string][]string{}}
	for _, o := range rule.Objects[T](in) {
		s.blurred = s.blurred || !readable(o, rule.NamePath, rule.NamespacePath)
		d := s.find(o.Namespace, o.Name)
		if d == nil {
			d = &definitions{kind: s.kind, bySource: map[*manifest.Source][]*rule.Object{}}
			s.byName[[2]string{o.Namespace, o.Name}] = d
			s.inOrder = append(s.inOrder, d)
			s.names[o.Namespace] = append(s.names[o.Namespace], o.Name)
			s.homes[o.Name] = append(s.homes[o.Name], o.Namespace)
		}
		d.distinct = withVariant(d.distinct, o)
		d.bySource[o.Text.Source] = withVariant(d.bySource[o.Text.Source], o)
	}
	return s
}

func (s *shelf) find(namespace, name string) *definitions {
	return s.byName[[2]string{namespace, name}]
}

func (s *shelf) empty() bool { return len(s.byName) == 0 }

// definitions are the objects of one name that differ in what admission reads: in all the input, and in each file.
type definitions struct {
	kind     string
	distinct []*rule.Object
	bySource map[*manifest.Source][]*rule.Object
}

// all returns every object that a reading may pick.
func (d *definitions) all() []*rule.Object {
	return slices.Concat(slices.Collect(maps.Values(d.bySource))...)
}

// withVariant stops adding once there are more variants than are ever tried.
func withVariant(variants []*rule.Object, o *rule.Object) []*rule.Object {
	if len(variants) > mostReadings || slices.ContainsFunc(variants, func(other *rule.Object) bool { return alike(o, other) }) {
		return variants
	}
	return append(variants, o)
}

func alike(a, b *rule.Object) bool {
	paths := []rule.Path{specPath, "overhead"}
	switch a.View.(type) {
	case *corev1.Namespace:
		paths = []rule.Path{rule.LabelsPath}
	case *corev1.Node:
		paths = nodePaths
	}
	return !slices.ContainsFunc(paths, func(path rule.Path) bool {
		x, _ := path.Get(a.Value)
		y, _ := path.Get(b.Value)
		return !reflect.DeepEqual(x, y)
	})
}

func readable(o *rule.Object, paths ...rule.Path) bool {
	return !slices.ContainsFunc(paths, func(path rule.Path) bool { return !o.Readable(path) })
}
