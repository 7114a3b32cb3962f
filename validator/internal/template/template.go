// Package template finds the parts of a text that a tool or a person is meant to fill in.
package template

import "strings"

// Style says who fills a placeholder in.
type Style int

// The styles of placeholder.
const (
	// Variable is ${NAME} or $NAME, for envsubst.
	Variable Style = iota
	// Expression is any other ${ }, for a shell or Terraform.
	Expression
	// Action is {{ }}, {% %} or %{ }, for Helm, Jinja and the like.
	Action
	// Blank is <FILL ME>, __NAME__ or REPLACE_WITH_NAME, for a person.
	Blank
)

// Placeholder is one part to fill in. Start and End count bytes.
type Placeholder struct {
	Style      Style
	Start, End int
	// Name is a Variable's.
	Name string
}

// A closing delimiter is looked for only this far, so that stray opening ones cost little.
const (
	longestAction = 2000
	longestPhrase = 100
)

// Find returns a text's placeholders, in order. Whether they are meant as such depends on where they stand.
func Find(text string) []Placeholder {
	var found []Placeholder
	for at := 0; at < len(text); at++ {
		var p Placeholder
		switch c := text[at]; {
		case c == ' ' || 'a' <= c && c <= 'z':
			continue
		case c == '$' && strings.HasPrefix(text[at:], "$$"):
			at++ // an escaped dollar, in most tools
		case c == '$':
			p = dollarAt(text, at)
		case c == '{' || c == '%':
			p = actionAt(text, at)
		case c == '<':
			p = angleAt(text, at)
		case (c == '_' || isUpper(c)) && (at == 0 || !isWordByte(text[at-1])):
			p = wordAt(text, at)
		}
		if p.End > 0 {
			found, at = append(found, p), p.End-1
		}
	}
	return found
}

// Variables finds each ${NAME} and $NAME by envsubst's rules, which know no escapes and no other syntax.
func Variables(text string) []Placeholder {
	var found []Placeholder
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '$')
		if next < 0 {
			return found
		}
		at += next
		if p := variableAt(text, at); p.End > 0 {
			found = append(found, p)
		}
	}
}

func variableAt(text string, at int) Placeholder {
	rest, braced := strings.CutPrefix(text[at+1:], "{")
	name := leadingWord(rest)
	switch {
	case name == "" || isDigit(name[0]) || braced && !strings.HasPrefix(rest[len(name):], "}"):
		return Placeholder{}
	case braced:
		return Placeholder{Variable, at, at + len("${}") + len(name), name}
	}
	return Placeholder{Variable, at, at + len("$") + len(name), name}
}

func dollarAt(text string, at int) Placeholder {
	if p := variableAt(text, at); p.End > 0 {
		return p
	}
	if strings.HasPrefix(text[at:], "${{") {
		return delimited(text, at, Action, "${{", "}}", longestPhrase)
	}
	return delimited(text, at, Expression, "${", "}", longestPhrase)
}

func actionAt(text string, at int) Placeholder {
	switch rest := text[at:]; {
	case strings.HasPrefix(rest, "{{"):
		return delimited(text, at, Action, "{{", "}}", longestAction)
	case strings.HasPrefix(rest, "{%"):
		return delimited(text, at, Action, "{%", "%}", longestAction)
	case strings.HasPrefix(rest, "{# "), strings.HasPrefix(rest, "{#-"):
		return delimited(text, at, Action, "{#", "#}", longestAction)
	}
	// curl's %{http_code} is no action; Terraform's start with a keyword.
	if p := delimited(text, at, Action, "%{", "}", longestPhrase); p.End > 0 && roleOf(text[p.Start:p.End]) != prints {
		return p
	}
	return Placeholder{}
}

// delimited reads from opener to closer. Only a long action may take several lines.
func delimited(text string, at int, style Style, opener, closer string, longest int) Placeholder {
	rest, ok := strings.CutPrefix(text[at:min(len(text), at+longest)], opener)
	if !ok {
		return Placeholder{}
	}
	inside, _, ok := strings.Cut(rest, closer)
	if !ok || longest < longestAction && strings.ContainsAny(inside, "\r\n") {
		return Placeholder{}
	}
	return Placeholder{Style: style, Start: at, End: at + len(opener) + len(inside) + len(closer)}
}

func angleAt(text string, at int) Placeholder {
	p := delimited(text, at, Blank, "<", ">", longestPhrase)
	if p.End == 0 {
		return p
	}
	inside := text[at+1 : p.End-1]
	if inside == "" || !isWordByte(inside[0]) || strings.HasSuffix(inside, " ") || strings.ContainsAny(inside, "<&|=;\"") {
		return Placeholder{}
	}
	return p
}

func wordAt(text string, at int) Placeholder {
	word := leadingWord(text[at:])
	if len(word) < len("__X__") || word != strings.ToUpper(word) {
		return Placeholder{}
	}
	is := strings.HasPrefix(word, "__") && strings.HasSuffix(word, "__") && strings.Trim(word, "_") != "" ||
		strings.HasPrefix(word, "REPLACE_") || strings.HasPrefix(word, "YOUR_") || strings.HasSuffix(word, "PLACEHOLDER") ||
		word == "CHANGEME" || word == "CHANGE_ME"
	if !is {
		return Placeholder{}
	}
	return Placeholder{Style: Blank, Start: at, End: at + len(word)}
}

func leadingWord(text string) string {
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return text[:length]
}

func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool { return 'a' <= c && c <= 'z' || isUpper(c) || isDigit(c) || c == '_' }
