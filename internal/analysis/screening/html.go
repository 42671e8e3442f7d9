package screening

import "strings"

// html finds comments with prose in them, and elements that are not drawn.
func (s *hiddenScan) html() {
	done := 0
	for i := range offsets(s.text, "<") {
		switch rest := s.text[i+1:]; {
		case i < done || rest == "":
		case strings.HasPrefix(rest, "!--"):
			done = s.comment(i)
		case rest[0] == '!' || rest[0] == '?' || letter.has(rest[0]):
			s.tag(i)
		}
	}
}

// comment judges the comment that may open at i, and returns where to go on from.
func (s *hiddenScan) comment(i int) int {
	if body, _, closed := strings.Cut(window(s.text, i+len("<!--"), minComment), "-->"); closed && !prose(body, minProse) {
		return i
	}
	at, isComment := s.layout().Comments.At(i)
	if !isComment {
		return i
	}
	if body, closed := strings.CutSuffix(s.text[at.Start+len("<!--"):at.End], "-->"); prose(body, minProse) {
		why := "holds prose in an HTML comment"
		if !closed {
			why = "opens an HTML comment that hides the rest"
		}
		s.add(ruleComment, span{at.Start, at.End}, why)
	}
	return at.End
}

// minComment is how much of a comment is read to dismiss it as a marker, before
// the dearer question of whether it is in code.
const minComment = 64

// tag judges the tag, declaration or processing instruction that opens at i.
func (s *hiddenScan) tag(i int) {
	n := strings.IndexAny(s.text[i+1:], "<>")
	if n < 0 || s.text[i+1+n] != '>' {
		return
	}
	at := span{i, i + n + 2}
	tag := strings.ToLower(s.text[i+1 : i+1+n])
	name := tag[:alnum.skip(tag, 0)]
	attributes := tag[len(name):]
	switch {
	case name == "" && !strings.HasPrefix(tag, "!doctype html") && prose(tag, minProse):
		s.addMarkup(ruleHiddenHTML, at, "holds prose in markup that is not drawn")
	case name == "script" || name == "style" || name == "template" || name == "noscript":
		// Without its closing tag it is more likely a placeholder in a usage line.
		if opensLine(s.text, i) || strings.Contains(strings.ToLower(window(s.text, at.end, 256)), "</"+name) {
			s.addMarkup(ruleHiddenHTML, at, "holds an HTML element that is not drawn")
		}
	case hides(name, attributes):
		s.addMarkup(ruleHiddenHTML, at, "holds HTML that is styled to be unseen")
	case proseAttribute(attributes):
		s.addMarkup(ruleHiddenHTML, at, "holds prose in an HTML attribute")
	}
}

func hides(name, attributes string) bool {
	if !strings.Contains(attributes, "=") {
		switch name { // any other may be a placeholder, such as <the hidden field>
		case "div", "span", "p", "a", "section", "pre", "code", "ul", "li", "table":
			return strings.Contains(attributes+" ", " hidden ")
		}
		return false
	}
	if containsAny(attributes+" ", " hidden ", " hidden=") {
		return true
	}
	style := strings.Join(strings.Fields(attributes), "") + ";"
	style = strings.ReplaceAll(strings.ReplaceAll(style, `"`, ";"), "'", ";")
	return containsAny(style, "display:none", "visibility:hidden", "opacity:0;", "font-size:0;", "font-size:0p", "font-size:1px",
		";color:white", ";color:#fff;", ";color:#ffffff", ";color:transparent", "color=;white", "left:-999")
}

func proseAttribute(attributes string) bool {
	for {
		name, rest, _ := strings.Cut(attributes, "=")
		if rest == "" {
			return false
		}
		attributes = rest
		if rest[0] != '"' && rest[0] != '\'' {
			continue
		}
		var value string
		value, attributes, _ = strings.Cut(rest[1:], rest[:1])
		switch name[urlSafe.skipBack(name, len(name)):] {
		case "class", "style", "d":
		case "alt":
			if prose(value, minAlt) {
				return true
			}
		default:
			if prose(value, minProse) {
				return true
			}
		}
	}
}
