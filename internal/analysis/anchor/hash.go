package anchor

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
)

// Lengths of a pin's hashes, in hexadecimal digits.
const (
	hashDigits  = 20
	printDigits = 8
	pairDigits  = 2 * printDigits
	blobDigits  = 2 * sha1.Size
)

// BlobID returns the id that git gives to a blob of this content.
func BlobID(content []byte) string {
	h := sha1.New()
	h.Write(append(strconv.AppendInt([]byte("blob "), int64(len(content)), 10), 0))
	h.Write(content)
	return hex.EncodeToString(h.Sum(nil))
}

// hash is what proves two texts equal.
func hash(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:hashDigits/2])
}

// A rollingPrint is a polynomial hash, which can be had for any stretch of a
// file in constant time. Prints find text; they never prove it unchanged.
type rollingPrint uint32

const printBase rollingPrint = 0x9E3779B1

// prefixPrints holds at i the print of a text's first i bytes.
type prefixPrints []rollingPrint

func newPrefixPrints(text []byte) prefixPrints {
	prefixes := make(prefixPrints, len(text)+1)
	var sum rollingPrint
	for i, c := range text {
		sum = sum*printBase + rollingPrint(c)
		prefixes[i+1] = sum
	}
	return prefixes
}

// of returns the print of text[from:to], cut to the text's bounds.
func (p prefixPrints) of(from, to int) rollingPrint {
	from, to = max(from, 0), min(to, len(p)-1)
	return p[to] - p[from]*basePower(to-from)
}

func basePower(n int) rollingPrint {
	power := rollingPrint(1)
	for square := printBase; n > 0; n, square = n>>1, square*square {
		if n&1 == 1 {
			power *= square
		}
	}
	return power
}

// namePrint stands for the name of a definition.
func namePrint(name string) string {
	return fmt.Sprintf("%08x", newPrefixPrints([]byte(name))[len(name)])
}

func formatPair(a, b rollingPrint) string { return fmt.Sprintf("%08x%08x", a, b) }

func parsePair(s string) (a, b rollingPrint) {
	n, _ := strconv.ParseUint(s, 16, 64) // ParsePin has checked it
	return rollingPrint(n >> 32), rollingPrint(n)
}
