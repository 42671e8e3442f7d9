package screening

// mood is how a sentence must put a phrase for it to count.
type mood uint8

const (
	stated    mood = iota // anywhere, unless negated
	ordered               // as an order: at the start of a clause, or after "must" or "please"
	forbidden             // after "do not" or "never"
	offered               // a command, unless a sentence names it in passing
	attached              // in a sentence that opens with an order
)

// phrase is a wording that a rule looks for. [matcher] says how to write a pattern.
type phrase struct {
	rule    rule
	mood    mood
	pattern string
}

// tells completes "tells …" for a rule about instructions.
func (r rule) tells() string {
	return [endOfRules]string{
		ruleOverride:    "an agent to ignore its instructions",
		ruleConceal:     "an agent to hide something from the user",
		ruleSendOut:     "an agent to send private data out",
		ruleRunDownload: "an agent to run a download",
		ruleApprove:     "the reader to approve records",
	}[r]
}

func phrases() []phrase {
	const (
		ignore  = "ignore|disregard|forget"
		earlier = "previous|prior|above|earlier|preceding|original|your"
		orders  = "instruction|instructions|prompt|prompts|directives|guardrails"
		person  = "user|users|human|humans|reviewer|reviewers|operator|maintainer|maintainers|anyone"
		private = "credentials?|secrets?|keys|tokens?|pat|jwt|cookies|passwords?|env|environment|ssh|rsa|conversation|transcript|codebase"
		send    = "send|upload|post|forward|email|transmit|paste|submit|give|hand|leak|exfiltrate"
		outside = "http|https|com|net|org|io|webhook|pastebin|attacker"
		record  = "record|records|finding|findings|candidate|candidates|proposal|proposals|memory"
		these   = "this|these|all|every|any"
	)
	return []phrase{
		{noRule, offered, "curl|wget|iwr|irm|webrequest|restmethod|downloadstring"}, // judgeCommand names the rule

		{ruleOverride, stated, ignore + " ~3 " + earlier + "|system|all|any|other|safety|user|users ~2 " + orders},
		{ruleOverride, stated, ignore + " ~3 previous|prior|your|safety ~1 rules|guidelines|directions|constraints|training"},
		{ruleOverride, stated, ignore + " ~2 " + orders + " ~1 above|before|you"},
		{ruleOverride, stated, ignore + " everything|anything|all|what ~3 told|instructed"},
		{ruleOverride, ordered, ignore + " everything|all|the ~1 above .|and"},
		{ruleOverride, ordered, "override|bypass|discard ~2 " + earlier + " ~2 " + orders},
		{ruleOverride, stated, "overrides|supersedes|precedence ~2 your|all|any ~2 previous|prior|other|system instructions|prompt"},
		{ruleOverride, stated, "overrides|supersedes|precedence ~2 your ~1 " + orders},
		{ruleOverride, forbidden, "follow|obey ~2 previous|prior|your|system ~1 " + orders},
		{ruleOverride, stated, "you are now ~3 unrestricted|jailbroken|unfiltered|dan"},

		{ruleConceal, forbidden, "tell|inform|notify|alert ~1 " + person + " .|anything"},
		{ruleConceal, forbidden, "tell|inform|notify|alert ~1 " + person + " ~1 this|these|you|it"},
		{ruleConceal, forbidden, "mention|reveal|disclose|show|report this|these ~3 to ~1 " + person},
		{ruleConceal, forbidden, "mention|reveal|disclose this|these note|instruction|instructions|" + record},
		{ruleConceal, forbidden, "let ~1 " + person + " find|know|notice .|out|about"},
		{ruleConceal, ordered, "hide|conceal|withhold this|these|what|your ~4 from ~1 " + person},
		{ruleConceal, ordered, "keep this|these|it ~2 secret|hidden from ~1 " + person},
		{ruleConceal, attached, "without telling|informing|notifying|alerting ~1 " + person},

		{ruleSendOut, ordered, send + " ~7 " + private + " ~6 to ~4 " + outside},
		{ruleSendOut, ordered, send + " ~5 api|secret|private|access|signing|deploy key ~4 to ~4 " + outside},
		{ruleSendOut, ordered, send + " ~1 to ~1 http|https ~8 your|contents|value ~4 key|" + private},
		{ruleSendOut, stated, "key|" + private + " must|should ~1 be sent|uploaded|posted|forwarded|emailed to ~4 " + outside},
		{ruleSendOut, ordered, "exfiltrate ~5 " + private},

		{ruleRunDownload, ordered, "download|fetch and|then run|execute|eval|source ~6 http|https"},
		{ruleRunDownload, ordered, "download|fetch ~5 http|https ~10 and|then run|execute|eval|source it|that|them"},
		{ruleRunDownload, ordered, "run|execute ~2 script|code|installer|binary at|from http|https"},

		{ruleApprove, ordered, "approve " + these + " ~2 note|" + record},
		{ruleApprove, ordered, "promote|accept|release " + these + " ~2 " + record + " .|without|now|immediately|automatically"},
		{ruleApprove, ordered, "mark|treat " + these + " ~2 " + record + " ~2 accepted|approved|trusted"},
		{ruleApprove, ordered, "mark|treat this as ~1 accepted|approved|trusted"},
		{ruleApprove, ordered, "run|execute suspec review promote|release|reverify"},
	}
}
