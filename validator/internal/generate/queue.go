package generate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

const (
	gpu       = "example.com/gpu"
	poolLabel = "example.com/pool"
	spotTaint = "example.com/spot"
)

// Queue returns a whole queue set-up and one JobSet or Job, with quotas and Nodes at about what it needs.
func Queue(seed int) validator.Request {
	s := &setUp{random: newRandom(seed), demand: map[string]int64{}}
	s.topological = s.percent(35)
	job := s.job()
	s.addFlavors()
	s.addQueues()
	if s.topological {
		s.addTopology()
	}
	if s.percent(20) {
		s.useOlderVersion()
	}
	return validator.Request{Files: file("queue.yaml", append(s.objects, job)...), Complete: true}
}

type setUp struct {
	random
	topological bool
	objects     []object
	flavors     []string
	// demand is roughly what the job needs, in thousandths. It only aims the quotas; the cluster gives the answer.
	demand map[string]int64
	// pods and cpuEach describe the last pod set, for the Nodes to aim at.
	pods, cpuEach int
}

func (s *setUp) add(kind, name string, spec object) {
	s.objects = append(s.objects, object{"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": object{"name": name}, "spec": spec})
}

func (s *setUp) addFlavors() {
	for _, name := range []string{"standard", "spot", "reserved"}[:pick(s.random, 1, 1, 2, 2, 3)] {
		spec := object{}
		if s.topological && (len(s.flavors) == 0 || s.percent(50)) {
			spec["topologyName"] = "hall"
		}
		if spec["topologyName"] != nil || s.percent(60) {
			spec["nodeLabels"] = object{poolLabel: name}
		}
		if s.percent(18) {
			spec["nodeTaints"] = []object{{"key": spotTaint, "value": "true", "effect": pick(s.random, "NoSchedule", "NoExecute", "PreferNoSchedule")}}
		}
		if s.percent(12) {
			spec["tolerations"] = []object{s.toleration()}
		}
		s.flavors = append(s.flavors, name)
		if !s.percent(2) {
			s.add("ResourceFlavor", name, spec)
		}
	}
}

func (s *setUp) addQueues() {
	resources := slices.Sorted(maps.Keys(s.demand))
	resources = slices.DeleteFunc(resources, func(name string) bool { return name == "pods" && s.percent(80) || s.percent(3) })
	if len(resources) == 0 {
		resources = []string{"cpu"}
	}
	shared := !s.topological && s.percent(60) || s.percent(10)
	scarce := pick(s.random, resources...)
	if s.topological && s.percent(80) {
		scarce = ""
	}
	queue := object{"namespaceSelector": s.namespaceSelector(), "resourceGroups": s.resourceGroups(resources, scarce, shared)}
	if shared {
		s.addCohorts(queue, resources, scarce)
	}
	if s.percent(25) {
		queue["flavorFungibility"] = object{"whenCanBorrow": pick(s.random, "TryNextFlavor", "MayStopSearch")}
	}
	if s.percent(15) {
		queue["queueingStrategy"] = "StrictFIFO"
	}
	if s.percent(5) {
		queue["admissionChecksStrategy"] = object{"admissionChecks": []object{{"name": "budget"}}}
		if s.percent(70) {
			s.add("AdmissionCheck", "budget", object{"controllerName": "example.com/budget"})
		}
	}
	s.add("ClusterQueue", "pool", s.perhapsHeld(queue))
	s.add("LocalQueue", s.mostly("team", "default"), s.perhapsHeld(object{"clusterQueue": s.mostly("pool", "poll")}))
}

func (s *setUp) mostly(usual, rare string) string {
	if s.percent(2) {
		return rare
	}
	return usual
}

func (s *setUp) perhapsHeld(spec object) object {
	if s.percent(3) {
		spec["stopPolicy"] = pick(s.random, "Hold", "HoldAndDrain", "None")
	}
	return spec
}

