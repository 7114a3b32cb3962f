package parse

import "strings"

// Within these, a plain document is also within MaxDepth and MaxPathBytes.
const (
	deepestPlain    = 32
	longestPlainKey = MaxPathBytes / deepestPlain
)

// readPlain is a shortcut for the YAML that most manifests keep to, on which the library takes seven times as long:
// printable ASCII, words as keys, and values that end on their line or are a literal block. It gives up at anything
// else, valid or not, so the library alone decides what is wrong with a text. The text must end in a line feed.
func readPlain(text string) (value any, ok bool) {
	for i := range len(text) {
		if c := text[i]; (c < ' ' || c > '~') && c != '\n' {
			return nil, false
		}
	}
	r := plainReader{rest: strings.TrimPrefix(text, Separator+"\n")}
	r.nextLine()
	value = r.block()
	return value, !r.gaveUp && r.column == noColumn
}

// noColumn is where a reader stands once it has ended or given up, which closes every open block.
const noColumn = -1

type plainReader struct {
	// line is what is left of the present line, and rest has the lines after it.
	line, rest string
	// column is where the present entry starts.
	column int
	depth  int
	gaveUp bool
}

func (r *plainReader) giveUp() any {
	*r = plainReader{column: noColumn, gaveUp: true}
	return nil
}

// nextLine goes to the next line that is neither empty nor a comment.
func (r *plainReader) nextLine() {
	for r.rest != "" {
		r.line, r.rest, _ = strings.Cut(r.rest, "\n")
		if r.column = r.skipSpaces(); r.line != "" && r.line[0] != '#' {
			return
		}
	}
	r.column = noColumn
}

func (r *plainReader) skipSpaces() (count int) {
	for count < len(r.line) && r.line[count] == ' ' {
		count++
	}
	r.line = r.line[count:]
	return count
}

func (r *plainReader) skip(mark string) (found bool) {
	r.line, found = strings.CutPrefix(r.line, mark)
	return found
}

func (r *plainReader) atItem() bool { return strings.HasPrefix(r.line, "- ") }

// nested reads a collection, unless that would be too deep.
func (r *plainReader) nested(read func(*plainReader) any) any {
	if r.depth++; r.depth > deepestPlain {
		return r.giveUp()
	}
	value := read(r)
	r.depth--
	return value
}

// block reads the mapping or list that starts here. It ends at an entry in another column, which an outer block must take.
func (r *plainReader) block() any {
	if r.atItem() {
		return r.nested((*plainReader).blockList)
	}
	return r.nested((*plainReader).blockMapping)
}

func (r *plainReader) blockList() any {
	var items []any
	for own := r.column; r.column == own && r.atItem(); {
		r.skip("-")
		if r.column += len("-") + r.skipSpaces(); plainKey(r.line) != "" {
			items = append(items, r.block())
		} else {
			items = append(items, r.lineValue(own))
		}
	}
	return items
}

func (r *plainReader) blockMapping() any {
	entries := map[string]any{}
	for own := r.column; r.column == own; {
		key := r.takeKey(entries)
		if r.gaveUp {
			return nil
		}
		if r.line != "" && r.line[0] != '#' {
			entries[key] = r.lineValue(own)
		} else if r.nextLine(); r.column > own || r.column == own && r.atItem() {
			entries[key] = r.block()
		} else {
			entries[key] = nil
		}
	}
	return entries
}

// takeKey goes past a key, which must be text and new to the entries.
func (r *plainReader) takeKey(entries map[string]any) string {
	key := plainKey(r.line)
	if _, repeated := entries[key]; repeated || len(key) > longestPlainKey || !isOnlyText(key) {
		r.giveUp()
		return ""
	}
	r.line = r.line[len(key)+len(":"):]
	r.skipSpaces()
	return key
}

// lineValue reads the value that takes the rest of the line, for an entry in a column.
func (r *plainReader) lineValue(column int) (value any) {
	if r.line == "|" || r.line == "|-" {
		value = r.literal(column)
	} else if value = r.value(false); r.line != "" && (r.skipSpaces() == 0 || r.line != "" && r.line[0] != '#') {
		return r.giveUp()
	}
	r.nextLine()
	return value
}

// literal reads a block scalar whose first line has text.
func (r *plainReader) literal(column int) any {
	indent := len(r.rest) - len(strings.TrimLeft(r.rest, " "))
	if indent <= column || r.rest[indent:] == "" || r.rest[indent] == '\n' {
		return r.giveUp()
	}
	var text strings.Builder
	for line := range strings.Lines(r.rest) {
		margin := min(indent, len(line)-len("\n"))
		if strings.TrimLeft(line[:margin], " ") != "" {
			break
		}
		text.WriteString(line[margin:])
		r.rest = r.rest[len(line):]
	}
	end := len(strings.TrimRight(text.String(), "\n"))
	if r.line == "|" {
		end += len("\n")
	}
	return text.String()[:end]
}
