package plane

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
)

// Object is a decoded JSON object.
type Object = map[string]any

// Refusal is the API server's "no". Any other error is a fault of the harness or the machine.
type Refusal struct {
	Code    int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// HasCode reports whether err is a refusal with the HTTP status code.
func HasCode(err error, code int) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Code == code
}

var transient = regexp.MustCompile(`"mpod.kb.io" denied the request: \S+ "\S+" not found|` +
	`failed calling webhook|conversion webhook for .* failed: Post|context deadline exceeded|` +
	`connection refused|etcdserver: request timed out|Timeout: |i/o timeout|TLS handshake timeout|the object has been modified|` +
	`the cache is not started|storage is \(re\)initializing|workload owner not found|not yet synced to use for admission|status unknown for quota`)

// Transient reports whether a message comes of a slow machine or a stale cache, and so says nothing about a manifest.
func Transient(message string) bool {
	// JobSet's Pod webhook has the same name as Kueue's, and a leader's Node is often absent for good.
	return transient.MatchString(message) && !strings.Contains(message, `denied the request: Node "`)
}

// Patch is a request body with its own content type.
type Patch struct {
	Type string
	JSON []byte
}

func newClient(certificate []byte) *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: 64}}
}

// Call sends one request, again after a transient failure. The body is nil, a Patch or an Object, which PATCH merges.
func (p *Plane) Call(ctx context.Context, method, path string, body any) (answer Object, err error) {
	err = p.Until(ctx, method+" "+path, func() (bool, error) {
		answer, err = p.send(ctx, method, path, body)
		if err != nil && Transient(err.Error()) {
			return false, nil
		}
		return true, err
	})
	return answer, err
}

func (p *Plane) send(ctx context.Context, method, path string, body any) (Object, error) {
	content, encoded := body.(Patch)
	if !encoded && body != nil {
		content.Type = "application/json"
		if method == http.MethodPatch {
			content.Type = "application/merge-patch+json"
		}
		var err error
		if content.JSON, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, p.server+path, bytes.NewReader(content.JSON))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	request.Header.Set("Content-Type", content.Type)
	response, err := p.client.Do(request)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	var answer Object
	err = json.Unmarshal(text, &answer)
	if response.StatusCode < http.StatusBadRequest {
		return answer, err
	}
	if err != nil {
		return nil, &Refusal{response.StatusCode, string(text)}
	}
	return nil, &Refusal{response.StatusCode, Text(answer, "message")}
}

// List returns the objects of a collection.
func (p *Plane) List(ctx context.Context, path string) ([]Object, error) {
	list, err := p.Call(ctx, http.MethodGet, path, nil)
	return Objects(list, "items"), err
}

// Resource is how the API server serves a kind.
type Resource struct {
	path, plural string
	Namespaced   bool
}

// Resource looks up an object's kind. One that is not served is refused, in kubectl's words.
func (p *Plane) Resource(ctx context.Context, object Object) (Resource, error) {
	version, kind := Text(object, "apiVersion"), Text(object, "kind")
	if known, ok := p.resources.Load([2]string{version, kind}); ok {
		return known.(Resource), nil
	}
	path := "/api/" + url.PathEscape(version)
	if group, number, named := strings.Cut(version, "/"); named {
		path = "/apis/" + url.PathEscape(group) + "/" + url.PathEscape(number)
	}
	served, err := p.Call(ctx, http.MethodGet, path, nil)
	if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
		return Resource{}, err
	}
	for _, described := range Objects(served, "resources") {
		if plural := Text(described, "name"); Text(described, "kind") == kind && !strings.Contains(plural, "/") {
			resource := Resource{path, plural, described["namespaced"] == true}
			p.resources.Store([2]string{version, kind}, resource)
			return resource, nil
		}
	}
	return Resource{}, &Refusal{http.StatusNotFound, fmt.Sprintf("no matches for kind %q in version %q", kind, version)}
}

// Collection is the path to create and list at.
func (r Resource) Collection(namespace string) string {
	if r.Namespaced {
		return r.path + "/namespaces/" + url.PathEscape(namespace) + "/" + r.plural
	}
	return r.Everywhere()
}

// Everywhere is the path to list at in all namespaces.
func (r Resource) Everywhere() string { return r.path + "/" + r.plural }

// Path is the object's own path.
func (r Resource) Path(object Object) string {
	return r.Collection(Text(object, "metadata", "namespace")) + "/" + url.PathEscape(Text(object, "metadata", "name"))
}

// Create stores an object, and returns it as stored, with its path.
func (p *Plane) Create(ctx context.Context, object Object) (stored Object, path string, err error) {
	resource, err := p.Resource(ctx, object)
	if err != nil {
		return nil, "", err
	}
	stored, err = p.Call(ctx, http.MethodPost, resource.Collection(Text(object, "metadata", "namespace")), object)
	return stored, resource.Path(stored), err
}

// Delete removes an object at once, whatever its finalizers. It leaves what the object owns.
func (p *Plane) Delete(ctx context.Context, path string) error {
	left, err := p.Call(ctx, http.MethodDelete, path+"?gracePeriodSeconds=0&propagationPolicy=Background", nil)
	if Field(left, "metadata", "finalizers") != nil {
		_, err = p.Call(ctx, http.MethodPatch, path, Object{"metadata": Object{"finalizers": nil}})
	}
	if HasCode(err, http.StatusNotFound) {
		return nil
	}
	return err
}

// Field returns the value at a path of keys, or nil.
func Field(object Object, keys ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, keys...)
	return value
}

// Text returns the string at a path of keys, or "".
func Text(object Object, keys ...string) string {
	text, _ := Field(object, keys...).(string)
	return text
}

// Child returns the object at a path of keys, or nil.
func Child(object Object, keys ...string) Object {
	child, _ := Field(object, keys...).(Object)
	return child
}

// Objects returns the objects in the list at a path of keys.
func Objects(object Object, keys ...string) []Object {
	items, _ := Field(object, keys...).([]any)
	var objects []Object
	for _, item := range items {
		if child, ok := item.(Object); ok {
			objects = append(objects, child)
		}
	}
	return objects
}

// Condition returns the object's status condition of a type, or nil.
func Condition(object Object, conditionType string) Object {
	for _, condition := range Objects(object, "status", "conditions") {
		if condition["type"] == conditionType {
			return condition
		}
	}
	return nil
}
