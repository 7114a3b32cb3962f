package validation

// Metrics records nothing.
var Metrics discard

type discard struct{}

func (discard) ObserveRatchetingTime(any) {}
