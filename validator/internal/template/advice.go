package template

import "strings"

// Advice says how a template with such a placeholder is usually filled in.
func Advice(style Style, text string) string {
	switch {
	case style == Variable:
		return "Supply values (in the fields on the page, or with --set NAME=value), or run envsubst first."
	case style == Blank:
		return "Write the real values in."
	case style == Expression || strings.HasPrefix(text, "%{") || strings.HasPrefix(text, "${{"):
		return "Render it with the tool that it is written for (a shell, Terraform, a pipeline), and check the result."
	case isGoTemplate(text):
		return `Render it and check the result: "helm template . | jobsetcheck -".`
	}
	return "Render it with the tool that it is written for (Jinja, Helm), and check the result."
}

// isGoTemplate tells Helm's syntax from Jinja's.
func isGoTemplate(text string) bool {
	has := func(sign string) bool { return strings.Contains(text, sign) }
	return strings.HasPrefix(text, "{{") && (strings.HasPrefix(text, "{{-") || has("$") || has(" .") || has("{.") || has("include "))
}
