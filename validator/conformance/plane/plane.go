// Package plane runs a real control plane on loopback: etcd, kube-apiserver, the scheduler, Kubernetes' workload controllers,
// JobSet, Kueue and the operators of other kinds. It has no kubelet or garbage collector.
package plane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// newerGates are off in Kubernetes 1.34 and on in 1.36, whose libraries the engine uses, and change what a Pod, Job or Service may hold.
const newerGates = "ContainerRestartRules=true,DRAExtendedResource=true,EnvFiles=true,HostnameOverride=true," +
	"ImageVolume=true,RelaxedServiceNameValidation=true,StrictIPCIDRValidation=true"

// Plane is a running control plane with one release of JobSet and at most one of Kueue.
type Plane struct {
	programs    Programs
	dir         string
	server      string
	token       string
	certificate []byte
	client      *http.Client
	resources   sync.Map

	etcd, apiServer, controllerManager, scheduler *process
	managers                                      []*manager
	others                                        []Operator
}

// Start starts the API server with the releases' CRDs and webhook configurations. Run starts the controllers.
func Start(ctx context.Context, programs Programs, cluster release.Cluster, others ...Operator) (*Plane, error) {
	operators := slices.Concat(operatorsOf(cluster), others)
	if err := programs.installKubernetes(ctx); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "jobsetcheck-conformance-")
	if err != nil {
		return nil, err
	}
	p := &Plane{programs: programs, dir: dir, others: others}
	if err := p.boot(ctx, operators); err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

func (p *Plane) boot(ctx context.Context, operators []Operator) error {
	addresses, err := freeAddresses(3 + len(operators))
	if err != nil {
		return err
	}
	p.server = "https://" + addresses[0].String()
	if err := p.writeCredentials(); err != nil {
		return err
	}
	p.client = newClient(p.certificate)
	if err := p.startAPIServer(ctx, addresses[0], addresses[1], addresses[2]); err != nil {
		return err
	}
	for i, operator := range operators {
		m := &manager{Operator: operator, webhook: addresses[3+i]}
		p.managers = append(p.managers, m)
		if err := p.installManifests(ctx, m); err != nil {
			return fmt.Errorf("installing %s: %w", operator.module, err)
		}
	}
	return errors.Join(p.holdLease(ctx), p.keepParametersWatched(ctx))
}

// keepParametersWatched adds a policy that matches nothing. When the last policy with ConfigMaps as its parameters goes,
// the API server stops watching those, and later policies never find theirs.
func (p *Plane) keepParametersWatched(ctx context.Context) error {
	const apiVersion = "admissionregistration.k8s.io/v1"
	metadata, all := Object{"name": "harness"}, []any{"*"}
	_, _, policyErr := p.Create(ctx, Object{"apiVersion": apiVersion, "kind": "ValidatingAdmissionPolicy", "metadata": metadata, "spec": Object{
		"paramKind":        Object{"apiVersion": "v1", "kind": "ConfigMap"},
		"matchConstraints": Object{"resourceRules": []any{Object{"apiGroups": []any{"none.test"}, "apiVersions": all, "operations": all, "resources": all}}},
		"validations":      []any{Object{"expression": "true"}},
	}})
	_, _, bindingErr := p.Create(ctx, Object{"apiVersion": apiVersion, "kind": "ValidatingAdmissionPolicyBinding", "metadata": metadata, "spec": Object{
		"policyName": "harness", "validationActions": []any{"Audit"},
	}})
	return errors.Join(policyErr, bindingErr)
}

func (p *Plane) startAPIServer(ctx context.Context, address, etcd, peer *net.TCPAddr) (err error) {
	store := "http://" + etcd.String()
	p.etcd, err = p.start(p.programs.kubernetes("etcd"), "--data-dir", p.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls", store, "--advertise-client-urls", store, "--listen-peer-urls", "http://"+peer.String())
	if err != nil {
		return err
	}
	key := p.path(servingCerts + "/tls.key")
	p.apiServer, err = p.start(p.programs.kubernetes("kube-apiserver"), "--etcd-servers", store,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port", strconv.Itoa(address.Port),
		"--endpoint-reconciler-type=none", "--enable-priority-and-fairness=false", "--service-cluster-ip-range=10.0.0.0/24",
		"--tls-cert-file", p.path(servingCerts+"/tls.crt"), "--tls-private-key-file", key, "--token-auth-file", p.path("tokens"),
		"--service-account-issuer=local", "--service-account-key-file", key, "--service-account-signing-key-file", key,
		"--authorization-mode=RBAC", "--allow-privileged", "--feature-gates", newerGates,
		// This one lets a namespace keep its Pods to its own Nodes.
		"--enable-admission-plugins=PodNodeSelector",
		// These look up objects that a manifest does not bring, or wait for a kubelet.
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition")
	if err != nil {
		return err
	}
	return p.Until(ctx, "the API server", func() (bool, error) {
		_, err := p.Call(ctx, http.MethodGet, "/api/v1/namespaces/default", nil)
		return err == nil, nil
	})
}

// Stop ends every process and deletes the plane's files.
func (p *Plane) Stop() {
	for _, running := range p.processes() {
		running.stop()
	}
	remove(p.dir)
}

func (p *Plane) processes() []*process {
	var all []*process
	for _, m := range p.managers {
		all = append(all, m.process)
	}
	return append(all, p.scheduler, p.controllerManager, p.apiServer, p.etcd)
}

// Kubectl returns a kubectl command whose context has the namespace.
func (p *Plane) Kubectl(ctx context.Context, namespace string, args ...string) (*exec.Cmd, error) {
	config, err := p.kubeconfig("kubeconfig-"+rand.Text(), p.token, namespace)
	command := exec.CommandContext(ctx, p.programs.kubernetes("kubectl"), args...)
	command.Env = append(os.Environ(), "KUBECONFIG="+config, "KUBECACHEDIR="+p.path("kubectl"), "KUBERC=off", "GOGC=off")
	return command, err
}

// Until asks until the answer is yes. It asks less often as time passes, to leave a busy machine to the controllers.
func (p *Plane) Until(ctx context.Context, what string, ready func() (bool, error)) error {
	deadline := time.Now().Add(3 * time.Minute)
	for pause := 50 * time.Millisecond; time.Now().Before(deadline); pause = min(pause*3/2, 2*time.Second) {
		if done, err := ready(); done || err != nil {
			return err
		}
		time.Sleep(pause)
		stopped := ctx.Err()
		for _, running := range p.processes() {
			stopped = errors.Join(stopped, running.check())
		}
		if stopped != nil {
			return stopped
		}
	}
	return fmt.Errorf("timed out waiting for %s", what)
}

func (p *Plane) path(file string) string { return filepath.Join(p.dir, file) }
