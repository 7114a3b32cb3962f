package browser

import "github.com/jobsetcheck/jobsetcheck/validator/internal/schema"

// FetchSchemasWith says how to get the schemas that the page's module is shipped without. Each release's are asked for once.
func FetchSchemasWith(fetch func(release string) string) { schema.Fetch = fetch }
