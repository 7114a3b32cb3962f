// Package metrics records no metrics.
package metrics

var Metrics discard

type discard struct{}

func (discard) ObserveCompilation(any) {}
func (discard) ObserveEvaluation(any)  {}
