package store

import (
	"os"
	"path"
	"slices"

	"suspec-review/internal/disk/safefile"
	"suspec-review/model"
)

// pinAttributes has a pull request fold the pin files. Two branches that each add it add the same bytes.
var pinAttributes = model.PinFile{
	Path: path.Join(path.Dir(model.PinFolder), ".gitattributes"),
	Text: path.Base(model.PinFolder) + "/* linguist-generated=true gitlab-generated\n",
}

// unwrittenPins returns those of some pin files that the workspace lacks or has altered, with the attributes if it has none.
func (w writer) unwrittenPins(files []model.PinFile) (unwritten []model.PinFile) {
	for _, file := range files {
		if text, _, err := safefile.Read(w.OnDisk(file.Path), int64(len(file.Text))); err != nil || string(text) != file.Text {
			unwritten = append(unwritten, file)
		}
	}
	if _, err := os.Lstat(w.OnDisk(pinAttributes.Path)); err != nil && len(files) > 0 {
		unwritten = append(unwritten, pinAttributes)
	}
	return unwritten
}

// writePins comes before the record that names them, so that a kill leaves at most a file that nothing names.
func (w writer) writePins(files []model.PinFile) error {
	for _, file := range w.unwrittenPins(files) {
		if err := safefile.Put(w.OnDisk(file.Path), []byte(file.Text)); err != nil {
			return err
		}
	}
	return nil
}

// dropRepeatedPins lists each file once in a batch, so that the batch's patches apply together.
func dropRepeatedPins(results []Result) {
	listed := map[string]bool{}
	for i := range results {
		results[i].PinFiles = slices.DeleteFunc(results[i].PinFiles, func(file model.PinFile) bool {
			again := listed[file.Path]
			listed[file.Path] = true
			return again
		})
	}
}
