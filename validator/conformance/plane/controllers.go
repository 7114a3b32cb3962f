package plane

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Settings are what the controllers are started with.
type Settings struct {
	// Gates holds JobSet's and Kueue's feature gates.
	Gates map[string]bool
	// Kueue is Kueue's Configuration, or nil for the default one.
	Kueue Object
	// Others names those of OtherOperators whose programs are needed.
	Others []string
}

// Acting says which controllers act. With "" none does. The webhooks are always served.
type Acting string

// The choices of controllers.
const (
	AllButKueue Acting = "all but Kueue"
	KueueAlone  Acting = "Kueue alone"
	// Everything includes the scheduler.
	Everything Acting = "everything"
)

func (a Acting) includes(operator string) bool {
	return a == Everything || a == KueueAlone && operator == Kueue || a == AllButKueue && operator != Kueue
}

// manager is an operator's program, which both serves webhooks and reconciles.
type manager struct {
	Operator
	webhook *net.TCPAddr
	config  Object
	process *process
}

// heldLease is a lease that never expires. A manager that waits for it serves its webhooks and changes nothing.
const heldLease = "held-by-the-harness"

func (p *Plane) holdLease(ctx context.Context) error {
	_, _, err := p.Create(ctx, Object{
		"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": Object{"name": heldLease, "namespace": "default"},
		"spec": Object{"holderIdentity": "harness", "leaseDurationSeconds": 1 << 30, "renewTime": metav1.NewMicroTime(time.Now())},
	})
	return err
}

// Run starts and stops programs until every webhook is served and just the chosen controllers act.
func (p *Plane) Run(ctx context.Context, settings Settings, acting Acting) (err error) {
	p.controllerManager, err = p.runKubernetes(p.controllerManager, acting == AllButKueue || acting == Everything, "kube-controller-manager",
		"--controllers=job-controller,deployment-controller,replicaset-controller,statefulset-controller")
	if err != nil {
		return err
	}
	if p.scheduler, err = p.runKubernetes(p.scheduler, acting == Everything, "kube-scheduler"); err != nil {
		return err
	}
	for _, m := range p.managers {
		acts := acting.includes(m.Name)
		needed := m.release.Installed() || slices.Contains(settings.Others, m.Name) && (acts || m.webhooks != "")
		if !needed {
			m.process.stop()
			m.process = nil
		} else if err := p.restart(ctx, m, p.configuration(m, settings, acts)); err != nil {
			return err
		}
	}
	return p.Until(ctx, "the webhooks", func() (bool, error) { return p.serving(ctx), nil })
}

// runKubernetes starts or stops one of Kubernetes' own controllers.
func (p *Plane) runKubernetes(running *process, wanted bool, program string, args ...string) (*process, error) {
	switch {
	case !wanted:
		running.stop()
		return nil, nil
	case running != nil:
		return running, nil
	}
	return p.start(p.programs.kubernetes(program), append(args,
		"--kubeconfig", p.path("kubeconfig"), "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")...)
}

func (p *Plane) restart(ctx context.Context, m *manager, config Object) (err error) {
	if m.process != nil && m.process.check() == nil && reflect.DeepEqual(config, m.config) {
		return nil
	}
	m.process.stop()
	if err := p.programs.provide(ctx, m.Operator); err != nil {
		return err
	}
	if m.Name == Kueue {
		if err := provideKueueMetricsCertificate(); err != nil {
			return err
		}
	}
	args := m.flags
	if m.main == "" {
		args = []string{fmt.Sprint("-webhook-port=", m.webhook.Port), fmt.Sprint("-reconcile=", config["reconcile"])}
	} else if m.configuration != "" {
		file, err := p.writeJSON(m.Name+".json", config)
		if err != nil {
			return err
		}
		args = []string{"--config", file, "--zap-encoder=json", "--zap-log-level=error"}
	}
	m.config = config
	m.process, err = p.start(p.programs.controller(m.Operator), args...)
	return err
}

// serving reports whether every webhook server listens, and those for a JobSet answer, whatever they say.
func (p *Plane) serving(ctx context.Context) bool {
	for _, m := range p.managers {
		if m.process != nil && m.webhooks != "" {
			connection, err := net.DialTCP("tcp", nil, m.webhook)
			if err != nil {
				return false
			}
			_ = connection.Close() // Nothing was sent.
		}
	}
	probe := Object{"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "metadata": Object{"name": "probe"}}
	_, err := p.send(ctx, http.MethodPost, "/apis/jobset.x-k8s.io/v1alpha2/namespaces/default/jobsets?dryRun=All", probe)
	return err == nil || !Transient(err.Error())
}

// Has reports whether an operator's CRDs are installed.
func (p *Plane) Has(operator string) bool {
	return slices.ContainsFunc(p.managers, func(m *manager) bool { return m.Name == operator })
}

// Failures returns what each operator's reconcilers have logged as errors for the objects in a namespace.
// The log is the only place for an error that is too long for an Event.
func (p *Plane) Failures(namespace string) map[string][]string {
	failures := map[string][]string{}
	for _, m := range p.managers {
		if m.process != nil {
			m.process.mu.Lock()
			failures[m.Name] = slices.DeleteFunc(slices.Clone(m.process.failures[namespace]), Transient)
			m.process.mu.Unlock()
		}
	}
	return failures
}

// ForgetFailures makes way for a namespace's next use.
func (p *Plane) ForgetFailures(namespace string) {
	for _, m := range p.managers {
		if m.process != nil {
			m.process.mu.Lock()
			delete(m.process.failures, namespace)
			m.process.mu.Unlock()
		}
	}
}
