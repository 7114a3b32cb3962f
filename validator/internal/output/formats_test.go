package output

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

func TestSARIF(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	valid := func(run Run) (log any) {
		if err := json.Unmarshal([]byte(printed(t, "sarif", run)), &log); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(log); err != nil {
			t.Fatal(err)
		}
		return log
	}
	for _, run := range everyShape() {
		if results, _ := fieldpath.Path("runs[0].results").Get(valid(run)); len(results.([]any)) != len(run.Findings) {
			t.Errorf("%v for %d findings", results, len(run.Findings))
		}
	}
	log := valid(sample())
	for path, want := range map[fieldpath.Path]string{
		"columnKind":        "unicodeCodePoints",
		"results[0].ruleId": "fqdn-too-long",
		"results[0].level":  "error",
		"results[1].level":  "warning",
		"results[0].locations[0].physicalLocation.artifactLocation.uri":               "job.yaml",
		"results[0].locations[0].physicalLocation.region":                             "map[endColumn:12 endLine:2 startColumn:10 startLine:2]",
		"results[0].relatedLocations[0].message.text":                                 "the quota",
		"results[0].fixes[0].artifactChanges[0].replacements[0].insertedContent.text": "16",
		"invocations[0].toolExecutionNotifications[0].message.text":                   "Not checked: Unknown kind.",
	} {
		if got, _ := ("runs[0]." + path).Get(log); fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", path, got, want)
		}
	}
	index, _ := fieldpath.Path("runs[0].results[0].ruleIndex").Get(log)
	if id := fieldpath.Path(fmt.Sprintf("runs[0].tool.driver.rules[%v].id", index)).Text(log); id != "fqdn-too-long" {
		t.Errorf("ruleIndex leads to %q", id)
	}
	if text := fieldpath.Path("runs[0].results[0].message.text").Text(valid(marked())); !strings.HasSuffix(text, "{{0}} [a] (b)") {
		t.Errorf("a placeholder or link is left in %q", text)
	}
}

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
}

// junitGrammar is what the Jenkins xUnit plugin's junit-10.xsd allows of the elements that we write, and the file that GitLab reads of a case.
var junitGrammar = map[string]struct{ required, optional, children string }{
	"testsuites": {"", "name time tests failures errors", "testsuite"},
	"testsuite":  {"name tests failures errors", "skipped time file", "testcase"},
	"testcase":   {"name", "classname time file", "failure skipped system-out"},
	"failure":    {"", "type message", ""},
	"skipped":    {"", "type message", ""},
	"system-out": {},
}

