package route

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// requestsPath is where a ResourceClaimTemplate asks for devices.
const requestsPath rule.Path = "spec.spec.devices.requests"

// ResourceClaimTemplate is what Kueue reads of one, in any API version.
type ResourceClaimTemplate struct {
	Spec struct {
		Spec struct {
			Devices struct {
				Requests []deviceRequest `json:"requests"`
			} `json:"devices"`
		} `json:"spec"`
	} `json:"spec"`
}

type deviceRequest struct {
	// In v1beta1, these fields stand in the request itself.
	ExactRequest   `json:",inline"`
	Exactly        *ExactRequest `json:"exactly"`
	FirstAvailable []struct{}    `json:"firstAvailable"`
}

// ExactRequest asks for devices of one class.
type ExactRequest struct {
	DeviceClassName string     `json:"deviceClassName"`
	AllocationMode  string     `json:"allocationMode"`
	Count           int64      `json:"count"`
	AdminAccess     bool       `json:"adminAccess"`
	Selectors       []struct{} `json:"selectors"`
}

// exact returns the request's own fields, with their place.
func (d *deviceRequest) exact(path rule.Path) (*ExactRequest, rule.Path) {
	if d.Exactly != nil {
		return d.Exactly, path.Child("exactly")
	}
	return &d.ExactRequest, path
}

// unsupported names the setting by which Kueue cannot count the request, with its place, or returns "".
func (d *deviceRequest) unsupported(path rule.Path) (string, rule.Path) {
	switch exact, at := d.exact(path); {
	case len(d.FirstAvailable) > 0:
		return "firstAvailable", path.Child("firstAvailable")
	case exact.AdminAccess:
		return "adminAccess", at.Child("adminAccess")
	case exact.AllocationMode == "All":
		return "allocationMode: All", at.Child("allocationMode")
	}
	return "", ""
}
