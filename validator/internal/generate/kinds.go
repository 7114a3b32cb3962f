package generate

import (
	"slices"
	"strconv"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Kinds are those that have samples in valid/kinds.
var Kinds = []string{
	"LeaderWorkerSet", "TrainJob", "RayJob", "RayCluster", "RayService", "Deployment", "StatefulSet", "CronJob", "Pod",
	"PyTorchJob", "TFJob", "JAXJob", "XGBoostJob", "PaddleJob", "MPIJob", "AppWrapper",
}

// loadSamples returns each kind's samples. A sample is a job with its runtime, or the Pods of a group.
var loadSamples = sync.OnceValues(func() (map[string][][]object, *corpus) {
	samples := map[string][][]object{}
	var all []object
	for _, kind := range Kinds {
		var sample []object
		for _, o := range readData("valid/kinds/" + kind + ".yaml") {
			all, sample = append(all, o), append(sample, o)
			annotations, _ := o["metadata"].(object)["annotations"].(object)
			total, grouped := annotations["kueue.x-k8s.io/pod-group-total-count"]
			if o["kind"] == kind && (!grouped || total == strconv.Itoa(len(sample))) {
				samples[kind], sample = append(samples[kind], sample), nil
			}
		}
	}
	c := &corpus{}
	c.learn(all, "parts.yaml", "kind_parts.yaml")
	return samples, c
})

// OfKind returns a valid sample of one of Kinds with up to two random changes, and queues with about the quota that it needs.
// A fifth are updates of the unchanged sample.
func OfKind(kind string, seed int) validator.Request {
	r := newRandom(seed*len(Kinds) + slices.Index(Kinds, kind))
	samples, c := loadSamples()
	var sample []object
	for _, o := range pick(r, samples[kind]...) {
		sample = append(sample, runtime.DeepCopyJSON(o))
	}
	request := validator.Request{Complete: true}
	changes := pick(r, 0, 1, 1, 1, 1, 2, 2)
	if r.percent(20) {
		request.Old, changes = file("old.yaml", sample...), max(1, changes)
	}
	mutator{r, c, pick(r, sample...)}.change(changes)
	request.Files = file("kind.yaml", append(smallQueues(r), sample...)...)
	return request
}

// smallQueues has one or two flavors. The samples ask for six to eight CPUs.
func smallQueues(r random) []object {
	s := &setUp{random: r}
	var flavors []object
	for _, name := range []string{"standard", "spot"}[:r.between(1, 2)] {
		s.add("ResourceFlavor", name, object{"nodeLabels": object{poolLabel: name}})
		flavors = append(flavors, object{"name": name, "resources": []object{
			{"name": "cpu", "nominalQuota": pick(r, 4, 6, 7, 8, 12, 32)},
			{"name": "memory", "nominalQuota": "64Gi"},
			{"name": gpu, "nominalQuota": pick(r, 2, 8, 8, 8)},
		}})
	}
	group := object{"coveredResources": []string{"cpu", "memory", gpu}, "flavors": flavors}
	s.add("ClusterQueue", "pool", object{"namespaceSelector": object{}, "resourceGroups": []object{group}})
	s.add("LocalQueue", "team", object{"clusterQueue": "pool"})
	return s.objects
}
