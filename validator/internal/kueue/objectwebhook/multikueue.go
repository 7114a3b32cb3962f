package objectwebhook

import (
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const clusterSourcePath = specPath + ".clusterSource"

var multiKueueSource = &rule.Rule{
	ID: "multikueue-cluster-source", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A MultiKueueCluster's clusterSource has both a kubeConfig and a clusterProfileRef, or neither.",
	Advice:   "Give exactly one of the two.",
	Explains: []string{"exactly one of the fields in [kubeConfig clusterProfileRef] must be set"},
	Check:    checkClusterSource,
	Reword:   restates(checkClusterSource, "exactly one of the fields in [kubeConfig"),
}

var checkClusterSource = rule.For(func(p *rule.Pass, _ *api.MultiKueueCluster) {
	if p.APIVersion != v1beta2 || !p.Has(clusterSourcePath) {
		return
	}
	config, profile := clusterSourcePath.Child("kubeConfig"), clusterSourcePath.Child("clusterProfileRef")
	if hasConfig, hasProfile := p.Has(config), p.Has(profile); hasConfig && hasProfile {
		p.Errorf(profile, "clusterSource has both kubeConfig and clusterProfileRef. Keep one.").AtKey().
			Fix("Keep only kubeConfig", manifest.Remove(profile)).Fix("Keep only clusterProfileRef", manifest.Remove(config))
	} else if !hasConfig && !hasProfile {
		p.Errorf(clusterSourcePath, "clusterSource does not say how to reach the cluster. Add kubeConfig or clusterProfileRef.").AtKey().DependsOn(clusterSourcePath)
	}
})

var multiKueueDuplicate = &rule.Rule{
	ID: "multikueue-cluster-duplicate", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A MultiKueueConfig lists a cluster twice.",
	Advice:   "List each cluster once.",
	Explains: []string{"spec.clusters: Invalid value*must be unique", "spec.clusters[*]: Duplicate value"},
	Check:    checkClusters,
	Reword:   restates(checkClusters, "must be unique"),
}

var checkClusters = rule.For(func(p *rule.Pass, config *api.MultiKueueConfig) {
	seen := map[string]rule.Path{}
	for i, name := range config.Spec.Clusters {
		path := specPath.Child("clusters").Index(i)
		if earlier, found := seen[name]; found {
			p.Errorf(path, "The cluster %s is listed twice. Remove one.", phrase.Value(name)).
				See(p.Object, earlier, "first listed here").Fix("Remove the repeat", manifest.Remove(path))
		} else {
			seen[name] = path
		}
	}
})
