package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const byteOrderMark = "\uFEFF"

// lines is a text cut into lines. The protocol counts them and their UTF-16 units from 0; a report counts them and their code points from 1.
type lines []line

// line is without its end, and without a byte-order mark, for which the protocol counts one unit and a report none.
type line struct {
	text        string
	start, mark int
}

func splitLines(text string) (all lines) {
	next := line{}
	if strings.HasPrefix(text, byteOrderMark) {
		next = line{start: len(byteOrderMark), mark: 1}
	}
	for {
		rest := text[next.start:]
		end := strings.IndexAny(rest, "\r\n")
		if next.text = rest; end < 0 {
			return append(all, next)
		}
		next.text = rest[:end]
		if strings.HasPrefix(rest[end:], "\r\n") {
			end++
		}
		all, next = append(all, next), line{start: next.start + end + 1}
	}
}

// before returns a position's line, and the part of it before the position. A position past the end is at the end.
func (all lines) before(at protocol.Position) (line, string) {
	if int(at.Line) >= len(all) {
		return all[len(all)-1], all[len(all)-1].text
	}
	l := all[at.Line]
	units := l.mark
	for i, r := range l.text {
		if units >= int(at.Character) {
			return l, l.text[:i]
		}
		units += utf16.RuneLen(r)
	}
	return l, l.text
}

func (all lines) offset(at protocol.Position) int {
	l, before := all.before(at)
	return l.start + len(before)
}

func (all lines) column(at protocol.Position) int {
	_, before := all.before(at)
	return utf8.RuneCountInString(before) + 1
}

func (all lines) position(number, column int) protocol.Position {
	if number > len(all) {
		number, column = len(all), len(all[len(all)-1].text)+1
	}
	l := all[max(1, number)-1]
	units := l.mark
	for _, r := range l.text {
		if column--; column < 1 {
			break
		}
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: protocol.UInteger(max(1, number) - 1), Character: protocol.UInteger(units)}
}

// span takes a range without columns for its whole line.
func (all lines) span(at report.Range) protocol.Range {
	if at.Column < 1 {
		at.EndLine, at.EndColumn = at.Line, validator.MaxInputBytes
	}
	return protocol.Range{Start: all.position(at.Line, at.Column), End: all.position(at.EndLine, at.EndColumn)}
}

// places turns the ranges of a report into the editor's locations.
type places struct {
	texts, uris map[string]string
	lines       map[string]lines
}

// placesIn keeps the editor's own spelling of the addresses of its documents.
func (s *server) placesIn(d *document, context []validator.File) places {
	p := places{texts: map[string]string{d.name(): d.text}, uris: map[string]string{}, lines: map[string]lines{}}
	for _, file := range context {
		p.texts[file.Name], p.uris[file.Name] = file.Text, uriOf(source.DiskPath(file.Name))
	}
	for _, open := range s.documents {
		p.uris[open.name()] = open.uri
	}
	return p
}

func (p places) locate(at report.Range) protocol.Location {
	if p.lines[at.File] == nil {
		p.lines[at.File] = splitLines(p.texts[at.File])
	}
	return protocol.Location{URI: p.uris[at.File], Range: p.lines[at.File].span(at)}
}

// pathOf returns a file's path in source.Disk, or "" for another kind of address.
func pathOf(uri string) string {
	address, err := url.Parse(uri)
	if err != nil || address.Scheme != "file" || address.Path == "" {
		return ""
	}
	if drive := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(drive) != "" {
		return source.DiskPath(drive)
	}
	return source.DiskPath(address.Path)
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: "/" + path}).String() }
