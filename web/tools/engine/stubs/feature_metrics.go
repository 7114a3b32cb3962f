// Package feature records no metrics.
package feature

func RecordFeatureInfo(any, string, string, bool) {}
