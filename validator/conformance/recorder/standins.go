package recorder

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

// standInClasses returns the PriorityClasses and RuntimeClasses that Pods name, as the Pods expect them.
// A manifest that holds some classes of a kind is taken to hold them all, and gets none of that kind.
func standInClasses(objects []object) []object {
	var classes []object
	add := func(apiVersion, kind, className string, class object) {
		class["apiVersion"], class["kind"], class["metadata"] = apiVersion, kind, object{"name": className}
		valid := len(validation.IsDNS1123Subdomain(className)) == 0 && !strings.HasPrefix(className, "system-")
		known := slices.ContainsFunc(ofKind(classes, kind), func(o object) bool { return name(o) == className })
		if valid && !known && len(ofKind(objects, kind)) == 0 {
			classes = append(classes, class)
		}
	}
	for _, o := range objects {
		walk(o, func(spec object) {
			priority := object{"value": min(number(spec, 0, "priority"), highestUserPriority)}
			if spec["preemptionPolicy"] == "Never" {
				priority["preemptionPolicy"] = "Never"
			}
			add("scheduling.k8s.io/v1", "PriorityClass", plane.Text(spec, "priorityClassName"), priority)
			runtime := object{"handler": "runc"}
			if overhead := plane.Child(spec, "overhead"); overhead != nil {
				runtime["overhead"] = object{"podFixed": overhead}
			}
			add("node.k8s.io/v1", "RuntimeClass", plane.Text(spec, "runtimeClassName"), runtime)
		})
	}
	return classes
}

const highestUserPriority = 1_000_000_000

// unusedQuota stands in for the ResourceQuota controller, in an empty namespace. The admission plugin counts from there.
func unusedQuota(quota object) object {
	hard, used := plane.Child(quota, "spec", "hard"), object{}
	for resource := range hard {
		used[resource] = "0"
	}
	return object{"hard": hard, "used": used}
}

// checkStatus stands in for an admission check's own controller, which is not running.
func checkStatus(check object) object {
	active := object{"type": "Active", "status": "True", "reason": "Active", "message": "", "lastTransitionTime": "2025-01-01T00:00:00Z"}
	if written := plane.Condition(check, "Active"); written != nil {
		active["status"] = written["status"]
	}
	return object{"conditions": []any{active}}
}

// scheduledJob stands in for the CronJob controller, whose Jobs end in the minutes since 1970.
func scheduledJob(cronJob object) object {
	job := fresh(ensure(fresh(cronJob, ""), "spec", "jobTemplate"), "")
	job["apiVersion"], job["kind"] = "batch/v1", "Job"
	job["metadata"] = object{
		"name": name(cronJob) + "-29000000", "namespace": namespace(cronJob),
		"labels": plane.Field(job, "metadata", "labels"), "annotations": plane.Field(job, "metadata", "annotations"),
	}
	return job
}
