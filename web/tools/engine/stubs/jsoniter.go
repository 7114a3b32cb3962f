// Package jsoniter stands in for the codec of server-side apply's field sets, which no check reads.
package jsoniter

const absent = "the WebAssembly module has no codec for field sets"

var ConfigCompatibleWithStandardLibrary interface{}

type Iterator struct{ Error error }

type Stream = Iterator

func NewIterator(interface{}) *Iterator               { return nil }
func NewStream(interface{}, interface{}, int) *Stream { return nil }
func (*Iterator) Pool() *Iterator                     { return nil }

func (*Iterator) BorrowIterator([]byte) *Iterator { panic(absent) }
func (*Iterator) ReturnIterator(*Iterator)        { panic(absent) }
func (*Iterator) Read() interface{}               { panic(absent) }
func (*Iterator) WhatIsNext()                     { panic(absent) }
func (*Iterator) ReportError(string, string)      { panic(absent) }

func (*Stream) BorrowStream(interface{}) *Stream { panic(absent) }
func (*Stream) ReturnStream(*Stream)             { panic(absent) }
func (*Stream) WriteVal(interface{})             { panic(absent) }
func (*Stream) Buffer() []byte                   { panic(absent) }
func (*Stream) SetBuffer([]byte)                 { panic(absent) }
func (*Stream) Flush() error                     { panic(absent) }
