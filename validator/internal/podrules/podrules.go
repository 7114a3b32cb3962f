// Package podrules words what Kubernetes' validation says of a Pod spec, in whichever built-in kind it stands.
package podrules

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Package holds the rules, in the order in which they may reword an error.
var Package = rule.Package{Rules: []*rule.Rule{
	containerImage, envSource, probeHandler, initContainerProbe, hostPort, podNameFormat, tolerationInvalid,
	resourceName, resourceFraction, resourceNeedsLimit, requestAboveLimit,
	mountWithoutVolume, volumeSources, fileMode, claimIncomplete,
	podFieldConflict,
}}

// Names comes before the kinds in the checker's list: a bad name spoils fields that their rules would word otherwise.
var Names = rule.Package{Rules: []*rule.Rule{GeneratedName}}
