package model

import (
	"errors"
	"io/fs"
	"maps"

	"suspec-review/internal/record/frozen"
)

// PinFolder is where a workspace keeps its approvals' pins. Each file there is named by the hash of its text.
const PinFolder = ".suspec-review/pins"

// PinFile is a file that must be written before the record that names it, and committed with it.
type PinFile struct {
	Path string `json:"path"` // in the workspace
	Text string `json:"text"`
}

// PinReader returns the text of a pin file, given its path in the workspace.
type PinReader func(path string) (string, error)

// PinPath returns the path of the file that holds the decision's pins, or "" if it has none.
func (d *Decision) PinPath() string {
	if d.PinHash == "" {
		return ""
	}
	return PinFolder + "/" + d.PinHash + ".txt"
}

// pinFiles are those that one record's history names, each read once.
type pinFiles struct {
	read  PinReader // nil if they are not looked for
	known map[string]readPins
}

type readPins struct {
	frozen.PinFile
	problem string
}

func (p pinFiles) clone() pinFiles {
	known := make(map[string]readPins, len(p.known)+1)
	maps.Copy(known, p.known)
	return pinFiles{p.read, known}
}

// fill gives a decision what its pin file holds, or says why that cannot be had.
func (p pinFiles) fill(d *Decision) {
	file, isKnown := p.known[d.PinHash]
	if d.PinHash == "" || !isKnown && p.read == nil {
		return
	}
	if !isKnown {
		text, err := p.read(d.PinPath())
		if err == nil {
			file.PinFile, err = frozen.ReadPinFile(d.PinHash, text)
		}
		file.problem = pinProblem(d, err)
		p.known[d.PinHash] = file
	}
	d.Pins, d.Pinned, d.Mentions, d.Unwatched = file.Pins, len(file.Pins), file.Mentions, file.Unwatched
	d.Loose, d.PinProblem = file.Loose, file.problem
}

func pinProblem(d *Decision, err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, fs.ErrNotExist):
		return d.PinPath() + " is missing; commit it from the checkout where the record was approved, restore it from git, or re-verify"
	case errors.Is(err, frozen.ErrAltered):
		return d.PinPath() + " has been altered; restore it from git, or re-verify"
	}
	return d.PinPath() + " cannot be read: " + err.Error()
}

// add moves an approval's pins into a file of their own.
func (p pinFiles) add(d *Decision) PinFile {
	file := frozen.PinFile{Loose: d.Loose, Pins: d.Pins, Mentions: d.Mentions, Unwatched: d.Unwatched}
	text := file.String()
	d.PinHash = frozen.Digest(text, frozen.HashDigits)
	p.known[d.PinHash] = readPins{PinFile: file}
	return PinFile{d.PinPath(), text}
}
