package repository

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// ConfigName is the name of a repository's settings file.
const ConfigName = ".jobsetcheck.yaml"

// Config is a settings file. Its paths start from its own folder.
type Config struct {
	JobSetVersion    string            `yaml:"jobsetVersion"`
	KueueVersion     string            `yaml:"kueueVersion"`
	Releases         map[string]string `yaml:"releases"`
	FeatureGates     map[string]bool   `yaml:"featureGates"`
	Namespace        string            `yaml:"namespace"`
	Complete         bool              `yaml:"complete"`
	Ignore           []string          `yaml:"ignore"`
	Values           map[string]string `yaml:"values"`
	WarningsAsErrors bool              `yaml:"warningsAsErrors"`
	Exclude          []string          `yaml:"exclude"`
	Context          []string          `yaml:"context"`
	Baseline         string            `yaml:"baseline"`
	Render           bool              `yaml:"render"`
	Charts           []Chart           `yaml:"charts"`

	dir      string
	excluded Patterns
}

// Chart is one way to render a Helm chart.
type Chart struct {
	Path      string            `yaml:"path"`
	Values    []string          `yaml:"values"`
	Set       map[string]string `yaml:"set"`
	Release   string            `yaml:"release"`
	Namespace string            `yaml:"namespace"`
}

// FindConfig returns the settings file in a folder or the nearest one above it, within its git repository.
func FindConfig(fsys fs.FS, dir string) (string, bool) {
	dirs, _ := upwards(fsys, dir)
	for _, above := range dirs {
		if exists(fsys, above, ConfigName) {
			return path.Join(above, ConfigName), true
		}
	}
	return "", false
}

// DefaultConfig returns the settings of a folder that has no settings file.
func DefaultConfig(dir string) Config { return Config{dir: dir} }

// ParseConfig reads the text of the settings file at a path. An error does not name the file.
func ParseConfig(name, text string) (Config, error) {
	c := DefaultConfig(path.Dir(name))
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(&c)
	if mistakes, ok := errors.AsType[*yaml.TypeError](err); ok {
		return Config{}, errors.New(reword(mistakes.Errors[0]))
	} else if err != nil && !errors.Is(err, io.EOF) {
		return Config{}, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if c.excluded, err = Globs(c.dir, c.Exclude...); err != nil {
		return Config{}, fmt.Errorf("exclude: %w", err)
	}
	if slices.ContainsFunc(c.Charts, func(chart Chart) bool { return chart.Path == "" }) {
		return Config{}, errors.New("each entry of charts needs a path, which is the chart's folder")
	}
	if err := c.Fill(validator.Request{}).CheckSettings(); err != nil {
		return Config{}, err
	}
	return c, nil
}

// reword puts the YAML library's error in the file's terms, where the library speaks of Go's types.
func reword(mistake string) string {
	if match := regexp.MustCompile(`^(line \d+): field (.*) not found in type \S+\.(\w+)$`).FindStringSubmatch(mistake); match != nil {
		var keys []string
		for field := range map[string]reflect.Type{"Config": reflect.TypeFor[Config](), "Chart": reflect.TypeFor[Chart]()}[match[3]].Fields() {
			if field.IsExported() {
				keys = append(keys, field.Tag.Get("yaml"))
			}
		}
		if near, ok := phrase.Nearest(match[2], keys); ok {
			return fmt.Sprintf("%s: there is no setting %q; did you mean %s?", match[1], match[2], near)
		}
		return fmt.Sprintf("%s: there is no setting %q; use %s", match[1], match[2], phrase.Or(keys))
	}
	line, rest, _ := strings.Cut(mistake, ": ")
	switch _, wanted, found := strings.Cut(rest, " into "); {
	case !found:
		return mistake
	case strings.HasPrefix(wanted, "[]"):
		return line + ": this must be a list, such as [a, b]"
	case wanted == "bool":
		return line + ": this must be true or false"
	case wanted == "string":
		return line + ": this must be a single value"
	}
	return line + ": this must be a mapping, with a key and a value on each line"
}

// Path turns a path that the file names into one of the FS.
func (c Config) Path(name string) string {
	if path.IsAbs(name) {
		return cmp.Or(path.Clean(name)[1:], ".")
	}
	return path.Join(c.dir, name)
}

// Excluded returns the patterns of Exclude.
func (c Config) Excluded() Patterns { return c.excluded }

// Fill adds the file's settings to a request, whose own settings win.
func (c Config) Fill(r validator.Request) validator.Request {
	own := validator.Request{JobSetVersion: c.JobSetVersion, KueueVersion: c.KueueVersion, Releases: c.Releases}
	versions := merged(own.Versions(), r.Versions())
	r.JobSetVersion, r.KueueVersion = versions["jobset"], versions["kueue"]
	delete(versions, "jobset")
	delete(versions, "kueue")
	r.Releases, r.FeatureGates, r.Values = versions, merged(c.FeatureGates, r.FeatureGates), merged(c.Values, r.Values)
	r.Namespace, r.Complete, r.Ignore = cmp.Or(r.Namespace, c.Namespace), r.Complete || c.Complete, slices.Concat(c.Ignore, r.Ignore)
	return r
}

func merged[V any](under, over map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}