// checkJUnit holds an element to the grammar, and its counts to what it holds, which it returns.
func checkJUnit(t *testing.T, e element) map[string]int {
	t.Helper()
	name := e.XMLName.Local
	grammar, counts := junitGrammar[name], map[string]int{name: 1}
	for _, child := range e.Children {
		if !slices.Contains(strings.Fields(grammar.children), child.XMLName.Local) {
			t.Errorf("<%s> in <%s>", child.XMLName.Local, name)
		}
		for counted, n := range checkJUnit(t, child) {
			counts[counted] += n
		}
	}
	missing := strings.Fields(grammar.required)
	for _, a := range e.Attributes {
		missing = slices.DeleteFunc(missing, func(required string) bool { return required == a.Name.Local })
		counted, isCount := map[string]string{"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}[a.Name.Local]
		if !slices.Contains(strings.Fields(grammar.required+" "+grammar.optional), a.Name.Local) || isCount && a.Value != strconv.Itoa(counts[counted]) {
			t.Errorf("<%s %s=%q> holds %v", name, a.Name.Local, a.Value, counts)
		}
	}
	if len(missing) > 0 {
		t.Errorf("<%s> lacks %v", name, missing)
	}
	return counts
}

func TestJUnit(t *testing.T) {
	counts := func(run Run) map[string]int {
		var root element
		if err := xml.Unmarshal([]byte(printed(t, "junit", run)), &root); err != nil || root.XMLName.Local != "testsuites" {
			t.Fatal(root.XMLName, err)
		}
		return checkJUnit(t, root)
	}
	for _, run := range everyShape() {
		if got := counts(run); got["failure"] > 0 != run.Failed() {
			t.Errorf("%s: %v", run.Verdict, got)
		}
	}
	run := sample()
	if got := counts(run); got["testsuite"] != 2 || got["testcase"] != 5 || got["failure"] != 1 || got["skipped"] != 3 {
		t.Errorf("got %v", got)
	}
	run.WarningsAsErrors = true
	if got := counts(run); got["failure"] != 2 {
		t.Errorf("with warnings as errors, got %v", got)
	}
}

func TestJUnitNamesOutliveAnEdit(t *testing.T) {
	run := sample()
	run.Objects[2] = run.Objects[1]
	got := printed(t, "junit", run)
	for _, want := range []string{
		`<testcase name="JobSet team/train" classname="job.yaml" file="job.yaml">`, `name="ClusterQueue pool"`, `name="ClusterQueue pool #2"`,
		`name="ClusterQueue pool: memory-in-millibytes"`, `<skipped message="warning: Odd.">job.yaml:3:1: warning: Odd.`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}

func TestJSONEscapesWhatATerminalActsOn(t *testing.T) {
	const text = "\u009b\u202e\u2066\x7f\x1b 名前"
	var out strings.Builder
	var back string
	if err := JSON(&out, text); err != nil || json.Unmarshal([]byte(out.String()), &back) != nil || back != text {
		t.Fatalf("%v: %q", err, back)
	}
	if want := `"\u009b\u202e\u2066\u007f\u001b 名前"` + "\n"; out.String() != want {
		t.Errorf("got %q", &out)
	}
}

func TestStepSummary(t *testing.T) {
	summary := func(run Run) string {
		var out strings.Builder
		if err := StepSummary(&out, run); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	if got := summary(sample()); !strings.Contains(got, `| error | job\.yaml\:2 | Too much\. | [fqdn-too-long](https`) {
		t.Errorf("got:\n%s", got)
	}
	if got := summary(marked()); strings.Contains(got, "<b>") || strings.Contains(got, "[a](b)") || strings.Contains(got, "\x1b") {
		t.Errorf("markup is left in:\n%s", got)
	}
	long := sample()
	long.Findings[0].Message = strings.Repeat("a", 2000)
	long.Findings = slices.Repeat(long.Findings, 1000)
	if got := summary(long); len(got) > 1<<20 || !strings.Contains(got, "more lines") {
		t.Errorf("the summary takes %d bytes", len(got))
	}
}

func TestGitHub(t *testing.T) {
	const want = `::error title=fqdn-too-long,file=job.yaml,line=2,endLine=2,col=10,endColumn=12::job.yaml:2:10: Too ` +
		`much.%0Aqueues.yaml:1:8: the quota%0Ahttps://example.org/a/
::warning title=memory-in-millibytes,file=job.yaml,line=3,endLine=4::job.yaml:3:1: Odd.%0Ahttps://example.org/b/
::notice title=not checked,file=queues.yaml,line=5,endLine=5::queues.yaml:5: Unknown kind. (and 1 more like it)
3 objects in 2 files`
	if got := printed(t, "github", sample()); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
	// A workflow command escapes "%" and line breaks everywhere, and ":" and "," in a property.
	command := regexp.MustCompile(`^::(error|warning|notice) title=[a-z -]+(,file=([^%:,]|%25|%0D|%0A|%3A|%2C)+)?` +
		`(,(line|endLine|col|endColumn)=[1-9]\d*)*::([^%\r]|%25|%0A)+\n$`)
	for _, run := range everyShape() {
		got := printed(t, "github", run)
		for line := range strings.Lines(got) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") && !command.MatchString(line) {
				t.Errorf("not a workflow command: %q", line)
			}
		}
		if strings.Contains(got, "::error ") != run.Failed() {
			t.Errorf("%s:\n%s", run.Verdict, got)
		}
	}
}
