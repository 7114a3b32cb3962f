package schemarules

import (
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var tooLargeToApply = &rule.Rule{
	ID:       "annotations-too-large",
	Stage:    rule.Apply,
	Summary:  "The object is too large for kubectl apply, which keeps a copy of it in an annotation.",
	Advice:   "Move large scripts and data into a ConfigMap or the image, or use kubectl apply --server-side.",
	Explains: []string{"metadata.annotations: Too long: * more than 262144 bytes", "metadata.annotations: Too long: must have at most 262144 bytes"},
	Check: func(p *rule.Pass) {
		const limit = validation.TotalAnnotationSizeLimitB
		// JSON spells no character in more than six bytes, so a small object needs no encoding.
		if p.Parent != nil || p.Schema == nil || p.Stored || rule.NamePath.Text(p.Text.Value) == "" || 6*roughSize(p.Text.Value) < limit {
			return
		}
		if applied, err := json.Marshal(p.Text.Value); err == nil && len(applied) > limit {
			p.Errorf("metadata.annotations", "kubectl apply copies this object, %d KiB as JSON, into an annotation; the limit is %d KiB. "+
				"Make it smaller, or use --server-side.",
				len(applied)>>10, limit>>10)
		}
	},
}

func roughSize(value any) (size int) {
	switch v := value.(type) {
	case map[string]any:
		for key, field := range v {
			size += len(key) + roughSize(field)
		}
	case []any:
		for _, item := range v {
			size += roughSize(item)
		}
	case string:
		size = len(v)
	}
	return size + 4
}
