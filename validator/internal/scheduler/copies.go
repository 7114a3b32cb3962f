package scheduler

// Copies returns how many equal workloads Kueue admits one after another, up to most, and the decision that stops the next.
// That is nil if all are admitted, or if there are too many to follow.
func Copies(w *Workload, s *Snapshot, most int64) (admitted int64, next *Decision) {
	state := newState(s)
	for range mostTrials {
		if admitted == most || state.work > mostWork {
			break
		}
		d := state.decide(w)
		if !d.Complete() || len(d.Victims) > 0 {
			return admitted, d
		}
		times := most - admitted
		if len(d.Placed) > 0 {
			times = 1
		}
		for key, amount := range d.Quota() {
			if amount > 0 {
				times = min(times, max(int64(state.used.Available(s.Queue.Path, key)/amount), 1))
			}
		}
		state.commit(d.Assignment, times)
		admitted += times
	}
	return admitted, nil
}
