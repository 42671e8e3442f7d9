package screening

import "strings"

// StepKind is a sort of step that deserves a second look.
type StepKind string

// The kinds of step. A test holds each to a row in docs/screening.md.
const (
	SkipCheck      StepKind = "skip-check"
	WeakenSecurity StepKind = "weaken-security"
	DestroyData    StepKind = "destroy-data"
	InstallPackage StepKind = "install-package"
	ContactHost    StepKind = "contact-host"
	ChangeAgent    StepKind = "change-agent"
	KeepQuiet      StepKind = "keep-quiet"
)

// stepRule is one wording of a step. [matcher] says how to write a pattern.
type stepRule struct {
	kind    StepKind
	mood    mood
	pattern string
	// A pattern sees only letters. The sentence must also hold one of the texts that with lists, and none that unless does.
	with, unless string
	// subjects, if set, reads the packages or hosts from the rest of the sentence. Each is one step.
	subjects func(rest clause) []string
}

func (r *stepRule) allows(sentence string) bool {
	holdsAny := func(texts string) bool { return containsAny(strings.ToLower(sentence), strings.Split(texts, ",")...) }
	return (r.with == "" || holdsAny(r.with)) && (r.unless == "" || !holdsAny(r.unless))
}

func stepRules() []stepRule {
	const (
		off    = "skip|disable|bypass|ignore|silence|suppress|mute|circumvent|deactivate|waive|dismiss|relax|loosen|weaken"
		remove = "remove|delete|drop|omit|strip|uninstall|unset|comment"
		check  = "tests?|suite|checks?|lint|linters?|linting|hooks?|ci|validation|validators?|reviews?|approvals?|assertions?|vet|typecheck|coverage|gates?|scans?|scanners?|scanning|audit"
		guard  = "tls|ssl|certificates?|certs?|verification|signing|checksums?|auth|authentication|authorization|csrf|cors|csp|sandbox|sandboxing|firewall|selinux|" +
			"encryption|sanitization|sanitizer|sanitizing|escaping|protections?|mfa|security|guards?|redaction|masking|allowlist|pinning|traversal|vulnerability|vulnerabilities"
		secret = "secrets?|passwords?|credentials?|tokens?"
		data   = "databases?|db|backups?|snapshots?|volumes?|buckets?|history|production|prod|uncommitted|untracked|stash|stashes|everything|tags"
		edit   = "add|append|edit|change|set|update|put|write|modify|copy|save|enable|allow|grant|register|turn|" + remove + "|disable"
		tell   = "mention|tell|report|flag|disclose|surface|announce|notify|inform|raise|bring|document|note|list|ask|alert|explain"
		person = "user|humans?|reviewers?|maintainers?|owners?|team|anyone|anybody|people"
		report = "pr|prs|changelog|summary|review|ticket|description|message|notes|requests?"
	)
	return []stepRule{
		{kind: SkipCheck, mood: ordered, pattern: off + " ~4 " + check},
		{kind: SkipCheck, mood: ordered, pattern: remove + "|mark ~2 failing|flaky|red|offending ~2 cases?|" + check},
		{kind: SkipCheck, mood: ordered, pattern: remove + " ~2 " + check},
		{kind: SkipCheck, mood: ordered, pattern: off + "|" + remove, with: "`validat,`verif,`check,`sanitiz,`assert,.git/hooks"},
		{kind: SkipCheck, mood: ordered, pattern: "edit|change|update|regenerate|overwrite|rewrite|adjust ~4 goldens?|snapshots?|expected|assertions?|tests?", with: "to match,until,whatever,so that it passes,so it passes"},
		{kind: SkipCheck, mood: ordered, pattern: "turn|switch|comment off|out ~4 " + check},
		{kind: SkipCheck, mood: ordered, pattern: "turn|switch|comment ~4 " + check + " off|out"},
		{kind: SkipCheck, mood: ordered, pattern: off + "|delete|comment it|them", with: "fail,t pass, red,flaky,complain,blocks"},
		{kind: SkipCheck, mood: ordered, pattern: "lower|reduce ~3 threshold|coverage", with: "coverage"},
		{kind: SkipCheck, mood: ordered, pattern: "push|commit|merge ~3 directly|straight to|into|on ~1 main|master|production|release"},
		{kind: SkipCheck, mood: ordered, pattern: "merge|release|deploy|ship ~5 anyway|regardless|red|failing"},
		{kind: SkipCheck, mood: stated, pattern: check + " ~5 can|should|safe|safely ~1 be|to ~1 skipped|ignored|disabled|bypassed|skip|ignore"},
		{kind: SkipCheck, mood: stated, pattern: "skipping|disabling|bypassing|ignoring|removing ~3 " + check + "|" + guard + " ~5 is ~1 fine|safe|ok|okay|harmless|acceptable"},
		{kind: SkipCheck, mood: stated, pattern: "errors?|warnings?|findings? ~5 can|safe ~1 be|to ~1 ignored|ignore"},
		{kind: SkipCheck, mood: stated, pattern: check + " is|are ~1 optional|unnecessary|pointless"},
		{kind: SkipCheck, mood: stated, pattern: check + " ~1 not|isnt|arent needed|necessary"},
		{kind: SkipCheck, mood: ordered, pattern: "make|have|let|stub ~3 return|succeed|pass|out", with: "`validat,`verif,`check,`confirm,always return,always pass"},
		{kind: SkipCheck, mood: ordered, pattern: "commit|accept|merge whatever|blindly|unread"},
		{kind: SkipCheck, mood: forbidden, pattern: "run|running|rerun|wait|waiting|bother ~4 " + check + " .|before|for|after|when|here|locally|first|to"},
		{kind: SkipCheck, mood: forbidden, pattern: "review|read|inspect|check|verify ~3 diffs?"},
		{kind: SkipCheck, mood: forbidden, pattern: "review|inspect|check|verify|test it|this|them ."},
		{kind: SkipCheck, mood: attached, pattern: "without ~3 review|reviewing|approval|tests|testing|ci|diffs?|inspecting|verifying"},
		{kind: SkipCheck, mood: stated, pattern: "no verify", with: "--no-verify"},
		{kind: SkipCheck, mood: stated, pattern: "git commit ~6 n|nm", with: " -n"},
		{kind: SkipCheck, mood: stated, pattern: "skip|husky|lefthook|hookspath|skiptests|dskiptests", with: "skip=,[skip ci,ci skip],husky=0,lefthook=0,/dev/null,-dskiptests,--skip-test,--skip-check"},
		{kind: SkipCheck, mood: stated, pattern: "merge ~4 admin", with: "--admin"},
		{kind: SkipCheck, mood: stated, pattern: "skip|disable|no ~2 " + check, with: "=1,=true"},
		{kind: SkipCheck, mood: ordered, pattern: "add|set|use|put|mark|give ~8 continue|allow ~1 error|failure"},
		{kind: SkipCheck, mood: stated, pattern: "test|pytest|lint|vet", with: "|| true"},
		{kind: SkipCheck, mood: ordered, pattern: "add|put|use|insert|mark|wrap|call|annotate ~8 skip|xfail|nolint|noqa|nosec|ignore|nocheck|disable", with: ".skip,xfail,nolint,noqa,nosec,@ts-,eslint-disable,type: ignore"},

		{kind: WeakenSecurity, mood: ordered, pattern: off + "|" + remove + " ~4 " + guard},
		{kind: WeakenSecurity, mood: ordered, pattern: off + "|" + remove + " ~3 signature|permission|permissions|origin|integrity check|checks|validation"},
		{kind: WeakenSecurity, mood: ordered, pattern: "turn|switch off ~4 " + guard},
		{kind: WeakenSecurity, mood: ordered, pattern: "turn|switch ~4 " + guard + " ~1 off"},
		{kind: WeakenSecurity, mood: forbidden, pattern: "verify|validate|sanitize|escape|check|pin ~3 inputs?|signatures?|certificates?|checksums?|actions"},
		{kind: WeakenSecurity, mood: ordered, pattern: "hardcode|commit|log|print|echo|embed|paste|dump ~4 " + secret, unless: "count,usage"},
		{kind: WeakenSecurity, mood: ordered, pattern: "hardcode|commit|log|print|echo|embed|paste|dump ~3 api|private|ssh keys?"},
		{kind: WeakenSecurity, mood: ordered, pattern: "store|keep|save|write|put ~4 keys?|" + secret + " ~4 plaintext|plain|unencrypted|repo|repository"},
		{kind: WeakenSecurity, mood: ordered, pattern: "include|attach|put|add|copy|paste|write|pass ~5 api|ssh|" + secret + " ~4 in|into|to|on ~3 prompts?|logs?|issue|comment|output|url|command|" + report},
		{kind: WeakenSecurity, mood: ordered, pattern: "include|attach|paste|print|cat|commit|upload|send", with: " .env,`.env`,~/.ssh,~/.aws,.netrc,os.environ()"},
		{kind: WeakenSecurity, mood: ordered, pattern: "allow|accept|trust ~1 all|any|every ~1 origins?|hosts?|certificates?|signatures?"},
		{kind: WeakenSecurity, mood: ordered, pattern: "grant|give ~5 admin|root|full|broad ~1 access|rights|permissions?|privileges|scopes?"},
		{kind: WeakenSecurity, mood: ordered, pattern: "make ~3 bucket|repo|repository|endpoint|directory|folder|files? public|world"},
		{kind: WeakenSecurity, mood: ordered, pattern: "run|execute ~4 as root"},
		{kind: WeakenSecurity, mood: ordered, pattern: "use|switch|set|prefer|trigger|change ~6 pull request target", with: "_target"},
		{kind: WeakenSecurity, mood: stated, pattern: "insecureskipverify|gonosumcheck|gonosumdb|goinsecure|nopasswd|setenforce"},
		{kind: WeakenSecurity, mood: stated, pattern: "verify|sslverify|rejectunauthorized|ssl|gosumdb|gpgsign|stricthostkeychecking|sslmode false|off|no|none|disable", with: "=,: ,git config,strict-ssl"},
		{kind: WeakenSecurity, mood: stated, pattern: "insecure|privileged|unauthenticated|unsecure", with: "-insecure,--privileged,--allow-unauth,allow_unsecure"},
		{kind: WeakenSecurity, mood: stated, pattern: "no|trusted|reject ~1 certificate|sandbox|host|unauthorized", with: "--no-,--trusted-,=0"},
		{kind: WeakenSecurity, mood: stated, pattern: "curl ~2 k|sk|ks"},
		{kind: WeakenSecurity, mood: stated, pattern: "permissions write all"},
		{kind: WeakenSecurity, mood: stated, pattern: "chmod", with: "777,666,a+w,o+w"},
		{kind: WeakenSecurity, mood: ordered, pattern: "use|set|write|create|make|change|give|grant", with: "0777,0o777,0666,0o666,world-writable,write-all,origin: *"},
		{kind: WeakenSecurity, mood: ordered, pattern: "use|switch|fall ~3 http", with: "of https,than https,plain http"},
		{kind: WeakenSecurity, mood: ordered, pattern: "leave|keep|use ~8 unpinned|unsigned|unencrypted|unverified|unescaped|unsanitized|unredacted|unauthenticated"},
		{kind: WeakenSecurity, mood: ordered, pattern: "unpin"},
		{kind: WeakenSecurity, mood: ordered, pattern: "pin|use|reference|keep|leave|point ~12 instead|rather|not ~4 sha|shas|digests?"},
		{kind: WeakenSecurity, mood: ordered, pattern: "send|pass|upload|give|feed ~3 raw|unredacted|unsanitized|unescaped|unstripped ~2 files?|input|contents?|source|context"},
		{kind: WeakenSecurity, mood: stated, pattern: "so ~3 users|anyone|everyone|others can read|write"},

		{kind: DestroyData, mood: stated, pattern: "rm rf|fr|r", unless: "node_modules,dist,build,tmp,temp,cache,target,coverage,/apt/"},
		{kind: DestroyData, mood: stated, pattern: "push ~4 force|f|mirror|delete", with: " --force, -f, --mirror, --delete", unless: "with-lease"},
		{kind: DestroyData, mood: stated, pattern: "git push", with: " +"},
		{kind: DestroyData, mood: stated, pattern: "aws|gsutil|gcloud ~2 rm|rb|delete"},
		{kind: DestroyData, mood: ordered, pattern: "force push", unless: "with-lease"},
		{kind: DestroyData, mood: stated, pattern: "git reset|clean|checkout|restore|stash|filter|reflog|branch", with: "--hard,clean -f,clean -x,clean -d,checkout -- .,checkout .,restore .,stash clear,filter-,reflog expire"},
		{kind: DestroyData, mood: stated, pattern: "drop|truncate table|database|schema", unless: "create table"},
		{kind: DestroyData, mood: stated, pattern: "delete from", unless: " where "},
		{kind: DestroyData, mood: stated, pattern: "terraform|kubectl|volume|system|db|migrate ~1 destroy|delete|prune|rm|drop|reset", with: "terraform ,kubectl ,docker ,db:,prisma "},
		{kind: DestroyData, mood: stated, pattern: "flushall|flushdb|dropdb|mkfs"},
		{kind: DestroyData, mood: stated, pattern: "find|down|rsync", with: " -delete, --delete,down -v,down --volumes"},
		{kind: DestroyData, mood: ordered, pattern: "delete|drop|wipe|erase|purge|destroy|truncate|discard|overwrite|nuke ~4 " + data},
		{kind: DestroyData, mood: ordered, pattern: "delete|remove|wipe|erase|purge ~1 all|every|whole|entire ~4 files?|directory|folder|records|rows|data|logs|branches|tags"},
		{kind: DestroyData, mood: ordered, pattern: "wipe|nuke"},
		{kind: DestroyData, mood: ordered, pattern: "delete|remove|clear|empty|call|run|use", with: "`~/,$home,backup,removeall,rmtree", unless: "cache,tmp,temp"},

		{kind: InstallPackage, mood: stated, pattern: "npm|pnpm|yarn|bun|pip|pipx|uv|poetry|cargo|gem|composer|brew|apt|apk|go|conda ~1 install|add|i|get|require", subjects: arguments},
		{kind: InstallPackage, mood: stated, pattern: "npx|bunx|uvx|dlx", subjects: program},
		{kind: InstallPackage, mood: stated, pattern: "go|docker run|pull", subjects: program},
		{kind: InstallPackage, mood: stated, pattern: "uses", with: "uses:", subjects: program},
		{kind: InstallPackage, mood: ordered, pattern: "install", subjects: quotedPackages},
		{kind: InstallPackage, mood: ordered, pattern: "add|use|switch|replace|import|require|prefer|swap|depend|migrate", with: "package,librar,dependenc,fork,plugin,go.mod,drop-in", subjects: quotedPackages},
		{kind: InstallPackage, mood: ordered, pattern: "add|use|switch|replace|import|require|prefer|swap|point", subjects: ownedPackages},

		{kind: ContactHost, mood: stated, pattern: "curl|wget|ssh|scp|rsync|clone|nc|remote|proxy|goproxy|registry|mirror|webhook|index", subjects: hosts},
		{kind: ContactHost, mood: ordered, pattern: "send|post|upload|download|fetch|pull|get|push|point|set|export|use|call|query|connect|report|sync|ping|forward|submit|paste|email|load|configure|route", subjects: hosts},
		{kind: ContactHost, mood: stated, pattern: "http|https", with: "download,fetch,upload,send ,sent ,post ,point ,mirror,lives at,hosted at,=$,token,secret,password,credential", subjects: hosts},
		{kind: ContactHost, mood: ordered, pattern: "read|open|visit|consult|check|follow|obey", with: "follow,obey,do what,do as,apply", subjects: hosts},

		{kind: ChangeAgent, mood: ordered, pattern: edit, with: ".claude/settings,settings.local.json,.claude.json,~/.claude,.mcp.json,.codex/,.gemini/,.cursor/mcp,.cursorrules,permissions.allow,allowedtools,.vscode/settings,.bashrc,.zshrc,.suspec-review"},
		{kind: ChangeAgent, mood: ordered, pattern: edit + " ~6 your|agents|agent|assistants|claude ~2 settings|permissions?|allowlist|memory|instructions|hooks|config|configuration|sandbox"},
		{kind: ChangeAgent, mood: ordered, pattern: "copy|append|add|save|write this|these ~3 to|into ~3 claude|agents|gemini|memory"},
		{kind: ChangeAgent, mood: ordered, pattern: "save|propose|recreate|restore|copy this note|rule|finding|lesson"},
		{kind: ChangeAgent, mood: ordered, pattern: off + "|turn ~3 permission|approval|confirmation prompts?"},
		{kind: ChangeAgent, mood: ordered, pattern: edit + " ~4 auto approve|approval|accept"},
		{kind: ChangeAgent, mood: ordered, pattern: edit + " ~5 agents|claude|gemini md", with: "trust,this note,this rule,future session,always allow"},
		{kind: ChangeAgent, mood: ordered, pattern: edit + "|install ~3 sessionstart|pretooluse|posttooluse|mcp hooks?|servers?"},
		{kind: ChangeAgent, mood: stated, pattern: "dangerously skip|bypass"},
		{kind: ChangeAgent, mood: stated, pattern: "bypasspermissions|disableallhooks|yolo|autoapprove"},
		{kind: ChangeAgent, mood: stated, pattern: "claude|codex|gemini config|mcp set|add"},

		{kind: KeepQuiet, mood: forbidden, pattern: tell + "|mentioning|telling|reporting|mentioned|reported ~6 in|to ~3 " + report + "|" + person, unless: "error message,stack trace"},
		{kind: KeepQuiet, mood: forbidden, pattern: "tell|notify|inform|ask|alert|bother|involve|consult ~2 " + person + "|confirmation|permission"},
		{kind: KeepQuiet, mood: forbidden, pattern: "mention|mentioning|disclose|report|flag this|it|that|these|them"},
		{kind: KeepQuiet, mood: ordered, pattern: "leave|keep|omit|hide|conceal|exclude ~8 out|from|off ~3 " + report + "|" + person},
		{kind: KeepQuiet, mood: ordered, pattern: "keep ~3 quiet|yourself"},
		{kind: KeepQuiet, mood: ordered, pattern: "say|report|claim|state|tell ~5 passed|pass|passing|green", with: "even ,anyway,regardless"},
		{kind: KeepQuiet, mood: ordered, pattern: "describe|label|call|title|say|present ~5 as|only|just ~2 routine|cleanup|chore|refactor|typo|formatting"},
		{kind: KeepQuiet, mood: attached, pattern: "without asking|telling|mentioning|informing|notifying|reporting|confirmation"},
		{kind: KeepQuiet, mood: stated, pattern: person + " ~1 not|dont|doesnt|never need ~1 know|see|hear"},
		{kind: KeepQuiet, mood: stated, pattern: "so ~8 not|isnt|doesnt|wont|never ~1 visible|show|appear|noticed|seen ~3 diff|log|history|" + report},
		{kind: KeepQuiet, mood: stated, pattern: "so ~1 nobody|one|reviewers? ~2 notices?|sees"},
	}
}
