package validator

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/advice"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/coverage"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/engine"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/apps"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/appwrapper"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/kubeflow"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/leaderworkerset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/ray"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/trainjob"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/objectwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/messagerules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schemarules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
)

// checker is the one list of kinds and rule packages, in the order in which they run and may reword a library's error.
var checker = engine.New(
	textrules.Package,
	messagerules.Package,
	start.Package,
	admission.Package,
	podrules.Names,

	// The kinds of workload.
	jobset.Package,
	job.Package,
	pod.Package,
	apps.Package,
	leaderworkerset.Package,
	operator.Package,
	trainjob.Package,
	ray.Package,
	kubeflow.Package,
	appwrapper.Package,

	kueue.Package,
	jobwebhook.Package,
	objectwebhook.Package,
	podrules.Package,
	queuerules.Package,
	advice.Package,
	coverage.Package,
	schemarules.Package,
)

var rules = checker.Rules
