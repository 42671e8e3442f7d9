package model

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/lesson"
	"suspec-review/internal/text/termtext"
)

// offer is a record that was read and judged, and may go into the packet.
type offer struct {
	match
	lesson.Offer
	item  *Item
	shown shownNote
	frame Lesson // with none of its text
	known bool   // the asker has all that is chosen of it
}

const (
	// tokensForEachMain is the budget for which one more record counts among the few that are most relevant.
	tokensForEachMain = 250
	// shortNote is the size in tokens up to which a note goes whole where a longer one would give only its rule.
	shortNote = 200
	// batchSize is how many records are judged together, once the main ones have been.
	batchSize = 4
)

// matches returns the records that answer the inquiry, in order. Those that can be
// withheld without a look at their sources are counted and dropped.
func (p *packer) matches() []match {
	var matches []match
	for index, r := range p.source.Records() {
		c := p.match(r)
		if c.reason == unrelated && !r.IsBroken() {
			continue
		}
		it := Assess(r, p.rules, nil)
		c.order, c.index = p.precedenceOf(it), index
		if why := cmp.Or(p.screened[r], p.withholds(it, p.rules.Config.Packet)); why == "" {
			matches = append(matches, c)
		} else if c.isSure() && p.mayName(why) {
			matches = append(matches, match{Record: r, reason: askedForAll, order: namedOnly, index: index}) // its words must not affect the order
		} else if c.isSure() {
			p.Withheld[why]++
		}
	}
	return shortlist(matches, max(2, p.room/tokensForEachMain))
}

// isSure reports whether the record would have gone out, given room. Any unreadable one might have.
func (c match) isSure() bool { return !c.reason.needsReading() && c.reason != nearFile || c.IsBroken() }

// isToldOnce reports whether a record goes only to a conversation that has none of it, out of a part of the budget that is kept for such.
func (p *packer) isToldOnce(c match) bool {
	return p.Has != nil && c.reason == appliesEverywhere && !c.main
}

// gather reads and judges records in order, until it has more than could fit, and enough more to name.
func (p *packer) gather(waiting []match) {
	size := max(batchSize, countFunc(waiting, func(c match) bool { return c.main || c.editScore > 0 || c.reason.needsReading() }))
	for least := 0; len(waiting) > 0 && (least <= p.room || len(p.unread) < p.namesToList()); size = batchSize {
		batch := waiting[:min(len(waiting), size)]
		waiting = waiting[len(batch):]
		for _, o := range p.judge(batch) {
			switch mayFit := least <= p.room || o.main || o.editScore > 0; {
			case p.Known != nil && p.Known(o.frame.ID, o.frame.Version()):
			case mayFit && (o.frame.State == StateQuarantined || p.prepare(o)):
				if o.Frame = p.cost(p.lessonOf(o, nil)); o.Frame <= p.room {
					least += o.Frame + o.LeastText()
				}
				p.offers = append(p.offers, o)
			case !mayFit && o.isSure():
				p.unread = append(p.unread, o.frame)
			}
		}
		if least > p.room {
			waiting = slices.DeleteFunc(waiting, func(c match) bool { return !c.isSure() })
		}
	}
	p.Cut += countFunc(waiting, match.isSure)
}

// judge reads some records from their files, and returns those that may be delivered or named.
func (p *packer) judge(batch []match) (offers []*offer) {
	var docs []*Document
	var read []match
	for _, c := range batch {
		// The list may come from a cache, so a file that has changed since is matched again.
		if doc := p.source.Read(c.Path); doc != nil && (doc.Digest == c.Digest || doc.IsBroken() || p.match(doc.Record).reason != unrelated) {
			c.Record = doc.Record
			docs, read = append(docs, doc), append(read, c)
		}
	}
	for i, it := range p.source.Judge(docs) {
		o := &offer{match: read[i], item: it}
		switch why := p.withholds(it, p.rules.Config.Packet); {
		case why == "":
			o.shown = shownOf(it.Record, docs[i].Note, it.SectionChoice())
			o.frame, offers = frameOf(it, o.shown), append(offers, o)
		case o.isSure():
			if p.Withheld[why]++; p.mayName(why) {
				o.frame, offers = quarantineNotice(docs[i], it), append(offers, o)
			}
		}
	}
	return offers
}

// prepare says what part of a record's text the inquiry calls for. It reports false if none.
func (p *packer) prepare(o *offer) bool {
	text := lesson.Read(o.shown.whole, o.frame.choice, o.shown.title)
	limit := cmp.Or(p.rules.Config.Packet.RecordBudget, math.MaxInt32)
	o.Offer = lesson.Offer{Text: text, Main: o.main, Limit: limit, Weight: math.Sqrt(max(o.score, 0.01)), Subject: p.words}
	if o.editScore > 0 {
		about := lesson.Offer{Text: text, Main: true, Limit: limit, Weight: o.editScore, Subject: p.edit, MatchesOnly: true}
		if best := about.BestMatch(); best > 0 {
			o.Offer, o.reason, o.score = about, matchesEdit, best*o.editScore
			o.MatchesOnly = text.Tokens() > shortNote
		} else if o.reason == matchesEdit {
			return false
		}
	}
	switch {
	case o.reason == matchesEdit:
	case o.reason == askedByID:
		o.Limit = math.MaxInt32
	case o.reason == matchesPrompt:
		o.score = cueScore(p.lines(), o.shown, text, o.reason)
		o.Main, o.Limit, o.RuleOnly = true, shortNote, true
	case o.reason == matchesFailure:
		o.score = cueScore(p.lines(), o.shown, text, o.reason)
		o.Main, o.Limit = true, 2*shortNote
	case p.edit != nil && !o.main && len(o.Paths) == 0:
		return false
	case p.edit != nil: // the agent has most likely read the file, and had the detail then
		o.Limit, o.RuleOnly = shortNote, true
	case o.reason == nearFile:
		o.Subject, o.Limit = &o.file.profile, int(float64(limit)*o.score/minFit)
	case o.file != nil:
		o.Subject = &o.file.profile
	}
	o.frame.Why = termtext.Line(p.why(o))
	return o.score > 0 || !o.reason.needsReading()
}

// why says in a few words what brought a lesson.
func (p *packer) why(o *offer) string {
	file := "this file" // its name is text that no reviewer saw
	if len(p.files) > 1 {
		file = "one of these files"
	}
	shared := func(subject *topic.Profile) string {
		return cmp.Or(strings.Join(subject.Shared(o.Text.Words(), 3), ", "), "its subject")
	}
	switch o.reason {
	case citesFile:
		return "it cites " + file
	case fitsFile, nearFile:
		return file + " has " + shared(&o.file.profile)
	case coversFile:
		return "its paths cover " + file
	case inFolder:
		return "it is about a file in this folder"
	case appliesEverywhere:
		return "it applies everywhere"
	case matchesEdit:
		return "your edit has " + shared(p.edit)
	case matchesPrompt:
		return "your prompt is like its problem"
	case matchesFailure:
		return "it quotes what your command printed"
	case inSubsystem:
		return "it is of this subsystem"
	case matchesQuery:
		return "your query has " + shared(p.words)
	}
	return ""
}
