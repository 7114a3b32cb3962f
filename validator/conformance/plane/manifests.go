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
)

var (
	// ownWebhooks are those of Kueue's own kinds. The rest belong to its integrations.
	ownWebhooks = regexp.MustCompile(`^[mv](clusterqueue|cohort|resourceflavor|workload)\.`)
	// basicWebhooks are those of the integrations that need no other operator.
	basicWebhooks = regexp.MustCompile(`^[mv](job|jobset)\.`)
)

// installManifests creates an operator's CRDs and webhook configurations, patched as its kustomization patches them.
func (p *Plane) installManifests(ctx context.Context, m *manager) error {
	module, err := source(ctx, p.dir, m.Operator)
	if err != nil {
		return err
	}
	if err := p.installCRDs(ctx, m, module); err != nil || m.webhooks == "" {
		return err
	}
	configurations, err := readObjects(filepath.Join(module, m.webhooks))
	if err != nil {
		return err
	}
	for _, configuration := range configurations {
		// Mutating webhooks run in the order of these names.
		Child(configuration, "metadata")["name"] = m.Name + "-" + Text(configuration, "metadata", "name")
		hooks := slices.DeleteFunc(Objects(configuration, "webhooks"), func(hook Object) bool {
			name := Text(hook, "name")
			return m.Name == Kueue && len(p.others) == 0 && !ownWebhooks.MatchString(name) && !basicWebhooks.MatchString(name)
		})
		for _, hook := range hooks {
			hook["clientConfig"] = p.clientConfig(m, Text(hook, "clientConfig", "service", "path"))
			hook["timeoutSeconds"] = 30
			narrow(m.Operator, hook)
		}
		configuration["webhooks"] = hooks
		if _, _, err := p.Create(ctx, configuration); err != nil {
			return err
		}
	}
	return nil
}

func narrow(o Operator, hook Object) {
	selector := func(requirement Object) Object { return Object{"matchExpressions": []Object{requirement}} }
	podLabels := map[string]string{JobSet: "jobset.sigs.k8s.io/jobset-name", "lws": "leaderworkerset.sigs.k8s.io/name"}
	name := Text(hook, "name")
	if label := podLabels[o.Name]; label != "" && name[1:] == "pod.kb.io" {
		hook["objectSelector"] = selector(Object{"key": label, "operator": "Exists"})
	}
	if o.Name != Kueue || ownWebhooks.MatchString(name) {
		return
	}
	if o.release.Minor >= 18 {
		hook["namespaceSelector"] = selector(Object{
			"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": []string{"kube-system", "kueue-system"},
		})
	}
	// Kueue refuses an object whose owner it cannot find. A pasted object's owner exists where the object came from.
	if name[0] == 'm' {
		hook["matchConditions"] = []Object{{
			"name": "not-a-pasted-child", "expression": "request.userInfo.username != '" + harnessUser + "' || !has(object.metadata.ownerReferences)",
		}}
	}
}

func (p *Plane) installCRDs(ctx context.Context, m *manager, module string) (err error) {
	var kustomization []byte
	if m.release.Installed() {
		if kustomization, err = os.ReadFile(filepath.Join(module, "config/components/crd/kustomization.yaml")); err != nil {
			return err
		}
	}
	files, err := filepath.Glob(filepath.Join(module, m.crds))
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
