package model_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"suspec-review/model"
)

func formatPage(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// vectors returns the file, the content and the hash of each row of the page's tables of hashes.
func vectors(t *testing.T, text string) (rows [][3]string) {
	t.Helper()
	for _, row := range regexp.MustCompile("(?m)^\\| `+ ?(\".*\") ?`+ \\| `+ ?(\".*\") ?`+ \\| `([0-9a-f]{32})` \\|$").FindAllStringSubmatch(text, -1) {
		file, _ := strconv.Unquote(row[1])
		content, _ := strconv.Unquote(row[2])
		if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(content))); !strings.HasPrefix(sum, row[3]) {
			t.Errorf("%s has the hash %s", row[2], sum)
		}
		rows = append(rows, [3]string{file, content, row[3]})
	}
	if len(rows) < 5 {
		t.Fatalf("the page has %d vectors", len(rows))
	}
	return rows
}

func TestTheDocumentedRecordHashes(t *testing.T) {
	v3, earlier, _ := strings.Cut(formatPage(t), "\n## Version 2")
	v2, v1, _ := strings.Cut(earlier, "\n## Version 1")
	for version, text := range map[int]string{3: v3, 2: v2} {
		for _, row := range vectors(t, text) {
			if doc := model.Read("a.md", "a.md", row[0]); !doc.Matches(&model.Decision{Version: version, Record: row[2]}) {
				t.Errorf("%q gives %s and %s", row[0], doc.HashV3, doc.Hashes)
			}
		}
	}
	for _, row := range vectors(t, v1) {
		if doc := model.Read("a.md", "a.md", row[0]); doc.Content() != row[1] || !doc.Matches(&model.Decision{Version: 1, Record: row[2]}) {
			t.Errorf("%q gives %q and %s", row[0], doc.Content(), doc.Hashes)
		}
	}
}

func TestTheDocumentedRecordIsWhatDecisionsWrite(t *testing.T) {
	d := pinnedDesk(t).play("promote +1h")
	d.must(model.Request{Verb: model.Quarantine, Reviewer: second, Rationale: "See <b>:\nthe limit is five.", Reason: model.ReasonConflicting})
	rule := deskAt(t, ".claude/rules/refunds.md", "").must(model.Request{Verb: model.Promote, Provenance: model.Provenance{Paths: []string{"pay/**"}}})
	for _, text := range []string{"```markdown\n" + d.text + "```\n", "```markdown\n" + rule.text + "```\n", d.pinPath(), "```text\n" + d.pinFiles[d.pinPath()] + "```\n"} {
		if !strings.Contains(formatPage(t), text) {
			t.Errorf("the page does not show\n%s", text)
		}
	}
}

// The file was written by the first release. It is never regenerated.
func TestAFrozenApprovalCanBeUndone(t *testing.T) {
	d := v1Desk(t).play("undo")
	if header, _, _ := strings.Cut(d.text, "reviewer:"); header != "---\nfrom: TASK-1\npaths: [pay/*.go]   # for now\n" {
		t.Errorf("after the undo:\n%s", d.text)
	}
}
