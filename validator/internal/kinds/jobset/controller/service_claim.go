package controller

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// HasHostNames reports whether the JobSet has a headless Service, through which its Pods' names resolve.
func HasHostNames(js *jobset.JobSet) bool {
	return js.Spec.Network == nil || ptr.Deref(js.Spec.Network.EnableDNSHostnames, true)
}

// Subdomain is the name of the JobSet's Service.
func Subdomain(js *jobset.JobSet) string {
	return cmp.Or(ptr.Deref(js.Spec.Network, jobset.Network{}).Subdomain, js.Name)
}

// Service returns the headless Service of a JobSet that has host names.
func Service(js *jobset.JobSet, cluster release.Cluster) Child[corev1.Service] {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: Subdomain(js), Namespace: js.Namespace},
		Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone, Selector: map[string]string{jobset.JobSetNameKey: js.Name}},
	}
	var portPaths []fieldpath.Path
	if cluster.In(release.JobSet.Since(13)) {
		service.Spec.Ports, portPaths = servicePorts(js)
	}
	return Child[corev1.Service]{service, func(path fieldpath.Path) fieldpath.Path {
		if rest, ok := path.Below("spec.ports"); ok && rest != "" {
			port, _ := strconv.Atoi(rest.Steps()[0])
			if path.Last() == "protocol" {
				return portPaths[port].Child("protocol")
			}
			return portPaths[port].Child("containerPort")
		}
		switch {
		case path.Is("metadata.namespace"):
			return path
		case path.Within("spec.selector"):
			return namePath(js)
		}
		return subdomainPath(js)
	}}
}

// servicePorts returns each distinct container port, and where it is first written.
func servicePorts(js *jobset.JobSet) (ports []corev1.ServicePort, paths []fieldpath.Path) {
	listed := map[string]bool{}
	for i := range js.Spec.ReplicatedJobs {
		for j, container := range js.Spec.ReplicatedJobs[i].Template.Spec.Template.Spec.Containers {
			for k, port := range container.Ports {
				protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
				id := fmt.Sprint(protocol, "-", port.ContainerPort)
				if port.ContainerPort == 0 || listed[id] {
					continue
				}
				listed[id] = true
				ports = append(ports, corev1.ServicePort{Name: strings.ToLower(id), Protocol: protocol, Port: port.ContainerPort})
				paths = append(paths, ReplicatedJobs.Index(i).Join("template.spec.template.spec.containers").Index(j).Child("ports").Index(k))
			}
		}
	}
	return ports, paths
}

// ClaimPolicies is where a JobSet lists them.
const ClaimPolicies fieldpath.Path = "spec.volumeClaimPolicies"

// ClaimTemplates yields the JobSet's claim templates with their places.
func ClaimTemplates(js *jobset.JobSet) iter.Seq2[fieldpath.Path, *corev1.PersistentVolumeClaim] {
	return func(yield func(fieldpath.Path, *corev1.PersistentVolumeClaim) bool) {
		for i, policy := range js.Spec.VolumeClaimPolicies {
			for j := range policy.Templates {
				if !yield(ClaimPolicies.Index(i).Child("templates").Index(j), &policy.Templates[j]) {
					return
				}
			}
		}
	}
}

// Claims returns the claims of the JobSet's volumeClaimPolicies.
func Claims(js *jobset.JobSet) []Child[corev1.PersistentVolumeClaim] {
	var claims []Child[corev1.PersistentVolumeClaim]
	for place, template := range ClaimTemplates(js) {
		claim := &corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{
				Name:        ClaimName(js, template),
				Namespace:   js.Namespace,
				Labels:      labels.Merge(template.Labels, labels.Set{jobset.JobSetNameKey: js.Name}),
				Annotations: template.Annotations,
			},
			Spec: template.Spec,
		}
		claims = append(claims, Child[corev1.PersistentVolumeClaim]{claim, func(path fieldpath.Path) fieldpath.Path {
			switch {
			case path.Is("metadata.namespace"):
				return path
			case path.Last() == jobset.JobSetNameKey:
				return namePath(js)
			}
			return place.Join(path)
		}})
	}
	return claims
}

// ClaimName names the claim that is made from a template.
func ClaimName(js *jobset.JobSet, template *corev1.PersistentVolumeClaim) string {
	return template.Name + "-" + js.Name
}
