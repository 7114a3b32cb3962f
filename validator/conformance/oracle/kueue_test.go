package oracle

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	config "sigs.k8s.io/kueue/apis/config/v1beta2"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	queuecache "sigs.k8s.io/kueue/pkg/cache/queue"
	schedulercache "sigs.k8s.io/kueue/pkg/cache/scheduler"
	kueuescheduler "sigs.k8s.io/kueue/pkg/scheduler"
	"sigs.k8s.io/kueue/pkg/scheduler/preemption/expectations"
	"sigs.k8s.io/kueue/pkg/workload"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/schedulertest"
)

// cyclePeriod is the longest that Kueue pauses between scheduling cycles.
const cyclePeriod = 10 * time.Millisecond

// kueue is Kueue's queues, cache and scheduler, without its controllers. It runs in a synctest bubble, where waiting takes no time.
type kueue struct {
	t      *testing.T
	ctx    context.Context
	log    logr.Logger
	clock  *clocktesting.FakeClock
	server *server
	cache  *schedulercache.Cache
	queues *queuecache.Manager
}

func startKueue(t *testing.T, c *schedulertest.Cluster) *kueue {
	k := &kueue{t: t, ctx: logr.NewContext(t.Context(), logr.Discard()), clock: clocktesting.NewFakeClock(time.Now()), server: &server{}}
	preemptions := expectations.New()
	k.cache = schedulercache.New(k.server, schedulercache.WithFairSharing(c.FairSharing))
	k.queues = queuecache.NewManagerForUnitTests(k.server, k.cache, queuecache.WithPreemptionExpectations(preemptions))
	k.load(c)
	options := []kueuescheduler.Option{kueuescheduler.WithClock(t, k.clock), kueuescheduler.WithPreemptionExpectations(preemptions)}
	if c.FairSharing {
		fair := &config.FairSharing{}
		for _, strategy := range c.PreemptionStrategies {
			fair.PreemptionStrategies = append(fair.PreemptionStrategies, config.PreemptionStrategy(strategy))
		}
		options = append(options, kueuescheduler.WithFairSharing(fair))
	}
	go k.queues.CleanUpOnContext(k.ctx)
	k.check(kueuescheduler.New(k.queues, k.cache, k.server, k.server, options...).Start(k.ctx))
	return k
}

func (k *kueue) load(c *schedulertest.Cluster) {
	for _, topology := range c.Topologies {
		k.cache.AddOrUpdateTopology(k.log, topology)
	}
	for _, flavor := range c.Flavors {
		k.cache.AddOrUpdateResourceFlavor(k.log, flavor)
	}
	for _, node := range c.Nodes {
		k.cache.TASCache().SyncNode(node)
	}
	for _, pod := range c.Pods {
		k.cache.TASCache().Update(pod, k.log)
	}
	for _, cohort := range c.Cohorts {
		k.check(k.cache.AddOrUpdateCohort(cohort))
		k.queues.AddOrUpdateCohort(k.ctx, cohort)
	}
	for _, cq := range c.ClusterQueues {
		k.check(k.cache.AddClusterQueue(k.ctx, cq))
		k.check(k.queues.AddClusterQueue(k.ctx, cq))
		k.check(k.queues.AddLocalQueue(k.ctx, localQueue(cq)))
	}
}

func (k *kueue) check(err error) {
	k.t.Helper()
	if err != nil {
		k.t.Fatal(err)
	}
}

// submit queues a Workload, a second after the last, and waits for its admission, for a preemption, or for some cycles.
func (k *kueue) submit(wl *api.Workload, cycles int) {
	k.clock.Step(time.Second)
	wl.CreationTimestamp = metav1.NewTime(k.clock.Now())
	k.server.workloads.Store(wl.Name, wl)
	k.check(k.queues.AddOrUpdateWorkload(k.log, wl.DeepCopy()))
	k.await(wl, cycles)
}

func (k *kueue) await(wl *api.Workload, cycles int) {
	for synctest.Wait(); cycles > 0 && !k.holds(wl) && len(k.server.victims) == 0; synctest.Wait() {
		time.Sleep(cyclePeriod)
		cycles--
	}
}

func (k *kueue) holds(wl *api.Workload) bool {
	return k.cache.IsAdded(workload.Info{Obj: wl, ClusterQueue: api.ClusterQueueReference(wl.Spec.QueueName)})
}

// replay submits a Workload and lets its victims leave. Unless it may wait, it is withdrawn if it is not admitted.
func (k *kueue) replay(wl *api.Workload, mayWait bool) {
	const cycles = 3
	k.submit(wl, cycles)
	for len(k.server.victims) > 0 {
		for _, victim := range k.server.victims {
			k.check(k.cache.DeleteWorkload(k.log, workload.Key(victim)))
			k.server.workloads.Delete(victim.Name)
		}
		k.server.victims = nil
		time.Sleep(cyclePeriod)
		k.await(wl, cycles)
	}
	if !mayWait && !k.holds(wl) {
		k.server.workloads.Delete(wl.Name)
		k.queues.DeleteAndForgetWorkload(k.log, workload.Key(wl))
	}
}

// admitted returns the Workloads that hold quota, with their status, by name.
func (k *kueue) admitted() map[string]*api.Workload {
	snapshot, err := k.cache.Snapshot(k.ctx)
	k.check(err)
	admitted := map[string]*api.Workload{}
	for _, cq := range snapshot.ClusterQueues() {
		for _, info := range cq.Workloads {
			admitted[info.Obj.Name] = info.Obj
		}
	}
	return admitted
}

// export adds to a cluster what is running and what waits.
func (k *kueue) export(c *schedulertest.Cluster, submitted []*api.Workload) {
	admitted := k.admitted()
	for _, name := range slices.Sorted(maps.Keys(admitted)) {
		c.Admitted = append(c.Admitted, admitted[name])
	}
	c.Pending = map[string][]*api.Workload{}
	for _, wl := range submitted {
		if _, exists := k.server.workloads.Load(wl.Name); exists && admitted[wl.Name] == nil {
			c.Pending[string(wl.Spec.QueueName)] = append(c.Pending[string(wl.Spec.QueueName)], wl)
		}
	}
}

// server stands in for the API server: it has Workloads and bare Namespaces, forgets what is written, and notes preemptions.
type server struct {
	client.Client
	workloads sync.Map

	mu      sync.Mutex
	victims []*api.Workload
	// preemptedAt is the time of the cycle that chose the first victims, and firstVictims how many it chose.
	preemptedAt  time.Time
	firstVictims int
}

func (s *server) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	wl, isWorkload := into.(*api.Workload)
	stored, exists := s.workloads.Load(key.Name)
	switch {
	case isWorkload && exists:
		stored.(*api.Workload).DeepCopyInto(wl)
	case isWorkload:
		return errors.NewNotFound(api.Resource("workloads"), key.Name)
	}
	return nil
}

func (*server) List(context.Context, client.ObjectList, ...client.ListOption) error { return nil }

func (*server) Status() client.SubResourceWriter { return statusWriter{} }

func (s *server) Eventf(regarding, _ runtime.Object, _, reason, _, _ string, _ ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if reason != api.WorkloadPreempted {
		return
	}
	if len(s.victims) == 0 {
		s.preemptedAt = time.Now()
	}
	if s.victims = append(s.victims, regarding.(*api.Workload)); time.Now().Equal(s.preemptedAt) {
		s.firstVictims = len(s.victims)
	}
}

type statusWriter struct{ client.SubResourceWriter }

func (statusWriter) Patch(context.Context, client.Object, client.Patch, ...client.SubResourcePatchOption) error {
	return nil
}
