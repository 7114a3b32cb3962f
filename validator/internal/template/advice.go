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
	case strings.HasPrefix(text, "{{") && (strings.HasPrefix(text, "{{-") || strings.Contains(text, "$") || strings.Contains(text, " .") || strings.Contains(text, "{.") || strings.Contains(text, "include ")):
		return `Render it and check the result: "helm template . | jobsetcheck -".`
	}
	return "Render it with the tool that it is written for (Jinja, Helm), and check the result."
}
