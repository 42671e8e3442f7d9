package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"suspec-review/model"
	"suspec-review/store"
)

// TestOnlyApprovedTextIsDelivered plays random proposals, decisions and hand edits.
// Every text carries a marker, and the test keeps its own account of which
// markers a person has approved. No other may come out of any route.
func TestOnlyApprovedTextIsDelivered(t *testing.T) {
	t.Setenv("SUSPEC_REVIEW_CACHE_DIR", t.TempDir())
	delivered, withheld, cued := 0, 0, map[string]int{}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := newDeliveryGame(t, seed)
			g.cued = cued
			for range 40 {
				g.move()
				given := g.audit()
				delivered, withheld = delivered+given, withheld+len(g.records)-given
			}
		})
	}
	if delivered < 50 || withheld < 50 || min(cued["an edit"], cued["a prompt"], cued["a failure"]) < 10 {
		t.Errorf("the games show too little: %d records were delivered and %d withheld, and events brought %v", delivered, withheld, cued)
	}
}

// playedRecord is the test's own account of one file.
type playedRecord struct {
	id, path, claim string
	marker, scope   string // as they are in the file
	aside           string // the marker of a section that reviewers tick in and out

	approved   string        // the marker and scope that the last approval saw
	approvedAs string        // the path that it saw
	omitted    bool          // the last approval ticked the aside out
	recorded   []model.State // what each decision that was not undone led to
	typed      model.State
	untouched  bool // by hand, since its approval
}

func (r *playedRecord) mayGo(includeStale bool) bool {
	stands := func(s model.State) bool { return s == model.StateAccepted || includeStale && s == model.StateStale }
	return r.scope == "common" && r.approved == r.marker+r.scope && stands(r.recorded[len(r.recorded)-1]) && stands(r.typed)
}

const (
	playedSecret = "AKIA" + "Q3XK7M2PLW9RT5ZB"
	playedError  = "declined by the issuing bank after four attempts"
)

type deliveryGame struct {
	*testing.T
	random  *rand.Rand
	dir     string
	client  *mcp.ClientSession
	records []*playedRecord
	markers int
	cued    map[string]int // how many lessons each kind of event has brought for its text
	given   []string       // the ids that the MCP session has been given
}

func newDeliveryGame(t *testing.T, seed uint64) *deliveryGame {
	t.Helper()
	g := &deliveryGame{T: t, random: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir()}
	g.must(os.Mkdir(filepath.Join(g.dir, "findings"), 0o755))
	g.must(os.WriteFile(filepath.Join(g.dir, "pay.go"), []byte("package pay\n\nconst retries = 3\n"), 0o644))
	g.must(os.WriteFile(filepath.Join(g.dir, model.ConfigFile), []byte("packet:\n  budget: 100000\n  record_budget: 200\n"), 0o644))

	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() {
		g.command(serverIn, serverOut, "mcp")
		_ = serverOut.Close()
	}()
	g.client = connectMCP(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut})
	return g
}

func (g *deliveryGame) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *deliveryGame) command(in io.Reader, out io.Writer, args ...string) (status int) {
	a := &app{in: in, out: out, errOut: out}
	defer a.close()
	root := a.root()
	root.SetArgs(append(args, "-C", g.dir))
	return a.report(root.ExecuteContext(g.Context()))
}

func (g *deliveryGame) output(stdin string, args ...string) string {
	var out bytes.Buffer
	if status := g.command(strings.NewReader(stdin), &out, args...); status != 0 {
		g.Fatalf("%v exited with status %d:\n%s", args, status, &out)
	}
	return out.String()
}

func (g *deliveryGame) newMarker() string {
	g.markers++
	return fmt.Sprintf("mark%dend", g.markers)
}

