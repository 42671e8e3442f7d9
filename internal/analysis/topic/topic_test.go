package topic_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/analysis/topic"
)

func rarityOf(notes ...string) *topic.Rarity {
	var terms []topic.Terms
	for _, note := range notes {
		terms = append(terms, topic.Of(note))
	}
	return topic.NewRarity(terms)
}

func match(r *topic.Rarity, a, b string) topic.Match {
	return r.Profile(topic.Of(a)).Match(topic.Of(b))
}

func TestTheCloserTextScoresHigher(t *testing.T) {
	for _, c := range []struct{ name, subject, closer, farther string }{
		{"inflected words", "retrying refunds", "A refund is never retried.", "An invoice is never reissued."},
		{"an identifier's words", "maxRetryCount", "Keep the retry count low.", "Keep the page size low."},
		{"an identifier over its words", "lock_timeout = 5", "Leave `lockTimeout` alone.", "Leave the lock and timeout alone."},
		{"a constant over a word", "mode = COPY", "Keep COPY here.", "Keep a copy here."},
		{"Chinese", "退款重试失败", "退款不能重试三次以上。", "发票的金额要四舍五入。"},
		{"Chinese words over their characters", "重试", "不能重试", "试用很重"},
		{"Japanese", "キャッシュが壊れる", "再起動でキャッシュが消える。", "請求書の金額が合わない。"},
		{"a name within Japanese", "flushBuffer()", "閉じる前にflushBufferを呼ぶ。", "閉じる前にsyncFileを呼ぶ。"},
	} {
		r := rarityOf(c.closer, c.farther)
		if closer, farther := match(r, c.subject, c.closer), match(r, c.subject, c.farther); closer.Score <= farther.Score {
			t.Errorf("%s: %.2f for %q, and %.2f for %q", c.name, closer.Score, c.closer, farther.Score, c.farther)
		}
	}
}

func TestARareWordCountsForMore(t *testing.T) {
	r := rarityOf(append(slices.Repeat([]string{"The server starts."}, 50), "The ledger closes.")...)
	if rare, common := match(r, "server ledger", "ledger"), match(r, "server ledger", "server"); rare.Score < 2*common.Score {
		t.Errorf("the rare word scores %.2f, and the common one %.2f", rare.Score, common.Score)
	}
}

func TestScoresRunFromZeroToOne(t *testing.T) {
	const text = "Flush `writeBuffer` before 退款."
	r := rarityOf(text)
	if same := match(r, text, text); math.Abs(same.Score-1) > 1e-9 || math.Abs(same.Cover-1) > 1e-9 || same.Names != 1 {
		t.Errorf("a text and itself: %+v", same)
	}
	for _, pair := range [][2]string{{text, ""}, {"", text}, {"", ""}, {"the and of", "the and of"}, {text, "Invoices round up."}} {
		if m := match(r, pair[0], pair[1]); m != (topic.Match{}) {
			t.Errorf("%q and %q: %+v", pair[0], pair[1], m)
		}
	}
}

func TestAStressedWordIsNoName(t *testing.T) {
	if m := match(rarityOf(), "NEVER HARDLINK", "NEVER use HARDLINK"); m.Names != 1 {
		t.Errorf("%d names", m.Names)
	}
}

func TestSharedTermsAreSpelledAsTheOtherTextHasThem(t *testing.T) {
	p := rarityOf().Profile(topic.Of("lock_timeout = secretValue; retried refunds"))
	if got := p.Shared("Refunds wait for `lockTimeout`.", 3); !slices.Equal(got, []string{"lockTimeout"}) {
		t.Errorf("with a name: %q", got)
	}
	if got := p.Shared("Refunds are slow.", 3); !slices.Equal(got, []string{"Refunds"}) {
		t.Errorf("with none: %q", got)
	}
}

func TestJoinedPassagesMatchAsTheirWholeDoes(t *testing.T) {
	const first, second = "Refunds wait for the ledger.", "The ledger closes at night."
	p := rarityOf(first).Profile(topic.Of("ledger refund"))
	if joined, whole := p.Match(topic.Join(topic.Of(first), topic.Of(second))), p.Match(topic.Of(first+"\n"+second)); joined != whole {
		t.Errorf("joined %+v, whole %+v", joined, whole)
	}
}

func TestOnlyTheStartOfAHugeTextIsRead(t *testing.T) {
	if m := match(rarityOf(), "ledger invoice", "ledger "+strings.Repeat("filler ", 1<<16)+"invoice"); m.Terms != 1 {
		t.Errorf("%d terms match", m.Terms)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("maxRetry_count-2 HTTPServer", "退款をリトライ \xff")
	f.Fuzz(func(t *testing.T, a, b string) {
		r := rarityOf(a, b)
		there, back := match(r, a, b).Score, match(r, b, a).Score
		if !(there >= 0 && there <= 1+1e-9) || math.Abs(there-back) > 1e-9 {
			t.Errorf("%v one way, and %v the other", there, back)
		}
		for _, spelling := range r.Profile(topic.Of(a)).Shared(b, 3) {
			if !strings.Contains(b, spelling) {
				t.Errorf("%q is not in the text", spelling)
			}
		}
	})
}
