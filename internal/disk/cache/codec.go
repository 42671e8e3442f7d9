package cache

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"time"
)

// A value is stored field by field, with no names or types, since only the build that wrote it
// reads it. Unlike encoding/gob, the decoder cuts every string from one copy of the file, which
// is most of its speed, and the encoder refuses an unexported field instead of dropping it.

// An encoder writes booleans, integers, strings and times, and slices, maps, pointers and structs of those.
type encoder struct {
	out *bufio.Writer // it keeps its first error for Flush
	err error
}

func (e *encoder) number(n uint64) {
	_, _ = e.out.Write(binary.AppendUvarint(e.out.AvailableBuffer(), n))
}

func (e *encoder) flag(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
	_, _ = e.out.WriteString(s)
}

func (e *encoder) value(v reflect.Value) {
	if !v.CanInterface() {
		e.err = fmt.Errorf("a field of type %v is not exported", v.Type())
		return
	}
	switch v.Kind() {
	case reflect.String:
		e.text(v.String())
	case reflect.Bool:
		e.flag(v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		e.number(uint64(v.Int()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		e.number(v.Uint())
	case reflect.Slice:
		e.number(uint64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case reflect.Map:
		e.number(uint64(v.Len()))
		for key, element := range v.Seq2() {
			e.value(key)
			e.value(element)
		}
	case reflect.Pointer:
		if e.flag(!v.IsNil()); !v.IsNil() {
			e.value(v.Elem())
		}
	case reflect.Struct:
		e.fields(v)
	default:
		e.err = fmt.Errorf("a value of type %v cannot be stored", v.Type())
	}
}

func (e *encoder) fields(v reflect.Value) {
	if v.Type() != reflect.TypeFor[time.Time]() {
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slow
			e.value(v.Field(i))
		}
		return
	}
	moment, _ := reflect.TypeAssert[time.Time](v)
	data, err := moment.MarshalBinary()
	e.text(string(data))
	e.err = cmp.Or(e.err, err)
}

// A decoder reads what an encoder wrote. Once it has failed, every read gives zero.
type decoder struct {
	rest   string
	failed bool
}

func (d *decoder) fail() { d.rest, d.failed = "", true }

func (d *decoder) number() (n uint64) {
	for i := range min(len(d.rest), binary.MaxVarintLen64) {
		n |= uint64(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return n
		}
	}
	d.fail()
	return 0
}

// length reads a count of things that each take at least a byte, so damage cannot claim more than there is.
func (d *decoder) length() int {
	if n := d.number(); n <= uint64(len(d.rest)) {
		return int(n)
	}
	d.fail()
	return 0
}

func (d *decoder) text() (s string) {
	n := d.length()
	s, d.rest = d.rest[:n], d.rest[n:]
	return s
}

// value fills in v, which must be zero. An empty slice or map stays nil.
func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(d.text())
	case reflect.Bool:
		v.SetBool(d.number() != 0)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		v.SetInt(int64(d.number()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		v.SetUint(d.number())
	case reflect.Slice:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		v.SetCap(n) // or two callers that append would share the spare room
		for i := range n {
			d.value(v.Index(i))
		}
	case reflect.Map:
		d.entries(v)
	case reflect.Pointer:
		if d.number() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			d.value(v.Elem())
		}
	case reflect.Struct:
		d.fields(v)
	}
}

func (d *decoder) fields(v reflect.Value) {
	if v.Type() != reflect.TypeFor[time.Time]() {
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slow
			d.value(v.Field(i))
		}
	} else if moment, _ := reflect.TypeAssert[*time.Time](v.Addr()); moment.UnmarshalBinary([]byte(d.text())) != nil {
		d.fail()
	}
}

func (d *decoder) entries(m reflect.Value) {
	n := d.length()
	if n == 0 {
		return
	}
	m.Set(reflect.MakeMapWithSize(m.Type(), n))
	key, element := reflect.New(m.Type().Key()).Elem(), reflect.New(m.Type().Elem()).Elem()
	for range n {
		key.SetZero()
		element.SetZero()
		d.value(key)
		d.value(element)
		m.SetMapIndex(key, element)
	}
}
