package validator

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// DefaultSiteURL is the site that links lead to unless the caller names another. A build sets it with
//
//	-ldflags '-X github.com/jobsetcheck/jobsetcheck/validator.DefaultSiteURL=https://example.org'
var DefaultSiteURL = "http://localhost:8080"

var errNotUTF8 = errors.New("a link holds only UTF-8 text")

// RuleURL returns the address of a rule's page. An empty siteURL stands for DefaultSiteURL.
func RuleURL(siteURL, id string) string {
	return siteRoot(siteURL) + "rules/" + url.PathEscape(id) + "/"
}

// ExampleURL returns the address of the checker with a rule's failing example.
func ExampleURL(siteURL, id string) string { return siteRoot(siteURL) + "#example=" + escape(id) }

// ErrorURL returns the address of the page that explains a cluster's error message.
func ErrorURL(siteURL, message string) string {
	return siteRoot(siteURL) + "#error=" + escape(strings.ToValidUTF8(message, "\uFFFD"))
}

// PlaygroundURL returns the address of the checker with the request's files and settings, on the
// request's site. All of it is in the fragment, which a browser sends to no server. Several files
// become one text. Ignore is not carried. It fails for a text that the page would refuse: one
// that is larger than MaxInputBytes, or not UTF-8.
func PlaygroundURL(request Request) (string, error) {
	packed, err := pack(request.Files)
	if err != nil {
		return "", err
	}
	link := siteRoot(request.SiteURL) + "#m=" + packed
	add := func(name, value string) {
		if value != "" {
			link += "&" + name + "=" + escape(value)
		}
	}
	if len(request.Old) > 0 {
		if packed, err = pack(request.Old); err != nil {
			return "", err
		}
		add("old", packed)
	}
	if request.Complete {
		add("complete", "1")
	}
	add("ns", request.Namespace)
	add("jobset", linkVersion(request.Versions()["jobset"]))
	add("kueue", linkVersion(request.Versions()["kueue"]))
	var gates []string
	for _, name := range slices.Sorted(maps.Keys(request.FeatureGates)) {
		gates = append(gates, name+"="+strconv.FormatBool(request.FeatureGates[name]))
	}
	add("gates", strings.Join(gates, ","))
	for _, name := range slices.Sorted(maps.Keys(request.Values)) {
		if !utf8.ValidString(name + "=" + request.Values[name]) {
			return "", errNotUTF8
		}
		add("set", name+"="+request.Values[name])
	}
	return link, nil
}

func siteRoot(siteURL string) string {
	return strings.TrimRight(cmp.Or(siteURL, DefaultSiteURL), "/") + "/"
}

// escape percent-encodes a space too: in a fragment, not every reader takes "+" for one.
func escape(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

// linkVersion spells "0.13.0" as the page's menu does: "v0.13".
func linkVersion(version string) string {
	if parts := strings.Split(strings.TrimPrefix(version, "v"), "."); len(parts) >= 2 {
		return "v" + parts[0] + "." + parts[1]
	}
	return version
}

// pack returns the files as one text, in unpadded base64url of raw DEFLATE.
func pack(files []File) (string, error) {
	text := join(files)
	if len(text) > MaxInputBytes {
		return "", fmt.Errorf("the input is too large for a link: the limit is %d MiB", MaxInputBytes>>20)
	}
	if !utf8.ValidString(text) {
		return "", errNotUTF8
	}
	var packed bytes.Buffer
	writer, err := flate.NewWriter(&packed, flate.BestCompression)
	if err != nil {
		return "", err
	}
	_, err = io.WriteString(writer, text)
	if err = errors.Join(err, writer.Close()); err != nil {
		return "", err
	}
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// join leaves a single file as it is, so that its lines keep their numbers.
func join(files []File) string {
	if len(files) == 1 {
		return strings.TrimPrefix(files[0].Text, "\uFEFF")
	}
	var text strings.Builder
	for _, file := range files {
		// A leading separator also keeps a first file in JSON from making the whole text JSON.
		text.WriteString("---\n")
		text.WriteString(strings.TrimPrefix(file.Text, "\uFEFF"))
		if !strings.HasSuffix(file.Text, "\n") {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
