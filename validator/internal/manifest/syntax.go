package manifest

import (
	"errors"
	"strconv"
	"strings"
)

func (d *Document) separatorFault() *Fault {
	return d.faultf(Syntax, trimmedLine(d.text, 0), `kubectl allows only a comment after "---". Put the rest on a line of its own.`)
}

func (d *Document) aliasFault(at span) *Fault {
	return d.faultf(PastLimit, at, "Aliases make this document too large to check: the limit is %d times its written size, and %d MB a file. Use fewer aliases inside anchors.",
		MaxAliasGrowth, MaxAliasBytes>>20)
}

func (d *Document) syntaxFault(err error) *Fault {
	if errors.Is(err, errTooDeep) {
		return d.faultf(PastLimit, d.firstLine(), "This document nests more than %d levels deep, which is too deep to check.", MaxDepth)
	}
	at, problem := d.firstLine(), strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		var number string
		number, problem, _ = strings.Cut(rest, ": ")
		line, _ := strconv.Atoi(number)
		at = trimmedLine(d.text, newIndex(d.text).offset(line, 1))
	}
	return d.faultf(Syntax, at, "This is not valid YAML: %s.", problem)
}
