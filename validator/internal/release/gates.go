package release

// Gate is a feature gate as one release ships it.
type Gate struct {
	Default bool
	// Locked gates cannot be changed from their default.
	Locked bool
}

// Gates returns the release's feature gates by name.
func (r Release) Gates() map[string]Gate {
	return gates[Release{Project: r.Project, Major: r.Major, Minor: r.Minor}]
}
