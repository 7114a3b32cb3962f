package validator_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// fragmentOf reads a link's parameters, and fails if any of them could reach a server.
func fragmentOf(t *testing.T, link string) url.Values {
	t.Helper()
	site, fragment, _ := strings.Cut(link, "#")
	if site != validator.DefaultSiteURL+"/" || strings.ContainsAny(fragment, "#+ \"<>()\n") {
		t.Fatalf("not a plain link to the site: %q", link)
	}
	parameters, err := url.ParseQuery(fragment)
	if err != nil {
		t.Fatal(err)
	}
	return parameters
}

func unpackLinkText(t *testing.T, packed string) string {
	t.Helper()
	deflated, err := base64.RawURLEncoding.DecodeString(packed)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(deflated)))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLinksKeepASubPath(t *testing.T) {
	for _, site := range []string{"https://example.org/tools", "https://example.org/tools/"} {
		for got, want := range map[string]string{
			validator.RuleURL(site, "a/b?"):    "https://example.org/tools/rules/a%2Fb%3F/",
			validator.ExampleURL(site, "a&b"):  "https://example.org/tools/#example=a%26b",
			validator.ErrorURL(site, "1 + é#"): "https://example.org/tools/#error=1%20%2B%20%C3%A9%23",
		} {
			if got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func TestPlaygroundURLCarriesTheSettings(t *testing.T) {
	link, err := validator.PlaygroundURL(validator.Request{
		Files:    []validator.File{{Text: "\uFEFFb: 2\r\n"}},
		Old:      []validator.File{{Text: "a: 0"}},
		Complete: true, Namespace: "team", JobSetVersion: "0.13.0", KueueVersion: "none",
		Releases:     map[string]string{"ray": "1.6.2"},
		FeatureGates: map[string]bool{"B": false, "A": true},
		Values:       map[string]string{"Y": "", "X": "a=b&c d"},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := fragmentOf(t, link)
	got.Set("m", unpackLinkText(t, got.Get("m")))
	got.Set("old", unpackLinkText(t, got.Get("old")))
	want := url.Values{
		"v": {"2"}, "m": {"b: 2\r\n"}, "old": {"a: 0"}, "complete": {"1"}, "ns": {"team"},
		"jobset": {"v0.13"}, "kueue": {"none"}, "release": {"ray=v1.6"}, "gates": {"A=true,B=false"}, "set": {"X=a=b&c d", "Y="},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if !regexp.MustCompile(`#v=2&.*&m=[\w-]+$`).MatchString(link) {
		t.Errorf("a cut would not show in %s", link)
	}
}

func TestPlaygroundURLKeepsFilesApart(t *testing.T) {
	link, err := validator.PlaygroundURL(validator.Request{
		Files: []validator.File{{Name: "a.json", Text: "\uFEFF{}"}, {Name: "q/b.yaml", Text: "b: 2"}},
		Old:   []validator.File{{Name: "a.json", Text: "a: 0"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"files":[{"name":"a.json","text":"{}"},{"name":"q/b.yaml","text":"b: 2"}],"old":[{"name":"a.json","text":"a: 0"}]}`
	if got := fragmentOf(t, link); len(got) != 1 || unpackLinkText(t, got.Get("files")) != want {
		t.Errorf("the link holds %q", got)
	}
}

func TestWithoutSecrets(t *testing.T) {
	var names struct{ Secret, Plain []string }
	file, err := os.ReadFile("testdata/secret-names.json")
	if err = errors.Join(err, json.Unmarshal(file, &names)); err != nil {
		t.Fatal(err)
	}
	request := validator.Request{Values: map[string]string{"UNUSED": "x"}}
	for _, name := range slices.Concat(names.Secret, names.Plain) {
		request.Files = append(request.Files, validator.File{Text: "a: ${" + name + "}"})
		request.Values[name] = "x"
	}
	shared, secrets := request.WithoutSecrets()
	slices.Sort(names.Secret)
	slices.Sort(names.Plain)
	if kept := slices.Sorted(maps.Keys(shared.Values)); !slices.Equal(kept, names.Plain) || !slices.Equal(secrets, names.Secret) {
		t.Errorf("kept %v, and left out %v", kept, secrets)
	}
}

func TestPlaygroundURLRefusesWhatThePageWould(t *testing.T) {
	for size, fits := range map[int]bool{validator.MaxLinkBytes: true, validator.MaxLinkBytes + 1: false} {
		_, err := validator.PlaygroundURL(validator.Request{Files: []validator.File{{Text: strings.Repeat("a", size)}}})
		if (err == nil) != fits {
			t.Errorf("%d bytes: error %v", size, err)
		}
	}
}

func FuzzPlaygroundURL(f *testing.F) {
	f.Add("kind: JobSet\n", "3")
	f.Add("", "")
	f.Add("\uFEFF名前: \"😀\"\r\n", "a&b=c#d %zz+")
	f.Add("\xff\xfe", "\xff")
	f.Fuzz(func(t *testing.T, text, value string) {
		link, err := validator.PlaygroundURL(validator.Request{Files: []validator.File{{Text: text}}, Values: map[string]string{"N": value}})
		if (err == nil) != (utf8.ValidString(text) && utf8.ValidString(value)) {
			t.Fatalf("error %v", err)
		}
		if err != nil {
			return
		}
		got := fragmentOf(t, link)
		if len(got) != 3 || unpackLinkText(t, got.Get("m")) != strings.TrimPrefix(text, "\uFEFF") || got.Get("set") != "N="+value {
			t.Errorf("the link holds %q", got)
		}
	})
}

func FuzzErrorURL(f *testing.F) {
	f.Add(`The JobSet "a" is invalid: 100% [x](y) &m=#`)
	f.Add("\xff\n")
	f.Fuzz(func(t *testing.T, message string) {
		got := fragmentOf(t, validator.ErrorURL("", message))
		if len(got) != 1 || !utf8.ValidString(got.Get("error")) || utf8.ValidString(message) && got.Get("error") != message {
			t.Errorf("the link holds %q", got)
		}
	})
}
