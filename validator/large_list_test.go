package validator_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Past a million line breaks, a document can only be read an item at a time.
var (
	halfPadding = strings.Repeat("\n", 500_001)
	padding     = halfPadding + halfPadding
)

func TestLargeListGivesTheReportOfASmallOne(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(17, 2)), fixtures(t)
	var items []map[string]any
	for len(items) < 200 {
		for document := range strings.SplitSeq(cases[random.IntN(len(cases))].Text(), "\n---\n") {
			var item map[string]any
			if yaml.Unmarshal([]byte(document), &item) == nil && item["kind"] != nil && item["items"] == nil {
				items = append(items, item)
			}
		}
	}
	// The padding counts as part of the last item, and would use up its allowance for fixes.
	items = append(items, map[string]any{"apiVersion": "v1", "kind": "ConfigMap"})
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
	asYAML, _ := yaml.Marshal(list)
	asJSON, _ := json.MarshalIndent(list, "", "    ")
	head, body, _ := strings.Cut(strings.TrimSuffix(string(asYAML), "kind: List\n"), "items:\n")
	endOfItems := strings.LastIndex(string(asJSON), "]")
	// Each text is cut after its last item, and at the end of its List.
	for name, parts := range map[string][3]string{
		"YAML":          {head + "items:\n" + body, "kind: List\n"},
		"CRLF":          {strings.ReplaceAll(head+"items:\n"+body, "\n", "\r\n"), "kind: List\r\n"},
		"indented YAML": {head + "kind: List\nitems:\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n", "metadata: {}\n"},
		"JSON":          {string(asJSON[:endOfItems]), string(asJSON[endOfItems : len(asJSON)-1]), "}"},
	} {
		small, large := check(strings.Join(parts[:], "")), check(strings.Join(parts[:], halfPadding))
		if len(small.Objects) != len(items) || len(small.Findings) == 0 {
			t.Fatalf("%s: %s", name, summary(small))
		}
		for i := range min(len(small.Findings), len(large.Findings)) {
			if !reflect.DeepEqual(small.Findings[i], large.Findings[i]) {
				t.Fatalf("%s: got %+v, want %+v", name, large.Findings[i], small.Findings[i])
			}
		}
		if !reflect.DeepEqual(small, large) {
			t.Errorf("%s: got %s, want %s", name, summary(large), summary(small))
		}
	}
}

func TestLargeListLeavesOutUnreadFieldsAndKeepsLines(t *testing.T) {
	const node = `- apiVersion: v1
  kind: Node
  status:
    images:
    - {names: [a], names: [b]}
    allocatable: {cpu: 1, cpu: 2}
  metadata: {name: a}
`
	const items, kind = "apiVersion: v1\nitems:\n" + node, "kind: List\n"
	small, large := summary(check(items+kind)), summary(check(items+halfPadding+kind+halfPadding))
	if small != "not-checked duplicate-key:7 duplicate-key:8" || large != "not-checked duplicate-key:8" {
		t.Errorf("got %q, and for a large List %q", small, large)
	}
}

func TestLargeListWhoseItemsCannotBeReadAlone(t *testing.T) {
	const list = "apiVersion: v1\nkind: List\nitems:\n- &a {apiVersion: v1, kind: Node, metadata: {name: a}}\n- *a\n"
	if got := check(list + strings.Repeat("#", len(padding))); len(got.Objects) != 2 || len(got.Findings) != 0 {
		t.Errorf("within the limits: got %s with %v", summary(got), got.Objects)
	}
	got := validator.Validate(validator.Request{Files: files(plainJobSet, list+padding)})
	if got.Verdict != report.Unchecked || summary(got) != "not-checked document-too-complex:1" {
		t.Errorf("past them: got %s", summary(got))
	}
}
