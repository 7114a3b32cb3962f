package plane

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// kueueWebhooks are those of Kueue's own kinds, Jobs and JobSets. The others belong to integrations that are off.
var kueueWebhooks = regexp.MustCompile(`^[mv](job|jobset|clusterqueue|cohort|resourceflavor|workload)\.`)

// installManifests creates a release's CRDs and webhook configurations, patched as its kustomization patches them.
func (p *Plane) installManifests(ctx context.Context, m *manager) error {
	module, err := source(ctx, p.dir, m.release)
	if err != nil {
		return err
	}
	components := filepath.Join(module, "config", "components")
	if err := p.installCRDs(ctx, m, filepath.Join(components, "crd")); err != nil {
		return err
	}
	configurations, err := readObjects(filepath.Join(components, "webhook", "manifests.yaml"))
	if err != nil {
		return err
	}
	for _, configuration := range configurations {
		// Mutating webhooks run in the order of these names.
		Child(configuration, "metadata")["name"] = m.release.Slug() + "-" + Text(configuration, "metadata", "name")
		hooks := slices.DeleteFunc(Objects(configuration, "webhooks"), func(hook Object) bool {
			return m.release.Project == release.Kueue && !kueueWebhooks.MatchString(Text(hook, "name"))
		})
		for _, hook := range hooks {
			hook["clientConfig"] = p.clientConfig(m, Text(hook, "clientConfig", "service", "path"))
			hook["timeoutSeconds"] = 30
			narrow(m.release, hook)
		}
		configuration["webhooks"] = hooks
		if _, _, err := p.Create(ctx, configuration); err != nil {
			return err
		}
	}
	return nil
}

func narrow(r release.Release, hook Object) {
	selector := func(requirement Object) Object { return Object{"matchExpressions": []Object{requirement}} }
	switch name := Text(hook, "name")[1:]; {
	case r.Project == release.JobSet && name == "pod.kb.io":
		hook["objectSelector"] = selector(Object{"key": "jobset.sigs.k8s.io/jobset-name", "operator": "Exists"})
	case r.Project == release.Kueue && r.Minor >= 19 && strings.HasPrefix(name, "job"):
		hook["namespaceSelector"] = selector(Object{
			"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": []string{"kube-system", "kueue-system"},
		})
	}
}

func (p *Plane) installCRDs(ctx context.Context, m *manager, dir string) error {
	kustomization, err := os.ReadFile(filepath.Join(dir, "kustomization.yaml"))
	if err != nil {
		return err
	}
	files, err := filepath.Glob(filepath.Join(dir, "bases", "*.yaml"))
	if err != nil {
		return err
	}
	for _, file := range files {
		objects, err := readObjects(file)
		if err != nil {
			return err
		}
		crd := objects[0]
		dropDescriptions(crd)
		if strings.Contains(string(kustomization), "\n- path: patches/webhook_in_"+Text(crd, "spec", "names", "plural")) {
			Child(crd, "spec")["conversion"] = Object{"strategy": "Webhook", "webhook": Object{
				"conversionReviewVersions": []string{"v1"}, "clientConfig": p.clientConfig(m, "/convert"),
			}}
		}
		_, path, err := p.Create(ctx, crd)
		if err != nil {
			return err
		}
		if err := p.Established(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// Established waits until the CRD at a path is served.
func (p *Plane) Established(ctx context.Context, path string) error {
	return p.Until(ctx, path, func() (bool, error) {
		crd, err := p.Call(ctx, http.MethodGet, path, nil)
		return Condition(crd, "Established")["status"] == "True", err
	})
}

// dropDescriptions shrinks the OpenAPI document, which every kubectl process parses.
func dropDescriptions(value any) {
	switch value := value.(type) {
	case Object:
		if _, prose := value["description"].(string); prose {
			delete(value, "description")
		}
		for _, child := range value {
			dropDescriptions(child)
		}
	case []any:
		for _, child := range value {
			dropDescriptions(child)
		}
	}
}

func (p *Plane) clientConfig(m *manager, path string) Object {
	return Object{"url": "https://" + m.webhook.String() + path, "caBundle": p.certificate}
}

func readObjects(file string) ([]Object, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var objects []Object
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(string(text))); ; {
		var object Object
		switch err := decoder.Decode(&object); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, err
		case object != nil:
			objects = append(objects, object)
		}
	}
}
