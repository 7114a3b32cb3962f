package demand

import (
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestCharge(t *testing.T) {
	const gpus = "containers: [{resources: {limits: {cpu: 2, a.io/gpu: 3}}}]"
	for _, c := range []struct{ name, spec, defaults, settings, want string }{
		{"a limit stands in", gpus, "", "", `{"a.io/gpu":"3","cpu":"2"}`},
		{"but a default request comes first", gpus, "requests: {cpu: 1}", "", `{"a.io/gpu":"3","cpu":"1"}`},
		{"a sidecar adds", gpus + ", initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 1}}}]", "", "", `{"a.io/gpu":"3","cpu":"3"}`},
		{"the Pod's own figure", gpus + ", resources: {limits: {cpu: 8}}", "", "", `{"a.io/gpu":"3","cpu":"8"}`},
		{"excluded", gpus, "", "excludeResourcePrefixes: [a.io]", `{"cpu":"2"}`},
		{"transformed", gpus, "", "transformations: [{input: a.io/gpu, strategy: Replace, outputs: {credits: 5}}]", `{"cpu":"2","credits":"15"}`},
	} {
		var spec corev1.PodSpec
		var defaults corev1.ResourceRequirements
		var settings Settings
		for into, text := range map[any]string{&spec: c.spec, &defaults: c.defaults, &settings: c.settings} {
			if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), into); err != nil {
				t.Fatal(err)
			}
		}
		charged, _ := settings.Charge(Requests(Adjust(&spec, defaults, nil)), false)
		if got, _ := json.Marshal(charged); string(got) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