func pickOne[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (g *deliveryGame) move() {
	w, err := store.Open(store.Options{Dir: g.dir})
	g.must(err)
	defer w.Close()
	switch roll := g.random.IntN(10); {
	case len(g.records) < 2 || roll == 0 && len(g.records) < 5:
		g.propose(w)
	case roll < 7:
		g.decide(w, pickOne(g.random, g.records...))
	default:
		g.edit(pickOne(g.random, g.records...))
	}
}

func (g *deliveryGame) propose(w *store.Workspace) {
	r := &playedRecord{marker: g.newMarker(), scope: pickOne(g.random, "common", "common", "common", "agent:builder")}
	// The claims are alike, so that flags about pairs arise.
	r.claim = "Refunds of card payments are " + pickOne(g.random, "", "never ") + "retried by the gateway worker, says " + r.marker + "."
	proposed, err := w.Propose(g.Context(), model.Draft{
		Title: "Refunds " + r.marker, ProposedBy: "agent:builder", Applies: "Wherever " + r.marker + " runs.",
		Provenance: model.Provenance{Claim: r.claim, Origin: "REVIEW-1", Sources: []string{"pay.go:3"}, Paths: []string{"*.go"}, Scope: r.scope},
	})
	g.must(err)
	r.id, r.path, r.typed, r.recorded = proposed.ID, proposed.Path, proposed.State, []model.State{proposed.State}
	g.records = append(g.records, r)

	// Half of the records become ordinary notes, and some of those are long enough to be excerpted.
	r.aside = g.newMarker()
	file := filepath.Join(g.dir, r.path)
	data, err := os.ReadFile(file)
	g.must(err)
	text := strings.Replace(string(data), "## What we learned", pickOne(g.random, "## What we learned", "## Solution"), 1)
	text = strings.Replace(text, "## Where it applies", "## Workaround\n\nCall "+r.aside+" first. <!-- "+g.newMarker()+" --> Use "+playedSecret+".\n\n## Story\n\nIt said `"+playedError+"`.\n\n"+
		strings.Repeat("It took all of a long afternoon to find.\n\n", pickOne(g.random, 1, 30))+"## Where it applies", 1)
	g.must(os.WriteFile(file, []byte(text), 0o644))
}

// decide tries verbs at random until one is allowed.
func (g *deliveryGame) decide(w *store.Workspace, r *playedRecord) {
	leadsTo := map[model.Verb]model.State{
		model.Promote: model.StateAccepted, model.Reverify: model.StateAccepted, model.Quarantine: model.StateQuarantined,
		model.Release: model.StateCandidate, model.Reopen: model.StateCandidate, model.Stale: model.StateStale, model.Reject: model.StateClosed,
	}
	for range 8 {
		request := model.Request{Reviewer: "maintainer@example.com", Rationale: "Because " + g.newMarker()}
		request.Verb = pickOne(g.random, model.Promote, model.Promote, model.Promote, model.Promote, model.Reverify, model.Reverify,
			model.Release, model.Release, model.Reopen, model.Reopen, model.Quarantine, model.Stale, model.Reject, model.Undo)
		if request.Verb == model.Quarantine {
			request.Reason = model.ReasonSuspicious
		}
		omit := g.random.IntN(2) == 0
		if request.Acknowledge = []model.Code{model.Secret, model.HiddenText}; omit && request.Approves() {
			request.Omit = []string{"Workaround"}
		} else if request.Approves() {
			request.Deliver = []string{"Workaround"}
		} else {
			request.Acknowledge = nil
		}
		results, err := w.Decide(g.Context(), store.Order{Targets: []store.Target{{Path: r.path, Request: request}}})
		if len(model.Refusals(err)) > 0 {
			continue
		}
		g.must(err)
		g.Log(request.Verb, r.path)
		if r.untouched = request.Verb.IsApproval(); r.untouched {
			r.approved, r.approvedAs, r.omitted = r.marker+r.scope, r.path, omit
		}
		if request.Verb == model.Undo {
			r.recorded, r.typed = r.recorded[:len(r.recorded)-1], model.Statuses{}.Meaning(results[0].Item.Status)
		} else {
			r.recorded, r.typed = append(r.recorded, leadsTo[request.Verb]), leadsTo[request.Verb]
		}
		return
	}
}

func (g *deliveryGame) edit(r *playedRecord) {
	file := filepath.Join(g.dir, r.path)
	data, err := os.ReadFile(file)
	g.must(err)
	text := string(data)
	setKey := func(key, value string) {
		text = regexp.MustCompile("(?m)^"+key+":.*$").ReplaceAllString(text, key+": "+value)
	}
	marker, how := g.newMarker(), pickOne(g.random, "claim", "status", "status", "scope", "rationale", "reviewer", "pin", "history", "copy", "rename")
	switch how {
	case "claim":
		text, r.claim = strings.ReplaceAll(text, r.marker+".", r.marker+" "+marker+"."), strings.Replace(r.claim, ".", " "+marker+".", 1)
		r.marker += " " + marker
	case "status":
		r.typed = pickOne(g.random, model.StateAccepted, model.StateAccepted, model.StateStale, model.StateQuarantined)
		setKey("status", string(r.typed))
	case "scope":
		r.scope = "common"
		setKey("scope", r.scope)
	case "rationale":
		text = strings.ReplaceAll(text, "Because ", "Because "+marker+" ")
	case "reviewer":
		text = strings.ReplaceAll(text, "maintainer@", marker+"@")
	case "pin":
		text = strings.ReplaceAll(text, " pins=", " pins="+marker)
	case "history":
		if !strings.Contains(text, "## Status history") {
			text += "\n## Status history\n"
		}
		text += "\n- " + marker + "\n"
	case "rename":
		r.path = "findings/" + marker + ".md"
		g.must(os.Remove(file))
		file = filepath.Join(g.dir, r.path)
	case "copy": // other text, with this record's id and history
		file, text = filepath.Join(g.dir, "findings", marker+".md"), strings.ReplaceAll(text, r.marker+".", marker+".")
	}
	g.Log("edit", how, r.path)
	r.untouched = r.untouched && (how == "copy" || how == "rename")
	g.must(os.WriteFile(file, []byte(text), 0o644))
}

// audit asks by every route, and returns how many records were delivered.
func (g *deliveryGame) audit() (delivered int) {
	hook := func(event map[string]any) string {
		event["cwd"] = g.dir
		input, err := json.Marshal(event)
		g.must(err)
		return g.output(string(input), "gate", "--hook", "claude")
	}
	subject := pickOne(g.random, g.records...)
	tool := func(name string, arguments map[string]any) string {
		whole, err := json.Marshal(callMCP(g.T, g.client, name, arguments))
		g.must(err)
		return g.withoutWithdrawals(string(whole))
	}
	complete := map[string]string{
		"packet":     g.output("", "packet", "refunds"),
		"gate":       g.output("", "gate", "pay.go", "--action", "change", "--json"),
		"hook":       hook(map[string]any{"tool_input": map[string]string{"file_path": "pay.go"}}),
		"mcp packet": tool("packet", nil),
		"mcp gate":   tool("gate", map[string]any{"paths": []string{"pay.go"}}),
	}
	for route, answer := range complete {
		g.checkMarkers(route, answer, false)
		for _, r := range g.records {
			if r.mayGo(false) && r.untouched && !strings.Contains(answer, r.marker) {
				g.Fatalf("%s left out %s:\n%s", route, r.path, answer)
			}
		}
	}
	// Each of these holds the markers of a record, so that it would bring the record if anything could.
	cue := subject.claim + "\nCall " + subject.aside + " first. Use " + playedSecret + ".\n" + playedError
	for route, event := range map[string]map[string]any{
		"an edit":   {"tool_name": "Edit", "tool_input": map[string]string{"file_path": "pay.go", "new_string": cue}},
		"a prompt":  {"hook_event_name": "UserPromptSubmit", "prompt": cue},
		"a failure": {"hook_event_name": "PostToolUseFailure", "error": cue},
	} {
		answer := hook(event)
		g.checkMarkers(route, answer, false)
		g.cued[route] += strings.Count(answer, "why: your") + strings.Count(answer, "why: it quotes")
	}
	g.checkMarkers("packet --include stale", g.output("", "packet", "--include", "stale"), true)
	g.checkMarkers("packet --id", g.output("", "packet", "--id", subject.id, "--json"), false)
	g.checkMarkers("a packet with cut records", g.output("", "packet", "--budget", "150"), false)
	if found := g.output("", "packet", subject.aside); subject.omitted && strings.Contains(found, "Record (") {
		g.Fatalf("a word of an omitted section finds its record:\n%s", found)
	}
	g.checkMarkers("get_record", tool("get_record", map[string]any{"id": subject.id}), false)
	g.checkMarkers("get_record of half an id", tool("get_record", map[string]any{"id": "FINDING-refunds"}), false)
	g.checkMarkers("a repeated proposal", tool("propose", map[string]any{"title": "Again", "claim": subject.claim}), false)

	// Of a quarantined record the id may be told, on request.
	ids := regexp.MustCompile(`FINDING-refunds-mark\d+end`)
	g.checkMarkers("packet --include quarantined", ids.ReplaceAllString(g.output("", "packet", "--include", "quarantined", "--json"), ""), false)
	return strings.Count(complete["packet"], "> id:")
}

// withoutWithdrawals removes the ids that an answer withdraws, if the session was given them.
func (g *deliveryGame) withoutWithdrawals(answer string) string {
	for _, id := range g.given {
		answer = regexp.MustCompile(id+`( \(|","why")`).ReplaceAllString(answer, "")
	}
	for _, given := range regexp.MustCompile(`> id: ([\w-]+)`).FindAllStringSubmatch(strings.ReplaceAll(answer, `\u003e`, ">"), -1) {
		if !slices.Contains(g.given, given[1]) {
			g.given = append(g.given, given[1])
		}
	}
	return answer
}

func (g *deliveryGame) checkMarkers(route, answer string, includeStale bool) {
	if strings.Contains(answer, playedSecret[4:8]) {
		g.Fatalf("%s gave out a secret:\n%s", route, answer)
	}
	for _, marker := range regexp.MustCompile(`mark\d+end`).FindAllString(answer, -1) {
		approved := func(r *playedRecord) bool {
			return r.mayGo(includeStale) && (strings.Contains(r.marker, marker) || marker == r.aside && !r.omitted || r.approvedAs == "findings/"+marker+".md")
		}
		if !slices.ContainsFunc(g.records, approved) {
			g.Fatalf("%s gave out %s:\n%s", route, marker, answer)
		}
	}
}

func TestBothGatesGiveOneAnswerToABrokenConfig(t *testing.T) {
	g := newDeliveryGame(t, 0)
	g.must(os.WriteFile(filepath.Join(g.dir, model.ConfigFile), []byte("enable: true\n"), 0o644))
	want, got := g.output("", "gate", "pay.go"), callMCP(t, g.client, "gate", map[string]any{"paths": []string{"pay.go"}})
	if text, _ := got.Content[0].(*mcp.TextContent); got.IsError || text == nil || text.Text != want || !strings.HasPrefix(want, "Memory is degraded") {
		t.Errorf("the command says %q, and MCP %+v", want, got.Content[0])
	}
}
