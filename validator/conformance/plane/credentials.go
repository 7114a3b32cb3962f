package plane

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"
)

// kueueMetricsCerts is fixed in Kueue, which does not start without a certificate there, even with metrics off.
const kueueMetricsCerts = "/etc/kueue/metrics/certs"

// servingCerts is where controller-runtime looks for a certificate by default, below TMPDIR.
const servingCerts = "k8s-webhook-server/serving-certs"

// harnessUser sends the manifests. The controllers are another user.
const harnessUser = "admin"

// writeCredentials makes the one certificate that every server presents, and the clients' tokens.
func (p *Plane) writeCredentials() (err error) {
	if err := os.MkdirAll(p.path(servingCerts), 0o700); err != nil {
		return err
	}
	if p.certificate, err = writeCertificate(p.path(servingCerts)); err != nil {
		return err
	}
	p.token = rand.Text()
	controllers := rand.Text()
	_, err = p.kubeconfig("kubeconfig", controllers, "default")
	tokens := fmt.Sprintf("%s,%s,1,system:masters\n%s,controller,2,system:masters\n", p.token, harnessUser, controllers)
	return errors.Join(err, os.WriteFile(p.path("tokens"), []byte(tokens), 0o600))
}

func provideKueueMetricsCertificate() error {
	if exists(filepath.Join(kueueMetricsCerts, "tls.crt")) {
		return nil
	}
	err := os.MkdirAll(kueueMetricsCerts, 0o755)
	if err == nil {
		_, err = writeCertificate(kueueMetricsCerts)
	}
	if err != nil {
		return fmt.Errorf("make %s a folder that you can write to, as Kueue reads a certificate there: %w", kueueMetricsCerts, err)
	}
	return nil
}

func writeCertificate(dir string) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 7),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return nil, err
	}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	return certificate, errors.Join(
		os.WriteFile(filepath.Join(dir, "tls.crt"), certificate, 0o600),
		os.WriteFile(filepath.Join(dir, "tls.key"), pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: private}), 0o600),
	)
}

func (p *Plane) kubeconfig(file, token, namespace string) (string, error) {
	return p.writeJSON(file, Object{
		"apiVersion": "v1", "kind": "Config", "current-context": "local",
		"clusters": []Object{{"name": "local", "cluster": Object{"server": p.server, "certificate-authority-data": p.certificate}}},
		"users":    []Object{{"name": "local", "user": Object{"token": token}}},
		"contexts": []Object{{"name": "local", "context": Object{"cluster": "local", "user": "local", "namespace": namespace}}},
	})
}

func (p *Plane) writeJSON(file string, value Object) (string, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return p.path(file), os.WriteFile(p.path(file), encoded, 0o600)
}
