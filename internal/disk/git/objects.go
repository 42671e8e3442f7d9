package git

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxStarts bounds how often git is started again after a corrupt object has ended it.
const maxStarts = 20

// Objects reads any number of objects through one process, which it starts when
// first asked. It is for one goroutine. Close it after use.
type Objects struct {
	ctx     context.Context // of the operation that it serves
	repo    *Repo
	limit   int
	partial func() bool

	cmd    *exec.Cmd // nil while none runs
	in     io.WriteCloser
	out    *bufio.Reader
	starts int
}

// Objects returns a reader of objects of at most limit bytes.
func (r *Repo) Objects(ctx context.Context, limit int) *Objects {
	return &Objects{ctx: ctx, repo: r, limit: limit, partial: sync.OnceValue(r.PartialClone)}
}

// Blob returns the content with the given id, or false if git cannot give it.
func (o *Objects) Blob(id string) ([]byte, bool) {
	if !isHash(id) {
		return nil, false
	}
	return o.read(id, "blob")
}

// Blobs calls each with the index and content of every blob that git can give, in
// order. It is much quicker than asking for one at a time. The content is valid
// only during the call, which must not use o.
func (o *Objects) Blobs(ids []string, each func(i int, content []byte)) {
	var wanted []int
	has := o.holds(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !isHash(id) }))
	for i, id := range ids {
		if isHash(id) && (has == nil || has[id]) {
			wanted = append(wanted, i)
		}
	}
	var content []byte
	for len(wanted) > 0 && o.start() {
		var questions strings.Builder
		for _, i := range wanted {
			questions.WriteString(ids[i] + "\n")
		}
		var asking sync.WaitGroup
		in := o.in
		asking.Go(func() { _, _ = io.WriteString(in, questions.String()) }) // a failure shows in the answers
		for ; len(wanted) > 0 && o.cmd != nil; wanted = wanted[1:] {
			var ok bool
			if content, ok = o.answer("blob", content); ok {
				each(wanted[0], content)
			}
		}
		asking.Wait()
	}
}

// holds returns the ids of those named objects that a partial clone has, or nil for
// any other clone. Asked for one that it lacks, git would search at length and then exit.
func (o *Objects) holds(names []string) map[string]bool {
	if len(names) == 0 || !o.partial() {
		return nil
	}
	has := map[string]bool{}
	args := []string{"rev-list", "--objects", "--no-walk", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"}
	_ = o.repo.stream(o.ctx, strings.NewReader(strings.Join(names, "\n")+"\n"), args, func(out *bufio.Reader) bool {
		id, _ := out.ReadString('\n') // after a failure, the rest count as missing
		has[strings.TrimSpace(id)] = true
		return true
	})
	return has
}

// File returns a file as a commit has it, or as the index does if commit is empty.
func (o *Objects) File(commit, path string) ([]byte, bool) {
	if commit != "" && !isHash(commit) {
		return nil, false
	}
	return o.fileAt(commit, path)
}

// Unmerged returns one stage of a file that the index holds in conflict: 1 is the base, 2 ours and 3 theirs.
func (o *Objects) Unmerged(stage int, path string) ([]byte, bool) {
	return o.fileAt(":"+strconv.Itoa(stage), path)
}

func (o *Objects) fileAt(revision, path string) ([]byte, bool) {
	// Git gives up altogether on a path that leaves the checkout.
	if strings.ContainsAny(path, "\n\r\x00") || strings.Contains("/"+path+"/", "/../") {
		return nil, false
	}
	return o.read(revision+":./"+path, "blob")
}

// Subject returns the first line of a commit's message.
func (o *Objects) Subject(commit string) (string, bool) {
	if !isHash(commit) {
		return "", false
	}
	object, ok := o.read(commit, "commit")
	_, message, _ := strings.Cut(string(object), "\n\n")
	subject, _, _ := strings.Cut(message, "\n")
	return subject, ok
}

func isHash(text string) bool { return len(text) >= 7 && strings.Trim(text, "0123456789abcdef") == "" }

func (o *Objects) read(name, kind string) ([]byte, bool) {
	if kind == "blob" && o.partial() && len(o.holds([]string{name})) == 0 || !o.start() {
		return nil, false
	}
	_, _ = io.WriteString(o.in, name+"\n") // a failure shows in the answer
	return o.answer(kind, nil)
}

// answer reads the next object, into buf if it has room.
func (o *Objects) answer(kind string, buf []byte) ([]byte, bool) {
	header, err := o.out.ReadString('\n')
	fields := strings.Fields(header) // id type size
	var content []byte
	if err == nil && len(fields) == 3 && isHash(fields[0]) {
		size, _ := strconv.Atoi(fields[2])
		if size > o.limit || fields[1] != kind {
			_, err = o.out.Discard(size + 1)
		} else {
			content = slices.Grow(buf[:0], size+1)[:size+1]
			_, err = io.ReadFull(o.out, content)
		}
	}
	if err != nil {
		o.Close()
	}
	if err != nil || content == nil {
		return nil, false
	}
	return content[:len(content)-1], true
}

func (o *Objects) start() bool {
	if o.cmd == nil && o.starts < maxStarts {
		o.starts++
		cmd := o.repo.Command(o.ctx, "cat-file", "--batch")
		in, inErr := cmd.StdinPipe()
		out, outErr := cmd.StdoutPipe()
		if inErr == nil && outErr == nil && cmd.Start() == nil {
			o.cmd, o.in, o.out = cmd, in, bufio.NewReaderSize(out, 64<<10)
		}
	}
	return o.cmd != nil
}

// Close ends the process.
func (o *Objects) Close() {
	if o.cmd != nil {
		_ = o.in.Close() // nothing was written that could be lost
		_ = o.cmd.Wait()
		o.cmd = nil
	}
}
