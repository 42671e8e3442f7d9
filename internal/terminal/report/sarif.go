package report

import (
	"cmp"
	"io"
	"net/url"
	"strings"

	"suspec-review/internal/text/safejson"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// The few parts of SARIF that a check needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID               model.Code `json:"id"`
		ShortDescription sarifText  `json:"shortDescription"`
		FullDescription  sarifText  `json:"fullDescription"`
		Help             sarifText  `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID           model.Code      `json:"ruleId"`
		Level            string          `json:"level"`
		Message          sarifText       `json:"message"`
		Locations        []sarifLocation `json:"locations"`
		RelatedLocations []sarifLocation `json:"relatedLocations"`
	}
	sarifLocation struct {
		ID       int       `json:"id,omitempty"` // by which a message links to it
		Message  sarifText `json:"message,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
				EndLine     int `json:"endLine"`
				EndColumn   int `json:"endColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// SARIF writes a log with one run.
func SARIF(w io.Writer, results []Result) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: make([]sarifResult, len(results))}
	run.Tool.Driver.Name = "suspec-review"
	for _, code := range model.ReportedCodes() {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: code, ShortDescription: sarifText{code.Meaning()},
			FullDescription: sarifText{code.Meaning() + " " + code.Remedy()}, Help: sarifText{code.Remedy()},
		})
	}
	for i, r := range results {
		run.Results[i] = newSARIFResult(r)
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return safejson.Write(w, sarifLog{Schema: schema, Version: "2.1.0", Runs: []sarifRun{run}})
}

// newSARIFResult stands on the source lines if there are any, since GitHub shows
// a result in a pull request only on lines of its diff. Its message links to the record.
func newSARIFResult(r Result) sarifResult {
	record := locate(r.Record)
	record.ID, record.Message = 1, sarifText{literal(r.ID)}
	return sarifResult{
		RuleID: r.Code, Level: level(r.Code),
		Message:          sarifText{"[" + literal(r.ID) + "](1): " + literal(r.Message)},
		Locations:        []sarifLocation{locate(cmp.Or(r.Source, r.Record))},
		RelatedLocations: []sarifLocation{record},
	}
}

// literal escapes what SARIF reads as a link or a placeholder.
func literal(text string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(termtext.Line(text))
}

func locate(at Location) sarifLocation {
	var l sarifLocation
	// A colon in the first segment would read as a scheme.
	l.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: at.Path}).EscapedPath(), ":", "%3A")
	region := &l.Physical.Region
	region.StartLine, region.StartColumn = max(at.Start, 1), 1
	region.EndLine, region.EndColumn = max(region.StartLine, at.End), at.Width+1
	return l
}
