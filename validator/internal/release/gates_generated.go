package release

var gates = map[Release]map[string]Gate{}
