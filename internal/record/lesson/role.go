package lesson

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a section or a paragraph does for its note, as far as its heading or label tells.
type role uint8

const (
	unknown     role = iota
	action           // says what to do
	summary          // sums up the note
	problem          // says what went wrong, or why
	background       // tells how the answer was found and checked
	discarded        // tells what was not done, or did not work
	bookkeeping      // links and dates
)

// maxLabel is the most words that a label, such as "How to apply", may have.
const maxLabel = 5

// roleNames are tried in order on a label's words, joined by spaces. So "Failed
// fixes" are discarded, and "Problem and solution" says what to do.
var roleNames = []struct {
	role  role
	names *regexp.Regexp
}{
	{bookkeeping, regexp.MustCompile(`^(related( (docs?|document\w*|references?|links|issues?|files|notes?|records?|findings|` +
		`memor\w+|obligations|work|reading|resources|solutions?|prs?|adrs?|decisions))?|see also|(cross |external )?references?|links|` +
		`further reading|provenance|metadata|(table of )?contents|change ?log|(revision|status|change|version) history|promotion target)$`)},
	{discarded, anyOf(`(didn t|did not|doesn t|does not) work|failed (attempts?|fix\w*|approach\w*|solutions?)|attempt(s|ed)|tried|dead ends?|` +
		`alternatives?|considered|pros and cons|drivers|rejected|^(wrong|incorrect|bad)( way| example| approach)?$|\pL*(尝试|备选|无效|試した|却下|代替)\pL*`)},
	{action, anyOf(`decisions?|decided|solutions?|fix(es|ed)?|resolution|resolved|rules?|prevent\w*|how to|guidance|guidelines?|recommend\w*|` +
		`lessons?|learn(ed|t|ings?)|takeaways?|workarounds?|mitigations?|remed\w+|checklist|practices?|conventions?|polic(y|ies)|principles?|` +
		`what (not )?to \w+|what work(s|ed)|do s|don ts?|do not|do this|do instead|actions?|conclusions?|verdict|outcome|answer|advice|` +
		`pitfalls?|gotchas?|avoid\w*|never|always|correct|next time|going forward|next steps|suggest\w+|claim|insights?|` +
		`\pL*(解决|解決|修复|方案|对策|対策|対処|対応|修正|决定|决策|決定|结论|結論|规则|ルール|预防|予防|教训|教訓|建议)\pL*`)},
	{background, anyOf(`investigat\w+|timeline|history|options|verification|validation|tests? added|appendix|files (changed|modified)|inventory`)},
	{summary, anyOf(`summary|overview|abstract|tl dr|tldr|in short|key (points?|findings?)|\pL*(摘要|总结|概要|まとめ)\pL*`)},
	{problem, anyOf(`problems?|symptoms?|issues?|bugs?|context|background|causes?|what happened|went wrong|errors?|failures?|questions?|` +
		`motivation|incident|impact|challenges?|\pL*(问题|問題|现象|症状|原因|根因|背景)\pL*`)},
}

func anyOf(names string) *regexp.Regexp { return regexp.MustCompile(`(^| )(` + names + `)( |$)`) }

// labelEnd is the punctuation that ends a label and starts what it labels.
var labelEnd = regexp.MustCompile(`[:：.(—–]|\s-\s`)

// roleOf reads a heading, within a section that has a role of its own.
func roleOf(heading string, around role) role {
	name := sectionName(heading)
	own := namedRole(name)
	// A longer heading is judged by how it, or its subtitle, begins: "Synthesis: rules for new providers".
	for _, part := range labelEnd.Split(name, 2) {
		words := wordsOf(part)
		if len(words) > maxLabel && !slices.Contains([]string{"the", "a", "an", "why"}, words[0]) {
			words = words[:2]
		}
		if r := namedRole(strings.Join(words, " ")); own == unknown && r != bookkeeping {
			own = r
		}
	}
	return own.within(around)
}

// within returns the role of a part that names role r, inside a section with another.
// "Fix" under "What didn't work" is no fix, and "Errors" under "Rules" is no problem.
func (r role) within(around role) role {
	if r == unknown || around == bookkeeping || around == discarded || around == action && (r == problem || r == summary) {
		return around
	}
	return r
}

// labelRole reads a label such as "**Fix:**". A block with none has its section's role.
func (b *block) labelRole() role {
	const longestLabel = 200 // in bytes, with any amount of layout
	if b.kind >= tableHead || b.section.role == action {
		return b.section.role
	}
	label := b.parts[0].Text
	if end := labelEnd.FindStringIndex(label[:min(len(label), longestLabel)]); end != nil {
		label = label[:end[0]]
	} else if !b.announces() {
		return b.section.role
	}
	if own := namedRole(label); own != bookkeeping {
		return own.within(b.section.role)
	}
	return b.section.role
}

// namedRole passes over whole sentences, which hold words such as "fix" by chance.
func namedRole(label string) role {
	if isLabelSized(label) {
		name := strings.Join(wordsOf(label), " ")
		for _, known := range roleNames {
			if known.names.MatchString(name) {
				return known.role
			}
		}
	}
	return unknown
}

var (
	directive   = anyOf(`never|always|must|should|do not|don t|avoid|prefer|instead|make sure|be sure|remember|the (fix|rule|lesson|answer|solution) (is|was)`)
	isLog       = regexp.MustCompile(`history|log|provenance`)
	pointer     = regexp.MustCompile("`|\\]\\(|\\]\\[|\\[\\[|\\w/\\w|://|#\\d|\\.md\\b")
	bylineLabel = regexp.MustCompile(`(\pL+)[*_]*:[*_]*\s`)
)

// instructs reports whether a block's wording tells its reader what to do.
func (b *block) instructs() bool {
	return b.kind != code && directive.MatchString(strings.Join(wordsOf(b.text), " "))
}

// saysSomething tells prose from an entry in a list of links.
func (b *block) saysSomething() bool {
	const longestEntry = 25 // words
	return b.kind == paragraph && b.instructs() || !pointer.MatchString(b.text) && (b.instructs() || len(wordsOf(b.text)) > longestEntry)
}

// opensInBold reports whether the author stressed a block's first words, as a rule's headline.
func (b *block) opensInBold() bool {
	text := b.parts[0].Text
	return strings.HasPrefix(text, "**") || strings.HasPrefix(text, "__")
}

// isByline recognises a short paragraph of nothing but labels such as "Date:" and "Author:".
func isByline(text string) bool {
	const longest = 16 // words
	words := wordsOf(text)
	if len(words) > longest {
		return false
	}
	labels := bylineLabel.FindAllStringSubmatch(text, longest)
	known := []string{"date", "created", "updated", "author", "authors", "deciders", "owner", "tags"}
	return len(labels) > 0 && strings.EqualFold(labels[0][1], words[0]) &&
		!slices.ContainsFunc(labels, func(label []string) bool { return !slices.Contains(known, strings.ToLower(label[1])) })
}
