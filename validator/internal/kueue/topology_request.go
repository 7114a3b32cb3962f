package kueue

import (
	"encoding/json"
	"strconv"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// TopologyRequest returns what a pod set's annotations ask of topology-aware scheduling.
// It is nil if they ask nothing or the feature is off, and leaves out a value that Kueue's webhook refuses to parse.
func (j *Job) TopologyRequest(s *PodSet) *api.PodSetTopologyRequest {
	if !j.config.Gate(GateTopology) {
		return nil
	}
	request := &api.PodSetTopologyRequest{}
	if level, ok := s.annotation(RequiredTopologyAnnotation); ok {
		request.Required = &level
	} else if level, ok := s.annotation(PreferredTopologyAnnotation); ok {
		request.Preferred = &level
	} else if unconstrained, err := strconv.ParseBool(s.Template.Annotations[UnconstrainedTopologyAnnotation]); err == nil {
		request.Unconstrained = &unconstrained
	}
	leveled := request.Required != nil || request.Preferred != nil
	if name, ok := s.annotation(GroupNameAnnotation); ok && leveled {
		request.PodSetGroupName = &name
	}
	if s.has(SliceConstraintsAnnotation) && j.config.Gate(gateMultiLayerTopology) {
		request.PodsetSliceRequiredTopologyConstraints, _ = s.sliceLayers()
	} else if size, ok := s.sliceSize(); ok && s.has(SliceTopologyAnnotation) {
		request.PodSetSliceRequiredTopology = ptr.To(s.Template.Annotations[SliceTopologyAnnotation])
		request.PodSetSliceSize = &size
	}
	if !leveled && request.Unconstrained == nil && request.PodSetSliceSize == nil && len(request.PodsetSliceRequiredTopologyConstraints) == 0 {
		return nil
	}
	return request
}

func (s *PodSet) sliceSize() (int32, bool) {
	size, err := strconv.ParseInt(s.Template.Annotations[SliceSizeAnnotation], 10, 32)
	return int32(size), err == nil
}

func (s *PodSet) sliceLayers() ([]api.PodsetSliceRequiredTopologyConstraint, error) {
	var layers []api.PodsetSliceRequiredTopologyConstraint
	if err := json.Unmarshal([]byte(s.Template.Annotations[SliceConstraintsAnnotation]), &layers); err != nil {
		return nil, err
	}
	return layers, nil
}
