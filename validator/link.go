package validator

import (
	"cmp"
	"net/url"
	"strings"
)

// DefaultSiteURL is the site that links lead to unless the caller names another. A build sets it with
//
//	-ldflags '-X github.com/jobsetcheck/jobsetcheck/validator.DefaultSiteURL=https://example.org'
var DefaultSiteURL = "http://localhost:8080"

// RuleURL returns the address of a rule's page. An empty siteURL stands for DefaultSiteURL.
func RuleURL(siteURL, id string) string {
	return siteRoot(siteURL) + "rules/" + url.PathEscape(id) + "/"
}

func siteRoot(siteURL string) string {
	return strings.TrimRight(cmp.Or(siteURL, DefaultSiteURL), "/") + "/"
}
