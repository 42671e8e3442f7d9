package frozen

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
)

// How many digits are kept.
const (
	IDDigits    = 8
	ShortDigits = 16
	HashDigits  = 32
)

// Digest returns the first hex digits of text's SHA-256.
func Digest(text string, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:digits/2])
}

// digestOf is the digest of some pieces of text, without joining them.
func digestOf(pieces iter.Seq[string], digits int) string {
	hash := sha256.New()
	buffer := make([]byte, 0, 256)
	for piece := range pieces {
		buffer = append(buffer[:0], piece...)
		hash.Write(buffer)
	}
	return hex.EncodeToString(hash.Sum(nil)[:digits/2])
}