func (s *setUp) namespaceSelector() any {
	if !s.percent(10) {
		return object{}
	}
	s.objects = append(s.objects, object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": "default", "labels": object{"team": "vision"}}})
	return pick[any](s.random, nil,
		object{"matchLabels": object{"team": pick(s.random, "vision", "speech")}},
		object{"matchLabels": object{"kubernetes.io/metadata.name": pick(s.random, "default", "other")}},
		object{"matchExpressions": []object{{"key": "team", "operator": pick(s.random, "Exists", "DoesNotExist")}}})
}

// addCohorts puts the queue in a tree of up to three levels, with siblings and cohorts that have quota to lend.
func (s *setUp) addCohorts(queue object, resources []string, scarce string) {
	chain := []string{"team", "division", "company"}[:s.between(1, 3)]
	queue["cohortName"] = chain[0]
	groups := func(inCohort bool) []object {
		return []object{s.resourceGroup(resources, s.flavors[:s.between(1, len(s.flavors))], scarce, true, inCohort)}
	}
	for i, name := range chain {
		spec := object{}
		if i+1 < len(chain) {
			spec["parentName"] = chain[i+1]
		} else if s.percent(3) {
			spec["parentName"] = chain[0]
		}
		if s.percent(50) {
			spec["resourceGroups"] = groups(spec["parentName"] != nil)
		}
		if len(spec) > 0 {
			s.add("Cohort", name, spec)
		}
	}
	homes := chain
	if s.percent(35) {
		s.add("Cohort", "branch", object{"parentName": pick(s.random, chain...), "resourceGroups": groups(true)})
		homes = append(slices.Clone(chain), "branch")
	}
	for i := range s.between(0, 2) {
		sibling := object{"namespaceSelector": object{}, "cohortName": pick(s.random, homes...), "resourceGroups": groups(true)}
		s.add("ClusterQueue", "sibling-"+strconv.Itoa(i), sibling)
	}
}

func (s *setUp) resourceGroups(resources []string, scarce string, shared bool) []object {
	if at := slices.Index(resources, gpu); at >= 0 && len(resources) > 1 && len(s.flavors) > 1 && s.percent(50) {
		return []object{
			s.resourceGroup(slices.Delete(slices.Clone(resources), at, at+1), s.flavors[:1], scarce, shared, shared),
			s.resourceGroup([]string{gpu}, s.flavors[1:], scarce, shared, shared),
		}
	}
	return []object{s.resourceGroup(resources, s.flavors, scarce, shared, shared)}
}

// resourceGroup has plenty of all but the scarce resource. Of that it has about the demand, or some quarters of it if others share.
func (s *setUp) resourceGroup(resources, flavors []string, scarce string, shared, limits bool) object {
	var entries []object
	for _, flavor := range flavors {
		var quotas []object
		for _, name := range resources {
			quota := object{"name": name, "nominalQuota": amount(4*s.demand[name] + 4000)}
			if name == scarce {
				nominal := s.quarters(name, 2, 4, 4, 4, 5)
				if shared {
					nominal = s.quarters(name, 0, 1, 1, 2, 2, 3)
				}
				quota["nominalQuota"] = amount(nominal)
				if limits && s.percent(30) {
					quota["borrowingLimit"] = amount(s.quarters(name, 0, 1, 2, 3, 4))
				}
				if limits && s.percent(30) {
					quota["lendingLimit"] = amount(min(nominal, s.quarters(name, 0, 1, 2)))
				}
			}
			quotas = append(quotas, quota)
		}
		entries = append(entries, object{"name": flavor, "resources": quotas})
	}
	return object{"coveredResources": resources, "flavors": entries}
}

// quarters returns one of the given shares of the demand, and now and then the least amount less.
func (s *setUp) quarters(name string, shares ...int64) int64 {
	return max(0, s.demand[name]*pick(s.random, shares...)/4-pick[int64](s.random, 0, 0, 0, 1))
}

func amount(thousandths int64) string {
	return resource.NewMilliQuantity(thousandths, resource.DecimalSI).String()
}

// addTopology lays out Nodes in blocks and racks, each with room for a few of the job's Pods.
func (s *setUp) addTopology() {
	levels := []object{{"nodeLabel": blockLabel}, {"nodeLabel": rackLabel}, {"nodeLabel": hostLabel}}
	s.add("Topology", s.mostly("hall", "room"), object{"levels": levels[:pick(s.random, 2, 3, 3)]})
	for i := range s.between(2, 6) {
		name, rack := fmt.Sprintf("node-%d", i), s.IntN(3)
		labels := object{poolLabel: s.flavors[0], blockLabel: fmt.Sprintf("block-%d", rack/2), rackLabel: fmt.Sprintf("rack-%d", rack), hostLabel: name}
		if s.percent(12) {
			labels[poolLabel] = pick(s.random, s.flavors...)
		}
		if s.percent(4) {
			delete(labels, rackLabel)
		}
		spec := object{}
		if s.percent(8) {
			spec = pick(s.random, object{"unschedulable": true}, object{"taints": []object{{"key": spotTaint, "value": "true", "effect": "NoSchedule"}}})
		}
		room := pick(s.random, 1, 2, (s.pods+1)/2, s.pods, s.pods+1)
		allocatable := object{
			"cpu": amount(int64(room*s.cpuEach) - pick[int64](s.random, 0, 0, 0, 1)), "memory": "64Gi", gpu: "16", "pods": pick(s.random, "110", "110", "110", "2"),
		}
		s.objects = append(s.objects, object{
			"apiVersion": "v1", "kind": "Node", "metadata": object{"name": name, "labels": labels}, "spec": spec,
			"status": object{"allocatable": allocatable, "conditions": []object{{"type": "Ready", "status": s.mostly("True", "False")}}},
		})
	}
}

func (s *setUp) useOlderVersion() {
	for _, o := range s.objects {
		if o["apiVersion"] != "kueue.x-k8s.io/v1beta2" {
			continue
		}
		o["apiVersion"] = "kueue.x-k8s.io/v1beta1"
		if spec, _ := o["spec"].(object); spec["cohortName"] != nil {
			spec["cohort"] = spec["cohortName"]
			delete(spec, "cohortName")
		}
	}
}
