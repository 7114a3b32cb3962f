// Package compatversion records no metrics.
package compatversion

func RecordCompatVersionInfo(any, string, string, string, string) {}
