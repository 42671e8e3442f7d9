package form

import (
	"slices"

	"suspec-review/internal/text/glob"
	"suspec-review/model"
)

// draft is what a reviewer had changed in a form that they left.
type draft map[fieldKey]string

// fields are a form's fields, in the order of the tab key.
type fields []*field

// first returns the first field that fits, or nil.
func (fs fields) first(fits func(*field) bool) *field {
	if i := slices.IndexFunc(fs, fits); i >= 0 {
		return fs[i]
	}
	return nil
}

func (fs fields) find(key fieldKey) *field {
	return fs.first(func(f *field) bool { return f.fieldKey == key })
}

func (fs fields) get(id model.Field) *field {
	return fs.first(func(f *field) bool { return f.id == id })
}

func (fs fields) all(id model.Field) fields {
	return slices.DeleteFunc(slices.Clone(fs), func(f *field) bool { return f.id != id })
}

func (fs fields) value(id model.Field) string {
	if f := fs.get(id); f != nil {
		return f.value()
	}
	return ""
}

// answering returns the field in which an objection can be met, or nil.
func (fs fields) answering(objection model.Objection) *field {
	if objection.Field == model.FieldDeliver {
		return fs.get(model.FieldDeliver)
	}
	return fs.find(fieldKey{objection.Field, string(objection.Code)})
}

func (fs fields) draft() draft {
	changed := draft{}
	for _, f := range fs {
		// A flag is acknowledged on what is in sight, never from memory.
		if f.isChanged() && f.id != model.FieldAcknowledge && f.id != fieldLeaveOut {
			changed[f.fieldKey] = f.value()
		}
	}
	return changed
}

func (fs fields) restore(d draft) {
	for _, f := range fs {
		if value, ok := d[f.fieldKey]; ok {
			f.set(value)
		}
	}
}

func (fs fields) globs() []string { return glob.Split(fs.value(model.FieldPaths)) }
