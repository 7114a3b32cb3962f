package kueue

import (
	"encoding/json"
	"strconv"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// TopologyRequest returns what a pod set's annotations ask of topology-aware scheduling.
// It is nil if they ask nothing or the feature is off, and leaves out a value that Kueue's webhook refuses to parse.
func (j *Job) TopologyRequest(s *workload.PodSet) *api.PodSetTopologyRequest {
	if !j.Config.Gate(GateTopology) {
		return nil
	}
	request := &api.PodSetTopologyRequest{}
	if level, ok := s.Annotation(RequiredTopologyAnnotation); ok {
		request.Required = &level
	} else if level, ok := s.Annotation(PreferredTopologyAnnotation); ok {
		request.Preferred = &level
	} else if unconstrained, err := strconv.ParseBool(s.Template.Annotations[UnconstrainedTopologyAnnotation]); err == nil {
		request.Unconstrained = &unconstrained
	}
	leveled := request.Required != nil || request.Preferred != nil
	if name, ok := s.Annotation(GroupNameAnnotation); ok && leveled {
		request.PodSetGroupName = &name
	}
	if s.Has(SliceConstraintsAnnotation) && j.Config.Gate(GateMultiLayerTopology) {
		request.PodsetSliceRequiredTopologyConstraints, _ = SliceLayers(s)
	} else if size, ok := SliceSize(s); ok && s.Has(SliceTopologyAnnotation) {
		request.PodSetSliceRequiredTopology = ptr.To(s.Template.Annotations[SliceTopologyAnnotation])
		request.PodSetSliceSize = &size
	}
	if !leveled && request.Unconstrained == nil && request.PodSetSliceSize == nil && len(request.PodsetSliceRequiredTopologyConstraints) == 0 {
		return nil
	}
	return request
}

// SliceSize reads the annotation of that name.
func SliceSize(s *workload.PodSet) (int32, bool) {
	size, err := strconv.ParseInt(s.Template.Annotations[SliceSizeAnnotation], 10, 32)
	return int32(size), err == nil
}

// SliceLayers reads the annotation for nested slices.
func SliceLayers(s *workload.PodSet) ([]api.PodsetSliceRequiredTopologyConstraint, error) {
	var layers []api.PodsetSliceRequiredTopologyConstraint
	if err := json.Unmarshal([]byte(s.Template.Annotations[SliceConstraintsAnnotation]), &layers); err != nil {
		return nil, err
	}
	return layers, nil
}
