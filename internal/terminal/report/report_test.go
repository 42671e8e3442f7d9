package report

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"suspec-review/model"
)

// awkward holds every character that means something in either format.
func awkward() []Result {
	return []Result{{
		Code: model.SourceChanged, ID: "a,b::c\nd",
		Message: "100%0A [link](1) {0}\n::error::forged\r",
		Record:  Location{Path: "a:b, 50% #1.md"},
		Source:  Location{Path: "pay/réfund.go", Start: 4, End: 8, Width: 20},
	}}
}

func TestGitHubKeepsTextAsData(t *testing.T) {
	var out strings.Builder
	if err := GitHub(&out, awkward()); err != nil {
		t.Fatal(err)
	}
	const title = "title=source-changed%3A a%2Cb%3A%3Ac d::"
	want := "::error file=a%3Ab%2C 50%25 #1.md," + title + "100%250A [link](1) {0} ::error::forged<U+000D>. " + model.SourceChanged.Remedy() + "\n" +
		"::warning file=pay/réfund.go,line=4,endLine=8," + title + "a:b, 50%25 #1.md may no longer be true: 100%250A [link](1) {0} ::error::forged<U+000D>\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestSARIFKeepsTextAsData(t *testing.T) {
	var out strings.Builder
	if err := SARIF(&out, awkward()); err != nil {
		t.Fatal(err)
	}
	var log sarifLog
	if err := json.Unmarshal([]byte(out.String()), &log); err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	source, record := result.Locations[0].Physical, result.RelatedLocations[0].Physical
	got := []string{result.Message.Text, record.Artifact.URI, source.Artifact.URI}
	want := []string{`[a,b::c d](1): 100%0A \[link\](1) {{0}} ::error::forged<U+000D>`, "a%3Ab,%2050%25%20%231.md", "pay/r%C3%A9fund.go"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if record.Region.StartLine != 1 || source.Region.StartLine != 4 || source.Region.EndLine != 8 || source.Region.EndColumn != 21 {
		t.Errorf("the regions are %v and %v", record.Region, source.Region)
	}
}
