package view

import "suspec-review/model"

// Agent paints the text that an agent would be given for a record, or the error in getting it.
// fileKey names the key that shows what it is given for a file.
func (p Painter) Agent(it *model.Item, text string, err error, fileKey string) Page {
	page := &page{Painter: p}
	page.header(it)
	if fileKey != "" {
		page.say(p.Theme.Muted, "This is the record alone. "+fileKey+" shows all that an agent gets for a file.")
	}
	page.gap()
	if err != nil {
		page.say(p.Theme.Bad, err.Error())
	} else {
		page.packet(text)
	}
	return page.Page
}
