package generate

// policyRules are expressions about objects that people write, and about those that controllers create.
var policyRules = []struct{ group, resource, expression string }{
	{"jobset.x-k8s.io", "jobsets", "has(object.metadata.labels) && 'cost-centre' in object.metadata.labels"},
	{"jobset.x-k8s.io", "jobsets", "object.spec.replicatedJobs.all(job, job.replicas <= int(params.data.most))"},
	{"batch", "jobs", "object.spec.parallelism <= int(params.data.most)"},
	{"batch", "jobs", "object.spec.backoffLimit == 6"},
	{"batch", "jobs", "object.metadata.labels['cost-centre'] == 'research'"},
	{"apps", "deployments", "object.spec.replicas >= int(params.data.most)"},
	{"", "pods", "object.spec.containers.all(c, c.image.startsWith('registry.example/'))"},
	{"", "pods", "object.spec.containers.all(c, has(c.resources.requests) && 'memory' in c.resources.requests)"},
	{"", "pods", "object.spec.containers.all(c, quantity(c.resources.limits.cpu).isLessThan(quantity('8')))"},
	{"", "pods", "object.spec.containers[0].imagePullPolicy == 'Always'"},
}

func (n *namespace) addAdmissionPolicy() {
	const apiVersion = "admissionregistration.k8s.io/v1"
	rule := pick(n.random, policyRules...)
	policy := object{
		"failurePolicy": pick(n.random, "Fail", "Fail", "Ignore"),
		"paramKind":     object{"apiVersion": "v1", "kind": "ConfigMap"},
		"matchConstraints": object{"resourceRules": []object{{
			"apiGroups": []string{rule.group}, "apiVersions": []string{"*"}, "resources": []string{rule.resource},
			"operations": []string{pick(n.random, "CREATE", "CREATE", "CREATE", "*", "UPDATE")},
		}}},
		"validations": []object{{"expression": rule.expression, "message": "not allowed here"}},
	}
	if n.percent(15) {
		policy["matchConditions"] = []object{{"name": "named", "expression": "has(object.metadata.labels) && 'app' in object.metadata.labels"}}
	}
	binding := object{
		"policyName": n.name, "validationActions": []string{pick(n.random, "Deny", "Deny", "Deny", "Deny", "Warn")},
		"paramRef": object{"name": n.name, "namespace": n.name, "parameterNotFoundAction": "Deny"},
	}
	if n.percent(25) {
		n.labels["tier"] = pick(n.random, "strict", "open")
		binding["matchResources"] = object{"namespaceSelector": object{"matchLabels": object{"tier": "strict"}}}
	}
	n.add("v1", "ConfigMap", true, object{"data": object{"most": pick(n.random, "0", "1", "2")}})
	n.add(apiVersion, "ValidatingAdmissionPolicy", false, object{"spec": policy})
	n.add(apiVersion, "ValidatingAdmissionPolicyBinding", false, object{"spec": binding})
}
