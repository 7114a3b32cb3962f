package plane

import (
	"context"
	"maps"
	"net"
	"net/http"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Settings are what the controllers are started with.
type Settings struct {
	// Gates holds JobSet's and Kueue's feature gates.
	Gates map[string]bool
	// Kueue is Kueue's Configuration, or nil for the default one.
	Kueue Object
}

// manager is JobSet's or Kueue's program, which both serves webhooks and reconciles.
type manager struct {
	release release.Release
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

// Run has every webhook served, and lets one project's controllers act, or nobody's for "".
// The Job controller acts together with JobSet's.
func (p *Plane) Run(ctx context.Context, settings Settings, acting release.Project) (err error) {
	p.jobController.stop()
	p.jobController = nil
	if acting == release.JobSet {
		p.jobController, err = p.start(p.programs.kubernetes("kube-controller-manager"), "--kubeconfig", p.path("kubeconfig"),
			"--controllers=job-controller", "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")
		if err != nil {
			return err
		}
	}
	for _, m := range p.managers {
		if err := p.restart(m, p.configuration(m, settings, m.release.Project == acting)); err != nil {
			return err
		}
	}
	return p.Until(ctx, "the webhooks", func() (bool, error) { return p.serving(ctx), nil })
}

func (p *Plane) restart(m *manager, config Object) error {
	if reflect.DeepEqual(config, m.config) && m.process.check() == nil {
		return nil
	}
	m.process.stop()
	if m.release.Project == release.Kueue {
		if err := provideKueueMetricsCertificate(); err != nil {
			return err
		}
	}
	file, err := p.writeJSON(m.release.Slug()+".json", config)
	if err != nil {
		return err
	}
	m.config = config
	m.process, err = p.start(p.programs.controller(m.release), "--config", file, "--zap-encoder=json", "--zap-log-level=error")
	return err
}

func (p *Plane) configuration(m *manager, settings Settings, acts bool) Object {
	config := Object{"apiVersion": "config.jobset.x-k8s.io/v1alpha1"}
	gates := Object{}
	if m.release.Project == release.Kueue {
		config["apiVersion"] = "config.kueue.x-k8s.io/v1beta2"
		maps.Copy(config, settings.Kueue)
		config["integrations"] = Object{"frameworks": frameworks(settings.Kueue)}
		maps.Copy(gates, Child(config, "featureGates"))
		gates["VisibilityOnDemand"] = false // Its server listens on a fixed port.
	}
	for name, on := range settings.Gates {
		if _, own := m.release.Gates()[name]; own {
			gates[name] = on
		}
	}
	if len(gates) > 0 {
		config["featureGates"] = gates
	}
	maps.Copy(config, Object{
		"kind":                   "Configuration",
		"clientConnection":       Object{"qps": 500, "burst": 500},
		"health":                 Object{"healthProbeBindAddress": "0"},
		"metrics":                Object{"bindAddress": "0"},
		"internalCertManagement": Object{"enable": false},
		"leaderElection":         Object{"leaderElect": !acts, "resourceName": heldLease, "resourceNamespace": "default"},
		"webhook":                Object{"host": "127.0.0.1", "port": m.webhook.Port, "certDir": p.dir},
	})
	delete(config, "pprofBindAddress")
	return config
}

// frameworks keeps those of a Configuration's integrations that have their CRDs and webhooks here.
func frameworks(configuration Object) []any {
	available := []any{"batch/job", "jobset.x-k8s.io/jobset"}
	listed, chosen := Field(configuration, "integrations", "frameworks").([]any)
	return slices.DeleteFunc(available, func(name any) bool { return chosen && !slices.Contains(listed, name) })
}

// serving reports whether the webhooks answer for a JobSet, whatever they say.
func (p *Plane) serving(ctx context.Context) bool {
	probe := Object{"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "metadata": Object{"name": "probe"}}
	_, err := p.send(ctx, http.MethodPost, "/apis/jobset.x-k8s.io/v1alpha2/namespaces/default/jobsets?dryRun=All", probe)
	return err == nil || !Transient(err.Error())
}

// Failures returns what a project's reconcilers have logged as errors for the objects in a namespace.
// The log is the only place for an error that is too long for an Event.
func (p *Plane) Failures(project release.Project, namespace string) []string {
	i := slices.IndexFunc(p.managers, func(m *manager) bool { return m.release.Project == project })
	logged := p.managers[i].process
	logged.mu.Lock()
	defer logged.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(logged.failures[namespace]), Transient)
}
