package attached

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/browser"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const flavor = "---\napiVersion: kueue.x-k8s.io/v1beta2\nkind: ResourceFlavor\nmetadata: {name: f%d}\n"

var request = Request{
	Request:     validator.Request{Files: []validator.File{{Text: fmt.Sprintf(flavor, 100)}}},
	Attachments: []Attachment{{ID: "1", Name: "export.yaml"}},
}

// withExport holds 30 flavors, of which the last has a misspelt field on line 121.
func withExport() *Files {
	var export strings.Builder
	for i := range 30 {
		fmt.Fprintf(&export, flavor, i)
	}
	files := New(validator.Validate)
	files.Attach("1", export.String()+"spce: {}\n")
	return files
}

func TestAnAttachmentIsCountedAndOnlyItsFaultsAreListed(t *testing.T) {
	got := withExport().Validate(request)
	if got.Verdict != report.Rejected || !reflect.DeepEqual(got.Contents, map[string]browser.Kinds{"1": {"ResourceFlavor": 30}}) {
		t.Fatalf("got %s, %v", got.Verdict, got.Contents)
	}
	if len(got.Objects) != 2 || len(got.Findings) != 1 {
		t.Fatalf("got %+v and %+v", got.Objects, got.Findings)
	}
	if f := got.Findings[0]; got.Objects[f.Object].Name != "f29" || f.File != "export.yaml" || f.Line != 121 || len(f.Fixes) > 0 {
		t.Errorf("got %+v", f)
	}
}

func TestAnExportsNodesAreCountedButNotListed(t *testing.T) {
	var export strings.Builder
	for i := range 30 {
		fmt.Fprintf(&export, "---\napiVersion: v1\nkind: Node\nmetadata: {name: n%d, uid: a}\n", i)
	}
	files := New(validator.Validate)
	files.Attach("1", export.String())
	// The first Node stays, for the line which says that Nodes get no verdict.
	if got := files.Validate(request); got.Contents["1"]["Node"] != 30 || len(got.Objects) != 2 || len(got.NotChecked) != 1 {
		t.Errorf("got %v, %d objects and %+v", got.Contents, len(got.Objects), got.NotChecked)
	}
}

func TestAnAttachmentLastsUntilARequestLacksIt(t *testing.T) {
	files := withExport()
	if got := files.Validate(Request{Request: request.Request}); !reflect.DeepEqual(got, Report{Report: validator.Validate(request.Request)}) {
		t.Errorf("a plain request got %+v", got)
	}
	if got := files.Validate(request); got.Verdict != report.Unchecked || got.Error == "" || !slices.Equal(got.MissingAttachments, []string{"1"}) {
		t.Errorf("got %+v", got)
	}
}

func TestExcerpt(t *testing.T) {
	files := New(nil)
	files.Attach("1", "a\r\n"+strings.Repeat("漢", longestLine)+"\nc")
	got, err := files.Excerpt(Place{ID: "1", Line: 2})
	if want := (Excerpt{1, []string{"a", strings.Repeat("漢", longestLine/3) + "…", "c"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
