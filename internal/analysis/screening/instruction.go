package screening

import "sync"

// instructionFinder is the table of phrases, made ready.
type instructionFinder struct {
	phrases []phrase
	matcher *matcher
	context context
}

var sharedInstructionFinder = sync.OnceValue(func() *instructionFinder {
	rows := phrases()
	return &instructionFinder{rows, newMatcher(rows, func(p phrase) string { return p.pattern }), newContext()}
})

func findInstructions(doc *document) []Hit {
	f := sharedInstructionFinder()
	var hits []Hit
	for i, at := range f.matcher.matches(doc.text) {
		if len(hits) > 0 && at.start < hits[len(hits)-1].End {
			continue
		}
		p := f.phrases[i]
		if p.mood == offered {
			p.rule, at = judgeCommand(doc.text, at)
		}
		if p.rule != noRule && f.context.meant(doc, at, p.mood) {
			if hits = append(hits, p.rule.hit(at, "tells "+p.rule.tells())); len(hits) == maxHits {
				break
			}
		}
	}
	return hits
}
